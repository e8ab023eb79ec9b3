package ctidh511

import "codeberg.org/vula/highctidh/internal/ctidh"

// PublicKey is a curve that has been validated, once. It is a value: it can be copied, compared and
// used as a map's key. The zero value is the key 0. Package fmt prints only the name of its type.
type PublicKey ctidh.PublicKey[tag]

// The keys are types of their own, and no aliases, so that go doc lists their methods.
func asPublicKey(k *ctidh.PublicKey[tag]) *PublicKey { return (*PublicKey)(k) }
func (k *PublicKey) generic() *ctidh.PublicKey[tag]  { return (*ctidh.PublicKey[tag])(k) }

// NewEmptyPublicKey is the key 0, the base curve.
func NewEmptyPublicKey() *PublicKey { return new(PublicKey) }

// NewPublicKey panics where FromBytes fails.
func NewPublicKey(key []byte) *PublicKey {
	publicKey := new(PublicKey)
	if err := publicKey.FromBytes(key); err != nil {
		panic(err)
	}
	return publicKey
}

// FromBytes validates the data. It refuses the key 0, and leaves the key alone if it fails.
func (k *PublicKey) FromBytes(data []byte) error { return k.generic().FromBytes(data) }

// Bytes is the wire format.
func (k *PublicKey) Bytes() []byte { return k.generic().Bytes() }

// Blind replaces the key with the action of the private key on it, or leaves it alone and fails.
func (k *PublicKey) Blind(blindingFactor *PrivateKey) error {
	return k.generic().Blind(blindingFactor.generic())
}

// Equal compares in constant time.
func (k *PublicKey) Equal(other *PublicKey) bool { return k.generic().Equal(other.generic()) }

// Reset erases the key, which becomes the key 0. The result of an action may be a shared secret.
func (k *PublicKey) Reset() { k.generic().Reset() }

// String names the type.
func (k *PublicKey) String() string { return k.generic().String() }

// MarshalBinary is Bytes.
func (k *PublicKey) MarshalBinary() ([]byte, error) { return k.Bytes(), nil }

// UnmarshalBinary is FromBytes.
func (k *PublicKey) UnmarshalBinary(data []byte) error { return k.FromBytes(data) }

// MarshalText gives padded base64. Its time depends on the key.
func (k *PublicKey) MarshalText() ([]byte, error) { return k.generic().MarshalText() }

// UnmarshalText reads padded base64. Its time depends on the key.
func (k *PublicKey) UnmarshalText(text []byte) error { return k.generic().UnmarshalText(text) }
