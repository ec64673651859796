package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

// A workload is a series of heats, run on one set of servers.
type workload struct {
	// writes gives each server a fresh copy of its database.
	writes bool
	heats  []heat
}

// A heat measures its sides in turn, again and again, so that they meet the same weather.
type heat struct {
	name, about string
	sides       []side
	targets     []target
	// long is set if one operation takes about as long as a usual run, which would then be mostly its start and its end.
	long bool
}

// extraTime multiplies the time given to a heat that is long, or has a peer in it.
const extraTime = 4

// pace says how often each side runs, and for how long. A peer and Amber feel a noisy machine differently, so
// their ratio needs more laps before it repeats. The other heats keep to few, since their writes deepen the history.
func (h heat) pace(o options) (laps int, duration time.Duration) {
	switch {
	case h.long:
		return o.laps, extraTime * o.duration
	case slices.ContainsFunc(h.sides, func(s side) bool { return s.setup.isPeer() }):
		return extraTime * o.laps, o.duration
	}
	return o.laps, o.duration
}

// A side is one kind of traffic on one server.
type side struct {
	label   string
	setup   *setup
	traffic traffic
}

// A setup says which server to run, and on what data.
type setup struct {
	name  string
	data  *source
	flags []string
	// idle marks a server that only helps to prepare a floor.
	idle bool
}

// A traffic makes a server ready, checks its answers in full, and returns the load to time.
type traffic func(context.Context, *server) (load, error)

// A target judges a heat by its sides' runs, which it finds by label.
type target func(runs map[string][]result) verdict

func (w workload) run(ctx context.Context, r *rig) (verdicts []verdict, err error) {
	var setups []*setup
	for _, h := range w.heats {
		for _, s := range h.sides {
			if !slices.Contains(setups, s.setup) {
				setups = append(setups, s.setup)
			}
		}
	}
	// Loading one dataset may copy another, which must not be served yet.
	datasets := map[*setup]*dataset{}
	for _, s := range setups {
		if datasets[s], err = r.dataset(ctx, s.data); err != nil {
			return nil, err
		}
	}
	servers := map[*setup]*server{}
	for _, s := range setups {
		served := s.data.store
		if w.writes {
			served.name = "copy_" + s.name
			if err := r.create(ctx, served, &s.data.store); err != nil {
				return nil, err
			}
			defer func() { err = errors.Join(err, r.drop(context.WithoutCancel(ctx), served)) }()
		}
		if servers[s], err = s.serve(ctx, r, datasets[s], served); err != nil {
			return nil, err
		}
		defer servers[s].stop()
	}
	for _, h := range w.heats {
		runs, err := h.run(ctx, r, servers)
		if err != nil {
			return verdicts, err
		}
		for _, judge := range h.targets {
			v := judge(runs)
			fmt.Printf("  %s: %s (%s)\n", v.name, v.measured, v.spread)
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, nil
}

func (s *setup) serve(ctx context.Context, r *rig, d *dataset, served store) (*server, error) {
	if s.data.peer != nil {
		return s.data.peer(r, ctx, d, r.dsn(served), s.flags...)
	}
	return r.startAmber(ctx, d, r.dsn(served), s.flags...)
}

func (s *setup) isPeer() bool { return s.data.peer != nil && !s.idle }

// warmUp is far longer for a peer, which compiles its code as it runs: timing it sooner flatters Amber.
func (s *setup) warmUp() time.Duration {
	if s.isPeer() {
		return 20 * time.Second
	}
	return time.Second / 2
}

func (h heat) run(ctx context.Context, r *rig, servers map[*setup]*server) (map[string][]result, error) {
	loads := make([]load, len(h.sides))
	for i, s := range h.sides {
		var err error
		if loads[i], err = s.traffic(ctx, servers[s.setup]); err == nil {
			_, err = loads[i](ctx, s.setup.warmUp())
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.label, err)
		}
	}
	runs := map[string][]result{}
	laps, duration := h.pace(r.options)
	for range laps {
		for i, s := range h.sides {
			measured, err := loads[i](ctx, duration)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.label, err)
			}
			runs[s.label] = append(runs[s.label], measured)
		}
	}

	table := [][]string{{"", "a second", "p50 ms", "p99 ms", "bytes stored", "peak MiB"}}
	for i, s := range h.sides {
		memory, err := h.inspect(ctx, s, servers[s.setup], loads[i])
		if err != nil {
			return nil, err
		}
		m := medianResult(runs[s.label])
		table = append(table, []string{s.label, figure(m.rate), figure(m.p50), figure(m.p99), figure(m.stored), figure(memory)})
	}
	printTable(os.Stdout, fmt.Sprintf("%s: %s (%d runs of %s)", h.name, h.about, laps, duration), table)
	return runs, nil
}

// inspect returns the most memory that a side's server has held, and profiles it if that was asked for.
func (h heat) inspect(ctx context.Context, s side, on *server, l load) (mebibytes float64, err error) {
	if s.setup.idle {
		return 0, nil
	}
	mebibytes = on.mebibytes(residentPeak)
	if peak := &on.rig.peak; on.peer == nil && mebibytes > peak.mebibytes {
		peak.mebibytes, peak.during = mebibytes, h.name+": "+s.label
	}
	if on.profilePort != "" {
		err = on.profile(ctx, h.name+" "+s.label, l)
	}
	return mebibytes, err
}
