package page

import (
	"fmt"
	"iter"
)

// Counter counts a whole list. It runs only if a client asks.
type Counter func() (int, error)

// Of is one page of a list. Its zero value is the page of an empty list.
type Of[T any] struct {
	Nodes []T

	hasNext, hasPrevious bool
	cursor               func(i int) string
	count                Counter
}

// Edge is a node with its cursor.
type Edge[T any] struct {
	Cursor string
	Node   T
}

// Info says where a page lies in its list.
type Info struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// Edges returns the nodes with their cursors.
func (p *Of[T]) Edges() []Edge[T] {
	edges := make([]Edge[T], len(p.Nodes))
	for i, node := range p.Nodes {
		edges[i] = Edge[T]{p.cursor(i), node}
	}
	return edges
}

// PageInfo says where the page lies in its list.
func (p *Of[T]) PageInfo() Info {
	info := Info{HasNextPage: p.hasNext, HasPreviousPage: p.hasPrevious}
	if n := len(p.Nodes); n > 0 {
		info.StartCursor, info.EndCursor = new(p.cursor(0)), new(p.cursor(n-1))
	}
	return info
}

// TotalCount counts the whole list.
func (p *Of[T]) TotalCount() (int, error) {
	if p.count == nil {
		return 0, nil
	}
	return p.count()
}

// All yields the nodes to a caller that does not know their type.
func (p *Of[T]) All() iter.Seq[any] {
	return func(yield func(any) bool) {
		for _, node := range p.Nodes {
			if !yield(node) {
				return
			}
		}
	}
}

// Fill turns pages of keys, one for each parent, into pages of nodes with a single call of load.
func Fill[P, K comparable, T any](pages map[P]*Of[int64], key func(P, int64) K, load func([]K) (map[K]T, error)) (map[P]*Of[T], error) {
	count := 0
	for _, page := range pages {
		count += len(page.Nodes)
	}
	keys := make([]K, 0, count)
	for parent, page := range pages {
		for _, n := range page.Nodes {
			keys = append(keys, key(parent, n))
		}
	}
	loaded, err := load(keys)
	if err != nil {
		return nil, err
	}
	filled := make(map[P]*Of[T], len(pages))
	for parent, page := range pages {
		nodes := make([]T, len(page.Nodes))
		for i, n := range page.Nodes {
			var found bool
			if nodes[i], found = loaded[key(parent, n)]; !found {
				return nil, fmt.Errorf("the row %v of a page is missing", key(parent, n))
			}
		}
		filled[parent] = &Of[T]{nodes, page.hasNext, page.hasPrevious, page.cursor, page.count}
	}
	return filled, nil
}
