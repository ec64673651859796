package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

const connections = 16

// An operation makes one checked request, or a few, for one agent.
type operation func(c *client, agent int)

// onEachConnection runs work side by side on connections of its own. Each gets its own share of the
// agents, so that no two ever act for the same one.
func onEachConnection(address string, work func(c *client, number int, share []int)) error {
	errs := make([]error, connections)
	var wg sync.WaitGroup
	for number := range connections {
		var share []int
		for agent := number; agent < agents; agent += connections {
			share = append(share, agent)
		}
		wg.Go(func() {
			c := dial(address)
			work(c, number, share)
			errs[number] = c.close()
		})
	}
	wg.Wait()
	return cmp.Or(errs...)
}

// forEachAgent does an operation once for every agent.
func forEachAgent(address string, do operation) error {
	return onEachConnection(address, func(c *client, _ int, share []int) {
		for _, agent := range share {
			if c.err == nil {
				do(c, agent)
			}
		}
	})
}

// A load keeps a server busy for a time, and says how it fared.
type load func(context.Context, time.Duration) (result, error)

// repeat is the load in which every connection repeats an operation, for agents picked at random.
func repeat(address string, do operation) load {
	var runs uint64
	return func(ctx context.Context, duration time.Duration) (result, error) {
		runs++
		latencies := make([][]time.Duration, connections)
		start := time.Now()
		err := onEachConnection(address, func(c *client, number int, share []int) {
			random := rand.New(rand.NewPCG(runs, uint64(number)))
			for began := time.Now(); began.Sub(start) < duration && c.err == nil; {
				do(c, share[random.IntN(len(share))])
				ended := time.Now()
				latencies[number], began = append(latencies[number], ended.Sub(began)), ended
			}
		})
		elapsed := time.Since(start)
		return summarize(slices.Concat(latencies...), elapsed), cmp.Or(ctx.Err(), err)
	}
}
