// Package native calls libisosimd, and keeps the number of threads inside it small.
package native

/*
#cgo pkg-config: libisosimd
#include <isosimd.h>

extern int isosimdGoFill(uint8_t* buffer, size_t size, void* context);
*/
import "C"

import (
	"errors"
	"io"
	"runtime"
	"runtime/cgo"
	"sync"
	"time"
	"unsafe"
)

// Curve is a public key that has been validated.
type Curve C.isosimd_curve

// Set is a CTIDH parameter set.
type Set struct {
	PublicKeySize, PrivateKeySize int
	// Err says why the set cannot be used here, and every call then returns it.
	Err  error
	Base Curve

	number      C.int
	lanes       int
	gatherer    gatherer
	validations kind
	actions     kind
}

// Open describes the set of this number.
func Open(number int) *Set {
	n := C.int(number)
	s := &Set{
		PublicKeySize:  int(C.isosimd_ctidh_public_key_size(n)),
		PrivateKeySize: int(C.isosimd_ctidh_secret_key_size(n)),
		number:         n,
		lanes:          int(C.isosimd_ctidh_lanes(n)),
	}
	s.Err = failure(C.isosimd_ctidh_base(n, (*C.isosimd_curve)(&s.Base)))
	s.gatherer.fewest, s.gatherer.most = int(C.isosimd_ctidh_smallest_group(n)), s.lanes
	s.validations.compute, s.actions.compute = s.validate, s.act
	return s
}

func failure(status C.int) error {
	if status == C.ISOSIMD_OK {
		return nil
	}
	return errors.New(C.GoString(C.isosimd_describe(status)))
}

func buffer(data []byte) (*C.uint8_t, C.size_t) {
	if len(data) == 0 {
		return nil, 0
	}
	return (*C.uint8_t)(&data[0]), C.size_t(len(data))
}

// Wipe zeroes a secret.
func Wipe(data []byte) {
	for i := range data {
		data[i] = 0
	}
	runtime.KeepAlive(data)
}

// Item is a validation of Input, or the action of the private key Input on Curve. Either leaves its
// result in Curve and Output, or else sets Err.
type Item struct {
	Input  []byte
	Curve  Curve
	Output []byte
	Err    error
}

// Validate computes the items, together with those of other goroutines.
func (s *Set) Validate(items ...*Item) { s.serve(&s.validations, items) }

// Act likewise.
func (s *Set) Act(items ...*Item) { s.serve(&s.actions, items) }

func (s *Set) serve(what *kind, items []*Item) {
	if s.Err == nil {
		s.gatherer.serve(what, items)
		return
	}
	for _, item := range items {
		item.Err = s.Err
	}
}

func (s *Set) validate(group []*Item) {
	s.compute(group, func(statuses *C.int, curves *C.isosimd_curve, inputs []byte) C.int {
		data, size := buffer(inputs)
		return C.isosimd_ctidh_validate_batch(s.number, C.size_t(len(group)), statuses, curves, data, size, 1)
	})
}

func (s *Set) act(group []*Item) {
	s.compute(group, func(statuses *C.int, curves *C.isosimd_curve, inputs []byte) C.int {
		data, size := buffer(inputs)
		count := C.size_t(len(group))
		return C.isosimd_ctidh_blind_batch(s.number, count, statuses, curves, data, size, curves, count, 1)
	})
}

func (s *Set) compute(group []*Item, call func(*C.int, *C.isosimd_curve, []byte) C.int) {
	statuses := make([]C.int, len(group))
	curves := make([]C.isosimd_curve, len(group))
	inputs := make([]byte, 0, len(group)*len(group[0].Input))
	for i, item := range group {
		statuses[i] = C.ISOSIMD_WRONG_LENGTH // A call whose sizes are all wrong writes none.
		curves[i] = C.isosimd_curve(item.Curve)
		inputs = append(inputs, item.Input...)
	}
	call(&statuses[0], &curves[0], inputs)
	Wipe(inputs)
	for i, item := range group {
		if item.Err = failure(statuses[i]); item.Err == nil {
			item.Curve, item.Output = Curve(curves[i]), make([]byte, s.PublicKeySize)
			data, size := buffer(item.Output)
			item.Err = failure(C.isosimd_ctidh_encode(s.number, data, size, &curves[i]))
		}
		curves[i] = C.isosimd_curve{}
	}
}

// Every goroutine in C holds a thread, so brief calls take turns as well.
var turns = make(chan struct{}, runtime.NumCPU())

// briefly gives up its turn after a while, so that a reader that blocks holds nobody else up.
func briefly(call func() C.int) error {
	turns <- struct{}{}
	var once sync.Once
	release := func() { once.Do(func() { <-turns }) }
	defer release()
	defer time.AfterFunc(100*time.Millisecond, release).Stop()
	return failure(call())
}

// CheckPrivateKey tells why the bytes are not a private key.
func (s *Set) CheckPrivateKey(key []byte) error {
	data, size := buffer(key)
	return briefly(func() C.int { return C.isosimd_ctidh_check_secret_key(s.number, data, size) })
}

type source struct {
	reader   io.Reader
	err      error
	panicked any
}

//export isosimdGoFill
func isosimdGoFill(data *C.uint8_t, size C.size_t, context unsafe.Pointer) (status C.int) {
	from := (*(*cgo.Handle)(context)).Value().(*source)
	status = 1
	defer func() { from.panicked = recover() }() // A panic must not pass through C++.

	// The reader may keep the slice, so it does not get the memory of C.
	request := make([]byte, size)
	defer Wipe(request)
	if _, from.err = io.ReadFull(from.reader, request); from.err == nil {
		copy(unsafe.Slice((*byte)(data), size), request)
		status = 0
	}
	return
}

// Sample makes the private key that highctidh makes of the reader's bytes.
func (s *Set) Sample(reader io.Reader) ([]byte, error) {
	from := &source{reader: reader}
	handle := cgo.NewHandle(from)
	defer handle.Delete()
	key := make([]byte, s.PrivateKeySize)
	data, size := buffer(key)
	err := briefly(func() C.int {
		fill := C.isosimd_random_source(C.isosimdGoFill)
		return C.isosimd_ctidh_generate_like_highctidh(s.number, data, size, fill, unsafe.Pointer(&handle))
	})
	if from.panicked != nil {
		panic(from.panicked)
	}
	if from.err != nil {
		err = from.err
	}
	return key, err
}
