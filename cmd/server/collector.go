package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow by 64 MiB, or by a quarter of what is live if that is more, unless
// GOGC is set. Go's own rule, to double it, collects a small heap many times a second and
// makes a large one too large.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const headroom, smallestHeap = 64 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(25, int(100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
	// An object that nothing refers to is cleaned up after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
