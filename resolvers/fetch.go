package resolvers

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/service/account"
)

// fetch is the form in which use cases read in batches. A key with nothing for the viewer is left out.
type fetch[K comparable, V any] = func(context.Context, *account.Viewer, []K) (map[K]V, error)

// single fetches one value, outside any batch. The zero key refers to nothing.
func single[K comparable, V any](ctx context.Context, get fetch[K, V], key K) (V, error) {
	values, err := by(page.Itself[K], get)(ctx, viewer(ctx), []K{key})
	return values[key], err
}

// with adapts a read that takes one more argument.
func with[K comparable, A, V any](get func(context.Context, *account.Viewer, []K, A) (map[K]V, error), argument A) fetch[K, V] {
	return func(ctx context.Context, v *account.Viewer, keys []K) (map[K]V, error) {
		return get(ctx, v, keys, argument)
	}
}

// each adapts what needs no read at all, so that the edges below it still have their batch.
func each[K comparable, V any](get func(*account.Viewer, K) V) fetch[K, V] {
	return func(_ context.Context, v *account.Viewer, keys []K) (map[K]V, error) {
		values := make(map[K]V, len(keys))
		for _, key := range keys {
			values[key] = get(v, key)
		}
		return values, nil
	}
}

// by fetches what each parent refers to. The zero key refers to nothing.
func by[P, K comparable, V any](key func(P) K, get fetch[K, V]) fetch[P, V] {
	return as(byEach(func(parent P) []K { return []K{key(parent)} }, get), func(values []V) V { return values[0] })
}

// byEach fetches all that each parent refers to, in order.
func byEach[P, K comparable, V any](keys func(P) []K, get fetch[K, V]) fetch[P, []V] {
	return func(ctx context.Context, v *account.Viewer, parents []P) (map[P][]V, error) {
		var (
			all  []K
			none K
			seen = map[K]bool{none: true}
		)
		for _, parent := range parents {
			for _, key := range keys(parent) {
				if !seen[key] {
					all, seen[key] = append(all, key), true
				}
			}
		}
		if len(all) == 0 {
			return nil, nil
		}
		loaded, err := get(ctx, v, all)
		values := make(map[P][]V, len(parents))
		for _, parent := range parents {
			for _, key := range keys(parent) {
				if value, ok := loaded[key]; ok {
					values[parent] = append(values[parent], value)
				}
			}
		}
		return values, err
	}
}

// as converts each value that is fetched.
func as[K comparable, V, W any](get fetch[K, V], convert func(V) W) fetch[K, W] {
	return func(ctx context.Context, v *account.Viewer, keys []K) (map[K]W, error) {
		values, err := get(ctx, v, keys)
		if err != nil {
			return nil, err
		}
		converted := make(map[K]W, len(values))
		for key, value := range values {
			converted[key] = convert(value)
		}
		return converted, nil
	}
}

// connection is edge for a page, which is empty where the viewer may read nothing.
func connection[P comparable, T any](ctx context.Context, parent P, get fetch[P, *page.Of[T]]) (*page.Of[T], error) {
	found, err := edge(ctx, parent, get)
	return cmp.Or(found, &page.Of[T]{}), err
}

// listed is a node that a connection lists.
type listed interface {
	comparable
	PageCursor() string
}

// edgeOf returns a node as an edge of its connection, for a payload to add it there; nil if there is no node.
func edgeOf[T listed](node T) *page.Edge[T] {
	var none T
	if node == none {
		return nil
	}
	return &page.Edge[T]{Cursor: node.PageCursor(), Node: node}
}

func paging(first *int, after *string, last *int, before *string) page.Args {
	return page.Args{First: first, After: after, Last: last, Before: before}
}

// pointers gives a list the form that gqlgen wants from a resolver.
func pointers[T any](values []T) []*T {
	list := make([]*T, len(values))
	for i := range values {
		list[i] = &values[i]
	}
	return list
}
