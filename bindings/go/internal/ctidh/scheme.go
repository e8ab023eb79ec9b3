// Package ctidh is highctidh's interface, written once for every parameter set.
package ctidh

import (
	"errors"
	"fmt"

	"codeberg.org/vula/highctidh/internal/native"
)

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

// refusal is `usual`, unless the cause is that the library cannot serve this set at all.
func (s *Scheme) refusal(usual error) error {
	if s.Err != nil {
		return fmt.Errorf("%s: %w", s.Name, s.Err)
	}
	return usual
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}
