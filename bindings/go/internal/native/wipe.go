package native

import "runtime"

// Wipe zeroes a secret.
func Wipe(data []byte) {
	for i := range data {
		data[i] = 0
	}
	runtime.KeepAlive(data)
}

// add is target ^= source, for as many bytes as both have. Secrets move by this alone: copy, append
// and the assignment of an array leave them in vector registers and on the stack, which Go cannot
// wipe. This loop holds one byte at a time.
func add(target, source []byte) {
	for i := 0; i < len(target) && i < len(source); i++ {
		target[i] ^= source[i]
	}
}

// extend appends zeros to a secret, and wipes the array that it outgrows.
func extend(secret []byte, count int) []byte {
	size := len(secret) + count
	if size <= cap(secret) {
		return secret[:size]
	}
	longer := make([]byte, size, 2*size)
	add(longer, secret)
	Wipe(secret)
	return longer
}
