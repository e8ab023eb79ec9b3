// The Go side of bench/bindings.cpp. Each line of its input is CALLERS REQUESTS.
package main

import (
	"fmt"
	"sync"
	"sync/atomic"

	ctidh "codeberg.org/vula/highctidh/src/ctidh1024"
)

func main() {
	secret, _ := ctidh.GenerateKeyPair()
	_, peer := ctidh.GenerateKeyPair()
	for {
		var callers, requests int64
		if _, err := fmt.Scanln(&callers, &requests); err != nil {
			return
		}
		var taken atomic.Int64
		var group sync.WaitGroup
		for ; callers > 0; callers-- {
			group.Add(1)
			go func() {
				defer group.Done()
				for taken.Add(1) <= requests {
					ctidh.DeriveSecret(secret, ctidh.NewPublicKey(peer.Bytes()))
				}
			}()
		}
		group.Wait()
		fmt.Println(requests)
	}
}
