package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector replaces Go's rule of doubling the heap, which collects a small heap many times a
// second and makes a large one too large. The heap may grow by the headroom, or by a quarter if that
// is more, and the runtime keeps within the ceiling for as long as two thirds of it hold what is live.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const headroom, ceiling, smallestHeap = 96 << 20, 196 << 20, 4 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), smallestHeap)
	debug.SetGCPercent(max(25, int(100*headroom/live)))
	debug.SetMemoryLimit(max(ceiling, live*3/2))
	// An object that nothing refers to is cleaned up after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
