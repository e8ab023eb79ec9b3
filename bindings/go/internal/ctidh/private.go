package ctidh

import (
	"crypto/subtle"
	"fmt"
	"io"

	"codeberg.org/vula/highctidh/internal/native"
)

// PrivateKey is an exponent for each prime. It holds no pointer, so equal keys are ==, and a copy
// is independent. The zero value is the key 0.
type PrivateKey[T Tag] struct {
	privateName[T]
	secret native.Secret
}

// GeneratePrivateKey makes the key that highctidh makes of the reader's bytes, after the same
// reads. It panics if the reader fails or is stuck.
func GeneratePrivateKey[T Tag](reader io.Reader) *PrivateKey[T] {
	scheme := schemeOf[T]()
	if reader == nil {
		panic(fmt.Errorf("%s: the random source is nil", scheme.Name))
	}
	key := new(PrivateKey[T])
	if err := scheme.Sample(&key.secret, reader); err != nil {
		panic(fmt.Errorf("%s: no private key was generated: %w", scheme.Name, err))
	}
	return key
}

// FromBytes checks the data, and leaves the key alone if it fails.
func (k *PrivateKey[T]) FromBytes(data []byte) error {
	scheme := schemeOf[T]()
	return scheme.explain(scheme.Import(&k.secret, data), scheme.ErrPrivateKeySize)
}

// Bytes is the wire format.
func (k *PrivateKey[T]) Bytes() []byte { return schemeOf[T]().Export(&k.secret) }

// DeriveSecret is the shared curve. Put it through a key-derivation function.
func (k *PrivateKey[T]) DeriveSecret(publicKey *PublicKey[T]) []byte {
	return must(DeriveSecretBatch([]*PrivateKey[T]{k}, []*PublicKey[T]{publicKey}))[0]
}

// Equal compares in constant time.
func (k *PrivateKey[T]) Equal(other *PrivateKey[T]) bool {
	return other != nil && subtle.ConstantTimeCompare(k.secret[:], other.secret[:]) == 1
}

// Reset erases the key, which becomes the key 0.
func (k *PrivateKey[T]) Reset() { native.Wipe(k.secret[:]) }

// MarshalText gives padded base64, in constant time. Package json calls it, also for package slog.
func (k *PrivateKey[T]) MarshalText() ([]byte, error) {
	scheme := schemeOf[T]()
	text, err := scheme.ExportText(&k.secret)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", scheme.Name, err)
	}
	return text, nil
}

// UnmarshalText reads base64 in constant time, and leaves the key alone if it fails.
func (k *PrivateKey[T]) UnmarshalText(text []byte) error {
	scheme := schemeOf[T]()
	return scheme.explain(scheme.ImportText(&k.secret, text), scheme.ErrPrivateKeySize)
}
