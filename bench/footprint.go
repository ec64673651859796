package main

import (
	"context"
	"time"
)

// footprint starts Amber on the loaded databases, and leaves it alone for a moment.
func footprint(ctx context.Context, r *rig, e engine) ([]verdict, error) {
	var ready, idle []float64
	for range r.runs {
		err := r.onKept(ctx, corpusOn[e], func(s *server, _ *client) {
			time.Sleep(time.Second)
			ready, idle = append(ready, milliseconds(s.ready)), append(idle, s.mebibytes(residentNow))
		})
		if err != nil {
			return nil, err
		}
	}
	return []verdict{under("memory when idle", median(idle), 50, " MiB"), atMost("time to ready", median(ready), 200, " ms")}, nil
}
