package resolvers

import (
	"context"
	"iter"
	"reflect"
	"strings"
	"sync"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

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
	// measured is set if all of results were added to the size of the response at once.
	measured bool

	recall sync.Once
	// memoKey is what memoize knows the field by, and recalled has the parents that it has the answer for.
	memoKey  string
	recalled map[*directory.Owner]exact.JSON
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
	case *directory.Workspace: // these two share their resolvers with what they wrap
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

// grandparent returns the object that led to the one whose field is being resolved. If that is a
// mutation's payload, it may hold what the field would otherwise read back.
func grandparent(ctx context.Context) any {
	if above := graphql.GetFieldContext(ctx).Parent.Parent; above != nil {
		return above.Result
	}
	return nil
}
