package turns

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// DelegationLimit fails a call that would take one input past maxExecutions or maxDepth.
const DelegationLimit fault.Code = "delegation_limit"

const (
	maxExecutions = 64
	maxDepth      = 8
)

// offspring returns an input that follows from this execution. It keeps the poster, the declaration,
// the approval mode, the memory, the reach and the fallbacks, whatever stands by then.
func (r *run) offspring(ctx context.Context, text string) (*transcript.Input, error) {
	plan, err := r.plan(ctx)
	if err != nil {
		return nil, err
	}
	turn, err := database.Only(ctx, r.t.tx, transcript.Turns, r.TurnKey())
	if err != nil {
		return nil, err
	}
	own := r.frozen.Post.Terms
	in := &transcript.Input{Input: ent.Input{PosterID: turn.PosterID, Text: &text}, Terms: transcript.Terms{
		Snapshot: r.frozen.Snapshot(), Source: lifecycle.Inherited, Choice: plan.Inherited(), ApprovalMode: r.frozen.ApprovalMode(),
		Variables: own.Variables, ToolNames: own.ToolNames, RunnerPublicID: own.RunnerPublicID, Label: own.Label, Draft: own.Draft, Managed: own.Managed,
		Lineage: transcript.Lineage{
			Ancestor: cmp.Or(own.Lineage.Ancestor, turn.InputID), Sender: r.ID,
			Subtree: r.frozen.Subtree(), MemoryCap: append([]prompt.MemoryBinding{}, r.frozen.Bindings...), Rules: own.Lineage.Rules, Agents: own.Lineage.Agents,
			Sequence: r.frozen.Sequence, Label: r.frozen.Label, Role: own.Lineage.Role,
		},
	}}
	if own.Entries != nil {
		entry := prompt.Entry{Role: prompt.User, Parts: []prompt.Part{{Type: prompt.TextPart, Text: text}}}
		in.Terms.Entries, in.Terms.Instructions = []exact.JSON{exact.Marshal(entry)}, own.Instructions
	}
	return in, nil
}

// charged counts executions against the posted input that led to this one, and runs work unless they take it over its limit.
func (t *transition) charged(ctx context.Context, in *transcript.Input, executions int, work func() error) error {
	posted, err := database.Only(ctx, t.tx, transcript.Inputs, in.Terms.Lineage.Ancestor)
	if err != nil {
		return err
	}
	if posted.Offspring += executions; posted.Offspring >= maxExecutions {
		return fault.New(DelegationLimit, "one input leads to at most %d executions: do the rest yourself, or leave it", maxExecutions)
	}
	if err := work(); err != nil {
		return err
	}
	return posted.Save(ctx, t.tx)
}
