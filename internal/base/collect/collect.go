// Package collect has the few helpers for slices and maps that the standard library lacks.
package collect

import (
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

// By indexes values by a key that each has to itself.
func By[K comparable, V any](values []V, key func(V) K) map[K]V {
	indexed := make(map[K]V, len(values))
	for _, value := range values {
		indexed[key(value)] = value
	}
	return indexed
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

// Keys lists a map's keys, in no order.
func Keys[K comparable, V any](m map[K]V) []K {
	return slices.AppendSeq(make([]K, 0, len(m)), maps.Keys(m))
}

// Values lists a map's values, in no order.
func Values[K comparable, V any](m map[K]V) []V {
	return slices.AppendSeq(make([]V, 0, len(m)), maps.Values(m))
}
