package conversation

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// This file reads what everyone in a conversation may see. A function that checks nothing follows
// an edge from something that the viewer has been found to have the right to read.

// admitted loads by key, and leaves out what lies in conversations that the viewer may not read.
func admitted[K comparable, T any](ctx context.Context, v *account.Viewer, load database.Loader[K, T], keys []K, conversationOf func(T) int64) (map[K]T, error) {
	loaded, err := load(ctx, v.DB, keys)
	if err != nil {
		return nil, err
	}
	conversations, err := transcript.Conversations(ctx, v.DB, collect.Map(collect.Values(loaded), conversationOf))
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(loaded, func(_ K, thing T) bool { return !isOpenTo(v, conversations[conversationOf(thing)]) })
	return loaded, nil
}

// Conversations loads those of the conversations that the viewer may read.
func Conversations(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.Conversation, error) {
	conversations, err := transcript.Conversations(ctx, v.DB, ids)
	maps.DeleteFunc(conversations, func(_ int64, c *transcript.Conversation) bool { return !isOpenTo(v, c) })
	return conversations, err
}

// Inputs loads those of the inputs that the viewer may read.
func Inputs(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.Input, error) {
	return admitted(ctx, v, transcript.Inputs, ids, func(in *transcript.Input) int64 { return in.ConversationID })
}

// Turns loads those of the turns that the viewer may read.
func Turns(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*transcript.Turn, error) {
	return admitted(ctx, v, transcript.Turns, keys, func(t *transcript.Turn) int64 { return t.Key.Parent })
}

// Executions loads those of the executions that the viewer may read.
func Executions(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.Execution, error) {
	return admitted(ctx, v, transcript.Executions, ids, func(e *transcript.Execution) int64 { return e.ConversationID })
}

// IfReadable returns an execution that is at hand, if the viewer may read it.
func IfReadable(ctx context.Context, v *account.Viewer, e *transcript.Execution) (*transcript.Execution, error) {
	readable, err := Conversations(ctx, v, []int64{e.ConversationID})
	if readable[e.ConversationID] == nil {
		return nil, err
	}
	return e, err
}

// TurnPages pages each conversation's turns.
func TurnPages(ctx context.Context, v *account.Viewer, conversations []int64, args page.Args) (map[int64]*page.Of[*transcript.Turn], error) {
	lists := database.Lists[int64]{
		Table: turn.Table, Column: turn.FieldPosition, Parents: conversations,
		Key: database.KeyedByID(page.Itself[int64]), Where: database.OfParent(turn.FieldConversationID),
	}
	lengths, err := lists.Newest(ctx, v.DB, turn.FieldPosition)
	if err != nil {
		return nil, err
	}
	lists.Length = func(id int64) int { return int(lengths[id]) }
	return database.PagesByNumber(ctx, v.DB, lists, args, transcript.Turns)
}

// Queues lists the inputs that wait in each conversation, the next first.
func Queues(ctx context.Context, v *account.Viewer, conversations []int64) (map[int64][]*transcript.Input, error) {
	inputs, err := transcript.ReadQueues(ctx, v.DB, conversations...)
	return collect.GroupBy(inputs, func(in *transcript.Input) int64 { return in.ConversationID }), err
}

// TimedInputs lists the inputs of each conversation that are not yet due, the next first.
func TimedInputs(ctx context.Context, v *account.Viewer, conversations []int64) (map[int64][]*transcript.Input, error) {
	inputs, err := transcript.ReadTimed(ctx, v.DB, conversations...)
	return collect.GroupBy(inputs, func(in *transcript.Input) int64 { return in.ConversationID }), err
}

// Steers lists the inputs that joined each execution, oldest first.
func Steers(ctx context.Context, v *account.Viewer, executions []int64) (map[int64][]*transcript.Steer, error) {
	return transcript.Steers(ctx, v.DB, executions)
}

// ExecutionsOf returns the execution that each input started or joined.
func ExecutionsOf(ctx context.Context, v *account.Viewer, inputs []*transcript.Input) (map[*transcript.Input]*transcript.Execution, error) {
	candidates, err := database.Follow(ctx, v.DB, inputs, (*transcript.Input).TurnKey, transcript.Candidates)
	if err != nil {
		return nil, err
	}
	steered := slices.DeleteFunc(slices.Clone(inputs), func(in *transcript.Input) bool { return in.State != lifecycle.InputSteered })
	executions, err := database.Follow(ctx, v.DB, steered, func(in *transcript.Input) int64 { return in.ID }, transcript.Joined)
	for in, started := range candidates {
		executions[in] = started[0]
	}
	return executions, err
}

// BlockedMessages says why each input was blocked. That may speak of the configuration, so it is for whoever may read the answerer's turns.
func BlockedMessages(ctx context.Context, v *account.Viewer, inputs []*transcript.Input) (map[*transcript.Input]*string, error) {
	conversations, err := database.Follow(ctx, v.DB, inputs, func(in *transcript.Input) int64 { return in.ConversationID }, transcript.Conversations)
	if err != nil {
		return nil, err
	}
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(inputs, func(in *transcript.Input) int64 { return conversations[in].AnswererID }))
	messages := map[*transcript.Input]*string{}
	for _, in := range inputs {
		if allowed[conversations[in].AnswererID] {
			messages[in] = in.BlockedMessage
		}
	}
	return messages, err
}

// OpenExecutions returns the execution that has yet to settle, of each conversation that has one.
func OpenExecutions(ctx context.Context, v *account.Viewer, conversations []int64) (map[int64]*transcript.Execution, error) {
	open, err := transcript.ReadExecutions(ctx, v.DB, execution.SettledAtIsNil(), database.In(execution.FieldConversationID, conversations))
	return collect.By(open, func(e *transcript.Execution) int64 { return e.ConversationID }), err
}

// Posts loads what inputs said.
func Posts(ctx context.Context, v *account.Viewer, inputs []int64) (map[int64]*transcript.Post, error) {
	return transcript.Posts(ctx, v.DB, inputs)
}

// Candidates lists the executions of each turn, oldest first.
func Candidates(ctx context.Context, v *account.Viewer, turns []node.Key) (map[node.Key][]*transcript.Execution, error) {
	return transcript.Candidates(ctx, v.DB, turns)
}

// OfCaptures lists the executions that ran on each capture, oldest first.
func OfCaptures(ctx context.Context, v *account.Viewer, captures []int64) (map[int64][]*transcript.Execution, error) {
	executions, err := transcript.ReadExecutions(ctx, v.DB, database.In(execution.FieldCaptureID, captures))
	return collect.GroupBy(executions, func(e *transcript.Execution) int64 { return e.CaptureID }), err
}

// Plans loads the model plans of executions. The name of the credential is for whoever may read the answerer's turns.
func Plans(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution]*model.Plan, error) {
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(executions, func(e *transcript.Execution) int64 { return e.AgentID }))
	if err != nil {
		return nil, err
	}
	stored, err := database.Follow(ctx, v.DB, executions, func(e *transcript.Execution) int64 { return e.PlanID }, transcript.Plans.Load)
	plans := make(map[*transcript.Execution]*model.Plan, len(stored))
	for e, plan := range stored {
		if plans[e] = new(plan.Value); !allowed[e.AgentID] {
			plans[e].Route.Credential = nil
		}
	}
	return plans, err
}
