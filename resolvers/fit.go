package resolvers

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/service/inbox"
)

// fits returns the test of whether a claim's payload has room for some work in the list with the given
// name. A claim cannot be taken back, and its size depends on what is selected. So the test resolves
// that selection beforehand, apart from the real response, and throws the result away.
func fits[T any](ctx context.Context, list string) inbox.Fits[T] {
	return func(work []T) bool {
		var size responseSize
		size.bytes.Store(sizeSoFar(ctx).bytes.Load() + spareBytes)
		trial := context.WithValue(graphql.WithFreshResponseContext(ctx), sizeKey{}, &size)
		trial = context.WithValue(trial, positionsKey{}, &position{})
		room := maxResultBytes // as JSON, where the plain fields that no middleware sees count too
		payload := graphql.GetFieldContext(ctx).Field.Definition.Type.Name()
		for _, field := range graphql.CollectFieldsCtx(ctx, []string{payload}) {
			if field.Name != list {
				continue
			}
			within := graphql.WithFieldContext(trial, &graphql.FieldContext{Object: payload, Field: field})
			completed, err := graphql.GetOperationContext(ctx).ResolverMiddleware(within, func(context.Context) (any, error) { return work, nil })
			elements, _ := completed.(graphql.Array)
			if room -= writtenSize(elements, room); err != nil || room < 0 {
				return false
			}
		}
		return !size.exceeded() && !size.crowded.Load()
	}
}

// writtenSize returns the length of values as JSON, or any number over limit if it is over that.
func writtenSize(values graphql.Array, limit int) (bytes int) {
	data := buffers.Get()
	defer buffers.Put(data)
	for i := 0; i < len(values) && bytes <= limit; i++ {
		data.Reset()
		if overflows(func() { values[i].MarshalGQL(data) }) {
			return limit + 1
		}
		bytes += data.Len()
	}
	return bytes
}
