//go:build !cgo

package native

// Go has no #error, so this line fails to compile, and the compiler quotes it. Every other file of
// this package that could add an error of its own needs cgo.
const _ int = "isosimd needs cgo: set CGO_ENABLED=1, and CC to a C compiler for the target"
