package main

import (
	"context"
	"errors"
	"time"
)

// lease is how long a round stays with a copy that has died.
const lease = 30 * time.Second

// runtime carries requests from Amber to the model, and responses back. It reads neither.
type runtime struct {
	amber     amber
	providers providers
}

// execution is all that a round needs to know.
type execution struct {
	ID, Lease, RequestText string
	Round                  int
	Route                  route
}

// takeRound claims an execution, calls its model once, and reports. If there is another round, be it
// after a tool, a retry or a switch, Amber hands the execution out again when that is due.
func (r runtime) takeRound(ctx context.Context) error {
	const fields = "executions { id lease round requestText route { format baseUrl credential } }"
	var claim struct{ Executions []execution }
	err := r.amber.mutate(ctx, "claimExecutions", fields, object{"waitSeconds": 30, "leaseSeconds": lease.Seconds()}, &claim)
	if err != nil || len(claim.Executions) == 0 {
		return err
	}
	e := claim.Executions[0]

	held, release := context.WithCancel(ctx)
	defer release()
	go func() {
		defer release()
		r.renew(held, e)
	}()
	report := r.providers.post(held, e.Route, e.RequestText)
	if held.Err() != nil {
		return nil // the model is not at fault
	}
	report["execution"], report["round"] = e.ID, e.Round
	return r.amber.deliver(ctx, "recordResponse", report)
}

// renew returns when ctx ends or the lease is lost, as it is when someone cancels the turn.
func (r runtime) renew(ctx context.Context, e execution) {
	for sleep(ctx, lease/3) {
		err := r.amber.mutate(ctx, "renewLease", "", object{"execution": e.ID, "lease": e.Lease}, nil)
		if _, lost := errors.AsType[*refusal](err); lost {
			return
		}
	}
}
