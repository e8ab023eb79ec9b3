package native

// #include <isosimd.h>
import "C"

import (
	"crypto/subtle"
	"unsafe"
)

// Curve is a public key that has been validated. Equal keys are equal values, and the zero value is
// the key 0.
type Curve struct {
	encoded   [longestPublicKey]byte
	validated [C.sizeof_isosimd_curve]byte // Its isosimd_curve XOR that of the base curve.
}

const longestPublicKey = 512

// Encode gives the wire format.
func (s *Set) Encode(curve *Curve) []byte {
	encoded := make([]byte, s.PublicKeySize)
	add(encoded, curve.encoded[:])
	return encoded
}

// Equal compares in constant time.
func (c *Curve) Equal(other *Curve) bool {
	return subtle.ConstantTimeCompare(c.encoded[:], other.encoded[:]) == 1
}

// Wipe makes it the key 0.
func (c *Curve) Wipe() {
	Wipe(c.encoded[:])
	Wipe(c.validated[:])
}

func bytesOf(curve *C.isosimd_curve) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(curve)), C.sizeof_isosimd_curve)
}

// load fills an isosimd_curve, which must be zeros.
func (s *Set) load(target *C.isosimd_curve, source *Curve) {
	add(bytesOf(target), source.validated[:])
	add(bytesOf(target), bytesOf(s.base))
}

// store leaves the target alone if it fails.
func (s *Set) store(target *Curve, source *C.isosimd_curve) error {
	encoded := make([]byte, s.PublicKeySize)
	defer Wipe(encoded)
	data, size := buffer(encoded)
	if err := failure(C.isosimd_ctidh_encode(s.number, data, size, source)); err != nil {
		return err
	}
	target.Wipe()
	add(target.encoded[:], encoded)
	add(target.validated[:], bytesOf(source))
	add(target.validated[:], bytesOf(s.base))
	return nil
}
