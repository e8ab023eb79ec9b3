package native

// #include <isosimd.h>
import "C"

import (
	"encoding/base64"
	"errors"
	"unsafe"
)

// Import checks the wire format of a private key. It leaves the secret alone if it fails.
func (s *Set) Import(secret *Secret, key []byte) error {
	if err := s.Prepare(); err != nil {
		return err
	}
	data, size := buffer(key)
	if err := failure(C.isosimd_ctidh_check_secret_key(s.number, data, size)); err != nil {
		return err
	}
	return s.encrypt(secret, key)
}

// Export gives the wire format.
func (s *Set) Export(secret *Secret) []byte {
	key := make([]byte, s.PrivateKeySize)
	decrypt(key, secret)
	return key
}

func characters(text []byte) (*C.char, C.size_t) {
	data, size := buffer(text)
	return (*C.char)(unsafe.Pointer(data)), size
}

// ImportText is Import from base64, in constant time.
func (s *Set) ImportText(secret *Secret, text []byte) error {
	if err := s.Prepare(); err != nil {
		return err
	}
	key := make([]byte, s.PrivateKeySize)
	defer Wipe(key)
	data, size := buffer(key)
	digits, length := characters(text)
	cause, room := characters(make([]byte, 128))
	status := C.isosimd_ctidh_secret_key_from_text(
		s.number, C.ISOSIMD_BASE64, data, size, digits, length, cause, room)
	switch status {
	case C.ISOSIMD_OK:
		return s.Import(secret, key)
	case C.ISOSIMD_BAD_TEXT:
		return errors.New(C.GoString(cause))
	default:
		return Status(status)
	}
}

// ExportText gives padded base64, in constant time.
func (s *Set) ExportText(secret *Secret) ([]byte, error) {
	key := s.Export(secret)
	defer Wipe(key)
	text := make([]byte, base64.StdEncoding.EncodedLen(len(key)))
	data, size := buffer(key)
	digits, length := characters(text)
	status := C.isosimd_ctidh_secret_key_to_text(
		s.number, C.ISOSIMD_BASE64, digits, length, data, size)
	return text, failure(status)
}
