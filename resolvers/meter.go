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

// An operation is priced before it runs, on a guess at how long its lists and texts are. A blame
// can be thousands of times longer than the guess, so a response is also weighed while it grows.

const (
	// maxWeight is in bytes. Writing a response out takes several times as many.
	maxWeight = 32 << 20
	// valueBytes is about what one field of one element of a list holds on to until it is written.
	valueBytes = 64
)

func tooHeavy() error {
	return fault.New(fault.TooLarge, "the response would take over %d MiB to build: select less, or ask for smaller pages", maxWeight>>20)
}

type meterKey struct{}

// withMeter refuses a response whose fields outgrew maxWeight.
func withMeter(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	var weight atomic.Int64
	response := next(context.WithValue(ctx, meterKey{}, &weight))
	if response != nil && weight.Load() > maxWeight {
		response.Data, response.Errors = nil, gqlerror.List{gqlerror.Wrap(tooHeavy())}
	}
	return response
}

// meter is the field middleware that weighs each result, and resolves nothing more once there is too much.
func meter(ctx context.Context, next graphql.Resolver) (any, error) {
	weight, metered := ctx.Value(meterKey{}).(*atomic.Int64)
	if !metered { // a subscription is starting
		return next(ctx)
	}
	if weight.Load() > maxWeight {
		if len(graphql.GetErrors(ctx)) == 0 { // an error keeps memoize from keeping what is cut short
			return nil, tooHeavy()
		}
		return graphql.Null, nil
	}
	result, err := next(ctx)
	if bytes := weigh(ctx, result); bytes > 0 && (!graphql.GetFieldContext(ctx).IsResolver || !positionOf(ctx).weighed) {
		weight.Add(int64(bytes))
	}
	if weight.Load() > maxWeight {
		return nil, tooHeavy()
	}
	return result, err
}

// weighAhead weighs a whole batch, which is held from the moment that its first value is asked for.
func weighAhead(ctx context.Context, results iter.Seq[any]) {
	weight := ctx.Value(meterKey{}).(*atomic.Int64)
	for result := range results {
		weight.Add(int64(weigh(ctx, result)))
	}
}

func weigh(ctx context.Context, result any) (bytes int) {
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
