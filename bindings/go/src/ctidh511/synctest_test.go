//go:build go1.25

// Package synctest needs the timers of Go 1.23, which the version in go.mod turns off.
//go:debug asynctimerchan=0

package ctidh511

import (
	"crypto/rand"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

type sleepyReader struct{}

func (sleepyReader) Read(data []byte) (int, error) {
	time.Sleep(time.Hour)
	return rand.Read(data)
}

func TestBubblesShareTheQueues(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // So that most callers wait.
	peer := func(t *testing.T) {
		secret, key := GenerateKeyPairWithRNG(sleepyReader{})
		keys, err := DerivePublicKeyBatch([]*PrivateKey{secret, secret})
		if err != nil || *keys[0] != *key || *keys[1] != *key {
			t.Error("the keys differ", err)
		}
	}
	var bubbles sync.WaitGroup
	for range 3 {
		bubbles.Go(func() {
			t.Run("bubble", func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					var peers sync.WaitGroup
					for range 3 {
						peers.Go(func() { peer(t) })
					}
					peers.Wait()
				})
			})
		})
	}
	bubbles.Wait()
}
