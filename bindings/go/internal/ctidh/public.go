package ctidh

import (
	"crypto/subtle"
	"encoding/base64"
	"fmt"

	"codeberg.org/vula/highctidh/internal/native"
)

// PublicKey is a curve that has been validated, once. It holds no pointer, so equal keys are ==,
// and a copy is independent. The zero value is the key 0.
type PublicKey[T Tag] struct {
	publicName[T]
	curve native.Curve
}

// parse fills each key whose bytes are valid, and gives an error for each of the others.
func parse[T Tag](keys []*PublicKey[T], encoded [][]byte) []error {
	scheme := schemeOf[T]()
	unusable := scheme.Prepare()
	zero := make([]byte, scheme.PublicKeySize)
	items := make([]native.Item, len(encoded))
	var undecided []*native.Item
	for i, data := range encoded {
		items[i] = native.Item{Encoded: data, Result: &keys[i].curve}
		switch {
		case unusable != nil:
			items[i].Err = unusable
		case len(data) != scheme.PublicKeySize:
			items[i].Err = native.WrongLength
		case subtle.ConstantTimeCompare(data, zero) == 1:
			items[i].Err = native.NotCanonical // Unlike the library, highctidh refuses 0.
		default:
			undecided = append(undecided, &items[i])
		}
	}
	scheme.Validate(undecided...)
	errs := make([]error, len(items))
	for i := range items {
		errs[i] = scheme.explain(items[i].Err, scheme.ErrPublicKeySize)
	}
	return errs
}

// ParsePublicKeys validates many keys at once. A bad one is nil, and has an error in its place.
func ParsePublicKeys[T Tag](encoded [][]byte) ([]*PublicKey[T], []error) {
	keys := make([]*PublicKey[T], len(encoded))
	for i := range keys {
		keys[i] = new(PublicKey[T])
	}
	errs := parse(keys, encoded)
	for i, err := range errs {
		if err != nil {
			keys[i] = nil
		}
	}
	return keys, errs
}

// FromBytes validates the data. It refuses the key 0, and leaves the key alone if it fails.
func (k *PublicKey[T]) FromBytes(data []byte) error {
	return parse([]*PublicKey[T]{k}, [][]byte{data})[0]
}

// Bytes is the wire format.
func (k *PublicKey[T]) Bytes() []byte { return schemeOf[T]().Encode(&k.curve) }

// Blind replaces the key with the action of the private key on it, or leaves it alone and fails.
func (k *PublicKey[T]) Blind(blindingFactor *PrivateKey[T]) error {
	scheme := schemeOf[T]()
	if k == nil || blindingFactor == nil {
		return fmt.Errorf("%w: a key is nil", scheme.ErrCTIDH)
	}
	item := &native.Item{Secret: &blindingFactor.secret, Start: &k.curve, Result: &k.curve}
	if scheme.Act(item); item.Err != nil {
		return actionError{scheme.ErrCTIDH, item.Err}
	}
	return nil
}

// Equal compares in constant time.
func (k *PublicKey[T]) Equal(other *PublicKey[T]) bool {
	return other != nil && k.curve.Equal(&other.curve)
}

// Reset erases the key, which becomes the key 0. The result of an action may be a shared secret.
func (k *PublicKey[T]) Reset() { k.curve.Wipe() }

// MarshalText gives padded base64. Its time depends on the key.
func (k *PublicKey[T]) MarshalText() ([]byte, error) {
	data := k.Bytes()
	defer native.Wipe(data)
	text := make([]byte, base64.StdEncoding.EncodedLen(len(data)))
	base64.StdEncoding.Encode(text, data)
	return text, nil
}

// UnmarshalText reads padded base64. Its time depends on the key.
func (k *PublicKey[T]) UnmarshalText(text []byte) error {
	data := make([]byte, base64.StdEncoding.DecodedLen(len(text)))
	defer native.Wipe(data)
	size, err := base64.StdEncoding.Decode(data, text)
	if err != nil {
		return err
	}
	return k.FromBytes(data[:size])
}
