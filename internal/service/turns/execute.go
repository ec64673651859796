package turns

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// NotRunning refuses a report on an execution that has settled, or that waits for a call.
const NotRunning fault.Code = "execution_not_running"

func (r *run) requireRunning() error {
	if r.Status == lifecycle.Running {
		return nil
	}
	return fault.New(NotRunning, "this execution is %s, not running", r.Status).At("execution")
}

// findExecution returns the conversation, turn and capture of the execution that an input's field names, if the viewer may read them.
func findExecution(ctx context.Context, v *account.Viewer, id int64, field string) (conversation.WithAgent, transcript.ExecutionRef, error) {
	ref, err := database.Only(ctx, v.DB, transcript.ExecutionRefs, id)
	if err != nil {
		return conversation.WithAgent{}, ref, err
	}
	conv, err := conversation.Enter(ctx, v, ref.Turn.Parent, "execution", field)
	return conv, ref, err
}

// findDriven is findExecution for a report of the runtime, which only whoever manages the answerer makes.
func findDriven(ctx context.Context, v *account.Viewer, id node.ID) (conversation.WithAgent, transcript.ExecutionRef, error) {
	conv, ref, err := findExecution(ctx, v, id.Row(node.Execution), "execution")
	if err != nil {
		return conv, ref, err
	}
	return conv, ref, cmp.Or(conv.RequireManager(v, "report on its turns"), conv.CheckNotReported("execution"))
}

// drive runs a transition for a report of the runtime.
func drive[T any](ctx context.Context, v *account.Viewer, id node.ID, work func(*run) (T, error)) (none T, err error) {
	conv, _, err := findDriven(ctx, v, id)
	if err != nil {
		return none, err
	}
	return onRun(ctx, v.DB, conv.ID, id.Row(node.Execution), work)
}

// Completion is a model's final reply.
type Completion struct {
	Reported

	Execution      node.ID
	Answer         string
	ProviderState  exact.JSON
	IdempotencyKey *string
}

// Complete proposes an execution's answer. It stands at once, unless a hook must see it first.
func Complete(ctx context.Context, v *account.Viewer, in Completion) (*transcript.Execution, error) {
	var faults fault.List
	faults.Add(admission.CheckText(&in.Answer, "answer"), checkState(in.ProviderState), admission.CheckKey(in.IdempotencyKey))
	if faults.Add(in.check()...); faults != nil {
		return nil, faults
	}
	return drive(ctx, v, in.Execution, func(r *run) (*transcript.Execution, error) {
		if repeat, err := r.proposedBefore(ctx, in); repeat || err != nil {
			return r.Execution, err
		}
		if err := r.requireRunning(); err != nil {
			return nil, err
		}
		return r.Execution, r.recordAnswer(ctx, in)
	})
}

// recordAnswer counts the round that is due as one that gave an answer.
func (r *run) recordAnswer(ctx context.Context, in Completion) error {
	if err := r.recordRound(ctx, in.Reported, transcript.Round{}); err != nil {
		return err
	}
	plan, err := r.plan(ctx)
	if err != nil {
		return err
	}
	if in.ProviderState != nil {
		r.AnswerState = transcript.Encode(prompt.State{Model: plan.Route.Model, JSON: in.ProviderState, Whole: true})
	}
	r.AnswerKey, r.AnswerCount, r.window.Paused = in.IdempotencyKey, r.AnswerCount+1, false
	r.passLease(ctx, in.Claim, 0)
	return r.propose(ctx, in.Answer)
}

// proposedBefore reports whether a completion repeats an earlier one: by its key, or else by being
// the answer that the execution has settled on or is waiting on.
func (r *run) proposedBefore(ctx context.Context, in Completion) (bool, error) {
	type proposal struct{ answer, key *string }
	var made []proposal
	if r.CallCount > 0 {
		hooks, err := transcript.ReadCalls(ctx, r.t.tx, toolcall.ExecutionID(r.ID), toolcall.ProposalNotNil())
		if err != nil {
			return false, err
		}
		made = collect.Map(hooks, func(c *transcript.ToolCall) proposal { return proposal{c.Proposal, c.ProposalKey} })
	}
	if r.Answer != nil {
		made = append(made, proposal{r.Answer, r.AnswerKey})
	}
	if in.IdempotencyKey != nil {
		if i := slices.IndexFunc(made, func(p proposal) bool { return optional.Value(p.key) == *in.IdempotencyKey }); i >= 0 {
			if *made[i].answer != in.Answer {
				return false, mismatch()
			}
			return true, nil
		}
	}
	held := r.Answer != nil || slices.ContainsFunc(r.calls, func(c *transcript.ToolCall) bool { return c.Proposal != nil })
	return held && *made[len(made)-1].answer == in.Answer, nil
}

// propose completes the execution with an answer, or hands that to the hook that must see it first.
func (r *run) propose(ctx context.Context, answer string) error {
	event := declaration.EventStop
	if r.frozen.Kind == lifecycle.Compaction {
		if event = declaration.EventPostCompact; strings.TrimSpace(answer) == "" {
			return r.fail(ctx, "empty_summary") // it would stand for the turns that it covers
		}
	}
	r.Feedback = nil
	if hook := r.frozen.Configuration.Hook(event); hook != nil {
		return r.callHook(ctx, event, hook, &answer)
	}
	return r.complete(ctx, answer)
}

// Cancel ends an open execution without an answer and without running any hook. Its poster, the
// conversation's creator, whoever manages the answerer and whoever may approve its calls may.
func Cancel(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Execution, error) {
	conv, ref, err := findExecution(ctx, v, id.Row(node.Execution), "id")
	if err != nil {
		return nil, err
	}
	turn, err := database.Only(ctx, v.DB, transcript.Turns, ref.Turn)
	if err != nil {
		return nil, err
	}
	if err := conv.RequireMayStop(v, turn.PosterID); err != nil && !v.May(access.Approve, conv.Agent.Party) {
		return nil, err
	}
	return onRun(ctx, v.DB, conv.ID, id.Row(node.Execution), func(r *run) (*transcript.Execution, error) {
		if r.Status == lifecycle.Canceled {
			return r.Execution, nil
		}
		if !r.Status.Open() {
			return nil, fault.New(NotRunning, "this execution has %s already", r.Status).At("id")
		}
		return r.Execution, r.settle(ctx, lifecycle.Canceled)
	})
}
