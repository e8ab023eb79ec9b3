//go:build cgo

package native

import (
	"reflect"
	"runtime"
	"sync"
	"testing"
)

func TestWaitingCallersAreGroupedByKindAndAge(t *testing.T) {
	g := &gatherer{fewest: 3, most: 4, cores: func() int { return 1 }}
	busy := make(chan struct{})
	var groups []string
	record := func(group []*Item) {
		<-busy
		names := ""
		for _, item := range group {
			names += string(item.Encoded)
		}
		groups = append(groups, names)
	}
	letters, digits := &kind{compute: record}, &kind{compute: record}
	queued := func() uint64 {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		return g.tickets
	}

	var callers sync.WaitGroup
	for _, call := range []string{"a", "b", "1", "cd", "2", "efg", "3"} {
		what, items := letters, []*Item(nil)
		if call < "a" {
			what = digits
		}
		for _, name := range []byte(call) {
			items = append(items, &Item{Encoded: []byte{name}})
		}
		before := queued()
		callers.Add(1)
		go func() {
			defer callers.Done()
			g.serve(what, items)
		}()
		for queued() == before {
			runtime.Gosched()
		}
	}
	close(busy)
	callers.Wait()
	if want := []string{"a", "bcde", "123", "f", "g"}; !reflect.DeepEqual(groups, want) {
		t.Errorf("the groups were %v, not %v", groups, want)
	}
}

func TestABatchUsesEveryCore(t *testing.T) {
	const cores = 3
	g := &gatherer{fewest: 2, most: 4, cores: func() int { return cores }}
	var started sync.WaitGroup
	started.Add(cores)
	meet := func(group []*Item) {
		started.Done()
		started.Wait()
		for _, item := range group {
			item.Err = OutOfMemory
		}
	}
	items := make([]*Item, cores*g.most)
	for i := range items {
		items[i] = new(Item)
	}
	g.serve(&kind{compute: meet}, items)
	for i, item := range items {
		if item.Err != OutOfMemory {
			t.Errorf("item %d was not computed", i)
		}
	}
}
