// The Go side of tools/bench/bindings.py.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	ctidh "codeberg.org/vula/highctidh/src/ctidh1024"
)

func main() {
	secret, _ := ctidh.GenerateKeyPair()
	_, peer := ctidh.GenerateKeyPair()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		callers, _ := strconv.Atoi(words[0])
		answers := make([]any, len(words)-1)
		var taken atomic.Int64
		var group sync.WaitGroup
		group.Add(callers)
		for start := time.Now(); callers > 0; callers-- {
			go func() {
				defer group.Done()
				for i := int(taken.Add(1)); i < len(words); i = int(taken.Add(1)) {
					arrival, _ := time.ParseDuration(words[i] + "s")
					time.Sleep(arrival - time.Since(start))
					ctidh.DeriveSecret(secret, ctidh.NewPublicKey(peer.Bytes()))
					answers[i-1] = time.Since(start).Seconds()
				}
			}()
		}
		group.Wait()
		fmt.Println(answers...)
	}
}
