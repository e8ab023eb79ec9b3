package native

// #include <isosimd.h>
import "C"

import (
	"crypto/rand"
	"crypto/sha512"
)

// Secret is a private key, encrypted under a salt that this process drew. Package fmt prints an
// unexported field by reflection, whatever its methods, so a value must not hold the exponents.
//
// The encryption is deterministic, so equal keys are equal values: the tag is a MAC of the key, and
// the IV of its keystream (SIV; Rogaway and Shrimpton, 2006). Both map zeros to zeros, so the zero
// value is the key 0 without a branch.
type Secret [tagSize + longestPrivateKey]byte

const tagSize, longestPrivateKey = 32, 5 * sha512.Size

// It is drawn at start-up, before a test can replace rand.Reader.
var salt, saltErr = func() (salt [32]byte, err error) {
	_, err = rand.Read(salt[:])
	return salt, err
}()

// hash replaces a block, which is as long as a public key, with H(block ^ salt). H is the library's
// SHAKE256, since Go's hashes leave their input on the stack.
func (s *Set) hash(block []byte) error {
	add(block, salt[:])
	data, size := buffer(block)
	return failure(C.isosimd_ctidh_hash(s.number, data, size, data, size))
}

// encrypt leaves the secret alone if it fails. The tag is a CBC-MAC.
func (s *Set) encrypt(secret *Secret, key []byte) error {
	block := make([]byte, s.PublicKeySize)
	defer Wipe(block)
	for at := 0; at < len(key); at += len(block) {
		add(block, key[at:])
		if err := s.hash(block); err != nil {
			return err
		}
		add(block, s.hashOfZeros)
	}
	tag, encrypted := secret[:tagSize], secret[tagSize:][:len(key)]
	Wipe(secret[:])
	add(tag, block)
	addKeystream(encrypted, tag)
	add(encrypted, key)
	return nil
}

// decrypt fills the key, which must be zeros. It makes no call of the library, which could fail.
func decrypt(key []byte, secret *Secret) {
	addKeystream(key, secret[:tagSize])
	add(key, secret[tagSize:])
}

// addKeystream sees only the tag, so what it leaves on the stack does not give the key away.
func addKeystream(target, tag []byte) {
	for at := 0; at < len(target); at += sha512.Size {
		var input [1 + len(salt) + tagSize]byte
		input[0] = byte(at / sha512.Size)
		copy(input[1:], salt[:])
		ofZeros := sha512.Sum512(input[:])
		copy(input[1+len(salt):], tag)
		ofTag := sha512.Sum512(input[:])
		add(target[at:], ofZeros[:])
		add(target[at:], ofTag[:])
	}
}
