package ctidh511

import (
	"io"

	"codeberg.org/vula/highctidh/internal/ctidh"
)

// PrivateKey is an exponent for each prime. It is a value: it can be copied, compared and used as a
// map's key. The zero value is the key 0. Package fmt prints only the name of its type, and so does
// package slog where the key itself is what is logged.
type PrivateKey ctidh.PrivateKey[tag]

func (k *PrivateKey) generic() *ctidh.PrivateKey[tag] { return (*ctidh.PrivateKey[tag])(k) }

// NewEmptyPrivateKey is the key 0.
func NewEmptyPrivateKey() *PrivateKey { return new(PrivateKey) }

// GeneratePrivateKey makes the same key of the same bytes, as highctidh does since 2026. It panics
// if rng fails or is stuck.
func GeneratePrivateKey(rng io.Reader) *PrivateKey {
	return (*PrivateKey)(ctidh.GeneratePrivateKey[tag](rng))
}

// FromBytes checks the data, and leaves the key alone if it fails.
func (k *PrivateKey) FromBytes(data []byte) error { return k.generic().FromBytes(data) }

// Bytes is the wire format.
func (k *PrivateKey) Bytes() []byte { return k.generic().Bytes() }

// Public is the public key. It costs a group action.
func (k *PrivateKey) Public() *PublicKey { return GroupAction(k, new(PublicKey)) }

// DeriveSecret is the shared curve. Put it through a key-derivation function.
func (k *PrivateKey) DeriveSecret(publicKey *PublicKey) []byte {
	return k.generic().DeriveSecret(publicKey.generic())
}

// Equal compares in constant time.
func (k *PrivateKey) Equal(other *PrivateKey) bool { return k.generic().Equal(other.generic()) }

// Reset erases the key, which becomes the key 0.
func (k *PrivateKey) Reset() { k.generic().Reset() }

// String names the type, and never shows the key.
func (k *PrivateKey) String() string { return k.generic().String() }

// MarshalBinary is Bytes.
func (k *PrivateKey) MarshalBinary() ([]byte, error) { return k.Bytes(), nil }

// UnmarshalBinary is FromBytes.
func (k *PrivateKey) UnmarshalBinary(data []byte) error { return k.FromBytes(data) }

// MarshalText gives padded base64, in constant time. Package json calls it, also for package slog.
func (k *PrivateKey) MarshalText() ([]byte, error) { return k.generic().MarshalText() }

// UnmarshalText reads base64 in constant time, and leaves the key alone if it fails.
func (k *PrivateKey) UnmarshalText(text []byte) error { return k.generic().UnmarshalText(text) }
