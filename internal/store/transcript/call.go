package transcript

import (
	"cmp"
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/step"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/database"
)

// Step is one model reply that called tools.
type Step ent.Step

// Key returns its execution and number.
func (s *Step) Key() node.Key { return node.KeyOf(s.ExecutionID, s.Number) }

// Steps reads the steps of executions, in order.
func Steps(ctx context.Context, r database.Reader, executions []int64) (map[int64][]*Step, error) {
	query := database.From[ent.Step](database.In(step.FieldExecutionID, executions), step.ByExecutionID(), step.ByNumber())
	return database.Group(ctx, r, query, func(row ent.Step) (int64, *Step) { return row.ExecutionID, (*Step)(&row) })
}

// ToolCall is a call that a model made, or that Amber made for a hook or a delegated compaction.
type ToolCall ent.ToolCall

// NodeID returns the call's id in the API.
func (c *ToolCall) NodeID() node.ID { return node.ToolCall.Row(c.ID) }

// Origin says who made the call.
func (c *ToolCall) Origin() approval.Origin {
	if c.Event == "" {
		return approval.OriginModel
	}
	return approval.OriginKernel
}

// Arguments returns what the call runs with.
func (c *ToolCall) Arguments() exact.JSON {
	return exact.JSON(cmp.Or(c.MappedArguments, c.RawArguments))
}

// Result returns what the call gave; nil if it gave nothing.
func (c *ToolCall) Result() exact.JSON { return exact.JSON(c.RawResult) }

// ResultText returns the result as a model reads it: a string as its text, anything else as JSON.
func (c *ToolCall) ResultText() string {
	if result := gjson.Parse(c.RawResult); result.Type == gjson.String {
		return result.Str
	}
	return c.RawResult
}

// Feedback returns what a stop hook's call asked of the model; "" if it let the answer stand.
func (c *ToolCall) Feedback() string {
	if c.Event != string(declaration.EventStop) || c.Status != lifecycle.CallSucceeded || !gjson.Get(c.RawResult, "continue").Bool() {
		return ""
	}
	return gjson.Get(c.RawResult, "feedback").Str
}

// Save stores a new call, or what may have changed of an old one.
func (c *ToolCall) Save(ctx context.Context, tx *database.Tx) error {
	return tx.Put(ctx, (*ent.ToolCall)(c))
}

// ReadCalls reads the calls that pass where, oldest first.
func ReadCalls(ctx context.Context, r database.Reader, where ...database.Predicate) ([]*ToolCall, error) {
	rows, err := database.From[ent.ToolCall](where...).All(ctx, r)
	slices.SortFunc(rows, func(a, b *ent.ToolCall) int { return int(a.ID - b.ID) })
	return collect.Map(rows, func(row *ent.ToolCall) *ToolCall { return (*ToolCall)(row) }), err
}

// Calls reads calls by id.
func Calls(ctx context.Context, r database.Reader, ids []int64) (map[int64]*ToolCall, error) {
	calls, err := ReadCalls(ctx, r, database.In(toolcall.FieldID, ids))
	return collect.By(calls, func(c *ToolCall) int64 { return c.ID }), err
}

// Progress is what has happened in an execution since its capture.
type Progress struct {
	Steps []*Step
	Calls []*ToolCall
}

// ReadProgress reads the steps and calls of executions.
func ReadProgress(ctx context.Context, r database.Reader, executions []*Execution) (map[*Execution]Progress, error) {
	var ids []int64
	for _, e := range executions {
		if e.CallCount > 0 {
			ids = append(ids, e.ID)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	steps, err := Steps(ctx, r, ids)
	if err != nil {
		return nil, err
	}
	calls, err := ReadCalls(ctx, r, database.In(toolcall.FieldExecutionID, ids))
	byExecution := collect.GroupBy(calls, func(c *ToolCall) int64 { return c.ExecutionID })
	progress := make(map[*Execution]Progress, len(ids))
	for _, e := range executions { // no further than e was when it was read
		made := byExecution[e.ID]
		progress[e] = Progress{steps[e.ID][:min(e.StepCount, len(steps[e.ID]))], made[:min(e.CallCount, len(made))]}
	}
	return progress, err
}

// Rounds returns the model's replies before the step with the given number: each step with its
// calls' results, and each answer that a stop hook sent back.
func (p Progress) Rounds(before int) []prompt.Round {
	var rounds []prompt.Round
	opened := 0
	for _, c := range p.Calls {
		switch feedback := c.Feedback(); {
		case c.Step >= before:
			return rounds
		case feedback != "":
			rounds = append(rounds, prompt.Round{Text: optional.Value(c.Proposal), Feedback: feedback})
		case c.Event == "":
			if s := p.Steps[c.Step-1]; opened != c.Step {
				rounds = append(rounds, prompt.Round{Text: optional.Value(s.Text), Model: s.Model, ProviderState: exact.JSON(s.ProviderState)})
				opened = c.Step
			}
			round := &rounds[len(rounds)-1]
			round.Calls = append(round.Calls, prompt.Call{
				ID: optional.Value(c.CallID), Name: c.Name, Arguments: exact.JSON(c.RawArguments),
				Result: cmp.Or(optional.Value(c.Failure), c.ResultText()), Failed: c.Status != lifecycle.CallSucceeded,
			})
		}
	}
	return rounds
}

// IsQuestion reports whether the call is one to ask that has been put to the conversation.
func (c *ToolCall) IsQuestion() bool {
	put := c.Verdict == approval.Allow || c.DeciderID != 0 && c.Status != lifecycle.CallDenied
	return put && c.Authority == lifecycle.ByKernel && c.ResolvedName == tool.Ask
}
