package resolvers

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/service/inbox"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// withLessee tells each response from all others, so that it shows only the leases that it took.
func withLessee(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	return next(turns.WithLessee(ctx))
}

func (r query) ClaimedToolCalls(ctx context.Context, first *int, after *string, last *int, before *string) (*shape.ToolCallConnection, error) {
	return inbox.Held(ctx, viewer(ctx), paging(first, after, last, before))
}

func (r mutation) ClaimExecutions(ctx context.Context, in inbox.LeaseRequest) (*generated.ExecutionsPayload, error) {
	leave, err := r.waits.enter(viewer(ctx))
	if err != nil {
		return nil, err
	}
	defer leave()
	executions, err := inbox.ClaimExecutions(ctx, r.serving, viewer(ctx), in, fits[*transcript.Execution](ctx, "executions"))
	refused, err := r.refusals(ctx, err)
	return &generated.ExecutionsPayload{Executions: executions, UserErrors: refused}, err
}

func (r mutation) RenewLease(ctx context.Context, in turns.Renewal) (*shape.ExecutionPayload, error) {
	return execute(ctx, r, turns.RenewLease, in)
}

func (executionFields) Lease(ctx context.Context, e *transcript.Execution) (*string, error) {
	return turns.OwnLease(ctx, e), nil
}
