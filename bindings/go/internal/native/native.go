// Package native calls libisosimd, which is linked into the program. Read gatherer.go for how calls
// share the lanes, and wipe.go for how secrets are moved.
package native

/*
#cgo pkg-config: libisosimd-static
#include <isosimd.h>
*/
import "C"

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
)

// Set is a CTIDH parameter set.
type Set struct {
	PublicKeySize, PrivateKeySize int
	number                        C.int

	preparing   sync.Mutex
	prepared    atomic.Bool
	base        *C.isosimd_curve
	hashOfZeros []byte

	gatherer    gatherer
	validations kind
	actions     kind
}

// Open describes the set of this number. Its sizes are 0 if the library does not have it.
func Open(number int) *Set {
	n := C.int(number)
	s := &Set{
		PublicKeySize:  int(C.isosimd_ctidh_public_key_size(n)),
		PrivateKeySize: int(C.isosimd_ctidh_secret_key_size(n)),
		number:         n,
	}
	s.gatherer.fewest = int(C.isosimd_ctidh_smallest_group(n))
	s.gatherer.most = int(C.isosimd_ctidh_lanes(n))
	s.gatherer.cores = func() int { return runtime.GOMAXPROCS(0) }
	s.validations.compute, s.actions.compute = s.validate, s.act
	return s
}

// Prepare tells why the set cannot be used. The library tests a set on its first use, and callers
// wait for that here, where they hold no thread. After a failure the next call tries again.
func (s *Set) Prepare() error {
	if s.prepared.Load() {
		return nil
	}
	s.preparing.Lock()
	defer s.preparing.Unlock()
	switch {
	case s.prepared.Load():
		return nil
	case saltErr != nil:
		return saltErr
	case s.PublicKeySize > longestPublicKey || s.PrivateKeySize > longestPrivateKey:
		return errors.New("the library's keys are too long for this module")
	}
	s.base, s.hashOfZeros = new(C.isosimd_curve), make([]byte, s.PublicKeySize)
	err := failure(C.isosimd_ctidh_base(s.number, s.base))
	if err == nil {
		err = s.hash(s.hashOfZeros)
	}
	s.prepared.Store(err == nil)
	return err
}

func buffer(data []byte) (*C.uint8_t, C.size_t) {
	if len(data) == 0 {
		return nil, 0
	}
	return (*C.uint8_t)(&data[0]), C.size_t(len(data))
}
