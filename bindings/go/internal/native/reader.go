package native

// #include <stddef.h>
// #include <stdint.h>
import "C"

import (
	"io"
	"runtime/cgo"
	"unsafe"
)

// source is a reader, and how it failed.
type source struct {
	reader   io.Reader
	err      error
	panicked any
}

// fill is one Read, which is continued if it is short.
func (s *source) fill(target []byte) bool {
	// The reader may keep the slice, so it gets one of its own.
	request := make([]byte, len(target))
	defer Wipe(request)
	_, s.err = io.ReadFull(s.reader, request)
	Wipe(target)
	add(target, request)
	return s.err == nil
}

//export isosimdGoFill
func isosimdGoFill(data *C.uint8_t, size C.size_t, handle C.uintptr_t) (status C.int) {
	from := cgo.Handle(handle).Value().(*source)
	status = 1
	defer func() { from.panicked = recover() }() // A panic must not pass through C++.
	if from.fill(unsafe.Slice((*byte)(data), size)) {
		status = 0
	}
	return status
}
