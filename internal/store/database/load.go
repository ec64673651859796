package database

import (
	"context"

	"github.com/amber-graph/amber/internal/base/collect"
)

// Loader reads a batch of values. A key that has no value is left out of the result.
type Loader[K comparable, V any] = func(context.Context, Reader, []K) (map[K]V, error)

// Only loads one key, and returns the zero value if it has none.
func Only[K comparable, V any](ctx context.Context, r Reader, load Loader[K, V], key K) (V, error) {
	values, err := load(ctx, r, []K{key})
	return values[key], err
}

// Follow loads what each parent refers to, in one batch.
func Follow[P, K comparable, V any](ctx context.Context, r Reader, parents []P, key func(P) K, load Loader[K, V]) (map[P]V, error) {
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
