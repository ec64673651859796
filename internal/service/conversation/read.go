package conversation

import (
	"context"
	"maps"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/seat"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/history"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// This file reads what everyone in a conversation may see. A method that takes no viewer follows
// an edge from something that the caller has been found to have the right to read.

// admitted loads by key, and leaves out what lies in conversations that the viewer may not read.
func admitted[K comparable, T any](ctx context.Context, r *database.Reader, v *account.Viewer, load database.Loader[K, T], keys []K, home func(T) int64) (map[K]T, error) {
	loaded, err := load(ctx, r, keys)
	if err != nil {
		return nil, err
	}
	conversations, err := transcript.Conversations(ctx, r, collect.Map(collect.Values(loaded), home))
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(loaded, func(_ K, thing T) bool { return !conversations[home(thing)].Admits(v.ID) })
	return loaded, nil
}

// Conversations loads those of the conversations that the viewer may read.
func (s *Service) Conversations(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.Conversation, error) {
	conversations, err := transcript.Conversations(ctx, s.r, ids)
	maps.DeleteFunc(conversations, func(_ int64, c *transcript.Conversation) bool { return !c.Admits(v.ID) })
	return conversations, err
}

// Inputs loads those of the inputs that the viewer may read.
func (s *Service) Inputs(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.Input, error) {
	return admitted(ctx, s.r, v, transcript.Inputs, ids, func(in *transcript.Input) int64 { return in.ConversationID })
}

// Turns loads those of the turns that the viewer may read.
func (s *Service) Turns(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*transcript.Turn, error) {
	return admitted(ctx, s.r, v, transcript.Turns, keys, func(t *transcript.Turn) int64 { return t.Key.Parent })
}

// Executions loads those of the executions that the viewer may read.
func (s *Service) Executions(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.Execution, error) {
	return admitted(ctx, s.r, v, transcript.Executions, ids, func(e *transcript.Execution) int64 { return e.ConversationID })
}

// ConversationPage pages all the conversations that the viewer may read.
func (s *Service) ConversationPage(ctx context.Context, v *account.Viewer, args page.Args) (*page.Of[*transcript.Conversation], error) {
	pages, err := database.PagesByID(ctx, s.r, seatsOf(v, v.ID), args, transcript.Conversations)
	return pages[v.ID], err
}

// ConversationPages pages those in each workspace.
func (s *Service) ConversationPages(ctx context.Context, v *account.Viewer, workspaces []int64, args page.Args) (map[int64]*page.Of[*transcript.Conversation], error) {
	lists := seatsOf(v, workspaces...)
	lists.Key, lists.Where = database.KeyedByID(page.Itself[int64]), database.All(lists.Where,
		database.Among(seat.FieldConversationID, conversation.Table, conversation.FieldID, database.OfParent(conversation.FieldWorkspaceID)))
	return database.PagesByID(ctx, s.r, lists, args, transcript.Conversations)
}

func seatsOf(v *account.Viewer, parents ...int64) database.Lists[int64] {
	return database.Lists[int64]{Table: seat.Table, Column: seat.FieldConversationID, Parents: parents, Where: seat.ProfileID(v.ID)}
}

// TurnPages pages each conversation's turns.
func (s *Service) TurnPages(ctx context.Context, conversations []int64, args page.Args) (map[int64]*page.Of[*transcript.Turn], error) {
	lists := database.Lists[int64]{
		Table: turn.Table, Column: turn.FieldPosition, Parents: conversations,
		Key: database.KeyedByID(page.Itself[int64]), Where: database.OfParent(turn.FieldConversationID),
	}
	lengths, err := lists.Newest(ctx, s.r, turn.FieldPosition)
	if err != nil {
		return nil, err
	}
	lists.Length = func(id int64) int { return int(lengths[id]) }
	return database.PagesByNumber(ctx, s.r, lists, args, transcript.Turns)
}

// Queues lists the inputs that wait in each conversation, the next first.
func (s *Service) Queues(ctx context.Context, conversations []int64) (map[int64][]*transcript.Input, error) {
	inputs, err := transcript.ReadInputs(ctx, s.r, transcript.Queued(conversations...))
	return collect.GroupBy(inputs, func(in *transcript.Input) int64 { return in.ConversationID }), err
}

// BlockedMessages says why each input was blocked. That may speak of the configuration, so it is for the answerer's side.
func (s *Service) BlockedMessages(ctx context.Context, v *account.Viewer, inputs []*transcript.Input) (map[*transcript.Input]*string, error) {
	homes, err := database.Follow(ctx, s.r, inputs, func(in *transcript.Input) int64 { return in.ConversationID }, transcript.Conversations)
	if err != nil {
		return nil, err
	}
	onSide, err := s.Sides(ctx, v, collect.Map(inputs, func(in *transcript.Input) int64 { return homes[in].AnswererID }))
	messages := map[*transcript.Input]*string{}
	for _, in := range inputs {
		if onSide[homes[in].AnswererID] {
			messages[in] = in.BlockedMessage
		}
	}
	return messages, err
}

// OpenExecutions returns the execution that has yet to settle, of each conversation that has one.
func (s *Service) OpenExecutions(ctx context.Context, conversations []int64) (map[int64]*transcript.Execution, error) {
	open, err := transcript.ReadExecutions(ctx, s.r, execution.SettledAtIsNil(), database.In(execution.FieldConversationID, conversations))
	return collect.By(open, func(e *transcript.Execution) int64 { return e.ConversationID }), err
}

// Posts loads what inputs said.
func (s *Service) Posts(ctx context.Context, inputs []int64) (map[int64]*transcript.Post, error) {
	return transcript.Posts(ctx, s.r, inputs)
}

// Candidates lists the executions of each turn, oldest first.
func (s *Service) Candidates(ctx context.Context, turns []node.Key) (map[node.Key][]*transcript.Execution, error) {
	return transcript.Candidates(ctx, s.r, turns)
}

// OfCaptures lists the executions that ran on each capture, oldest first.
func (s *Service) OfCaptures(ctx context.Context, captures []int64) (map[int64][]*transcript.Execution, error) {
	executions, err := transcript.ReadExecutions(ctx, s.r, database.In(execution.FieldCaptureID, captures))
	return collect.GroupBy(executions, func(e *transcript.Execution) int64 { return e.CaptureID }), err
}

// Plans loads the model plans of executions. The name of the credential is for the answerer's side.
func (s *Service) Plans(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution]*model.Plan, error) {
	onSide, err := s.Sides(ctx, v, collect.Map(executions, func(e *transcript.Execution) int64 { return e.AgentID }))
	if err != nil {
		return nil, err
	}
	stored, err := database.Follow(ctx, s.r, executions, func(e *transcript.Execution) int64 { return e.PlanID }, transcript.Plans.Load)
	plans := make(map[*transcript.Execution]*model.Plan, len(stored))
	for e, plan := range stored {
		if plans[e] = new(plan.Value); !onSide[e.AgentID] {
			plans[e].Route.Credential = nil
		}
	}
	return plans, err
}

