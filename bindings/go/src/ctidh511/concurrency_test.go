package ctidh511

import (
	"bytes"
	"errors"
	"io"
	"math/rand"
	"reflect"
	"runtime"
	"runtime/pprof"
	"sync"
	"testing"
)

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
	before := pprof.Lookup("threadcreate").Count()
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
	if threads := pprof.Lookup("threadcreate").Count() - before; threads > 20+4*runtime.NumCPU() {
		t.Errorf("%d threads were made", threads)
	}
}

// gate is a reader that reports its first read, and fails it when it is opened.
type gate struct {
	reached *sync.WaitGroup
	opened  chan struct{}
}

func (g gate) Read([]byte) (int, error) {
	g.reached.Done()
	<-g.opened
	return 0, io.EOF
}

// requests records the size of each read.
type requests struct {
	io.Reader
	sizes []int
}

func (r *requests) Read(data []byte) (int, error) {
	r.sizes = append(r.sizes, len(data))
	return r.Reader.Read(data)
}

func TestBlockedReadersHoldNobodyUp(t *testing.T) {
	generate := func() (PrivateKey, []int) {
		reader := &requests{Reader: rand.New(rand.NewSource(1))}
		return *GeneratePrivateKey(reader), reader.sizes
	}
	wantKey, wantSizes := generate()

	const readers = 2000
	before := pprof.Lookup("threadcreate").Count()
	reader := gate{new(sync.WaitGroup), make(chan struct{})}
	var ended sync.WaitGroup
	defer ended.Wait()
	defer close(reader.opened)
	reader.reached.Add(readers)
	ended.Add(readers)
	for i := 0; i < readers; i++ {
		go func() {
			defer ended.Done()
			err, _ := panicOf(func() { GeneratePrivateKey(reader) }).(error)
			if !errors.Is(err, io.EOF) {
				t.Errorf("a reader's failure became %v", err)
			}
		}()
	}
	reader.reached.Wait()
	if threads := pprof.Lookup("threadcreate").Count() - before; threads > 100+4*runtime.NumCPU() {
		t.Errorf("%d threads were made", threads)
	}

	key, sizes := generate()
	if key != wantKey || !reflect.DeepEqual(sizes, wantSizes) {
		t.Error("the same reader gives another key, or gets other requests")
	}
	if err := key.FromBytes(key.Bytes()); err != nil {
		t.Error(err)
	}
}
