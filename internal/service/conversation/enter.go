package conversation

import (
	"context"

	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// WithAgent is a conversation with its answerer.
type WithAgent struct {
	*transcript.Conversation

	Agent *directory.Owner
}

// Load loads a conversation with its answerer; the zero WithAgent if there is none.
func Load(ctx context.Context, r database.Reader, id int64) (WithAgent, error) {
	c, err := database.Only(ctx, r, transcript.Conversations, id)
	if c == nil {
		return WithAgent{}, err
	}
	agent, err := database.Only(ctx, r, directory.Owners, c.AnswererID)
	return WithAgent{c, agent}, err
}

// Enter loads a conversation. If the viewer may not read it, the thing that an input's field named is not found.
func Enter(ctx context.Context, v *account.Viewer, id int64, thing, field string) (WithAgent, error) {
	conv, err := Load(ctx, v.DB, id)
	if err == nil && !isOpenTo(v, conv.Conversation) {
		return conv, account.NotFound(thing, field)
	}
	return conv, err
}

// isOpenTo reports whether there is a conversation, and the viewer may read it.
func isOpenTo(v *account.Viewer, c *transcript.Conversation) bool {
	return c != nil && !c.StandsForEndUser() && c.ReadableBy(v.Party)
}

// RequireParticipant refuses a viewer who only reads the conversation by a grant.
func (conv WithAgent) RequireParticipant(v *account.Viewer) error {
	if conv.Admits(v.ID) {
		return nil
	}
	return account.Forbidden("you may read this conversation, and take no part in it")
}

// RequireManager refuses a viewer who does not manage the answerer.
func (conv WithAgent) RequireManager(v *account.Viewer, what string) error {
	if v.Manages(conv.Agent.Party) {
		return nil
	}
	return account.Forbidden("only %s, its declarer and its steward may %s", conv.Agent.Handle, what)
}

// RequireMayStop refuses to let the viewer stop what someone else posted, unless they created the conversation or manage its answerer.
func (conv WithAgent) RequireMayStop(v *account.Viewer, posterID int64) error {
	if v.ID == posterID || v.ID == conv.CreatorID || v.Manages(conv.Agent.Party) {
		return nil
	}
	return account.Forbidden("only its poster, the conversation's creator and whoever manages the answerer may do that")
}
