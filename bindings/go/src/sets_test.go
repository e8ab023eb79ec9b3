package src

import (
	"bytes"
	"testing"

	"codeberg.org/vula/highctidh/src/ctidh4096"
)

func TestCtidh4096Exchanges(t *testing.T) {
	alice, sent := ctidh4096.GenerateKeyPair()
	bob, answer := ctidh4096.GenerateKeyPair()
	shared := bob.DeriveSecret(ctidh4096.NewPublicKey(sent.Bytes()))
	if len(shared) != 512 || !bytes.Equal(shared, alice.DeriveSecret(answer)) {
		t.Error("the secrets differ")
	}
}
