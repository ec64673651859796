package conversation

import (
	"cmp"
	"context"
	"strings"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// DelegationLimit fails a delegation that would take one input past maxExecutions or maxDepth.
const DelegationLimit fault.Code = "delegation_limit"

const (
	maxExecutions = 64
	maxDepth      = 8
)

// delegate opens a child conversation that runs under all of this execution's limits.
func (k kernelCall) delegate(ctx context.Context) (any, error) {
	text := k.args.Text("prompt")
	if strings.TrimSpace(text) == "" || checkText(&text) != nil {
		return nil, fault.New(tool.InvalidArguments, "the prompt must be text that is not blank")
	}
	task, err := k.offspring(ctx, text)
	if err != nil {
		return nil, err
	}
	if err := k.narrow(ctx, &task.Terms); err != nil {
		return nil, err
	}
	wait := k.args.Bool("wait")
	if err := k.charge(ctx, task.Terms.Lineage.Ancestor, wait); err != nil {
		return nil, err
	}
	opened := *k.place.Conversation
	opened.ParentID, opened.RootID, opened.Depth, opened.Title = opened.ID, cmp.Or(opened.RootID, opened.ID), opened.Depth+1, nil
	child, err := insertConversation(ctx, k.t.tx, opened)
	if err != nil {
		return nil, err
	}
	k.call.ChildID, task.Terms.Lineage.Call = child.ID, k.call.ID // it was sent before the child was
	k.t.then(func() error { return k.t.post(ctx, place{child, k.place.agent}, task) })
	if wait {
		return nil, nil
	}
	return object{"session_id": child.PublicID, "status": "started"}, nil
}

// offspring returns an input that follows from this execution. It keeps the poster, the declaration,
// the approval mode, the memory, the reach and the fallbacks, whatever stands by then.
func (r *run) offspring(ctx context.Context, text string) (*transcript.Input, error) {
	plan, err := r.plan(ctx)
	if err != nil {
		return nil, err
	}
	turn, err := database.Only(ctx, r.t.r, transcript.Turns, r.TurnKey())
	if err != nil {
		return nil, err
	}
	own := r.frozen.Post.Terms
	in := &transcript.Input{Input: ent.Input{PosterID: turn.PosterID, Text: &text}, Terms: transcript.Terms{
		Snapshot: r.frozen.Snapshot(), Source: lifecycle.Inherited, Choice: plan.Inherited(), ApprovalMode: r.frozen.ApprovalMode(),
		Variables: own.Variables, ToolNames: own.ToolNames, RunnerPublicID: own.RunnerPublicID,
		Lineage: transcript.Lineage{
			Ancestor: cmp.Or(own.Lineage.Ancestor, turn.InputID), Subtree: r.frozen.Subtree(),
			MemoryCap: append([]prompt.MemoryBinding{}, r.frozen.Bindings...),
		},
	}}
	if own.Entries != nil {
		entry := prompt.Entry{Role: prompt.User, Parts: []prompt.Part{{Type: prompt.TextPart, Text: text}}}
		in.Terms.Entries, in.Terms.Instructions = []exact.JSON{exact.Marshal(entry)}, own.Instructions
	}
	return in, nil
}

// narrow applies the call's own choice of tools and model to a task, whose fallbacks keep their constraint.
func (k kernelCall) narrow(ctx context.Context, terms *transcript.Terms) error {
	if k.args.Has("tools") {
		terms.ToolNames = append([]string{}, k.args.List("tools")...)
		if _, faults := k.frozen.Tools.Narrow(terms.ToolNames, fault.Path{"tools"}); faults != nil {
			return faults
		}
	} else if terms.RunnerPublicID != "" { // the runner may have announced more since
		terms.ToolNames = []string{}
		for d := range k.frozen.Tools.All() {
			terms.ToolNames = append(terms.ToolNames, d.Name)
		}
	}
	ref := k.args.Text("model")
	if ref == "" || ref == *terms.Choice.Model {
		return nil
	}
	terms.Choice = model.Choice{Model: &ref, ModelSelection: terms.Choice.ModelSelection, FallbackModels: terms.Choice.FallbackModels}
	_, err := plan(ctx, k.t.r, terms.Choice, nil)
	return err
}

// charge counts a delegation against the posted input that led to it: one execution for the child,
// and one more if its answer will come back as an input.
func (k kernelCall) charge(ctx context.Context, ancestor int64, wait bool) error {
	if k.place.Depth >= maxDepth {
		return fault.New(DelegationLimit, "tasks are delegated at most %d deep: do this one yourself", maxDepth)
	}
	cost := 2
	if wait {
		cost = 1
	}
	charged, err := k.t.tx.Input.Update().Where(input.ID(ancestor), input.OffspringLT(maxExecutions-cost)).AddOffspring(cost).Save(ctx)
	if err == nil && charged == 0 {
		return fault.New(DelegationLimit, "one input leads to at most %d executions: do this task yourself", maxExecutions)
	}
	return err
}

// report gives a delegation its child's answer or, if that is nil, the reason why there is none: as
// the call's result if the call waits, and else as a new input, which a full queue does not refuse.
func (t *transition) report(ctx context.Context, callID int64, answer *string, why string) error {
	made, err := database.Only(ctx, t.r, transcript.Calls, callID)
	if err != nil {
		return err
	}
	r, err := t.run(ctx, made.ExecutionID)
	if err != nil {
		return err
	}
	if c := r.openCall(callID); c != nil {
		outcome := Outcome{Result: exact.Marshal(answer)}
		if answer == nil {
			outcome = Outcome{Failure: new("delegation_failed: " + why)}
		}
		if err := r.finish(ctx, c, outcome); err != nil {
			return err
		}
		return r.proceed()
	}
	if made.Status != lifecycle.CallSucceeded { // it waited, and has given up
		return nil
	}
	return r.mail(ctx, made.ChildID, answer, why)
}

func (r *run) mail(ctx context.Context, childID int64, answer *string, why string) error {
	child, err := loadPlace(ctx, r.t.r, childID)
	if err != nil {
		return err
	}
	text := "The task delegated to session " + child.PublicID + " failed: " + why
	if answer != nil {
		text = "The task delegated to session " + child.PublicID + " has finished. Its answer:\n\n" + *answer
	}
	in, err := r.offspring(ctx, text)
	if err != nil {
		return err
	}
	return r.t.post(ctx, r.place, in)
}

// stopChild cancels the task of a child whose delegation no longer waits for it.
func (t *transition) stopChild(ctx context.Context, childID int64) error {
	child, err := loadPlace(ctx, t.r, childID)
	if err != nil {
		return err
	}
	past, err := t.past(ctx, child.Conversation)
	open := past.Open()
	if open == nil || open.Position != 1 || open.OriginID != 0 {
		return err
	}
	r, err := t.run(ctx, open.ID)
	if err != nil {
		return err
	}
	return r.settle(ctx, lifecycle.Canceled)
}
