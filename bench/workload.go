package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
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

// A target judges a heat by its sides' results, which it finds by label.
type target func(results map[string]result) verdict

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
		results, err := h.run(ctx, r, servers)
		if err != nil {
			return verdicts, err
		}
		for _, judge := range h.targets {
			verdicts = append(verdicts, judge(results))
		}
	}
	return verdicts, nil
}

func (s *setup) serve(ctx context.Context, r *rig, d *dataset, served store) (*server, error) {
	if s.data.peer {
		return r.startPeer(ctx, d, r.dsn(served))
	}
	return r.startAmber(ctx, d, r.dsn(served), s.flags...)
}

// warmUp is longer for the peer, which compiles its code as it runs.
func (s *setup) warmUp() time.Duration {
	if s.data.peer {
		return 2 * time.Second
	}
	return time.Second / 2
}

func (h heat) run(ctx context.Context, r *rig, servers map[*setup]*server) (map[string]result, error) {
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
	runs := make([][]result, len(h.sides))
	for range r.runs {
		for i, s := range h.sides {
			measured, err := loads[i](ctx, r.duration)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.label, err)
			}
			runs[i] = append(runs[i], measured)
		}
	}

	results := map[string]result{}
	table := [][]string{{"", "a second", "p50 ms", "p99 ms", "peak MiB", "each run"}}
	for i, s := range h.sides {
		memory, err := h.inspect(ctx, s, servers[s.setup], loads[i])
		if err != nil {
			return nil, err
		}
		m := medianResult(runs[i])
		results[s.label] = m
		var each []string
		for _, run := range runs[i] {
			each = append(each, figure(run.rate))
		}
		table = append(table, []string{s.label, figure(m.rate), figure(m.p50), figure(m.p99), figure(memory), strings.Join(each, " ")})
	}
	printTable(os.Stdout, h.name+": "+h.about, table)
	return results, nil
}

// inspect returns the most memory that a side's server has held, and profiles it if that was asked for.
func (h heat) inspect(ctx context.Context, s side, on *server, l load) (mebibytes float64, err error) {
	if s.setup.idle {
		return 0, nil
	}
	mebibytes = on.mebibytes(residentPeak)
	if peak := &on.rig.peak; !on.peer && mebibytes > peak.mebibytes {
		peak.mebibytes, peak.during = mebibytes, h.name+": "+s.label
	}
	if on.profilePort != "" {
		err = on.profile(ctx, h.name+" "+s.label, l)
	}
	return mebibytes, err
}

// faster is the target that one side's rate be at least so many times another's.
func faster(name, side, than string, times float64) target {
	return func(results map[string]result) verdict {
		return atLeast(name, results[side].rate/results[than].rate, times, "x").noting(than)
	}
}
