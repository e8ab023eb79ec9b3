package ctidh

import (
	"fmt"

	"codeberg.org/vula/highctidh/internal/native"
)

// act pairs the keys up. Either slice may have one key for all items.
func act[T Tag](privateKeys []*PrivateKey[T], publicKeys []*PublicKey[T]) ([]*native.Item, error) {
	scheme := schemeOf[T]()
	count := len(privateKeys)
	if count == 1 {
		count = len(publicKeys)
	} else if len(publicKeys) != count && len(publicKeys) != 1 {
		return nil, fmt.Errorf("%s: there are %d private keys for %d public keys",
			scheme.Name, count, len(publicKeys))
	}

	items := make([]*native.Item, count)
	for i := range items {
		private, public := privateKeys[i%len(privateKeys)], publicKeys[i%len(publicKeys)]
		if private == nil || public == nil {
			return nil, fmt.Errorf("%w: a key of item %d is nil", scheme.ErrCTIDH, i)
		}
		items[i] = &native.Item{Input: private.Bytes(), Curve: scheme.Base}
		defer native.Wipe(items[i].Input)
		if public.known != nil {
			items[i].Curve = public.known.curve
		}
	}
	scheme.Act(items...)
	for _, item := range items {
		if item.Err != nil {
			return nil, fmt.Errorf("%w: %v", scheme.ErrCTIDH, item.Err)
		}
	}
	return items, nil
}

// BlindBatch is GroupAction for each pair.
func BlindBatch[T Tag](privateKeys []*PrivateKey[T], publicKeys []*PublicKey[T]) ([]*PublicKey[T], error) {
	items, err := act(privateKeys, publicKeys)
	var keys []*PublicKey[T]
	for _, item := range items {
		keys = append(keys, publicKeyOf[T](item))
	}
	return keys, err
}

// DeriveSecretBatch is DeriveSecret for each pair.
func DeriveSecretBatch[T Tag](privateKeys []*PrivateKey[T], publicKeys []*PublicKey[T]) ([][]byte, error) {
	items, err := act(privateKeys, publicKeys)
	var secrets [][]byte
	for _, item := range items {
		secrets = append(secrets, item.Output)
		item.Curve = native.Curve{}
	}
	return secrets, err
}

// GroupAction is the action of the private key on the public key.
func GroupAction[T Tag](privateKey *PrivateKey[T], publicKey *PublicKey[T]) *PublicKey[T] {
	return must(BlindBatch([]*PrivateKey[T]{privateKey}, []*PublicKey[T]{publicKey}))[0]
}
