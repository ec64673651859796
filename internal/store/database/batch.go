package database

import (
	"context"

	"github.com/amber-graph/amber/internal/base/collect"
)

// Query is any of ent's queries.
type Query[R any] interface {
	All(context.Context) ([]R, error)
}

// Index runs a query and returns what convert makes of each row, by key.
func Index[R any, K comparable, V any](ctx context.Context, query Query[R], convert func(R) (K, V)) (map[K]V, error) {
	rows, err := query.All(ctx)
	values := make(map[K]V, len(rows))
	for _, row := range rows {
		key, value := convert(row)
		values[key] = value
	}
	return values, err
}

// Group is Index for keys that have several rows each. It keeps the query's order.
func Group[R any, K comparable, V any](ctx context.Context, query Query[R], convert func(R) (K, V)) (map[K][]V, error) {
	rows, err := query.All(ctx)
	groups := map[K][]V{}
	for _, row := range rows {
		key, value := convert(row)
		groups[key] = append(groups[key], value)
	}
	return groups, err
}

// Loader reads a batch of values. A key that has no value is left out of the result.
type Loader[K comparable, V any] = func(context.Context, *Reader, []K) (map[K]V, error)

// Only loads one key, and returns the zero value if it has none.
func Only[K comparable, V any](ctx context.Context, r *Reader, load Loader[K, V], key K) (V, error) {
	values, err := load(ctx, r, []K{key})
	return values[key], err
}

// Follow loads what each parent refers to, in one batch.
func Follow[P, K comparable, V any](ctx context.Context, r *Reader, parents []P, key func(P) K, load Loader[K, V]) (map[P]V, error) {
	keys := collect.Map(parents, key)
	loaded, err := load(ctx, r, keys)
	values := make(map[P]V, len(parents))
	for i, parent := range parents {
		if value, ok := loaded[keys[i]]; ok {
			values[parent] = value
		}
	}
	return values, err
}
