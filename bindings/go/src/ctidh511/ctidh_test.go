package ctidh511

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
)

func seeded(seed int) *PrivateKey { return GeneratePrivateKey(rand.New(rand.NewSource(int64(seed)))) }

func panicOf(call func()) (value any) {
	defer func() { value = recover() }()
	call()
	return
}

func TestConcurrentCallsMatchABatch(t *testing.T) {
	secrets := make([]*PrivateKey, 13)
	for i := range secrets {
		secrets[i] = seeded(i)
	}
	keys, err := DerivePublicKeyBatch(secrets)
	if err != nil {
		t.Fatal(err)
	}
	shared, err := DeriveSecretBatch(secrets[:1], keys)
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for i := range secrets {
		group.Add(1)
		go func(i int) {
			defer group.Done()
			if !bytes.Equal(DeriveSecret(secrets[i], NewPublicKey(keys[0].Bytes())), shared[i]) {
				t.Errorf("caller %d got another secret", i)
			}
		}(i)
	}
	group.Wait()
}

func TestWaitingGoroutinesHoldNoThreads(t *testing.T) {
	good := seeded(1).Public().Bytes()
	bad := append([]byte{good[0] ^ 1}, good[1:]...)
	var group sync.WaitGroup
	for i := 0; i < 10000; i++ {
		group.Add(1)
		go func(isGood bool) {
			defer group.Done()
			data := bad
			if isGood {
				data = good
			}
			if err := new(PublicKey).FromBytes(data); (err == nil) != isGood {
				t.Errorf("a key got another's verdict: %v", err)
			}
		}(i%3 != 0)
	}
	group.Wait()
	if threads := pprof.Lookup("threadcreate").Count(); threads > 20+4*runtime.NumCPU() {
		t.Errorf("%d threads were made", threads)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	secret := seeded(1)
	key := secret.Public()
	ordinary := append([]byte{1}, make([]byte, PublicKeySize-1)...)
	_, nilKey := Blind(nil, key)
	for _, each := range []struct{ got, want error }{
		{key.FromBytes(nil), ErrPublicKeySize},
		{key.FromBytes(ordinary), ErrPublicKeyValidation},
		{key.FromBytes(make([]byte, PublicKeySize)), ErrPublicKeyValidation},
		{secret.FromBytes(ordinary), ErrPrivateKeySize},
		{secret.FromBytes(bytes.Repeat([]byte{100}, PrivateKeySize)), ErrPrivateKeyRange},
		{nilKey, ErrCTIDH},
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

func TestAPrivateKeyIsNeverPrinted(t *testing.T) {
	key := seeded(1)
	type holder struct{ hidden PrivateKey }
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%x", "%d"} {
		for _, value := range []any{key, *key} {
			if got := fmt.Sprintf(verb, value); got != "Ctidh511_PrivateKey" {
				t.Errorf("%s prints %s", verb, got)
			}
		}
		exponents := strings.Trim(strings.TrimPrefix(fmt.Sprintf(verb, key.Bytes()[:8]), "[]byte"), "[]{}")
		if strings.Contains(fmt.Sprintf(verb, holder{*key}), exponents) {
			t.Errorf("%s prints a key in a field", verb)
		}
	}
}

func TestKeysSurviveTextAndReset(t *testing.T) {
	secret, restored := seeded(2), NewEmptyPrivateKey()
	text, _ := secret.MarshalText()
	if err := restored.UnmarshalText(text); err != nil || !restored.Equal(secret) {
		t.Error("the key changed", err)
	}
	restored.Reset()
	if !restored.Public().Equal(NewEmptyPublicKey()) || secret.Equal(restored) {
		t.Error("Reset does not give the key 0")
	}
}
