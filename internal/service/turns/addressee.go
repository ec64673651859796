package turns

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	entconversation "github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// The words by which a model addresses conversations whose ids it has not been told.
const (
	toSelf   = "self"
	toParent = "parent"
)

// addressee is the conversation that a call names: its own, its parent, or one below it.
type addressee struct {
	conversation.WithAgent

	below bool
}

func (m messenger) addressee(ctx context.Context) (to addressee, err error) {
	own, address := m.conversation, m.args.Text("to")
	id, err := m.find(ctx, address)
	if err != nil {
		return to, err
	}
	if to.WithAgent, err = conversation.Load(ctx, m.t.tx, id); err == nil && to.Conversation != nil {
		to.below, err = to.IsBelow(ctx, m.t.tx, own.ID)
	}
	switch isParent := id != 0 && id == own.ParentID; {
	case err != nil:
	case isParent && m.frozen.Subtree():
		err = account.Forbidden("this turn reaches only its own conversation and those below it; its answer goes back by itself")
	case !isParent && !to.below && id != own.ID:
		err = fault.New(fault.NotFound, "%s is neither this conversation, nor its parent, nor one below it", fault.Quote(address))
	}
	return to, err
}

// find returns the id of the conversation at an address; 0 if there is none.
func (m messenger) find(ctx context.Context, address string) (int64, error) {
	where := database.All(transcript.ChildrenOf(m.ConversationID), entconversation.Title(address))
	switch publicID, err := uuid.Parse(address); {
	case address == toSelf:
		return m.ConversationID, nil
	case address == toParent:
		return m.conversation.ParentID, nil
	case err == nil:
		where = entconversation.PublicID(publicID)
	}
	row, err := database.From[ent.Conversation](where).Only(entconversation.FieldID).First(ctx, m.t.tx)
	return optional.Value(row).ID, err
}

// nameOf returns how a model is told of a conversation.
func nameOf(c *transcript.Conversation) string {
	if c.ParentID == 0 || c.Title == nil {
		return c.PublicID
	}
	return fmt.Sprintf("%s (%q)", c.PublicID, *c.Title)
}

// SessionStatus says what a conversation is doing, and none of what it says.
func (m messenger) SessionStatus(ctx context.Context) (any, error) {
	to, err := m.addressee(ctx)
	if err != nil {
		return nil, err
	}
	queued, queueErr := transcript.ReadQueues(ctx, m.t.tx, to.ID)
	timed, timedErr := transcript.ReadTimed(ctx, m.t.tx, to.ID)
	open, err := m.t.openRun(ctx, to.ID)
	if err := cmp.Or(queueErr, timedErr, err); err != nil {
		return nil, err
	}
	status := object{
		"session_id": to.PublicID, "status": "idle", "queued": len(queued),
		"timed": collect.Map(timed, func(in *transcript.Input) *time.Time { return in.DeliverAt }),
	}
	if len(queued) > 0 && queued[0].BlockedReason != nil {
		status["blocked"] = queued[0].BlockedReason
	}
	if open != nil {
		status["status"], status["waiting_for"] = "running", open.waitingFor()
	}
	return status, nil
}

// waitingFor names the slowest thing that the execution waits for.
func (r *run) waitingFor() string {
	some := func(is func(*transcript.ToolCall) bool) bool {
		return slices.ContainsFunc(r.calls, func(c *transcript.ToolCall) bool { return c.Status.Open() && is(c) })
	}
	switch {
	case some(func(c *transcript.ToolCall) bool { return c.Status == lifecycle.CallNeedsApproval }):
		return "approval"
	case some((*transcript.ToolCall).IsQuestion):
		return "answer"
	case some(func(*transcript.ToolCall) bool { return true }):
		return "tool"
	}
	return "model"
}

// CancelSession stops a descendant's work.
func (m messenger) CancelSession(ctx context.Context) (any, error) {
	to, err := m.addressee(ctx)
	if err != nil {
		return nil, err
	}
	if !to.below {
		return nil, account.Forbidden("only a conversation below this one can be stopped")
	}
	m.t.stopper = m.ConversationID
	withdrawn, canceled, err := m.t.stop(ctx, to.WithAgent)
	m.t.stopper = 0
	return object{"session_id": to.PublicID, "canceled": canceled, "withdrawn": withdrawn}, err
}
