package database

import (
	"context"
	"errors"
	"runtime"
	"sync"
)

// Gatherer lets concurrent requests share a read: keys that arrive while others
// are being read go together in the next. A statement never serves a key that arrived after
// it began, so no one reads anything older than their own request. Without contention nothing waits.
type Gatherer[K comparable, V any] struct {
	load  func(context.Context, []K) (map[K]V, error)
	slots chan struct{}

	mu   sync.Mutex
	open *gathering[K, V]
}

type gathering[K comparable, V any] struct {
	keys   []K
	done   chan struct{}
	values map[K]V
	err    error
}

// gatherings is how many statements a gatherer has under way at once. With two, a request seldom
// waits out another's round trip, and under load the batches still grow.
const gatherings = 2

// NewGatherer returns a gatherer that reads through load.
func NewGatherer[K comparable, V any](load func(context.Context, []K) (map[K]V, error)) *Gatherer[K, V] {
	return &Gatherer[K, V]{load: load, slots: make(chan struct{}, gatherings)}
}

// Get returns the value of a key; the zero value if it has none. Others may be given the same one.
func (g *Gatherer[K, V]) Get(ctx context.Context, key K) (V, error) {
	g.mu.Lock()
	batch, leads := g.open, g.open == nil
	if leads {
		batch = &gathering[K, V]{done: make(chan struct{}), err: errAbandoned}
		g.open = batch
	}
	batch.keys = append(batch.keys, key)
	g.mu.Unlock()

	if leads {
		g.run(context.WithoutCancel(ctx), batch)
	}
	<-batch.done
	return batch.values[key], batch.err
}

var errAbandoned = errors.New("the request that read for several has panicked")

func (g *Gatherer[K, V]) run(ctx context.Context, batch *gathering[K, V]) {
	defer close(batch.done)
	g.slots <- struct{}{}
	defer func() { <-g.slots }()
	runtime.Gosched() // requests that are ready to run can still join
	g.mu.Lock()
	g.open = nil
	g.mu.Unlock()
	batch.values, batch.err = g.load(ctx, batch.keys)
}
