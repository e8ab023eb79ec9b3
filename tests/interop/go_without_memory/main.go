// While malloc fails, each call of the Go module succeeds or says that memory ran out.
package main

/*
#include <errno.h>
#include <stddef.h>

// For one thread, since Go's runtime ends the program if malloc fails as it starts another.
static __thread int refusing;
void refuse_memory(int refuse) { refusing = refuse; }

void* __libc_malloc(size_t size);
void* __libc_memalign(size_t alignment, size_t size);

void* malloc(size_t size) { return refusing ? errno = ENOMEM, NULL : __libc_malloc(size); }
void* aligned_alloc(size_t alignment, size_t size) {
  return refusing ? errno = ENOMEM, NULL : __libc_memalign(alignment, size);
}
*/
import "C"

import (
	"crypto/rand"
	"errors"
	"log"
	"runtime"

	ctidh "codeberg.org/vula/highctidh/src/ctidh511"
)

// withoutMemory gives the call's error, or the one that it panics with.
func withoutMemory(call func() error) (err error) {
	runtime.LockOSThread()
	C.refuse_memory(1)
	defer func() {
		C.refuse_memory(0)
		if value := recover(); value != nil {
			err = value.(error)
		}
	}()
	return call()
}

// expectShortage lets a call that may need no memory succeed.
func expectShortage(name string, needsMemory bool, call func() error) error {
	err := withoutMemory(call)
	if err == nil && !needsMemory {
		return nil
	}
	if !errors.Is(err, ctidh.ErrOutOfMemory) ||
		errors.Is(err, ctidh.ErrPublicKeyValidation) || errors.Is(err, ctidh.ErrPrivateKeyRange) {
		log.Fatalf("%s gives %v", name, err)
	}
	return err
}

func main() {
	// A shortage on the set's first use must not last.
	expectShortage("the first call", true, func() error {
		new(ctidh.PrivateKey).Public()
		return nil
	})

	secret, key := ctidh.GenerateKeyPair()
	secretBefore, keyBefore := *secret, *key
	var secretBytes, keyBytes []byte
	encode := func() error { secretBytes, keyBytes = secret.Bytes(), key.Bytes(); return nil }
	if err := withoutMemory(encode); err != nil {
		log.Fatal("Bytes gives ", err)
	}
	text, err := secret.MarshalText()
	if err != nil {
		log.Fatal(err)
	}

	expectShortage("PublicKey.FromBytes", true, func() error { return key.FromBytes(keyBytes) })
	expectShortage("ParsePublicKeys", true, func() error {
		_, errs := ctidh.ParsePublicKeys([][]byte{keyBytes})
		return errs[0]
	})
	expectShortage("PrivateKey.FromBytes", false, func() error {
		return secret.FromBytes(secretBytes)
	})
	expectShortage("UnmarshalText", false, func() error { return secret.UnmarshalText(text) })
	expectShortage("MarshalText", false, func() error {
		_, err := secret.MarshalText()
		return err
	})
	expectShortage("GeneratePrivateKey", false, func() error {
		ctidh.GeneratePrivateKey(rand.Reader)
		return nil
	})
	for name, action := range map[string]func() error{
		"Blind":        func() error { return key.Blind(secret) },
		"DeriveSecret": func() error { secret.DeriveSecret(key); return nil },
	} {
		if err := expectShortage(name, true, action); !errors.Is(err, ctidh.ErrCTIDH) {
			log.Fatalf("%s gives %v, which is not ErrCTIDH", name, err)
		}
	}
	if *secret != secretBefore || *key != keyBefore || *secret.Public() != *key {
		log.Fatal("a failure changed a key")
	}
}
