package turns

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/response"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Reported is what any report may say of its call to the model, beside the outcome.
type Reported struct {
	Usage *model.Usage
	// Claim takes the next lease. A step's allowed calls to the agent's own application then come back claimed too.
	Claim bool

	// These are set if the report was the provider's own response.
	envelope string
	stop     response.StopReason
}

func (in Reported) check() []*fault.Fault { return optional.Value(in.Usage).Check(fault.Path{"usage"}) }

// recordRound keeps the round that is due, which the caller then counts, and any rows that go with it. Its cost is by
// the prices frozen with the route.
func (r *run) recordRound(ctx context.Context, in Reported, row transcript.Round, with ...ent.Row) error {
	if in.Usage == nil && row.Attempt == 0 {
		return r.t.tx.InsertAll(ctx, with...)
	}
	plan, err := r.plan(ctx)
	if err != nil {
		return err
	}
	usage := optional.Value(in.Usage)
	if usage.InputTokens != nil {
		if err := r.correct(ctx, plan.Route, *usage.InputTokens); err != nil {
			return err
		}
	}
	usage.CostUSD = plan.Route.Cost(usage)
	row.SetUsage(usage)
	row.ExecutionID, row.Number, row.Model, row.CreatedAt = r.ID, r.Round(), plan.Route.Model, r.t.now
	row.Envelope, row.StopReason = in.envelope, string(in.stop)
	return r.t.tx.InsertAll(ctx, append(with, (*ent.Round)(&row))...)
}
