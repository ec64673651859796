package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A trial measures Amber alone, on one engine and one connection.
type trial func(context.Context, *rig, engine) ([]verdict, error)

// onEachEngine makes a job of trials. It names each verdict after its engine.
func onEachEngine(trials ...trial) func(context.Context, *rig) ([]verdict, error) {
	return func(ctx context.Context, r *rig) (verdicts []verdict, err error) {
		for _, try := range trials {
			for _, e := range engines {
				found, err := try(ctx, r, e)
				if err != nil {
					return verdicts, fmt.Errorf("on %s: %w", e, err)
				}
				for _, v := range found {
					v.name += " on " + string(e)
					verdicts = append(verdicts, v)
				}
			}
		}
		return verdicts, nil
	}
}

// onKept lends work a server on a kept database, which it must not write to.
func (r *rig) onKept(ctx context.Context, from *source, work func(*server, *client), flags ...string) error {
	d, err := r.dataset(ctx, from)
	if err == nil && from.engine == sqlite {
		err = readThrough(r.dsn(from.store))
	}
	if err != nil {
		return err
	}
	return r.visit(ctx, d, work, flags...)
}

// onNew lends work a server on a database that has only been furnished.
func (r *rig) onNew(ctx context.Context, e engine, work func(*server, *client)) error {
	d := &dataset{source: &source{store: store{e, "new"}}}
	if err := r.create(ctx, d.store, nil); err != nil {
		return err
	}
	err := r.visit(ctx, d, func(s *server, c *client) {
		s.furnish(ctx, c)
		work(s, c)
	})
	return errors.Join(err, r.drop(context.WithoutCancel(ctx), d.store))
}

func (r *rig) visit(ctx context.Context, d *dataset, work func(*server, *client), flags ...string) error {
	s, err := r.startAmber(ctx, d, r.dsn(d.store), flags...)
	if err != nil {
		return err
	}
	defer s.stop()
	c := dial(s.address)
	work(s, c)
	return c.close()
}

// medians does each step in turn, so many times over, and returns for each the median time of its
// last request, in milliseconds.
func (c *client) medians(times int, steps ...func(i int)) []float64 {
	took := make([][]time.Duration, len(steps))
	for i := 0; i < times && c.err == nil; i++ {
		for n, step := range steps {
			step(i)
			took[n] = append(took[n], c.took)
		}
	}
	medians := make([]float64, len(steps))
	for n := range steps {
		medians[n] = milliseconds(median(took[n]))
	}
	return medians
}

func (c *client) median(times int, step func(i int)) float64 { return c.medians(times, step)[0] }
