// hpqc on this module, after one replace line: a Sphinx hop, a hybrid, and PEM.
package main

import (
	"bytes"
	"crypto/rand"
	"log"

	"github.com/katzenpost/hpqc/nike"
	"github.com/katzenpost/hpqc/nike/ctidh/ctidh1024"
	"github.com/katzenpost/hpqc/nike/ctidh/ctidh512"
	"github.com/katzenpost/hpqc/nike/hybrid"
	"github.com/katzenpost/hpqc/nike/pem"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func exchange(scheme nike.Scheme) {
	sender, mix := scheme.GeneratePrivateKey(rand.Reader), scheme.GeneratePrivateKey(rand.Reader)
	received := must(scheme.UnmarshalBinaryPublicKey(scheme.DerivePublicKey(sender).Bytes()))
	if !bytes.Equal(scheme.DeriveSecret(mix, received), scheme.DeriveSecret(sender, mix.Public())) {
		log.Fatal(scheme.Name(), ": the secrets differ")
	}
}

func main() {
	exchange(ctidh1024.Scheme())
	exchange(hybrid.CTIDH1024X25519)

	scheme := ctidh512.Scheme()
	factor, secret := scheme.GeneratePrivateKey(rand.Reader), scheme.GeneratePrivateKey(rand.Reader)
	blinded := scheme.Blind(secret.Public(), factor)
	if !bytes.Equal(blinded.Bytes(), scheme.DeriveSecret(secret, factor.Public())) {
		log.Fatal("blinding is not the action")
	}

	// The text that isosimd's own to_pem gives for the exponents (-1, 0, ...).
	exponents := append([]byte{0xff}, make([]byte, 73)...)
	digits := func(count int) string { return string(bytes.Repeat([]byte("A"), count)) }
	text := "-----BEGIN CTIDH512 PRIVATE KEY-----\n/w" + digits(62) + "\n" + digits(35) +
		"=\n-----END CTIDH512 PRIVATE KEY-----\n"
	if pem.ToPrivatePEMString(must(scheme.UnmarshalBinaryPrivateKey(exponents)), scheme) != text {
		log.Fatal("hpqc writes other PEM")
	}
}
