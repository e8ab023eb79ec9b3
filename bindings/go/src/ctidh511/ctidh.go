// Package ctidh511 is CTIDH-511, with the interface of highctidh. The calls of
// concurrent goroutines share the SIMD lanes.
package ctidh511

import (
	"crypto/rand"
	"io"

	"codeberg.org/vula/highctidh/internal/ctidh"
)

var scheme = ctidh.NewScheme(511)

type tag struct{}

func (tag) Scheme() *ctidh.Scheme { return scheme }

type (
	// PublicKey is a curve that has been validated, once. The zero value is the key 0.
	PublicKey = ctidh.PublicKey[tag]
	// PrivateKey is never printed. The zero value is the key 0.
	PrivateKey = ctidh.PrivateKey[tag]
)

// The sizes in bytes. A shared secret is as long as a public key.
var (
	PublicKeySize  = scheme.PublicKeySize
	PrivateKeySize = scheme.PrivateKeySize
)

// The errors.
var (
	ErrPublicKeySize        = scheme.ErrPublicKeySize
	ErrPrivateKeySize       = scheme.ErrPrivateKeySize
	ErrPublicKeyValidation  = scheme.ErrPublicKeyValidation
	ErrPrivateKeyRange      = scheme.ErrPrivateKeyRange
	ErrCTIDH                = scheme.ErrCTIDH
	ErrBlindDataSizeInvalid = scheme.ErrBlindDataSizeInvalid
)

// Name is "CTIDH-511".
func Name() string { return scheme.Name }

// NewEmptyPublicKey is the key 0, the base curve.
func NewEmptyPublicKey() *PublicKey { return new(PublicKey) }

// NewEmptyPrivateKey is the key 0.
func NewEmptyPrivateKey() *PrivateKey { return new(PrivateKey) }

// NewPublicKey panics where FromBytes fails.
func NewPublicKey(key []byte) *PublicKey {
	publicKey := new(PublicKey)
	if err := publicKey.FromBytes(key); err != nil {
		panic(err)
	}
	return publicKey
}

// GeneratePrivateKey makes the same key of the same bytes. It panics if rng fails or is stuck.
func GeneratePrivateKey(rng io.Reader) *PrivateKey { return ctidh.GeneratePrivateKey[tag](rng) }

// GenerateKeyPair draws from the operating system.
func GenerateKeyPair() (*PrivateKey, *PublicKey) { return GenerateKeyPairWithRNG(rand.Reader) }

// GenerateKeyPairWithRNG is GeneratePrivateKey, with the public key.
func GenerateKeyPairWithRNG(rng io.Reader) (*PrivateKey, *PublicKey) {
	privateKey := GeneratePrivateKey(rng)
	return privateKey, privateKey.Public()
}

// DerivePublicKey is the action on the base curve.
func DerivePublicKey(privateKey *PrivateKey) *PublicKey { return privateKey.Public() }

// GroupAction is the action of the private key on the public key.
func GroupAction(privateKey *PrivateKey, publicKey *PublicKey) *PublicKey {
	return ctidh.GroupAction(privateKey, publicKey)
}

// DeriveSecret is the bytes of that curve. Put them through a key-derivation function.
func DeriveSecret(privateKey *PrivateKey, publicKey *PublicKey) []byte {
	return privateKey.DeriveSecret(publicKey)
}

// Blind is GroupAction, with an error in place of a panic.
func Blind(blindingFactor *PrivateKey, publicKey *PublicKey) (*PublicKey, error) {
	blinded, err := BlindBatch([]*PrivateKey{blindingFactor}, []*PublicKey{publicKey})
	if err != nil {
		return nil, err
	}
	return blinded[0], nil
}

// ParsePublicKeys validates many keys, on all cores. A bad one is nil, and has an error in its place.
func ParsePublicKeys(encoded [][]byte) ([]*PublicKey, []error) {
	return ctidh.ParsePublicKeys[tag](encoded)
}

// DerivePublicKeyBatch is DerivePublicKey for each key, on all cores.
func DerivePublicKeyBatch(privateKeys []*PrivateKey) ([]*PublicKey, error) {
	return BlindBatch(privateKeys, []*PublicKey{new(PublicKey)})
}

// DeriveSecretBatch is DeriveSecret for each pair, on all cores. Either slice may have one key for all.
func DeriveSecretBatch(privateKeys []*PrivateKey, publicKeys []*PublicKey) ([][]byte, error) {
	return ctidh.DeriveSecretBatch(privateKeys, publicKeys)
}

// BlindBatch is Blind for each pair, likewise.
func BlindBatch(privateKeys []*PrivateKey, publicKeys []*PublicKey) ([]*PublicKey, error) {
	return ctidh.BlindBatch(privateKeys, publicKeys)
}
