package resolvers

import (
	"context"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
	"github.com/amber-graph/amber/internal/transport/gqlhttp"
)

func (r subscription) Changed(ctx context.Context, owner *node.ID, afterSequence *int, after *string) (<-chan *history.Change, error) {
	stream, err := timeline.Follow(ctx, viewer(ctx), timeline.Start{Owner: owner, AfterSequence: afterSequence, After: after})
	if err != nil {
		return nil, err
	}
	return subscribe(ctx, &r.waits, stream)
}

func (r subscription) ExecutionChanged(ctx context.Context) (<-chan *transcript.Execution, error) {
	stream, err := conversation.Follow(ctx, viewer(ctx))
	if err != nil {
		return nil, err
	}
	return subscribe(ctx, &r.waits, stream)
}

func subscribe[T any](ctx context.Context, w *waits, stream account.Stream[T]) (<-chan T, error) {
	leave, err := w.enter(viewer(ctx))
	if err != nil {
		return nil, err
	}
	events := make(chan T)
	go func() {
		defer close(events)
		defer leave()
		err := stream(ctx, func(v *account.Viewer, event T) bool {
			currentViewer(ctx).Store(v)
			select {
			case events <- event:
				return true
			case <-ctx.Done():
				return false
			}
		})
		if err != nil && ctx.Err() == nil {
			gqlhttp.EndSubscription(ctx, err)
		}
	}()
	return events, nil
}

// withinEvent puts a subscription's root field back into the context. gqlgen resolves an event
// without it, which would leave the event's fields with no parent and their errors with a wrong path.
func withinEvent(ctx context.Context) context.Context {
	const object = "Subscription"
	if subscribes(ctx) {
		oc := graphql.GetOperationContext(ctx)
		for _, root := range graphql.CollectFields(oc, oc.Operation.SelectionSet, []string{object}) {
			return graphql.WithFieldContext(ctx, &graphql.FieldContext{Object: object, Field: root})
		}
	}
	return ctx
}

// subscribes reports whether the operation that is running is a subscription.
func subscribes(ctx context.Context) bool {
	if !graphql.HasOperationContext(ctx) {
		return false
	}
	operation := graphql.GetOperationContext(ctx).Operation
	return operation != nil && operation.Operation == ast.Subscription
}

// MaxWaits bounds the subscriptions and long polls that one token has open on one replica.
const MaxWaits = 1024

// waits counts each token's open subscriptions and long polls.
type waits struct {
	mu   sync.Mutex
	open map[int64]int
}

func (w *waits) enter(v *account.Viewer) (leave func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	token := v.Token.ID
	if w.open[token] >= MaxWaits {
		return nil, fault.New(fault.RateLimited, "a token has at most %d subscriptions and long polls open at once", MaxWaits)
	}
	if w.open == nil {
		w.open = map[int64]int{}
	}
	w.open[token]++
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.open[token]--; w.open[token] == 0 {
			delete(w.open, token)
		}
	}, nil
}
