package native

// #include <isosimd.h>
import "C"

// Item is the validation of Encoded, which has PublicKeySize bytes, or the action of Secret on
// Start. It either fills Result, which may be Start, or sets Err.
type Item struct {
	Encoded []byte
	Secret  *Secret
	Start   *Curve
	Result  *Curve
	Err     error
}

// Validate computes the items, together with those of other goroutines.
func (s *Set) Validate(items ...*Item) { s.serve(&s.validations, items) }

// Act likewise.
func (s *Set) Act(items ...*Item) { s.serve(&s.actions, items) }

func (s *Set) serve(what *kind, items []*Item) {
	if err := s.Prepare(); err != nil {
		for _, item := range items {
			item.Err = err
		}
		return
	}
	s.gatherer.serve(what, items)
}

func (s *Set) validate(group []*Item) {
	keys := make([]byte, len(group)*s.PublicKeySize)
	defer Wipe(keys)
	for i, item := range group {
		add(keys[i*s.PublicKeySize:], item.Encoded)
	}
	statuses, curves := make([]C.int, len(group)), make([]C.isosimd_curve, len(group))
	data, size := buffer(keys)
	status := C.isosimd_ctidh_validate_batch(
		s.number, C.size_t(len(group)), &statuses[0], &curves[0], data, size, 1)
	s.deliver(group, status, statuses, curves)
}

func (s *Set) act(group []*Item) {
	keys := make([]byte, len(group)*s.PrivateKeySize)
	defer Wipe(keys)
	statuses, curves := make([]C.int, len(group)), make([]C.isosimd_curve, len(group))
	for i, item := range group {
		decrypt(keys[i*s.PrivateKeySize:][:s.PrivateKeySize], item.Secret)
		s.load(&curves[i], item.Start)
	}
	data, size := buffer(keys)
	count := C.size_t(len(group))
	status := C.isosimd_ctidh_blind_batch(
		s.number, count, &statuses[0], &curves[0], data, size, &curves[0], count, 1)
	s.deliver(group, status, statuses, curves)
}

// deliver gives each item its part of a batch call's outcome, and wipes the curves.
func (s *Set) deliver(group []*Item, status C.int, statuses []C.int, curves []C.isosimd_curve) {
	// A call that fails as a whole may leave the statuses unwritten.
	unwritten := true
	for _, each := range statuses {
		unwritten = unwritten && each == C.ISOSIMD_OK
	}
	for i, item := range group {
		if unwritten {
			statuses[i] = status
		}
		if item.Err = failure(statuses[i]); item.Err == nil {
			item.Err = s.store(item.Result, &curves[i])
		}
		Wipe(bytesOf(&curves[i]))
	}
}
