package native

import (
	"runtime"
	"sync"
)

// kind is a queue of items that can share the lanes.
type kind struct {
	compute func(group []*Item)
	queue   []waiter
}

type waiter struct {
	item   *Item
	ticket uint64
	done   *sync.WaitGroup
}

// gatherer turns concurrent calls into groups. Callers wait in Go, and only one worker for each
// core enters C. A worker exists only while there is work, so an idle server starts a call at once.
type gatherer struct {
	fewest, most int // The sizes of a group, beside one.

	mutex   sync.Mutex
	kinds   []*kind
	tickets uint64
	workers int
}

// serve returns when all the items are computed. A long batch queues a few groups at a time, so
// that other callers get their turns.
func (g *gatherer) serve(what *kind, items []*Item) {
	cores := runtime.GOMAXPROCS(0)
	for len(items) > 0 {
		size := 4 * cores * g.most
		if size > len(items) {
			size = len(items)
		}
		var done sync.WaitGroup
		done.Add(size)
		g.enqueue(what, items[:size], &done, cores)
		done.Wait()
		items = items[size:]
	}
}

func (g *gatherer) enqueue(what *kind, items []*Item, done *sync.WaitGroup, cores int) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if len(what.queue) == 0 {
		g.kinds = append(g.kinds, what)
	}
	for _, item := range items {
		what.queue = append(what.queue, waiter{item, g.tickets, done})
		g.tickets++
		if g.workers < cores {
			g.workers++
			go g.work()
		}
	}
}

func (g *gatherer) work() {
	for what, group := g.take(); what != nil; what, group = g.take() {
		items := make([]*Item, len(group))
		for i, waiter := range group {
			items[i] = waiter.item
		}
		what.compute(items)
		for _, waiter := range group {
			waiter.done.Done()
		}
	}
}

// take gives the oldest item, so that none starves, and the next of its kind if there are enough.
// Without any, the worker must end.
func (g *gatherer) take() (*kind, []waiter) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if len(g.kinds) == 0 {
		g.workers--
		return nil, nil
	}
	oldest := 0
	for i, what := range g.kinds {
		if what.queue[0].ticket < g.kinds[oldest].queue[0].ticket {
			oldest = i
		}
	}
	what := g.kinds[oldest]
	size := len(what.queue)
	if size > g.most {
		size = g.most
	} else if size < g.fewest {
		size = 1
	}
	group := what.queue[:size]
	if what.queue = what.queue[size:]; len(what.queue) == 0 {
		what.queue = nil
		g.kinds = append(g.kinds[:oldest], g.kinds[oldest+1:]...)
	}
	return what, group
}
