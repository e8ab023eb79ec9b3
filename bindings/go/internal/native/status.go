package native

// #include <isosimd.h>
import "C"

// Status is a failure of the C library.
type Status int

// The statuses that callers tell apart.
const (
	WrongLength      Status = C.ISOSIMD_WRONG_LENGTH
	NotCanonical     Status = C.ISOSIMD_NOT_CANONICAL
	SingularCurve    Status = C.ISOSIMD_SINGULAR_CURVE
	NotSupersingular Status = C.ISOSIMD_NOT_SUPERSINGULAR
	OutsideKeySpace  Status = C.ISOSIMD_OUTSIDE_KEY_SPACE
	OutOfMemory      Status = C.ISOSIMD_OUT_OF_MEMORY
)

func (s Status) Error() string { return C.GoString(C.isosimd_describe(C.int(s))) }

func failure(status C.int) error {
	if status == C.ISOSIMD_OK {
		return nil
	}
	return Status(status)
}
