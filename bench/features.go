package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
)

// A feature is one query, mutation, subscription, route or command. What is timed is the last request that it makes.
type feature struct {
	name string
	use  func(*scene)
}

// features has the reads first, while the scene is still exactly as it was set.
var features = slices.Concat(queries, releases, mutations, teamMutations, subscriptions, routes, commands, scheduleFeatures, sessionFeatures)

// timeFeatures prints how long each feature takes at each scale on each engine, the worst first.
func timeFeatures(ctx context.Context, r *rig) ([]verdict, error) {
	heading := []string{""}
	took := map[string][]float64{}
	var failures []error
	for _, e := range engines {
		for _, size := range []scale{small, large} {
			column := string(e) + ", " + size.name
			progress("timing every feature on %s", column)
			heading = append(heading, column)
			err := r.onNew(ctx, e, func(on *server, c *client) {
				s := newScene(ctx, on, c, size)
				if s.crowd(); c.err != nil {
					return
				}
				for _, f := range features {
					median, err := f.time(s)
					if took[f.name] = append(took[f.name], median); err != nil {
						failures = append(failures, fmt.Errorf("%s on %s: %w", f.name, column, err))
					}
				}
			})
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return nil, fmt.Errorf("on %s: %w", column, err)
			}
		}
	}
	table := [][]string{heading}
	for _, f := range slices.SortedFunc(slices.Values(features), func(a, b feature) int {
		return cmp.Compare(slices.Max(took[b.name]), slices.Max(took[a.name]))
	}) {
		row := []string{f.name}
		for _, median := range took[f.name] {
			row = append(row, figure(median))
		}
		table = append(table, row)
	}
	printTable(os.Stdout, fmt.Sprintf("features: median ms on one connection; large is %d KB texts, %d KB of tools, %d rules and lists of %d",
		large.textBytes/1000, large.toolBytes/1000, large.rules, large.items), table)
	return nil, errors.Join(failures...)
}

// time uses a connection of its own, so that a feature that fails does not stop the others.
func (f feature) time(s *scene) (float64, error) {
	s.c = dial(s.address)
	median := s.c.median(s.rig.runs, func(int) {
		s.tidy()
		s.c.took = 0
		f.use(s)
	})
	if err := s.c.close(); err != nil {
		return 0, err
	}
	return median, nil
}
