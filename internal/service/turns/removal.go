package turns

import (
	"context"
	"errors"
	"slices"

	entconversation "github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// RemoveProfile is account.RemoveProfile, and then ends the work of those who went.
func RemoveProfile(ctx context.Context, v *account.Viewer, in account.Removal) (*directory.Owner, error) {
	removed, err := account.RemoveProfile(ctx, v, in)
	if err != nil {
		return nil, err
	}
	return removed, endWorkOfRemoved(context.WithoutCancel(ctx), v.DB)
}

// DeleteNamedAgent is account.DeleteNamedAgent, and then ends the agent's work.
func DeleteNamedAgent(ctx context.Context, v *account.Viewer, name string) (*directory.Owner, error) {
	removed, err := account.DeleteNamedAgent(ctx, v, name)
	if err != nil {
		return nil, err
	}
	return removed, endWorkOfRemoved(context.WithoutCancel(ctx), v.DB)
}

func isRemoved(column string) database.Predicate {
	return database.Having(column, owner.Table, owner.RemovedAtNotNil())
}

// orphaned keeps the inputs whose poster or answerer has been removed.
var orphaned = input.Or(isRemoved(input.FieldPosterID), database.Having(input.FieldConversationID, entconversation.Table, isRemoved(entconversation.FieldAnswererID)))

// endWorkOfRemoved is stopRemoved, for what is not yet due too. There may be a great deal of that, so the sweeper
// does not look at it: whatever this misses is refused when it falls due.
func endWorkOfRemoved(ctx context.Context, db *database.Session) error {
	timed, timedErr := transcript.ReadInputs(ctx, db, transcript.IsTimed, orphaned)
	schedules, schedulesErr := transcript.ReadSchedules(ctx, db, transcript.MayFire,
		schedule.Or(isRemoved(schedule.FieldAgentID), schedule.And(schedule.NextRunAtNotNil(), isRemoved(schedule.FieldCreatorID))))
	errs := []error{timedErr, schedulesErr}
	for _, in := range timed {
		errs = append(errs, onWaiting(ctx, db, in, (*transition).withdraw))
	}
	for _, s := range schedules {
		errs = append(errs, onSchedule(ctx, db, s, func(t *transition, ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule) error {
			_, err := t.occurrence(ctx, conv, s)
			return err
		}))
	}
	return errors.Join(append(errs, stopRemoved(ctx, db))...)
}

// stopRemoved cancels the executions of removed agents, and withdraws the inputs that wait for one or that a removed member
// posted. The sweeper runs it too, for what began while the removal was under way.
func stopRemoved(ctx context.Context, db *database.Session) error {
	inputs, inputsErr := transcript.ReadInputs(ctx, db, input.PositionIsNil(), orphaned)
	executions, executionsErr := transcript.ReadExecutions(ctx, db, execution.SettledAtIsNil(), isRemoved(execution.FieldAgentID))
	errs := []error{inputsErr, executionsErr}
	for _, in := range slices.Backward(inputs) { // so that none comes to the head of its queue
		errs = append(errs, onWaiting(ctx, db, in, (*transition).withdraw))
	}
	for _, e := range executions {
		_, err := onRun(ctx, db, e.ConversationID, e.ID, func(r *run) (*run, error) {
			if !r.Status.Open() {
				return r, nil
			}
			return r, r.settle(ctx, lifecycle.Canceled)
		})
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
