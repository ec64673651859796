package conversation

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// ToolCalls loads those of the calls that the viewer may see: whoever may read the answerer's turns sees all, an
// executor those that it claimed, and everyone in a conversation its questions.
func ToolCalls(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.ToolCall, error) {
	return VisibleCalls(ctx, v, transcript.Calls, ids)
}

// VisibleCalls is ToolCalls through another loader.
func VisibleCalls(ctx context.Context, v *account.Viewer, load database.Loader[int64, *transcript.ToolCall], ids []int64) (map[int64]*transcript.ToolCall, error) {
	calls, err := load(ctx, v.DB, ids)
	if err != nil {
		return nil, err
	}
	all := collect.Values(calls)
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(all, func(c *transcript.ToolCall) int64 { return c.AgentID }))
	if err != nil {
		return nil, err
	}
	readable, err := Conversations(ctx, v, collect.Map(all, func(c *transcript.ToolCall) int64 { return c.ConversationID }))
	maps.DeleteFunc(calls, func(_ int64, c *transcript.ToolCall) bool {
		claimed := v.ExecutorID != 0 && c.ClaimantID == v.ExecutorID
		return !allowed[c.AgentID] && !claimed && (!c.IsQuestion() || readable[c.ConversationID] == nil)
	})
	return calls, err
}

// PublicIDs returns the public ids of conversations, which a call gives even to an executor.
func PublicIDs(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]string, error) {
	conversations, err := transcript.Conversations(ctx, v.DB, ids)
	publicIDs := make(map[int64]string, len(conversations))
	for id, c := range conversations {
		publicIDs[id] = c.PublicID
	}
	return publicIDs, err
}

// Questions lists the open questions of each conversation, oldest first.
func Questions(ctx context.Context, v *account.Viewer, conversations []int64) (map[int64][]*transcript.ToolCall, error) {
	calls, err := transcript.ReadCalls(ctx, v.DB, toolcall.AuthorityEQ(lifecycle.ByKernel), toolcall.DeadlineNotNil(),
		database.In(toolcall.FieldConversationID, conversations))
	calls = slices.DeleteFunc(calls, func(c *transcript.ToolCall) bool { return !c.IsQuestion() })
	return collect.GroupBy(calls, func(c *transcript.ToolCall) int64 { return c.ConversationID }), err
}

// ToolCallPage pages the calls of the agents whose turns the viewer may read.
func ToolCallPage(ctx context.Context, v *account.Viewer, status *lifecycle.CallStatus, args page.Args) (*page.Of[*transcript.ToolCall], error) {
	feed := database.Feed{
		Table: toolcall.Table, Topics: transcript.ReaderTopics(v.Party), Filter: database.If(status, toolcall.StatusEQ), Unfiltered: status == nil,
		Readable: func(join database.Join) database.Predicate {
			return join(toolcall.FieldAgentID, owner.Table, owner.FieldID, directory.WithPermission(v.Party, access.ReadTurns))
		},
	}
	if status != nil && status.Open() { // which have an index as small as the open work
		feed.Filter = database.All(feed.Filter, toolcall.DeadlineNotNil())
		feed.Period = func() (database.IDRange, error) {
			return database.From[ent.ToolCall](toolcall.DeadlineNotNil()).IDs(ctx, v.DB)
		}
	}
	return database.PageOfFeed(ctx, v.DB, feed, args, transcript.Calls)
}

// ownExecutions keeps the executions whose agent's turns the viewer may read, and that have steps or calls.
func ownExecutions(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) ([]*transcript.Execution, error) {
	own, err := readableExecutions(ctx, v, executions)
	return slices.DeleteFunc(own, func(e *transcript.Execution) bool { return e.CallCount+e.StepCount == 0 }), err
}

func readableExecutions(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) ([]*transcript.Execution, error) {
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(executions, agentID))
	return slices.DeleteFunc(slices.Clone(executions), func(e *transcript.Execution) bool { return !allowed[e.AgentID] }), err
}

func agentID(e *transcript.Execution) int64 { return e.AgentID }

func executionID(e *transcript.Execution) int64 { return e.ID }

// ToolCallPages pages the calls of each execution whose agent's turns the viewer may read.
func ToolCallPages(ctx context.Context, v *account.Viewer, executions []*transcript.Execution, args page.Args) (map[*transcript.Execution]*page.Of[*transcript.ToolCall], error) {
	own, err := ownExecutions(ctx, v, executions)
	if err != nil {
		return nil, err
	}
	return database.PagesByID(ctx, v.DB, nil, database.Lists[*transcript.Execution]{
		Table: toolcall.Table, Column: toolcall.FieldID, Parents: own,
		Key: database.KeyedByID(executionID), Where: database.OfParent(toolcall.FieldExecutionID),
	}, args, transcript.Calls)
}

// Steps lists the steps of each execution whose agent's turns the viewer may read.
func Steps(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution][]*transcript.Step, error) {
	own, err := ownExecutions(ctx, v, executions)
	if err != nil || len(own) == 0 {
		return nil, err
	}
	steps, err := database.Follow(ctx, v.DB, own, executionID, transcript.Steps)
	for e, recorded := range steps { // no further than e was when it was read, so that they agree with its request
		steps[e] = recorded[:min(e.StepCount, len(recorded))]
	}
	return steps, err
}

// CallsOfSteps lists the calls that each step made, in order.
func CallsOfSteps(ctx context.Context, v *account.Viewer, steps []node.Key) (map[node.Key][]*transcript.ToolCall, error) {
	calls, err := transcript.ReadCalls(ctx, v.DB, database.At(toolcall.FieldExecutionID, toolcall.FieldStep, steps), toolcall.Event(""))
	return collect.GroupBy(calls, func(c *transcript.ToolCall) node.Key { return node.KeyOf(c.ExecutionID, c.Step) }), err
}
