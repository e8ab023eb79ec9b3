//go:build linux && !race

// The race detector maps more memory than can be searched.

package src

import (
	"bytes"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"codeberg.org/vula/highctidh/internal/native"
	ctidh "codeberg.org/vula/highctidh/src/ctidh511"
)

// The search holds secrets only with this added to each byte, so that it does not find itself.
const disguise = 0x5a

// pieces cuts a secret to the size of the smallest vector register.
func pieces(secret []byte) (all [][]byte) {
	for ; len(secret) >= 16; secret = secret[16:] {
		piece := make([]byte, 16)
		for i := range piece {
			piece[i] = secret[i] + disguise
		}
		all = append(all, piece)
	}
	return all
}

// takePieces also wipes the secret.
func takePieces(secret []byte) [][]byte {
	defer native.Wipe(secret)
	return pieces(secret)
}

// spillRegisters sends each thread the signal by which Go preempts it, which saves its registers.
func spillRegisters(t *testing.T) {
	threads, err := os.ReadDir("/proc/self/task")
	check(t, err)
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if err := syscall.Tgkill(os.Getpid(), id, syscall.SIGURG); err != syscall.ESRCH {
			check(t, err)
		}
	}
}

// copies counts the pieces in this process's writable memory.
func copies(t *testing.T, pieces [][]byte) (count int) {
	spillRegisters(t)
	maps, err := os.ReadFile("/proc/self/maps")
	check(t, err)
	memory, err := os.Open("/proc/self/mem")
	check(t, err)
	defer memory.Close()
	const step = 1 << 16
	window := make([]byte, step+15)
	for _, line := range strings.Split(string(maps), "\n") {
		var start, end int64
		var access string
		_, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &access)
		if err != nil || access[:2] != "rw" {
			continue
		}
		for ; start < end; start += step {
			size, _ := memory.ReadAt(window, start) // It may end early with the mapping.
			for i := range window {
				window[i] += disguise
			}
			for _, piece := range pieces {
				count += bytes.Count(window[:size], piece)
			}
			native.Wipe(window)
		}
	}
	return count
}

// expectErased also checks that the search finds the secret while it is in use.
func expectErased(t *testing.T, pieces [][]byte, erase func()) {
	t.Helper()
	if copies(t, pieces) == 0 {
		t.Error("the search does not find a secret that is there")
	}
	erase()
	if count := copies(t, pieces); count != 0 {
		t.Errorf("%d pieces of the secret are left", count)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestErasure(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	newKey := func() *ctidh.PrivateKey { return ctidh.GeneratePrivateKey(random) }
	peer := newKey().Public()

	t.Run("GroupAction", func(t *testing.T) {
		shared := ctidh.GroupAction(newKey(), peer)
		if shared.Equal(peer) || fmt.Sprint(shared) != shared.String() {
			t.Fatal("the result is wrong")
		}
		expectErased(t, takePieces(shared.Bytes()), shared.Reset)
	})
	t.Run("Blind", func(t *testing.T) {
		shared := *peer
		check(t, shared.Blind(newKey()))
		expectErased(t, takePieces(shared.Bytes()), shared.Reset)
	})
	t.Run("an action on a shared secret", func(t *testing.T) {
		shared := ctidh.GroupAction(newKey(), peer)
		expectErased(t, takePieces(shared.Bytes()), func() { check(t, shared.Blind(newKey())) })
	})
	t.Run("DeriveSecretBatch", func(t *testing.T) {
		keys := []*ctidh.PrivateKey{newKey(), newKey(), newKey(), newKey(), newKey()}
		secrets, err := ctidh.DeriveSecretBatch(keys, []*ctidh.PublicKey{peer})
		check(t, err)
		expectErased(t, append(pieces(secrets[0]), pieces(secrets[4])...), func() {
			native.Wipe(secrets[0])
			native.Wipe(secrets[4])
		})
	})
	t.Run("PrivateKey", func(t *testing.T) {
		key := newKey()
		data := key.Bytes()
		text, err := key.MarshalText()
		check(t, err)
		check(t, key.FromBytes(data))
		check(t, key.UnmarshalText(text))
		if key.Public().Equal(peer) || fmt.Sprint(key) != key.String() {
			t.Fatal("the key is wrong")
		}
		const tagSize = 32
		encrypted := unsafe.Slice((*byte)(unsafe.Pointer(key)), tagSize+len(data))[tagSize:]
		all := append(append(takePieces(data), takePieces(text)...), pieces(encrypted)...)
		expectErased(t, all, key.Reset)
	})
}
