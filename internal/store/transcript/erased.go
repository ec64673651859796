package transcript

import (
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Erased refuses to add anything to a conversation that has been erased.
const Erased fault.Code = "conversation_erased"

// CheckNotErased refuses the conversation that an input's field leads to, if it has been erased. tx must
// hold its lock: what was loaded before that may be older than the erasure.
func CheckNotErased(ctx context.Context, tx *database.Tx, id int64, field string) error {
	c, err := database.Only(ctx, tx, Conversations, id)
	if err == nil && c.ErasedAt != nil {
		return fault.New(Erased, "this conversation has been erased, and takes nothing more: open a new one").At(field)
	}
	return err
}

// User returns for whom a content of the answerer's is stored: for the conversation if that brought it.
func (c *Conversation) User(brought bool) content.User {
	if brought {
		return content.User{OwnerID: c.AnswererID, ConversationID: c.ID}
	}
	return content.User{OwnerID: c.AnswererID}
}
