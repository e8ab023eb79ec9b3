package ctidh

import (
	"crypto/sha512"
	"crypto/subtle"
	"fmt"
	"io"

	"codeberg.org/vula/highctidh/internal/native"
)

// PrivateKey is an exponent for each prime. The zero value is the key 0.
//
// Package fmt prints an unexported field by reflection, whatever its methods. So the exponents are
// stored under a pad, which lies where fmt does not look. The pad is a hash of the key: equal keys
// stay deeply equal, and Reset spoils no copy.
type PrivateKey[T Tag] struct {
	padded exponents
	pad    **exponents
}

// exponents has room for the longest key, in whole hashes.
type exponents [5 * sha512.Size]byte

// store takes a valid key, and wipes it.
func (k *PrivateKey[T]) store(key []byte) {
	defer native.Wipe(key)
	if k.Reset(); subtle.ConstantTimeCompare(key, make([]byte, len(key))) == 1 {
		return
	}
	pad := new(exponents)
	for at := 0; at < len(key); at += sha512.Size {
		hash := sha512.New()
		hash.Write([]byte{byte(at / sha512.Size)})
		hash.Write(key)
		hash.Sum(pad[:at])
		hash.Reset()
		hash.Write(make([]byte, sha512.BlockSize-1)) // Overwrites the key in its buffer.
	}
	for i := range key {
		k.padded[i] = key[i] ^ pad[i]
	}
	k.pad = &pad
}

// GeneratePrivateKey makes the key that highctidh makes of the reader's bytes, after the same
// reads. It panics if the reader fails or is stuck.
func GeneratePrivateKey[T Tag](reader io.Reader) *PrivateKey[T] {
	scheme := schemeOf[T]()
	if reader == nil {
		panic(fmt.Errorf("%s: the random source is nil", scheme.Name))
	}
	data, err := scheme.Sample(reader)
	if err != nil {
		panic(fmt.Errorf("%s: no private key from the random source: %w", scheme.Name, err))
	}
	key := new(PrivateKey[T])
	key.store(data)
	return key
}

// FromBytes checks the data, and leaves the key alone if it fails.
func (k *PrivateKey[T]) FromBytes(data []byte) error {
	scheme := schemeOf[T]()
	if len(data) != scheme.PrivateKeySize {
		return scheme.refusal(scheme.ErrPrivateKeySize)
	}
	if scheme.CheckPrivateKey(data) != nil {
		return scheme.refusal(scheme.ErrPrivateKeyRange)
	}
	k.store(append([]byte(nil), data...))
	return nil
}

// Bytes is the wire format.
func (k *PrivateKey[T]) Bytes() []byte {
	data := make([]byte, schemeOf[T]().PrivateKeySize)
	for i := 0; k.pad != nil && i < len(data); i++ {
		data[i] = k.padded[i] ^ (*k.pad)[i]
	}
	return data
}

// Public costs a group action.
func (k *PrivateKey[T]) Public() *PublicKey[T] { return GroupAction(k, new(PublicKey[T])) }

// DeriveSecret is the shared curve. Put it through a key-derivation function.
func (k *PrivateKey[T]) DeriveSecret(publicKey *PublicKey[T]) []byte {
	return must(DeriveSecretBatch([]*PrivateKey[T]{k}, []*PublicKey[T]{publicKey}))[0]
}

// Equal compares in constant time.
func (k *PrivateKey[T]) Equal(other *PrivateKey[T]) bool {
	if other == nil {
		return false
	}
	own, theirs := k.Bytes(), other.Bytes()
	defer native.Wipe(own)
	defer native.Wipe(theirs)
	return subtle.ConstantTimeCompare(own, theirs) == 1
}

// Reset erases the key, which becomes the key 0.
func (k *PrivateKey[T]) Reset() { *k = PrivateKey[T]{} }

// String names the type, and never shows the key.
func (k *PrivateKey[T]) String() string { return schemeOf[T]().typePrefix + "PrivateKey" }

// Format prints String for every verb.
func (k PrivateKey[T]) Format(state fmt.State, _ rune) { fmt.Fprint(state, k.String()) }

// MarshalBinary is Bytes.
func (k *PrivateKey[T]) MarshalBinary() ([]byte, error) { return k.Bytes(), nil }

// UnmarshalBinary is FromBytes.
func (k *PrivateKey[T]) UnmarshalBinary(data []byte) error { return k.FromBytes(data) }

// MarshalText gives padded base64.
func (k *PrivateKey[T]) MarshalText() ([]byte, error) { return toText(k.Bytes()), nil }

// UnmarshalText reads padded base64.
func (k *PrivateKey[T]) UnmarshalText(text []byte) error { return fromText(text, k.FromBytes) }
