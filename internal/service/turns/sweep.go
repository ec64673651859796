package turns

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// sweepBatch bounds how many rows of each kind one sweep settles.
const sweepBatch = 500

// Sweep settles what is past its deadline: calls, silent executions, blocked or timed inputs, and schedules.
// Any number of replicas may sweep at once. A row that fails does not keep the others from being settled.
func Sweep(ctx context.Context, db *database.Session) error {
	overdue := func(deadline string) database.Predicate {
		return database.All(database.DueBy(deadline, db.Now()), database.Limit(sweepBatch))
	}
	calls, callsErr := transcript.ReadCalls(ctx, db, overdue(toolcall.FieldDeadline))
	executions, executionsErr := transcript.ReadExecutions(ctx, db, overdue(execution.FieldDeadline))
	inputs, inputsErr := transcript.ReadInputs(ctx, db, overdue(input.FieldDeadline))
	schedules, schedulesErr := transcript.ReadSchedules(ctx, db, overdue(schedule.FieldNextRunAt))
	errs := []error{callsErr, executionsErr, inputsErr, schedulesErr, stopRemoved(ctx, db)}
	for _, c := range calls {
		errs = append(errs, timeOut(ctx, db, c))
	}
	for _, e := range executions {
		errs = append(errs, abandon(ctx, db, e))
	}
	slices.SortStableFunc(inputs, func(a, b *transcript.Input) int { return a.Deadline.Compare(*b.Deadline) })
	for _, in := range inputs {
		errs = append(errs, onWaiting(ctx, db, in, (*transition).expire))
	}
	for _, s := range schedules {
		errs = append(errs, onSchedule(ctx, db, s, (*transition).fireIfDue))
	}
	return errors.Join(errs...)
}

func (t *transition) passed(deadline *time.Time) bool {
	return deadline != nil && !deadline.After(t.now)
}

func timeOut(ctx context.Context, db *database.Session, seen *transcript.ToolCall) error {
	_, err := onCall(ctx, db, seen, func(r *run, c *transcript.ToolCall) (*transcript.ToolCall, error) {
		if !r.t.passed(c.Deadline) {
			return c, nil
		}
		why := "timed_out: no result came by the call's deadline"
		if c.Status == lifecycle.CallNeedsApproval {
			why = "timed_out: no one approved the call in time"
		}
		if err := r.endCall(ctx, c, lifecycle.CallTimedOut, why); err != nil {
			return nil, err
		}
		return c, r.resume(ctx, c)
	})
	return err
}

func abandon(ctx context.Context, db *database.Session, seen *transcript.Execution) error {
	_, err := onRun(ctx, db, seen.ConversationID, seen.ID, func(r *run) (*run, error) {
		if !r.t.passed(r.Deadline) {
			return r, nil
		}
		return r, r.fail(ctx, "execution_abandoned")
	})
	return err
}

// onWaiting moves an input if, under the lock, it is still queued or timed.
func onWaiting(ctx context.Context, db *database.Session, seen *transcript.Input, move func(*transition, context.Context, conversation.WithAgent, *transcript.Input) error) error {
	return onConversation(ctx, db, seen.ConversationID, func(t *transition, conv conversation.WithAgent) error {
		in, err := database.Only(ctx, t.tx, transcript.Inputs, seen.ID)
		if err != nil || !in.State.Open() {
			return err
		}
		return move(t, ctx, conv, in)
	})
}

// expire delivers a timed input that is due, and withdraws one that has been blocked for too long.
func (t *transition) expire(ctx context.Context, conv conversation.WithAgent, in *transcript.Input) error {
	switch {
	case !t.passed(in.Deadline):
		return nil
	case in.State == lifecycle.InputTimed:
		return t.deliver(ctx, conv, in)
	}
	return t.withdraw(ctx, conv, in)
}
