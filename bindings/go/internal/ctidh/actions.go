package ctidh

import (
	"fmt"

	"codeberg.org/vula/highctidh/internal/native"
)

// BlindBatch is GroupAction for each pair. Either slice may have one key for all items.
func BlindBatch[T Tag](
	privateKeys []*PrivateKey[T], publicKeys []*PublicKey[T],
) ([]*PublicKey[T], error) {
	scheme := schemeOf[T]()
	count := len(privateKeys)
	if count == 1 {
		count = len(publicKeys)
	} else if len(publicKeys) != count && len(publicKeys) != 1 {
		return nil, fmt.Errorf("%s: there are %d private keys for %d public keys",
			scheme.Name, count, len(publicKeys))
	}

	results, items := make([]*PublicKey[T], count), make([]*native.Item, count)
	for i := range items {
		private, public := privateKeys[i%len(privateKeys)], publicKeys[i%len(publicKeys)]
		if private == nil || public == nil {
			return nil, fmt.Errorf("%w: a key of item %d is nil", scheme.ErrCTIDH, i)
		}
		results[i] = new(PublicKey[T])
		items[i] = &native.Item{
			Secret: &private.secret, Start: &public.curve, Result: &results[i].curve,
		}
	}
	scheme.Act(items...)
	for _, item := range items {
		if item.Err != nil {
			resetAll(results)
			return nil, actionError{scheme.ErrCTIDH, item.Err}
		}
	}
	return results, nil
}

// DeriveSecretBatch is DeriveSecret for each pair.
func DeriveSecretBatch[T Tag](
	privateKeys []*PrivateKey[T], publicKeys []*PublicKey[T],
) ([][]byte, error) {
	curves, err := BlindBatch(privateKeys, publicKeys)
	defer resetAll(curves)
	var secrets [][]byte
	for _, curve := range curves {
		secrets = append(secrets, curve.Bytes())
	}
	return secrets, err
}

// GroupAction is the action of the private key on the public key.
func GroupAction[T Tag](privateKey *PrivateKey[T], publicKey *PublicKey[T]) *PublicKey[T] {
	return must(BlindBatch([]*PrivateKey[T]{privateKey}, []*PublicKey[T]{publicKey}))[0]
}

func resetAll[T Tag](keys []*PublicKey[T]) {
	for _, key := range keys {
		key.Reset()
	}
}
