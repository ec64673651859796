package transcript

import (
	"cmp"
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/database"
)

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

// Files returns the files that came with the result.
func (c *ToolCall) Files() []media.File { return decode[[]media.File](c.RawFiles) }

// Shown returns a model's call as a prompt has it.
func (c *ToolCall) Shown() prompt.Call {
	return prompt.Call{
		ID: optional.Value(c.CallID), Name: c.Name, Arguments: exact.JSON(c.RawArguments),
		Result: cmp.Or(optional.Value(c.Failure), c.ResultText()), Files: c.Files(), Failed: c.Status != lifecycle.CallSucceeded,
	}
}

// SentBack returns the round that a stop hook's call made of an answer; false if it let the answer stand.
func (c *ToolCall) SentBack() (prompt.Round, bool) {
	round := prompt.Round{Step: c.Step, Text: optional.Value(c.Proposal), State: decode[prompt.State](c.ProposalState), Feedback: c.Feedback()}
	return round, round.Feedback != ""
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
	err := tx.Put(ctx, (*ent.ToolCall)(c))
	if c.Status == lifecycle.CallClaimed && !c.IsQuestion() {
		claims.Put(tx, c.ID, &ToolCall{
			ID: c.ID, ExecutionID: c.ExecutionID, ConversationID: c.ConversationID, AgentID: c.AgentID, ClaimantID: c.ClaimantID, ClaimTokenID: c.ClaimTokenID,
		})
	}
	return err
}

// A claim is never taken away.
var claims = database.NewCache[int64](func(*ToolCall) int { return 0 })

// Claims is Calls for whoever needs to know only where a call belongs, who has claimed it, and whether it is a question.
func Claims(ctx context.Context, r database.Reader, ids []int64) (map[int64]*ToolCall, error) {
	found := make(map[int64]*ToolCall, len(ids))
	for _, id := range ids {
		if found[id], _ = claims.Take(r, id); found[id] == nil {
			return Calls(ctx, r, ids)
		}
	}
	return found, nil
}

// ReadCalls reads the calls that pass where, oldest first.
func ReadCalls(ctx context.Context, r database.Reader, where ...database.Predicate) ([]*ToolCall, error) {
	rows, err := database.From[ent.ToolCall](where...).All(ctx, r)
	calls := collect.Map(rows, func(row *ent.ToolCall) *ToolCall { return (*ToolCall)(row) })
	slices.SortFunc(calls, oldestCallFirst)
	return calls, err
}

func oldestCallFirst(a, b *ToolCall) int { return cmp.Compare(a.ID, b.ID) }

// Calls reads calls by id.
func Calls(ctx context.Context, r database.Reader, ids []int64) (map[int64]*ToolCall, error) {
	calls, err := ReadCalls(ctx, r, database.In(toolcall.FieldID, ids))
	return collect.By(calls, func(c *ToolCall) int64 { return c.ID }), err
}

// IsQuestion reports whether the call is one to ask that has been put to the conversation.
func (c *ToolCall) IsQuestion() bool {
	put := c.Verdict == approval.Allow || c.DeciderID != 0 && c.Status != lifecycle.CallDenied
	return put && c.Authority == lifecycle.ByKernel && c.ResolvedName == tool.Ask
}
