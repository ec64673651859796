// Package transcript reads the record of conversations: their inputs, turns, executions, steps and
// tool calls. It checks no access and moves no state; package conversation does both.
package transcript

import (
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/seat"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Conversation is where inputs are posted to one agent. It never changes.
type Conversation struct {
	ID                                 int64
	PublicID                           string
	WorkspaceID, CreatorID, AnswererID int64
	// ParentID, RootID and Depth place a delegated conversation in its tree. All are 0 at the top.
	ParentID, RootID int64
	Depth            int
	Title            *string
	CreatedAt        time.Time
	// Seats are the profiles that may read it, and Participants those among them that were invited.
	Seats, Participants []int64
}

// NodeID returns the conversation's id in the API.
func (c *Conversation) NodeID() node.ID { return node.Conversation.Row(c.ID) }

// Admits reports whether a profile may read the conversation.
func (c *Conversation) Admits(profileID int64) bool { return slices.Contains(c.Seats, profileID) }

// Root returns the root of the conversation's own memory.
func (c *Conversation) Root() content.Root {
	return content.Root{OwnerID: c.WorkspaceID, ConversationID: c.ID}
}

// ConversationOf converts a row, leaving the seats to the caller.
func ConversationOf(row *ent.Conversation) *Conversation {
	return &Conversation{
		ID: row.ID, PublicID: row.PublicID.String(), WorkspaceID: row.WorkspaceID, CreatorID: row.CreatorID, AnswererID: row.AnswererID,
		ParentID: row.ParentID, RootID: row.RootID, Depth: row.Depth, Title: row.Title, CreatedAt: row.CreatedAt,
	}
}

var conversationCache = database.NewCache[int64](func(c *Conversation) int { return size(c.Title) + 16*len(c.Seats) })

// Conversations loads conversations by id.
func Conversations(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Conversation, error) {
	return conversationCache.Get(r, ids, func(missing []int64) (map[int64]*Conversation, error) {
		found, err := database.Index(ctx, r.Conversation.Query().Where(database.In(conversation.FieldID, missing)),
			func(row *ent.Conversation) (int64, *Conversation) { return row.ID, ConversationOf(row) })
		if err != nil {
			return nil, err
		}
		seats, err := r.Seat.Query().Where(database.In(seat.FieldConversationID, collect.Keys(found))).Order(ent.Asc(seat.FieldID)).All(ctx)
		for _, s := range seats {
			c := found[s.ConversationID]
			if c.Seats = append(c.Seats, s.ProfileID); s.Participant {
				c.Participants = append(c.Participants, s.ProfileID)
			}
		}
		return found, err
	})
}

func size(text *string) int { return len(optional.Value(text)) }
