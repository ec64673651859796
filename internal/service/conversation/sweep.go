package conversation

import (
	"context"
	"errors"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// sweepBatch bounds how many rows of each kind one sweep settles.
const sweepBatch = 500

// Sweep settles what is past its deadline: calls, silent executions and blocked inputs. Any number
// of replicas may sweep at once. A row that fails does not keep the others from being settled.
func (s *Service) Sweep(ctx context.Context) error {
	if err := s.db.Refresh(ctx); err != nil {
		return err
	}
	now := s.r.Now()
	overdue := database.All(entsql.FieldNotNull("deadline"), entsql.FieldLTE("deadline", now), database.First(sweepBatch, "deadline"))
	calls, callsErr := transcript.ReadCalls(ctx, s.r, overdue)
	executions, executionsErr := transcript.ReadExecutions(ctx, s.r, overdue)
	inputs, inputsErr := transcript.ReadInputs(ctx, s.r, overdue)
	errs := []error{callsErr, executionsErr, inputsErr}
	for _, c := range calls {
		errs = append(errs, s.timeOut(ctx, c))
	}
	for _, e := range executions {
		errs = append(errs, s.abandon(ctx, e))
	}
	for _, in := range inputs {
		errs = append(errs, s.expire(ctx, in))
	}
	return errors.Join(errs...)
}

func (t *transition) passed(deadline *time.Time) bool {
	return deadline != nil && !deadline.After(t.now)
}

func (s *Service) timeOut(ctx context.Context, seen *transcript.ToolCall) error {
	_, err := s.onCall(ctx, seen, func(r *run, c *transcript.ToolCall) (*transcript.ToolCall, error) {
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

func (s *Service) abandon(ctx context.Context, seen *transcript.Execution) error {
	_, err := onRun(ctx, s, seen.ConversationID, seen.ID, func(r *run) (*run, error) {
		if !r.t.passed(r.Deadline) {
			return r, nil
		}
		return r, r.fail(ctx, "execution_abandoned")
	})
	return err
}

func (s *Service) expire(ctx context.Context, seen *transcript.Input) error {
	p, err := loadPlace(ctx, s.r, seen.ConversationID)
	if err != nil {
		return err
	}
	_, err = transit(ctx, s.db, p.Conversation, func(t *transition) (*transcript.Input, error) {
		in, err := database.Only(ctx, t.r, transcript.Inputs, seen.ID)
		if err != nil || !t.passed(in.Deadline) {
			return in, err
		}
		return in, t.withdraw(ctx, p, in)
	})
	return err
}
