package ctidh

import (
	"bytes"
	"crypto/subtle"
	"encoding/base64"

	"codeberg.org/vula/highctidh/internal/native"
)

// PublicKey is a curve that has been validated, once. The zero value is the key 0.
type PublicKey[T Tag] struct {
	known *knownCurve // Never changed, so copies may share it.
}

type knownCurve struct {
	curve native.Curve
	bytes []byte
}

func publicKeyOf[T Tag](item *native.Item) *PublicKey[T] {
	if bytes.Count(item.Output, []byte{0}) == len(item.Output) {
		return new(PublicKey[T])
	}
	return &PublicKey[T]{&knownCurve{item.Curve, item.Output}}
}

// ParsePublicKeys validates many keys at once. A bad one is nil, and has an error in its place.
func ParsePublicKeys[T Tag](encoded [][]byte) ([]*PublicKey[T], []error) {
	scheme := schemeOf[T]()
	keys, errs := make([]*PublicKey[T], len(encoded)), make([]error, len(encoded))
	var items []*native.Item
	var places []int
	for i, data := range encoded {
		errs[i] = scheme.refusal(scheme.ErrPublicKeySize)
		if len(data) == scheme.PublicKeySize {
			items, places = append(items, &native.Item{Input: data}), append(places, i)
		}
	}
	scheme.Validate(items...)
	for i, item := range items {
		errs[places[i]] = scheme.refusal(scheme.ErrPublicKeyValidation)
		if key := publicKeyOf[T](item); item.Err == nil && key.known != nil {
			keys[places[i]], errs[places[i]] = key, nil
		}
	}
	return keys, errs
}

// FromBytes validates the data. It refuses the key 0, and leaves the key alone if it fails.
func (k *PublicKey[T]) FromBytes(data []byte) error {
	keys, errs := ParsePublicKeys[T]([][]byte{data})
	if errs[0] == nil {
		*k = *keys[0]
	}
	return errs[0]
}

// Bytes is the wire format.
func (k *PublicKey[T]) Bytes() []byte {
	data := make([]byte, schemeOf[T]().PublicKeySize)
	if k.known != nil {
		copy(data, k.known.bytes)
	}
	return data
}

// Blind replaces the key with the action of the private key on it.
func (k *PublicKey[T]) Blind(blindingFactor *PrivateKey[T]) error {
	blinded, err := BlindBatch([]*PrivateKey[T]{blindingFactor}, []*PublicKey[T]{k})
	if err == nil {
		*k = *blinded[0]
	}
	return err
}

// Equal compares in constant time.
func (k *PublicKey[T]) Equal(other *PublicKey[T]) bool {
	return other != nil && subtle.ConstantTimeCompare(k.Bytes(), other.Bytes()) == 1
}

// Reset makes it the key 0.
func (k *PublicKey[T]) Reset() { k.known = nil }

// String names the type.
func (k *PublicKey[T]) String() string { return schemeOf[T]().typePrefix + "PublicKey" }

// MarshalBinary is Bytes.
func (k *PublicKey[T]) MarshalBinary() ([]byte, error) { return k.Bytes(), nil }

// UnmarshalBinary is FromBytes.
func (k *PublicKey[T]) UnmarshalBinary(data []byte) error { return k.FromBytes(data) }

// MarshalText gives padded base64.
func (k *PublicKey[T]) MarshalText() ([]byte, error) { return toText(k.Bytes()), nil }

// UnmarshalText reads padded base64.
func (k *PublicKey[T]) UnmarshalText(text []byte) error { return fromText(text, k.FromBytes) }

func toText(data []byte) []byte {
	defer native.Wipe(data)
	text := make([]byte, base64.StdEncoding.EncodedLen(len(data)))
	base64.StdEncoding.Encode(text, data)
	return text
}

func fromText(text []byte, fromBytes func([]byte) error) error {
	data := make([]byte, base64.StdEncoding.DecodedLen(len(text)))
	defer native.Wipe(data)
	size, err := base64.StdEncoding.Decode(data, text)
	if err != nil {
		return err
	}
	return fromBytes(data[:size])
}
