package database

import (
	"context"
	"maps"
	"slices"
)

// Map returns f of each element.
func Map[T, U any](elements []T, f func(T) U) []U {
	mapped := make([]U, len(elements))
	for i, element := range elements {
		mapped[i] = f(element)
	}
	return mapped
}

// Distinct returns each key once, in order, without the zero key.
func Distinct[K comparable](keys []K) []K {
	var zero K
	if len(keys) == 0 || len(keys) == 1 && keys[0] != zero {
		return keys
	}
	seen := make(map[K]bool, len(keys))
	distinct := make([]K, 0, len(keys))
	for _, key := range keys {
		if key != zero && !seen[key] {
			seen[key] = true
			distinct = append(distinct, key)
		}
	}
	return distinct
}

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
	keys := Map(parents, key)
	loaded, err := load(ctx, r, keys)
	values := make(map[P]V, len(parents))
	for i, parent := range parents {
		if value, ok := loaded[keys[i]]; ok {
			values[parent] = value
		}
	}
	return values, err
}

// By indexes values by a key that each has to itself.
func By[K comparable, V any](values []V, key func(V) K) map[K]V {
	indexed := make(map[K]V, len(values))
	for _, value := range values {
		indexed[key(value)] = value
	}
	return indexed
}

// Keys lists a map's keys, in no order.
func Keys[K comparable, V any](m map[K]V) []K {
	return slices.AppendSeq(make([]K, 0, len(m)), maps.Keys(m))
}

// Values lists a map's values, in no order.
func Values[K comparable, V any](m map[K]V) []V {
	return slices.AppendSeq(make([]V, 0, len(m)), maps.Values(m))
}

// GroupBy gathers values under their keys, in order.
func GroupBy[K comparable, V any](values []V, key func(V) K) map[K][]V {
	groups := map[K][]V{}
	for _, value := range values {
		k := key(value)
		groups[k] = append(groups[k], value)
	}
	return groups
}
