package turns

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	entconversation "github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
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
