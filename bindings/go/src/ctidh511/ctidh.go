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

// ErrOutOfMemory is wrapped by the error of a call for which the C library found no memory. It says
// nothing about the keys, and the call may be repeated.
var ErrOutOfMemory = ctidh.ErrOutOfMemory

// Name is "CTIDH-511".
func Name() string { return scheme.Name }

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
	return asPublicKey(ctidh.GroupAction(privateKey.generic(), publicKey.generic()))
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
	keys, errs := ctidh.ParsePublicKeys[tag](encoded)
	return ctidh.Map(keys, asPublicKey), errs
}

// DerivePublicKeyBatch is DerivePublicKey for each key, on all cores.
func DerivePublicKeyBatch(privateKeys []*PrivateKey) ([]*PublicKey, error) {
	return BlindBatch(privateKeys, []*PublicKey{new(PublicKey)})
}

// DeriveSecretBatch is DeriveSecret for each pair, on all cores. Either slice may have one key for all.
func DeriveSecretBatch(privateKeys []*PrivateKey, publicKeys []*PublicKey) ([][]byte, error) {
	return ctidh.DeriveSecretBatch(
		ctidh.Map(privateKeys, (*PrivateKey).generic), ctidh.Map(publicKeys, (*PublicKey).generic))
}

// BlindBatch is Blind for each pair, likewise.
func BlindBatch(privateKeys []*PrivateKey, publicKeys []*PublicKey) ([]*PublicKey, error) {
	blinded, err := ctidh.BlindBatch(
		ctidh.Map(privateKeys, (*PrivateKey).generic), ctidh.Map(publicKeys, (*PublicKey).generic))
	return ctidh.Map(blinded, asPublicKey), err
}
