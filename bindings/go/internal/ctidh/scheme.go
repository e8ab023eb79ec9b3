// Package ctidh is highctidh's interface, written once for every parameter set.
package ctidh

import (
	"errors"
	"fmt"

	"codeberg.org/vula/highctidh/internal/native"
)

// ErrOutOfMemory is the C library's shortage, in any scheme.
var ErrOutOfMemory error = native.OutOfMemory

// Scheme is one parameter set, with its names and errors.
type Scheme struct {
	*native.Set
	Name string

	ErrPublicKeySize, ErrPrivateKeySize, ErrPublicKeyValidation error
	ErrPrivateKeyRange, ErrCTIDH, ErrBlindDataSizeInvalid       error

	typePrefix string
}

// NewScheme describes the set of this number.
func NewScheme(number int) *Scheme {
	name := fmt.Sprintf("CTIDH-%d", number)
	named := func(text string) error { return errors.New(name + ": " + text) }
	return &Scheme{
		Set:                     native.Open(number),
		Name:                    name,
		ErrPublicKeySize:        named("raw public key data size is wrong"),
		ErrPrivateKeySize:       named("raw private key data size is wrong"),
		ErrPublicKeyValidation:  named("public key validation failure"),
		ErrPrivateKeyRange:      named("private key exceeds a batch bound"),
		ErrCTIDH:                named("group action failure"),
		ErrBlindDataSizeInvalid: named("blinding data size invalid"),
		typePrefix:              fmt.Sprintf("Ctidh%d_", number),
	}
}

// Tag is a type that stands for a scheme, so that the keys of two schemes do not mix.
type Tag interface {
	Scheme() *Scheme
}

func schemeOf[T Tag]() *Scheme {
	var tag T
	return tag.Scheme()
}

// explain gives highctidh's error for a verdict on a key, where a wrong length is `wrongSize`. Any
// other failure says nothing about the key, and stays what it is.
func (s *Scheme) explain(err, wrongSize error) error {
	switch err {
	case nil:
		return nil
	case native.WrongLength:
		return wrongSize
	case native.NotCanonical, native.SingularCurve, native.NotSupersingular:
		return s.ErrPublicKeyValidation
	case native.OutsideKeySpace:
		return s.ErrPrivateKeyRange
	default:
		return fmt.Errorf("%s: %w", s.Name, err)
	}
}

// actionError is both a scheme's ErrCTIDH and its cause. Before Go 1.20, Errorf wraps only one.
type actionError struct{ errCTIDH, cause error }

func (e actionError) Error() string        { return fmt.Sprintf("%v: %v", e.errCTIDH, e.cause) }
func (e actionError) Is(target error) bool { return target == e.errCTIDH }
func (e actionError) Unwrap() error        { return e.cause }

// Map converts each item. A nil slice stays nil.
func Map[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}
