package turns

import (
	"context"
	"fmt"
	"slices"

	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/outcome"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// run is an execution within a transition, with its capture and its calls.
type run struct {
	*transcript.Execution

	t            *transition
	conversation conversation.WithAgent
	frozen       *capture.Frozen
	// window is written back whenever the execution moves.
	window transcript.Window
	// calls are those that are open, and those made in this transition.
	calls []*transcript.ToolCall
	// made are those of a step that this transition has recorded.
	made []*transcript.ToolCall
	// executors is read when a call first needs it.
	executors directory.Executors
	// searches are left for after the commit.
	searches []search
}

// start records a new execution of a capture, which may already have its origin and idempotency key, and sets it going.
func (t *transition) start(ctx context.Context, conv conversation.WithAgent, past transcript.Past, frozen *capture.Frozen, plan model.Plan, e transcript.Execution) (*run, error) {
	planID, err := transcript.PutPlan(ctx, t.tx, conv.Conversation, plan)
	if err != nil {
		return nil, err
	}
	e.ConversationID, e.Position, e.AgentID, e.CaptureID, e.PlanID = conv.ID, frozen.TurnKey.Number, conv.AnswererID, frozen.ID, planID
	e.Status, e.CreatedAt, e.Deadline = lifecycle.Running, t.now, new(t.now.Add(lifecycle.SilenceLimit))
	r := &run{Execution: &e, t: t, conversation: conv, frozen: frozen, window: transcript.Window{Reading: past.Reading()}}
	e.RawWindow = transcript.Encode(r.window)
	if err := e.Save(ctx, t.tx); err != nil {
		return nil, err
	}
	t.runs[r.ID] = r
	t.tx.Wake(transcript.ExecutionsOf(conv.Agent.HumanID()))
	return r, r.begin(ctx)
}

// run returns an execution of the locked conversation, or of another in its tree.
func (t *transition) run(ctx context.Context, id int64) (*run, error) {
	if r := t.runs[id]; r != nil {
		return r, nil
	}
	e, err := database.Only(ctx, t.tx, transcript.Executions, id)
	if err != nil {
		return nil, err
	}
	r := &run{Execution: e, t: t, window: e.Window()}
	if r.conversation, err = conversation.Load(ctx, t.tx, e.ConversationID); err != nil {
		return nil, err
	}
	t.concern(r.conversation)
	if r.frozen, err = capture.Open(ctx, t.tx, e.CaptureID); err != nil {
		return nil, err
	}
	if e.Status == lifecycle.Waiting {
		r.calls, err = transcript.ReadCalls(ctx, t.tx, toolcall.ExecutionID(id), toolcall.Step(e.StepCount), toolcall.DeadlineNotNil())
	}
	t.runs[id] = r
	return r, err
}

// openRun returns the execution of a conversation that has yet to settle; nil if there is none.
func (t *transition) openRun(ctx context.Context, conversationID int64) (*run, error) {
	past, err := transcript.ReadPast(ctx, t.tx, conversationID)
	if past.Open() == nil {
		return nil, err
	}
	return t.run(ctx, past.Open().ID)
}

// onRun runs a transition on an execution of a conversation.
func onRun[T any](ctx context.Context, db *database.Session, conversationID, executionID int64, work func(*run) (T, error), others ...database.Lock) (none T, err error) {
	c, err := database.Only(ctx, db, transcript.Conversations, conversationID)
	if err != nil {
		return none, err
	}
	return transit(ctx, db, c, func(t *transition) (T, error) {
		r, err := t.run(ctx, executionID)
		if err == nil && r.frozen.Redacted() { // its rules or its calls may be among what it lost, so it cannot wait for FailRedacted
			err = r.failRedacted(ctx)
		}
		if err != nil {
			return none, err
		}
		return work(r)
	}, others...)
}

// onCall runs a transition on a call, as it stands under the lock.
func onCall[T any](ctx context.Context, db *database.Session, seen *transcript.ToolCall, work func(*run, *transcript.ToolCall) (T, error), others ...database.Lock) (T, error) {
	return onRun(ctx, db, seen.ConversationID, seen.ExecutionID, func(r *run) (none T, err error) {
		c := r.openCall(seen.ID)
		if c == nil {
			if c, err = database.Only(ctx, r.t.tx, transcript.Calls, seen.ID); err != nil {
				return none, err
			}
		}
		return work(r, c)
	}, others...)
}

func (r *run) plan(ctx context.Context) (model.Plan, error) {
	stored, err := transcript.Plans.Get(ctx, r.t.tx, r.PlanID)
	if err != nil {
		return model.Plan{}, err
	}
	return stored.Value, nil
}

func (r *run) setPlan(ctx context.Context, plan model.Plan) (err error) {
	r.PlanID, err = transcript.PutPlan(ctx, r.t.tx, r.conversation.Conversation, plan)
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
func (r *run) proceed(ctx context.Context) error {
	if slices.ContainsFunc(r.calls, func(c *transcript.ToolCall) bool { return c.Status.Open() }) {
		return r.move(ctx, lifecycle.Waiting)
	}
	if err := r.takeSteers(ctx); err != nil {
		return err
	}
	if err := r.fit(ctx); err != nil {
		return err
	}
	return r.move(ctx, lifecycle.Running)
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
			if err := r.endCall(ctx, c, lifecycle.CallCanceled, canceledWords(c)); err != nil {
				return err
			}
		}
	}
	if r.window.Growing { // later turns are shown its last step too
		if err := r.fit(ctx); err != nil {
			return err
		}
	}
	r.SettledAt, r.Feedback = new(r.t.now), nil
	r.endLease()
	if err := r.tellEnd(ctx, status); err != nil {
		return err
	}
	r.t.then(func() error { return r.t.advance(ctx, r.conversation) })
	return r.move(ctx, status)
}

// canceledWords tell a model in a later turn whether it is safe to make the call again.
func canceledWords(c *transcript.ToolCall) string {
	if c.Status == lifecycle.CallClaimed {
		return "canceled: the turn ended while the call was running, so its outcome is unknown"
	}
	return "canceled: the turn ended first, and the call was not run"
}

// move is the one place where an execution changes.
func (r *run) move(ctx context.Context, next lifecycle.ExecutionStatus) error {
	if !r.Status.CanBecome(next) {
		return fmt.Errorf("execution %d cannot go from %s to %s", r.ID, r.Status, next)
	}
	r.Status, r.Deadline, r.Edition = next, nil, r.Edition+1
	if next == lifecycle.Running { // a waiting execution has its calls' deadlines instead
		r.Deadline = new(r.t.now.Add(lifecycle.SilenceLimit))
	}
	if r.RawWindow = transcript.Encode(r.window); !next.Open() {
		r.RawCost = r.frozen.Cost(r.Execution, r.window, r.t.counter)
		if err := outcome.Summarize(ctx, r.t.tx, r.Execution, r.frozen.Sequence, r.frozen.Label); err != nil {
			return err
		}
	}
	r.t.tx.Wake(transcript.ExecutionsOf(r.conversation.Agent.HumanID()))
	return r.Save(ctx, r.t.tx)
}
