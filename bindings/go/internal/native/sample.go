package native

/*
#include <isosimd.h>
#include <string.h>

extern int isosimdGoFill(uint8_t* buffer, size_t size, uintptr_t source);

typedef struct {
  const uint8_t* read;
  size_t read_size;
  uintptr_t source;
  size_t* wanted;
} stream;

static int fill(uint8_t* buffer, size_t size, void* context) {
  stream* from = context;
  if (size <= from->read_size) {
    memcpy(buffer, from->read, size);
    from->read += size;
    from->read_size -= size;
    return 0;
  }
  if (from->source != 0) return isosimdGoFill(buffer, size, from->source);
  *from->wanted = size;
  return 1;
}

// Samples from the bytes that were read before, and then from the source. Without a source, it
// fails at their end, and gives the size of the next request.
static int sample(int set, uint8_t* key, size_t key_size, const uint8_t* read, size_t read_size,
                  uintptr_t source, size_t* wanted) {
  stream from = {read, read_size, source, wanted};
  return isosimd_ctidh_generate_like_highctidh(set, key, key_size, fill, &from);
}
*/
import "C"

import (
	"io"
	"runtime"
	"runtime/cgo"
)

// A reader that the library calls back holds a thread for as long as it blocks. This bounds their
// number. Nobody waits for a place.
var callbacks = make(chan struct{}, 64+runtime.NumCPU())

// Sample makes the private key that highctidh makes of the reader's bytes. While there is no place
// for a callback, it reads in Go, and starts the library again on the bytes so far.
func (s *Set) Sample(secret *Secret, reader io.Reader) error {
	if err := s.Prepare(); err != nil {
		return err
	}
	from := &source{reader: reader}
	key := make([]byte, s.PrivateKeySize)
	defer Wipe(key)
	var read []byte
	defer func() { Wipe(read) }()

	wanted, err := s.trySample(key, read, from)
	for ; wanted > 0; wanted, err = s.trySample(key, read, from) {
		if read = extend(read, wanted); !from.fill(read[len(read)-wanted:]) {
			break
		}
	}
	switch {
	case from.panicked != nil:
		panic(from.panicked)
	case from.err != nil:
		return from.err
	case err != nil:
		return err
	default:
		return s.Import(secret, key)
	}
}

// trySample gives the size of the request at which it had to stop, or else 0.
func (s *Set) trySample(key, read []byte, from *source) (int, error) {
	var handle cgo.Handle // No handle is 0.
	select {
	case callbacks <- struct{}{}:
		defer func() { <-callbacks }()
		handle = cgo.NewHandle(from)
		defer handle.Delete()
	default:
	}
	keyData, keySize := buffer(key)
	readData, readSize := buffer(read)
	var wanted C.size_t
	status := C.sample(s.number, keyData, keySize, readData, readSize, C.uintptr_t(handle), &wanted)
	return int(wanted), failure(status)
}
