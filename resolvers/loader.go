package resolvers

import (
	"context"
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/graph-gophers/dataloader/v7"

	"github.com/amber-graph/amber/internal/store/directory"
)

// A dataloader usually gathers keys until a timer fires, which costs that wait at every level of a
// query and splits batches under load. Here each position of a query has a loader of its own, and
// knows its whole batch when the first resolver arrives: it is every object that the position above
// produced. So no query waits, and its statements depend on its shape, never on how many rows it has.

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
		parents := slices.DeleteFunc(siblings[P](ctx), func(sibling P) bool {
			owner, _ := any(sibling).(*directory.Owner)
			return here.recalled[owner] != nil
		})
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
		if here.measured = reflect.TypeFor[V]().Kind() != reflect.Func; here.measured {
			measureBatch(ctx, here.results)
		}
	})
	if thunks, _ := here.thunks.(map[K]dataloader.Thunk[V]); thunks[key] != nil {
		return thunks[key]()
	}
	values, err := get(ctx, viewer(ctx), []K{key})
	return values[key], err
}

// lazily is edge for a value that is large, and has no edge below it. Its rows are read in one
// batch, but it is worked out for one parent at a time, so that the size limit can stop the rest, and one can fail alone.
func lazily[P comparable, V any](ctx context.Context, parent P, get fetch[P, func() (V, error)]) (value V, err error) {
	work, err := edge(ctx, parent, get)
	if work == nil || err != nil {
		return value, err
	}
	return work()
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
