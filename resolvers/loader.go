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
	// object is the type that the field is of; a field of an interface has a position for each.
	object string

	mu       sync.Mutex
	children map[string][]*position // by alias

	fill   sync.Once
	thunks any // map[K]dataloader.Thunk[V]; nil if the field has a single parent
	// results yields the field's value for every parent; nil with thunks.
	results iter.Seq[any]
	// weighed is set if the meter has had all of results at once.
	weighed bool

	asked sync.Once
	// question is what memoize knows the field by.
	question string
}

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
	return p.at(fc.Parent).child(fc.Object, fc.Field.Alias)
}

func (p *position) child(object, alias string) *position {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, child := range p.children[alias] {
		if child.object == object {
			return child
		}
	}
	if p.children == nil {
		p.children = map[string][]*position{}
	}
	child := &position{object: object}
	p.children[alias] = append(p.children[alias], child)
	return child
}

// edge resolves a field of parent, in one batch with that of all its siblings.
func edge[P comparable, V any](ctx context.Context, parent P, get fetch[P, V]) (V, error) {
	return follow(ctx, parent, func(parent P) P { return parent }, get)
}

// follow is edge for what parent refers to by a key. The zero key refers to nothing.
func follow[P, K comparable, V any](ctx context.Context, parent P, keyOf func(P) K, get fetch[K, V]) (nothing V, err error) {
	var none K
	key := keyOf(parent)
	if key == none {
		return nothing, nil
	}
	here := positionOf(ctx)
	here.fill.Do(func() {
		parents := siblings[P](ctx)
		if len(parents) < 2 {
			return
		}
		keys := make([]K, 0, len(parents))
		for _, sibling := range parents {
			if key := keyOf(sibling); key != none {
				keys = append(keys, key)
			}
		}
		here.thunks, here.results = load(ctx, keys, get)
		if here.weighed = reflect.TypeFor[V]().Kind() != reflect.Func; here.weighed {
			weighAhead(ctx, here.results)
		}
	})
	if thunks, _ := here.thunks.(map[K]dataloader.Thunk[V]); thunks[key] != nil {
		return thunks[key]()
	}
	values, err := get(ctx, viewer(ctx), []K{key})
	return values[key], err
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

func load[K comparable, V any](ctx context.Context, keys []K, get fetch[K, V]) (map[K]dataloader.Thunk[V], iter.Seq[any]) {
	thunks := map[K]dataloader.Thunk[V]{}
	for _, key := range keys {
		thunks[key] = nil
	}
	batch := func(ctx context.Context, keys []K) []*dataloader.Result[V] {
		values, err := get(ctx, viewer(ctx), keys)
		results := make([]dataloader.Result[V], len(keys))
		for i, key := range keys {
			results[i] = dataloader.Result[V]{Data: values[key], Error: err}
		}
		return pointers(results)
	}
	loader := dataloader.NewBatchedLoader(batch, // which leaves when it is full, and never by its timer
		dataloader.WithBatchCapacity[K, V](len(thunks)), dataloader.WithInputCapacity[K, V](len(thunks)),
		dataloader.WithWait[K, V](time.Hour), dataloader.WithCache[K, V](&dataloader.NoCache[K, V]{}))
	for _, key := range keys {
		if thunks[key] == nil {
			thunks[key] = loader.Load(ctx, key)
		}
	}
	return thunks, func(yield func(any) bool) {
		for _, key := range keys {
			if value, err := thunks[key](); err == nil && !yield(value) {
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
