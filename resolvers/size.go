package resolvers

import (
	"context"
	"iter"
	"reflect"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/declaration"
)

// A query's cost is estimated before it runs, on a guess at how long its lists and texts are. A blame
// can be thousands of times longer than the guess, so a response is also measured while it grows.

const (
	// maxResultBytes bounds the results held for one response. Writing a response out takes several times as many.
	maxResultBytes = 32 << 20
	// valueBytes is about what one field of one element of a list holds on to until it is written.
	valueBytes = 64
)

func responseTooLarge() error {
	return fault.New(fault.TooLarge, "the response would take over %d MiB to build: select less, or ask for smaller pages", maxResultBytes>>20)
}

type sizeKey struct{}

// limitResponseSize refuses a response whose fields outgrew maxResultBytes.
func limitResponseSize(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	var size atomic.Int64
	response := next(context.WithValue(ctx, sizeKey{}, &size))
	if response != nil && size.Load() > maxResultBytes {
		response.Data, response.Errors = nil, gqlerror.List{gqlerror.Wrap(responseTooLarge())}
	}
	return response
}

// measureField is the field middleware that adds up the results, and resolves no more once they are too large.
func measureField(ctx context.Context, next graphql.Resolver) (any, error) {
	size, limited := ctx.Value(sizeKey{}).(*atomic.Int64)
	if !limited { // a subscription is starting
		return next(ctx)
	}
	if size.Load() > maxResultBytes {
		if len(graphql.GetErrors(ctx)) == 0 { // an error keeps memoize from keeping what is cut short
			return nil, responseTooLarge()
		}
		return graphql.Null, nil
	}
	result, err := next(ctx)
	if bytes := sizeOf(ctx, result); bytes > 0 && (!graphql.GetFieldContext(ctx).IsResolver || !positionOf(ctx).measured) {
		size.Add(int64(bytes))
	}
	if size.Load() > maxResultBytes {
		return nil, responseTooLarge()
	}
	return result, err
}

// measureBatch measures a whole batch, which is held from the moment that its first value is asked for.
func measureBatch(ctx context.Context, results iter.Seq[any]) {
	size := ctx.Value(sizeKey{}).(*atomic.Int64)
	for result := range results {
		size.Add(int64(sizeOf(ctx, result)))
	}
}

func sizeOf(ctx context.Context, result any) (bytes int) {
	switch result := result.(type) {
	case string:
		return len(result)
	case *string:
		if result != nil {
			return len(*result)
		}
	case exact.JSON:
		return len(result)
	case []exact.JSON:
		for _, value := range result {
			bytes += len(value)
		}
	case []exact.Text:
		for _, value := range result {
			bytes += len(value)
		}
	case *textdiff.Diff:
		for _, hunk := range optional.Value(result).Hunks {
			bytes += len(hunk.Lines) * valueBytes
		}
	case []*declaration.Difference:
		for _, field := range graphql.CollectFieldsCtx(ctx, nil) {
			for _, d := range result {
				if bytes += valueBytes; field.Name == "before" || field.Name == "after" {
					bytes += d.Size()
				}
			}
		}
	default:
		if list := reflect.ValueOf(result); list.Kind() == reflect.Slice && list.Len() > 0 {
			return list.Len() * len(graphql.CollectFieldsCtx(ctx, nil)) * valueBytes
		}
	}
	return bytes
}
