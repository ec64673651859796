package turns

import (
	"context"

	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// ModelFailure is the runtime's report that a call to the model failed.
type ModelFailure struct {
	model.Failure

	Execution node.ID
}

// Recovered is what the runtime should do about a failure.
type Recovered struct {
	model.Recovery

	Execution *transcript.Execution
}

// ReportModelFailure answers retry, switch or give up, from the execution's frozen plan and the catalogue as it is now.
func ReportModelFailure(ctx context.Context, v *account.Viewer, in ModelFailure) (Recovered, error) {
	return drive(ctx, v, in.Execution, func(r *run) (out Recovered, err error) {
		plan, err := r.plan(ctx)
		if err != nil {
			return out, err
		}
		repeat := plan.Reported(in.Attempt)
		if err := r.requireRunning(); err != nil && !repeat {
			return out, err
		}
		out.Execution = r.Execution
		if plan, out.Recovery, err = r.recover(ctx, plan, in.Failure); err != nil || repeat {
			return out, err
		}
		if err := r.setPlan(ctx, plan); err != nil {
			return out, err
		}
		if out.Action == model.ActionGiveUp {
			return out, r.fail(ctx, out.Failure)
		}
		return out, r.proceed(ctx)
	})
}

func (r *run) recover(ctx context.Context, plan model.Plan, failure model.Failure) (model.Plan, model.Recovery, error) {
	progress, err := database.Only(ctx, r.t.tx, transcript.ReadProgress, r.Execution)
	if err != nil {
		return plan, model.Recovery{}, err
	}
	size, err := r.frozen.RequestTokens(ctx, r.t.tx, r.t.counter, progress.Rounds(r.StepCount+1), plan)
	if err != nil {
		return plan, model.Recovery{}, err
	}
	catalogue, err := directory.Catalogue(ctx, r.t.tx)
	if err != nil {
		return plan, model.Recovery{}, err
	}
	return plan.Recover(catalogue, failure, size, r.t.now)
}
