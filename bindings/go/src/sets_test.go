package src

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"testing"

	"codeberg.org/vula/highctidh/src/ctidh4096"
	"codeberg.org/vula/highctidh/src/ctidh511"
	"codeberg.org/vula/highctidh/src/ctidh512"
)

// hashedCounter reads as SHA-256("0"), SHA-256("1") and so on.
func hashedCounter() io.Reader {
	var stream bytes.Buffer
	for i := 0; i < 256; i++ {
		block := sha256.Sum256([]byte(fmt.Sprint(i)))
		stream.Write(block[:])
	}
	return &stream
}

// The digests are of the keys that highctidh v1.0.2025051200 makes where only that set is linked.
func TestEachLinkedSetHasItsOwnSampler(t *testing.T) {
	for want, key := range map[string][]byte{
		"662646f6": ctidh511.GeneratePrivateKey(hashedCounter()).Bytes(),
		"4e5c21db": ctidh512.GeneratePrivateKey(hashedCounter()).Bytes(),
	} {
		if got := fmt.Sprintf("%x", sha256.Sum256(key))[:8]; got != want {
			t.Errorf("got %s, not %s", got, want)
		}
	}
}

func TestCtidh4096Exchanges(t *testing.T) {
	alice, sent := ctidh4096.GenerateKeyPair()
	bob, answer := ctidh4096.GenerateKeyPair()
	shared := bob.DeriveSecret(ctidh4096.NewPublicKey(sent.Bytes()))
	if len(shared) != 512 || !bytes.Equal(shared, alice.DeriveSecret(answer)) {
		t.Error("the secrets differ")
	}
}