// ExecutionFilter narrows a list of executions. Since and Until are both included.
type ExecutionFilter struct {
	Agent  *node.ID
	Status *lifecycle.ExecutionStatus
	// DocumentDigest keeps those whose capture used a text, and so only those on whose side the viewer is.
	DocumentDigest *string
	Since, Until   *time.Time
}

// ExecutionPage pages the executions that the viewer may read.
func (s *Service) ExecutionPage(ctx context.Context, v *account.Viewer, f ExecutionFilter, args page.Args) (*page.Of[*transcript.Execution], error) {
	if refusal := fault.Storable(fault.Path{"document_digest"}, optional.Value(f.DocumentDigest)); refusal != nil {
		return nil, refusal
	}
	return database.PageByID(ctx, s.r, execution.Table, args, database.All(
		history.SeatedIn(v.ID, execution.FieldConversationID),
		database.If(f.Agent, func(id node.ID) database.Predicate { return execution.AgentID(id.Row(node.Owner)) }),
		database.If(f.Status, execution.StatusEQ), database.If(f.Since, execution.CreatedAtGTE), database.If(f.Until, execution.CreatedAtLTE),
		database.If(f.DocumentDigest, func(digest string) database.Predicate {
			return database.All(account.ManagedBy(v, execution.FieldAgentID), capture.WithText(execution.FieldCaptureID, digest))
		}),
	), transcript.Executions)
}
