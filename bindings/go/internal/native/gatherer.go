//go:build cgo

package native

import "sync"

// kind is a queue of items that can share the lanes.
type kind struct {
	compute func(group []*Item)
	queue   []*waiter
}

// waiter is an item, and the goroutine that waits for it.
type waiter struct {
	item   *Item
	kind   *kind
	ticket uint64
	// asleep is locked until the item is computed, or the waiter has a group to lead. It is a mutex
	// because testing/synctest ties a channel, Cond or WaitGroup to the bubble of its waiter.
	asleep sync.Mutex
	group  []*waiter
}

// gatherer turns concurrent calls into groups. Callers wait in Go, where they hold no thread, and
// the first of each group computes it. So no goroutine outlives the call that started it, and an
// idle server starts a call at once.
type gatherer struct {
	fewest, most int        // The sizes of a group, beside one.
	cores        func() int // How many groups may be computed at once.

	mutex   sync.Mutex
	kinds   []*kind // Those with a queue.
	tickets uint64
	leaders int
}

// serve returns when all the items are computed. A long batch queues a few groups at a time, so
// that other callers get their turns.
func (g *gatherer) serve(what *kind, items []*Item) {
	for len(items) > 0 {
		size := 4 * g.cores() * g.most
		if size > len(items) {
			size = len(items)
		}
		waiters := g.enqueue(what, items[:size])
		var others sync.WaitGroup
		for _, other := range waiters[1:] {
			others.Add(1)
			go func(other *waiter) {
				defer others.Done()
				g.await(other)
			}(other)
		}
		g.await(waiters[0])
		others.Wait()
		items = items[size:]
	}
}

func (g *gatherer) enqueue(what *kind, items []*Item) []*waiter {
	waiters := make([]*waiter, len(items))
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for i, item := range items {
		waiters[i] = &waiter{item: item, kind: what, ticket: g.tickets}
		waiters[i].asleep.Lock()
		g.tickets++
	}
	if len(what.queue) == 0 {
		g.kinds = append(g.kinds, what)
	}
	what.queue = append(what.queue, waiters...)
	g.appointLeaders()
	return waiters
}

// await returns when the waiter's item is computed, by itself or by another.
func (g *gatherer) await(w *waiter) {
	w.asleep.Lock()
	if w.group == nil {
		return
	}
	items := make([]*Item, len(w.group))
	for i, member := range w.group {
		items[i] = member.item
	}
	w.kind.compute(items)
	for _, member := range w.group[1:] {
		member.asleep.Unlock()
	}

	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.leaders--
	g.appointLeaders()
}

// appointLeaders starts a group on each free core. The mutex is held.
func (g *gatherer) appointLeaders() {
	for ; len(g.kinds) > 0 && g.leaders < g.cores(); g.leaders++ {
		group := g.take()
		group[0].group = group
		group[0].asleep.Unlock()
	}
}

// take gives the oldest item, so that none starves, and the next of its kind if there are enough.
func (g *gatherer) take() []*waiter {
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
	return group
}
