package turns

import (
	"cmp"
	"context"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/round"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// ModelFailure is the runtime's report that a call to the model failed.
type ModelFailure struct {
	model.Failure
	Reported

	Execution node.ID
	// Attempt counts an execution's failures from 1, so that one sent twice is counted once.
	Attempt int
}

// Recovered is what the runtime should do about a failure.
type Recovered struct {
	model.Recovery

	Execution *transcript.Execution
}

// ReportModelFailure answers retry, switch or give up, from the execution's frozen plan and the catalogue as it is now.
func ReportModelFailure(ctx context.Context, v *account.Viewer, in ModelFailure) (Recovered, error) {
	var faults fault.List
	faults.Add(fault.AtLeast(fault.Path{"attempt"}, &in.Attempt, 1))
	faults.Add(in.Check()...)
	if faults.Add(in.check()...); faults != nil {
		return Recovered{}, faults
	}
	return drive(ctx, v, in.Execution, func(r *run) (out Recovered, err error) {
		plan, err := r.plan(ctx)
		if err != nil {
			return out, err
		}
		out.Execution = r.Execution
		due := r.nextAttempt(plan)
		if in.Attempt < due {
			out.Recovery, err = r.repeatedFailure(ctx, in)
			return out, err
		}
		if err := r.requireRunning(); err != nil {
			return out, err
		}
		if in.Attempt > due {
			return out, fault.New(fault.Stale, "the next attempt to report is %d, not %d", due, in.Attempt).At("attempt")
		}
		out.Recovery, err = r.recordFailure(ctx, in.Failure, in.Reported)
		return out, err
	})
}

func (r *run) nextAttempt(plan model.Plan) int {
	next := r.FailureCount + 1
	for _, attempt := range plan.Attempts {
		if !attempt.Skipped {
			next++
		}
	}
	return next
}

// repeatedFailure answers a failure that is reported again as it was answered the first time.
func (r *run) repeatedFailure(ctx context.Context, in ModelFailure) (model.Recovery, error) {
	row, err := database.From[ent.Round](round.ExecutionID(r.ID), round.Attempt(in.Attempt)).First(ctx, r.t.tx)
	if err != nil {
		return model.Recovery{}, err
	}
	first, err := (*transcript.Round)(cmp.Or(row, &ent.Round{})).Recovery()
	if err == nil && (row == nil || first.Attempts[0].Outcome != string(in.Kind)) {
		err = fault.New(fault.Stale, "attempt %d has already been reported, and not as %s", in.Attempt, in.Kind).At("attempt")
	}
	return first, err
}

// recordFailure counts the round that is due as failed, and does what its plan says.
func (r *run) recordFailure(ctx context.Context, failure model.Failure, reported Reported) (model.Recovery, error) {
	plan, err := r.plan(ctx)
	if err != nil {
		return model.Recovery{}, err
	}
	catalogue, err := directory.Catalogue(ctx, r.t.tx)
	if err != nil {
		return model.Recovery{}, err
	}
	request := failedRequest{ctx: ctx, window: r.window}
	if request.Request, err = r.request(ctx); err != nil {
		return model.Recovery{}, err
	}
	next, recovery := plan.Recover(catalogue, failure, &request, r.t.now)
	if request.err != nil {
		return recovery, request.err
	}
	if err := r.recordRound(ctx, reported, transcript.Round{Attempt: r.nextAttempt(plan), RawFailure: string(exact.Marshal(recovery))}); err != nil {
		return recovery, err
	}
	r.FailureCount++
	r.passLease(ctx, reported.Claim, time.Duration(optional.Value(recovery.RetryAfterMs))*time.Millisecond)
	if err := r.setPlan(ctx, next); err != nil {
		return recovery, err
	}
	switch recovery.Action {
	case model.ActionGiveUp:
		return recovery, r.fail(ctx, recovery.Failure)
	case model.ActionSwitch:
		if r.window, err = request.Untrimmed(ctx, r.window); err != nil {
			return recovery, err
		}
	case model.ActionRetry:
	}
	return recovery, r.proceed(ctx)
}
