// Command bench measures bin/amber beside PostGraphile and LangGraph, and on its own, checks every answer, and
// fails if a target is missed. Run it from the root of the repository, on Linux: make bench.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A job is what -only names: it prints its tables, and returns a verdict for each of its targets.
type job struct {
	name string
	run  func(context.Context, *rig) ([]verdict, error)
}

var jobs = []job{
	{"rounds", roundsWorkload.run},
	{"point", pointWorkload.run},
	{"resolve", resolveWorkload.run},
	{"history", historyWorkload.run},
	{"uncached", uncachedWorkload.run},
	{"mixed", mixedWorkload.run},
	{"declare", declareWorkload.run},
	{"freeze", freezeWorkload.run},
	{"sqlite", sqliteWorkload.run},
	{"growth", growthWorkload.run},
	{"floors", floorsWorkload.run},
	{"footprint", onEachEngine(footprint)},
	{"latency", onEachEngine(warmRead, delivery)},
	{"approval", approvalVerdict},
	{"versions", onEachEngine(manyVersions, unrelatedDiff, accountSearch)},
	{"turns", onEachEngine(manyTurns)},
	{"long-turn", onEachEngine(longTurn)},
	{"statistics", onEachEngine(monthOfStatistics)},
	{"lists", onEachEngine(changeFeed, executionFeed, memoryEdits)},
	{"erasure", onEachEngine(erasing, redacting)},
	{"schedules", onEachEngine(idleSchedules)},
	{"pages", onEachEngine(openLinks)},
	{"features", timeFeatures},
}

type options struct {
	duration time.Duration
	laps     int
	runs     int
	data     string
	profiles string
}

func main() {
	var o options
	only := flag.String("only", "", "run only these `jobs`, of "+strings.Join(jobNames(), ","))
	flag.DurationVar(&o.duration, "duration", time.Second/2, "how long one side is under load at a time")
	flag.IntVar(&o.laps, "laps", 15, fmt.Sprintf("how often the sides take their turns under load; %d times that beside PostGraphile", extraTime))
	flag.IntVar(&o.runs, "runs", 3, "how often to repeat a measurement that takes seconds")
	flag.StringVar(&o.data, "data", "bench/.data", "the `folder` that keeps the loaded databases")
	flag.StringVar(&o.profiles, "profile", "", "write a CPU and an allocation profile of Amber under each load to this `folder`")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *only, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, only string, o options) (err error) {
	chosen, err := choose(only)
	if err != nil {
		return err
	}
	if o.runs < 1 || o.laps < 1 || o.duration <= 0 {
		return errors.New("-duration, -laps and -runs must be positive")
	}
	r, err := openRig(ctx, o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()

	var verdicts []verdict
	var failures []error
	for _, j := range chosen {
		found, err := j.run(ctx, r)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", j.name, err))
		}
		verdicts = append(verdicts, found...)
	}
	if r.peak.mebibytes > 0 {
		verdicts = append(verdicts, under("memory under load", r.peak.mebibytes, 256, " MiB").noting("("+r.peak.during+")"))
	}
	return errors.Join(append(failures, conclude(os.Stdout, verdicts))...)
}

func jobNames() (names []string) {
	for _, j := range jobs {
		names = append(names, j.name)
	}
	return names
}

func choose(only string) (chosen []job, err error) {
	if only == "" {
		return jobs, nil
	}
	for name := range strings.SplitSeq(only, ",") {
		i := slices.Index(jobNames(), strings.TrimSpace(name))
		if i < 0 {
			return nil, fmt.Errorf("-only: there is no job %q; choose from %s", name, strings.Join(jobNames(), ", "))
		}
		chosen = append(chosen, jobs[i])
	}
	return chosen, nil
}

// progress says what is under way, apart from the results.
func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, "… "+format+"\n", args...) }
