package resolvers

import (
	"context"
	"iter"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/graph-gophers/dataloader/v7"

	"github.com/amber-graph/amber/internal/account"
	"github.com/amber-graph/amber/internal/history"
)

// A dataloader usually gathers keys until a timer fires, which costs that wait at every level of a
// query and splits batches under load. Here each position of a query has a loader of its own, and
// knows its whole batch when the first resolver arrives: it is every object that the position above
// produced. So no query waits, and its statements depend on its shape, never on how many rows it has.

// position is one field of a query, wherever in the response it occurs.
type position struct {
	mu       sync.Mutex
	children map[field]*position

	fill   sync.Once
	thunks any // map[P]dataloader.Thunk[V]; nil if the field has a single parent
	// results yields the field's value for every parent; nil with thunks.
	results iter.Seq[any]
	// weighed is set if the meter has had all of results at once.
	weighed bool

	asked sync.Once
	// question is what memoize knows the field by.
	question string
}

type field struct{ object, alias string }

type positionsKey struct{}

// withLoaders gives each response, and so each event of a subscription, its own loaders.
func withLoaders(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	return next(context.WithValue(withinEvent(ctx), positionsKey{}, &position{}))
}

func positionOf(ctx context.Context) *position {
	return ctx.Value(positionsKey{}).(*position).at(graphql.GetFieldContext(ctx))
}

func (p *position) at(fc *graphql.FieldContext) *position {
	switch {
	case fc == nil:
		return p
	case fc.Field.Field == nil: // a list's element, or the operation
		return p.at(fc.Parent)
	}
	parent, name := p.at(fc.Parent), field{fc.Object, fc.Field.Alias}
	parent.mu.Lock()
	defer parent.mu.Unlock()
	if parent.children[name] == nil {
		if parent.children == nil {
			parent.children = map[field]*position{}
		}
		parent.children[name] = &position{}
	}
	return parent.children[name]
}

// edge resolves a field of parent, in one batch with that of all its siblings.
func edge[P comparable, V any](ctx context.Context, parent P, get fetch[P, V]) (V, error) {
	here := positionOf(ctx)
	here.fill.Do(func() {
		if parents := siblings[P](ctx); len(parents) > 1 {
			here.thunks, here.results = load(ctx, parents, get)
			if here.weighed = reflect.TypeFor[V]().Kind() != reflect.Func; here.weighed {
				weighAhead(ctx, here.results)
			}
		}
	})
	if thunks, _ := here.thunks.(map[P]dataloader.Thunk[V]); thunks[parent] != nil {
		return thunks[parent]()
	}
	values, err := get(ctx, viewer(ctx), []P{parent})
	return values[parent], err
}

// lazily is edge for a value that is large, and has no edge below it. Its rows are read in one
// batch, but it is worked out for one parent at a time, so that the meter can stop the rest.
func lazily[P comparable, V any](ctx context.Context, parent P, get fetch[P, func() V]) (value V, err error) {
	work, err := edge(ctx, parent, get)
	if work == nil {
		return value, err
	}
	return work(), err
}

func load[P comparable, V any](ctx context.Context, parents []P, get fetch[P, V]) (map[P]dataloader.Thunk[V], iter.Seq[any]) {
	thunks := make(map[P]dataloader.Thunk[V], len(parents))
	for _, parent := range parents {
		thunks[parent] = nil
	}
	batch := func(ctx context.Context, parents []P) []*dataloader.Result[V] {
		values, err := get(ctx, viewer(ctx), parents)
		results := make([]dataloader.Result[V], len(parents))
		for i, parent := range parents {
			results[i] = dataloader.Result[V]{Data: values[parent], Error: err}
		}
		return pointers(results)
	}
	loader := dataloader.NewBatchedLoader(batch, // which leaves when it is full, and never by its timer
		dataloader.WithBatchCapacity[P, V](len(thunks)), dataloader.WithInputCapacity[P, V](len(thunks)),
		dataloader.WithWait[P, V](time.Hour), dataloader.WithCache[P, V](&dataloader.NoCache[P, V]{}))
	for _, parent := range parents {
		if thunks[parent] == nil {
			thunks[parent] = loader.Load(ctx, parent)
		}
	}
	return thunks, func(yield func(any) bool) {
		for _, parent := range parents {
			if value, err := thunks[parent](); err == nil && !yield(value) {
				return
			}
		}
	}
}

// siblings returns every object of type P at the position above a field.
func siblings[P comparable](ctx context.Context) []P {
	above := graphql.GetFieldContext(ctx).Parent
	for above.Field.Field == nil || strings.HasSuffix(above.Object, "Connection") || strings.HasSuffix(above.Object, "Edge") {
		if above = above.Parent; above == nil {
			return nil
		}
	}
	var (
		found []P
		none  P
	)
	collect := func(object any) {
		if p, ok := object.(P); ok && p != none {
			found = append(found, p) // also again: one author of many versions needs a loader as much as many do
		}
	}
	if results := ctx.Value(positionsKey{}).(*position).at(above).results; results != nil {
		for result := range results {
			eachObject(result, collect)
		}
	} else {
		eachObject(above.Result, collect)
	}
	return found
}

// eachObject visits the objects in a field's value: a list's, a connection's, or the value itself.
func eachObject(value any, visit func(any)) {
	reflected := reflect.ValueOf(value)
	if !reflected.IsValid() || reflected.IsZero() {
		return
	}
	switch value := value.(type) {
	case interface{ All() iter.Seq[any] }:
		for node := range value.All() {
			eachObject(node, visit)
		}
	case *account.Workspace: // these two share their resolvers with what they wrap
		visit(value.Owner)
	case *history.Memory:
		visit(value.Document)
	default:
		if reflected.Kind() != reflect.Slice {
			visit(value)
			return
		}
		for i := range reflected.Len() {
			eachObject(reflected.Index(i).Interface(), visit)
		}
	}
}
