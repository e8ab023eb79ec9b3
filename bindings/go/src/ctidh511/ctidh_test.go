package ctidh511

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand"
	"strings"
	"testing"
	"testing/iotest"
)

func seeded(seed int) *PrivateKey { return GeneratePrivateKey(rand.New(rand.NewSource(int64(seed)))) }

func panicOf(call func()) (value any) {
	defer func() { value = recover() }()
	call()
	return
}

func TestErrorsNameTheCause(t *testing.T) {
	secret := seeded(1)
	key := secret.Public()
	ordinary := append([]byte{1}, make([]byte, PublicKeySize-1)...)
	_, nilKey := Blind(nil, key)
	for _, each := range []struct{ got, want error }{
		{key.FromBytes(nil), ErrPublicKeySize},
		{key.FromBytes(ordinary), ErrPublicKeyValidation},
		{key.FromBytes(bytes.Repeat([]byte{255}, PublicKeySize)), ErrPublicKeyValidation},
		{key.FromBytes(make([]byte, PublicKeySize)), ErrPublicKeyValidation},
		{secret.FromBytes(ordinary), ErrPrivateKeySize},
		{secret.FromBytes(bytes.Repeat([]byte{100}, PrivateKeySize)), ErrPrivateKeyRange},
		{nilKey, ErrCTIDH},
		{key.Blind(nil), ErrCTIDH},
	} {
		if !errors.Is(each.got, each.want) {
			t.Errorf("got %v, not %v", each.got, each.want)
		}
	}
	if !secret.Equal(seeded(1)) || !key.Equal(secret.Public()) {
		t.Error("a failure changed a key")
	}
	if _, err := BlindBatch([]*PrivateKey{secret, secret}, []*PublicKey{key, key, key}); err == nil {
		t.Error("two private keys went with three public ones")
	}
	keys, errs := ParsePublicKeys([][]byte{ordinary, key.Bytes(), nil})
	if errs[0] != ErrPublicKeyValidation || !keys[1].Equal(key) || errs[2] != ErrPublicKeySize {
		t.Errorf("a batch gave %v", errs)
	}
}

func TestABadReaderPanicsWithItsCause(t *testing.T) {
	for cause, reader := range map[string]io.Reader{
		"stuck":     bytes.NewReader(make([]byte, 1<<24)),
		"EOF":       strings.NewReader("short"),
		"unplugged": iotest.ErrReader(errors.New("unplugged")),
		"nil":       nil,
	} {
		if got := fmt.Sprint(panicOf(func() { GeneratePrivateKey(reader) })); !strings.Contains(got, cause) {
			t.Errorf("%q does not say %q", got, cause)
		}
	}
	if !GeneratePrivateKey(iotest.OneByteReader(rand.New(rand.NewSource(1)))).Equal(seeded(1)) {
		t.Error("short reads give another key")
	}
}

func TestEqualKeysAreEqualValues(t *testing.T) {
	secret, other := seeded(1), seeded(2)
	key := secret.Public()
	revoked := map[PublicKey]bool{*key: true}
	if !revoked[*NewPublicKey(key.Bytes())] || revoked[*other.Public()] {
		t.Error("a map does not find a public key by its value")
	}
	if *GroupAction(other, key) != *GroupAction(secret, other.Public()) {
		t.Error("two ways to a curve give two values")
	}
	reloaded := *other
	err := reloaded.FromBytes(secret.Bytes())
	if err != nil || reloaded != *secret || reloaded == *other {
		t.Error("== does not compare private keys by their values", err)
	}
}

func TestACopyIsIndependent(t *testing.T) {
	secret, key := seeded(1), seeded(1).Public()
	secretCopy, keyCopy, blinded := *secret, *key, *key
	err := blinded.Blind(secret)
	if err != nil || blinded != *GroupAction(secret, key) || *key != keyCopy {
		t.Error("Blind does not change the copy alone", err)
	}
	secret.Reset()
	key.Reset()
	if secretCopy != *seeded(1) || keyCopy != *secretCopy.Public() {
		t.Error("Reset reaches a copy")
	}
	if *secret != (PrivateKey{}) || *key != (PublicKey{}) {
		t.Error("Reset does not give the zero value")
	}
}

func TestTheZeroValueIsTheKeyZero(t *testing.T) {
	var zero PrivateKey
	var base PublicKey
	if !bytes.Equal(zero.Bytes(), make([]byte, PrivateKeySize)) ||
		!bytes.Equal(base.Bytes(), make([]byte, PublicKeySize)) {
		t.Error("its bytes are not zeros")
	}
	secret, inverse := seeded(1), new(PrivateKey)
	exponents := secret.Bytes()
	for i := range exponents {
		exponents[i] = -exponents[i]
	}
	if err := inverse.FromBytes(exponents); err != nil {
		t.Fatal(err)
	}
	if *zero.Public() != base || *GroupAction(inverse, secret.Public()) != base {
		t.Error("an action that ends on the base curve gives another value")
	}
	if err := secret.FromBytes(zero.Bytes()); err != nil || *secret != zero {
		t.Error("zeros give another value", err)
	}
}
