package resolvers

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r query) Conversations(ctx context.Context, agent *node.ID, endUser *string, first *int, after *string, last *int, before *string) (*shape.ConversationConnection, error) {
	return conversation.Page(ctx, viewer(ctx), conversation.Filter{Agent: agent, EndUser: endUser}, paging(first, after, last, before))
}

func (r mutation) CreateConversation(ctx context.Context, in conversation.NewConversation) (*generated.ConversationPayload, error) {
	created, err := conversation.Create(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.ConversationPayload{Conversation: created, ConversationEdge: edgeOf(created), UserErrors: refused}, err
}

// enqueue runs a use case that moves one input.
func enqueue[In any](ctx context.Context, r mutation, useCase func(context.Context, *account.Viewer, In) (*transcript.Input, error), in In) (*shape.InputPayload, error) {
	input, err := useCase(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &shape.InputPayload{Input: input, UserErrors: refused}, err
}

func (r mutation) SubmitInput(ctx context.Context, in admission.Submission) (*shape.InputPayload, error) {
	payload, err := enqueue(ctx, r, turns.Submit, in)
	if payload.UserErrors == nil {
		payload.Inline = in.ExecutionDeclaration
	}
	return payload, err
}

func (r inputPayloadFields) Warnings(ctx context.Context, p *shape.InputPayload) ([]string, error) {
	return declare.InlineWarnings(ctx, viewer(ctx), p.Inline)
}

func (r inputPayloadFields) TurnEdge(ctx context.Context, p *shape.InputPayload) (*shape.TurnEdge, error) {
	return follow(ctx, cmp.Or(p.Input, &transcript.Input{}), (*transcript.Input).TurnKey, as(conversation.Turns, edgeOf))
}

func (r inputPayloadFields) ExecutionEdge(ctx context.Context, p *shape.InputPayload) (*shape.ExecutionEdge, error) {
	if p.Input == nil {
		return nil, nil
	}
	execution, err := inputFields(r).Execution(ctx, p.Input)
	return edgeOf(execution), err
}

func (r mutation) RetryInput(ctx context.Context, in generated.IDInput) (*shape.InputPayload, error) {
	return enqueue(ctx, r, turns.Retry, in.ID)
}

func (r mutation) WithdrawInput(ctx context.Context, in generated.IDInput) (*shape.InputPayload, error) {
	return enqueue(ctx, r, turns.Withdraw, in.ID)
}

func conversationID(c *transcript.Conversation) int64 { return c.ID }

func (r conversationFields) Workspace(ctx context.Context, c *transcript.Conversation) (*directory.Workspace, error) {
	if c.Reported {
		return nil, nil
	}
	return follow(ctx, c, func(c *transcript.Conversation) int64 { return c.WorkspaceID }, as(account.Owners, asWorkspace))
}

func (r conversationFields) Answerer(ctx context.Context, c *transcript.Conversation) (*directory.Owner, error) {
	return follow(ctx, c, func(c *transcript.Conversation) int64 { return c.AnswererID }, account.Owners)
}

func (r conversationFields) Participants(ctx context.Context, c *transcript.Conversation) ([]*directory.Owner, error) {
	return edge(ctx, c, byEach(func(c *transcript.Conversation) []int64 { return c.Participants }, account.Owners))
}

func (r conversationFields) Questions(ctx context.Context, c *transcript.Conversation) ([]*transcript.ToolCall, error) {
	return follow(ctx, c, conversationID, conversation.Questions)
}

func (r conversationFields) Parent(ctx context.Context, c *transcript.Conversation) (*transcript.Conversation, error) {
	return follow(ctx, c, func(c *transcript.Conversation) int64 { return c.ParentID }, conversation.Conversations)
}

func (r conversationFields) Queue(ctx context.Context, c *transcript.Conversation) ([]*transcript.Input, error) {
	return follow(ctx, c, conversationID, conversation.Queues)
}

func (r conversationFields) ActiveExecution(ctx context.Context, c *transcript.Conversation) (*transcript.Execution, error) {
	return follow(ctx, c, conversationID, conversation.OpenExecutions)
}

func (r conversationFields) MemoryDocuments(ctx context.Context, c *transcript.Conversation) ([]*history.Memory, error) {
	return follow(ctx, c, (*transcript.Conversation).Root, timeline.Memories)
}

func (r conversationFields) Turns(ctx context.Context, c *transcript.Conversation, first *int, after *string, last *int, before *string) (*shape.TurnConnection, error) {
	return connection(ctx, c, by(conversationID, with(conversation.TurnPages, paging(first, after, last, before))))
}

func (r inputFields) Poster(ctx context.Context, in *transcript.Input) (*directory.Owner, error) {
	return follow(ctx, in, func(in *transcript.Input) int64 { return in.PosterID }, account.Owners)
}

func (r inputFields) BlockedMessage(ctx context.Context, in *transcript.Input) (*string, error) {
	return edge(ctx, in, conversation.BlockedMessages)
}

func (r inputFields) Execution(ctx context.Context, in *transcript.Input) (*transcript.Execution, error) {
	if in.Started != nil {
		return in.Started, nil
	}
	return edge(ctx, in, conversation.ExecutionsOf)
}

func (r inputFields) Sender(ctx context.Context, in *transcript.Input) (*transcript.Execution, error) {
	return follow(ctx, in, func(in *transcript.Input) int64 { return in.Terms.Lineage.Sender }, conversation.Executions)
}

func (r executionFields) Steers(ctx context.Context, e *transcript.Execution) ([]*transcript.Steer, error) {
	return follow(ctx, e, func(e *transcript.Execution) int64 { return e.ID }, conversation.Steers)
}

func (r steerFields) Input(ctx context.Context, s *transcript.Steer) (*transcript.Input, error) {
	return follow(ctx, s, func(s *transcript.Steer) int64 { return s.InputID }, conversation.Inputs)
}

func turnKey(t *transcript.Turn) node.Key { return t.Key }

// ofReply returns an id that a reply has, and a compaction only borrows from the input that waits on it.
func ofReply(t *transcript.Turn, id int64) int64 {
	if t.Kind != lifecycle.Reply {
		return 0
	}
	return id
}

func (r turnFields) Conversation(ctx context.Context, t *transcript.Turn) (*transcript.Conversation, error) {
	return follow(ctx, t, func(t *transcript.Turn) int64 { return t.Key.Parent }, conversation.Conversations)
}

func (r turnFields) Poster(ctx context.Context, t *transcript.Turn) (*directory.Owner, error) {
	return follow(ctx, t, func(t *transcript.Turn) int64 { return ofReply(t, t.PosterID) }, account.Owners)
}

func (r turnFields) Prompt(ctx context.Context, t *transcript.Turn) (*string, error) {
	return follow(ctx, t, func(t *transcript.Turn) int64 { return ofReply(t, t.InputID) },
		as(conversation.Posts, func(p *transcript.Post) *string { return p.Text }))
}

func (r turnFields) Active(ctx context.Context, t *transcript.Turn) (*transcript.Execution, error) {
	return follow(ctx, t, turnKey, as(conversation.Candidates, transcript.Active))
}

func (r turnFields) Candidates(ctx context.Context, t *transcript.Turn) ([]*transcript.Execution, error) {
	return follow(ctx, t, turnKey, conversation.Candidates)
}
