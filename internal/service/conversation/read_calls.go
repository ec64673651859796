package conversation

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// ToolCalls loads those of the calls that the viewer may see: the answerer's side sees all, an
// executor those that it claimed, and everyone in a conversation its questions.
func (s *Service) ToolCalls(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.ToolCall, error) {
	calls, err := transcript.Calls(ctx, s.r, ids)
	if err != nil {
		return nil, err
	}
	all := collect.Values(calls)
	onSide, err := s.Sides(ctx, v, collect.Map(all, func(c *transcript.ToolCall) int64 { return c.AgentID }))
	if err != nil {
		return nil, err
	}
	seated, err := s.Conversations(ctx, v, collect.Map(all, func(c *transcript.ToolCall) int64 { return c.ConversationID }))
	maps.DeleteFunc(calls, func(_ int64, c *transcript.ToolCall) bool {
		claimed := v.ExecutorID != 0 && c.ClaimantID == v.ExecutorID
		return !onSide[c.AgentID] && !claimed && (!isQuestion(c) || seated[c.ConversationID] == nil)
	})
	return calls, err
}

// Sides reports, for each agent, whether the viewer is on its side.
func (s *Service) Sides(ctx context.Context, v *account.Viewer, agents []int64) (map[int64]bool, error) {
	return account.Sides(ctx, s.r, v, agents)
}

// PublicIDs returns the public ids of conversations, which a call gives even to an executor.
func (s *Service) PublicIDs(ctx context.Context, ids []int64) (map[int64]string, error) {
	conversations, err := transcript.Conversations(ctx, s.r, ids)
	publicIDs := make(map[int64]string, len(conversations))
	for id, c := range conversations {
		publicIDs[id] = c.PublicID
	}
	return publicIDs, err
}

// Questions lists the open questions of each conversation, oldest first.
func (s *Service) Questions(ctx context.Context, conversations []int64) (map[int64][]*transcript.ToolCall, error) {
	calls, err := transcript.ReadCalls(ctx, s.r, toolcall.AuthorityEQ(lifecycle.ByKernel), toolcall.DeadlineNotNil(),
		database.In(toolcall.FieldConversationID, conversations))
	calls = slices.DeleteFunc(calls, func(c *transcript.ToolCall) bool { return !isQuestion(c) })
	return collect.GroupBy(calls, func(c *transcript.ToolCall) int64 { return c.ConversationID }), err
}

// ToolCallPage pages the calls of the agents on whose side the viewer is.
func (s *Service) ToolCallPage(ctx context.Context, v *account.Viewer, status *lifecycle.CallStatus, args page.Args) (*page.Of[*transcript.ToolCall], error) {
	where := database.All(account.ManagedBy(v, toolcall.FieldAgentID), database.If(status, toolcall.StatusEQ))
	if status != nil && status.Open() {
		where = database.All(where, toolcall.DeadlineNotNil()) // which has an index as small as the open work
	}
	return database.PageByID(ctx, s.r, toolcall.Table, args, where, transcript.Calls)
}

// ownExecutions keeps the executions on whose agent's side the viewer is, and that have made calls.
func (s *Service) ownExecutions(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) ([]*transcript.Execution, error) {
	onSide, err := s.Sides(ctx, v, collect.Map(executions, func(e *transcript.Execution) int64 { return e.AgentID }))
	return slices.DeleteFunc(slices.Clone(executions), func(e *transcript.Execution) bool { return !onSide[e.AgentID] || e.CallCount == 0 }), err
}

func executionID(e *transcript.Execution) int64 { return e.ID }

// ToolCallPages pages the calls of each execution on whose agent's side the viewer is.
func (s *Service) ToolCallPages(ctx context.Context, v *account.Viewer, executions []*transcript.Execution, args page.Args) (map[*transcript.Execution]*page.Of[*transcript.ToolCall], error) {
	own, err := s.ownExecutions(ctx, v, executions)
	if err != nil {
		return nil, err
	}
	return database.PagesByID(ctx, s.r, database.Lists[*transcript.Execution]{
		Table: toolcall.Table, Column: toolcall.FieldID, Parents: own,
		Key: database.KeyedByID(executionID), Where: database.OfParent(toolcall.FieldExecutionID),
	}, args, transcript.Calls)
}

// Steps lists the steps of each execution on whose agent's side the viewer is.
func (s *Service) Steps(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution][]*transcript.Step, error) {
	own, err := s.ownExecutions(ctx, v, executions)
	if err != nil || len(own) == 0 {
		return nil, err
	}
	steps, err := database.Follow(ctx, s.r, own, executionID, transcript.Steps)
	for e, recorded := range steps { // no further than e was when it was read, so that they agree with its request
		steps[e] = recorded[:min(e.StepCount, len(recorded))]
	}
	return steps, err
}

// CallsOfSteps lists the calls that each step made, in order.
func (s *Service) CallsOfSteps(ctx context.Context, steps []node.Key) (map[node.Key][]*transcript.ToolCall, error) {
	calls, err := transcript.ReadCalls(ctx, s.r, database.At(toolcall.FieldExecutionID, toolcall.FieldStep, steps), toolcall.Event(""))
	return collect.GroupBy(calls, func(c *transcript.ToolCall) node.Key { return node.KeyOf(c.ExecutionID, c.Step) }), err
}
