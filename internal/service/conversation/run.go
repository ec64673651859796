package conversation

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// run is an execution within a transition, with its capture and its calls.
type run struct {
	*transcript.Execution

	t      *transition
	place  place
	frozen *capture.Frozen
	// calls are those that are open, and those made in this transition.
	calls []*transcript.ToolCall
	// staff is read when a call first needs it.
	staff account.Staff
}

// An execution never leaves its turn, whose conversation must be known before it can be locked.
var homes = database.NewCache[int64](func(node.Key) int { return 0 })

// start records a new execution of a capture, which may already have its origin and idempotency key, and sets it going.
func (t *transition) start(ctx context.Context, p place, frozen *capture.Frozen, plan model.Plan, e transcript.Execution) (*run, error) {
	planID, _, err := content.Encode(plan).Put(ctx, t.tx, p.AnswererID)
	if err != nil {
		return nil, err
	}
	e.ConversationID, e.Position, e.AgentID, e.PlanID = p.ID, frozen.TurnKey.Number, p.AnswererID, planID
	e.Status, e.CreatedAt, e.Deadline = lifecycle.Running, t.now, new(t.now.Add(lifecycle.SilenceLimit))
	r := &run{Execution: &e, t: t, place: p, frozen: frozen}
	e.Insert(t.tx, &frozen.ID, func() {
		t.runs[r.ID] = r
		homes.Put(t.r, r.ID, r.TurnKey())
	})
	t.situations[p.ID].Start(r.Execution)
	t.tx.Wake(executionsOf(p.agent.HumanID()))
	return r, r.begin(ctx)
}

// run returns an execution of the locked conversation, or of another in its tree.
func (t *transition) run(ctx context.Context, id int64) (*run, error) {
	if r := t.runs[id]; r != nil {
		return r, nil
	}
	e, err := t.execution(ctx, id)
	if err != nil {
		return nil, err
	}
	r := &run{Execution: e, t: t}
	if r.place, err = loadPlace(ctx, t.r, e.ConversationID); err != nil {
		return nil, err
	}
	if r.frozen, err = capture.Open(ctx, t.r, e.CaptureID); err != nil {
		return nil, err
	}
	if e.Status == lifecycle.Waiting {
		r.calls, err = transcript.ReadCalls(ctx, t.r, toolcall.ExecutionID(id), toolcall.DeadlineNotNil())
	}
	t.runs[id] = r
	return r, err
}

func (t *transition) execution(ctx context.Context, id int64) (*transcript.Execution, error) {
	for _, s := range t.situations {
		if i := slices.IndexFunc(s.Candidates, func(e *transcript.Execution) bool { return e.ID == id }); i >= 0 {
			return s.Candidates[i], nil
		}
	}
	return database.Only(ctx, t.r, transcript.Executions, id)
}

// onRun runs a transition on an execution of a conversation.
func onRun[T any](ctx context.Context, s *Service, conversationID, executionID int64, work func(*run) (T, error)) (none T, err error) {
	c, err := database.Only(ctx, s.r, transcript.Conversations, conversationID)
	if err != nil {
		return none, err
	}
	return transit(ctx, s.db, c, func(t *transition) (T, error) {
		r, err := t.run(ctx, executionID)
		if err != nil {
			return none, err
		}
		return work(r)
	})
}

// onCall runs a transition on a call, as it stands under the lock.
func (s *Service) onCall(ctx context.Context, seen *transcript.ToolCall, work func(*run, *transcript.ToolCall) (*transcript.ToolCall, error)) (*transcript.ToolCall, error) {
	return onRun(ctx, s, seen.ConversationID, seen.ExecutionID, func(r *run) (_ *transcript.ToolCall, err error) {
		c := r.openCall(seen.ID)
		if c == nil {
			if c, err = database.Only(ctx, r.t.r, transcript.Calls, seen.ID); err != nil {
				return nil, err
			}
		}
		return work(r, c)
	})
}

func (r *run) plan(ctx context.Context) (model.Plan, error) {
	stored, err := transcript.Plans.Get(ctx, r.t.r, r.PlanID)
	if err != nil {
		return model.Plan{}, err
	}
	return stored.Value, nil
}

func (r *run) setPlan(ctx context.Context, plan model.Plan) (err error) {
	r.PlanID, _, err = content.Encode(plan).Put(ctx, r.t.tx, r.AgentID)
	return err
}

// begin makes the call that must come before the model is called, if there is one.
func (r *run) begin(ctx context.Context) error {
	first := declaration.EventTurnStart
	if r.frozen.Kind == lifecycle.Compaction {
		first = declaration.EventPreCompact
	}
	if hook := r.frozen.Configuration.Hook(first); hook != nil {
		return r.callHook(ctx, first, hook, nil)
	}
	if r.delegatesCompaction() {
		return r.callCompactor(ctx)
	}
	return nil
}

// proceed saves the execution as waiting if any call is out, and else as running.
func (r *run) proceed() error {
	if slices.ContainsFunc(r.calls, func(c *transcript.ToolCall) bool { return c.Status.Open() }) {
		return r.move(lifecycle.Waiting)
	}
	return r.move(lifecycle.Running)
}

func (r *run) complete(ctx context.Context, answer string) error {
	r.Answer = &answer
	return r.settle(ctx, lifecycle.Completed)
}

func (r *run) fail(ctx context.Context, word string) error {
	r.Failure = &word
	return r.settle(ctx, lifecycle.Failed)
}

// settle ends the execution, cancels its open calls, and lets whatever waited on it go on.
func (r *run) settle(ctx context.Context, status lifecycle.ExecutionStatus) error {
	for _, c := range r.calls {
		if c.Status.Open() {
			if err := r.endCall(ctx, c, lifecycle.CallCanceled, "canceled: the turn ended before the call did"); err != nil {
				return err
			}
		}
	}
	r.SettledAt, r.Feedback = new(r.t.now), nil
	if call := r.frozen.Post.Terms.Lineage.Call; call != 0 && r.OriginID == 0 && r.frozen.Kind == lifecycle.Reply {
		r.t.then(func() error {
			return r.t.report(ctx, call, r.Answer, cmp.Or(optional.Value(r.Failure), string(status)))
		})
	}
	r.t.then(func() error { return r.t.advance(ctx, r.place) })
	return r.move(status)
}

// move is the one place where an execution changes.
func (r *run) move(next lifecycle.ExecutionStatus) error {
	if !r.Status.CanBecome(next) {
		return fmt.Errorf("execution %d cannot go from %s to %s", r.ID, r.Status, next)
	}
	r.Status, r.Deadline, r.Edition = next, nil, r.Edition+1
	if next == lifecycle.Running { // a waiting execution has its calls' deadlines instead
		r.Deadline = new(r.t.now.Add(lifecycle.SilenceLimit))
	}
	r.t.tx.Wake(executionsOf(r.place.agent.HumanID()))
	r.t.tx.Update(execution.Table, r.ID, database.Columns{
		execution.FieldStatus: r.Status, execution.FieldEdition: r.Edition, execution.FieldDeadline: r.Deadline,
		execution.FieldPlanID: r.PlanID, execution.FieldStepCount: r.StepCount, execution.FieldCallCount: r.CallCount,
		execution.FieldSettledAt: r.SettledAt, execution.FieldAnswer: r.Answer, execution.FieldAnswerKey: r.AnswerKey,
		execution.FieldFailure: r.Failure, execution.FieldFeedback: r.Feedback,
	})
	return nil
}
