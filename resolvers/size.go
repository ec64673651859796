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
	// spareBytes is kept free of what is large, for the small fields that come after it.
	spareBytes   = 1 << 20
	maxBodyBytes = maxResultBytes - spareBytes
	// maxLeftOut bounds the bodies that one response renders in vain.
	maxLeftOut = 4
	// valueBytes is about what one field of one element of a list holds on to until it is written.
	valueBytes = 64
)

func responseTooLarge() error {
	return fault.New(fault.TooLarge, "the response would take over %d MiB to build: select less, or ask for smaller pages", maxResultBytes>>20)
}

// bodyFields are the fields of an Execution that give a whole request. One that does not fit is an
// error by itself, so that one conversation cannot keep a runtime from all the others.
var bodyFields = map[string]bool{"request": true, "requestText": true}

// responseSize is what a response has come to so far.
type responseSize struct {
	bytes atomic.Int64
	// leftOut counts the bodies that did not fit.
	leftOut atomic.Int32
	// crowded is set if one of those might have fitted in a response of its own.
	crowded atomic.Bool
}

func (s *responseSize) exceeded() bool { return s.bytes.Load() > maxResultBytes }

type sizeKey struct{}

func sizeSoFar(ctx context.Context) *responseSize {
	size, _ := ctx.Value(sizeKey{}).(*responseSize)
	return size
}

// limitResponseSize refuses a response whose fields outgrew maxResultBytes. Of a subscription it refuses only the event.
func limitResponseSize(ctx context.Context, next graphql.ResponseHandler) (response *graphql.Response) {
	var (
		size responseSize
		data []byte
	)
	respond := func() { response = next(context.WithValue(ctx, sizeKey{}, &size)) }
	if subscribes(ctx) {
		data = []byte("null") // an event with no data at all would be the last
	}
	if overflows(respond) || response != nil && size.exceeded() {
		return &graphql.Response{Data: data, Errors: gqlerror.List{gqlerror.Wrap(responseTooLarge())}}
	}
	return response
}

// overflows reports whether write was stopped by graph/direct's bound on JSON, which can only panic.
func overflows(write func()) (stopped bool) {
	defer func() {
		value := recover()
		err, _ := value.(error)
		if stopped = fault.Is(err, fault.TooLarge); value != nil && !stopped {
			panic(value)
		}
	}()
	write()
	return false
}

// measureField is the field middleware that adds up the results, and resolves no more once they are too large.
func measureField(ctx context.Context, next graphql.Resolver) (any, error) {
	size := sizeSoFar(ctx)
	if size == nil { // a subscription is starting
		return next(ctx)
	}
	if size.exceeded() {
		if len(graphql.GetErrors(ctx)) == 0 { // an error keeps memoize from keeping what is cut short
			return nil, responseTooLarge()
		}
		return graphql.Null, nil
	}
	fc := graphql.GetFieldContext(ctx)
	if fc.Object == "Execution" && bodyFields[fc.Field.Name] {
		return size.measureBody(ctx, next)
	}
	result, err := next(ctx)
	if bytes := sizeOf(ctx, result); bytes > 0 && (!fc.IsResolver || !positionOf(ctx).measured) {
		size.bytes.Add(int64(bytes))
	}
	if size.exceeded() {
		return nil, responseTooLarge()
	}
	return result, err
}

// measureBody resolves one of the bodyFields, and leaves it out if there is no room for it.
func (s *responseSize) measureBody(ctx context.Context, next graphql.Resolver) (any, error) {
	if s.leftOut.Load() < maxLeftOut {
		body, err := next(ctx)
		bytes := int64(sizeOf(ctx, body))
		if bytes == 0 || s.bytes.Load()+bytes <= maxBodyBytes {
			s.bytes.Add(bytes)
			return body, err
		}
		if s.leftOut.Add(1); bytes > maxBodyBytes {
			return nil, fault.New(fault.TooLarge, "this request has %d bytes, and a response carries at most %d MiB of one: "+
				"cancel the execution, and give its model a context window", bytes, maxBodyBytes>>20)
		}
	}
	s.crowded.Store(true)
	return nil, fault.New(fault.TooLarge, "the response has no room left for this request: ask for it by itself")
}

// measureBatch measures a whole batch, which is held from the moment that its first value is asked for.
func measureBatch(ctx context.Context, results iter.Seq[any]) {
	size := sizeSoFar(ctx)
	for result := range results {
		size.bytes.Add(int64(sizeOf(ctx, result)))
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
