// Package transcript reads and stores the record of conversations: their inputs, turns, executions, steps and
// tool calls. It checks no access, and decides nothing.
package transcript

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/conversationreader"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Conversation is where inputs are posted to one agent. It changes only by being erased.
type Conversation struct {
	ID                                 int64
	PublicID                           string
	WorkspaceID, CreatorID, AnswererID int64
	// ParentID, RootID and Depth place a child in its tree. All are 0 at the top.
	ParentID, RootID int64
	Depth            int
	// ScheduleID is the schedule of which it is a run; 0 if it is none's.
	ScheduleID int64
	// Title is, for a child, the label by which its parent addresses it.
	Title *string
	// Label is that of its inputs which name none; "" for the default.
	Label     string
	CreatedAt time.Time
	ErasedAt  *time.Time
	// EndUserID is the row that stands for its end user; 0 if it has none. That row alone has EndUser set.
	EndUserID int64
	EndUser   string
	// EndUserOwnerID is the agent whose end user that is. A child that a named agent answers has its parent's.
	EndUserOwnerID int64
	// Reported is set if its turns ran elsewhere. WorkspaceID then names a Human, and Thread may name it.
	Reported bool
	Thread   string
	// Readers are the profiles that may read it and post to it, and Participants those among them that were invited.
	Readers, Participants []int64
	Answerer              access.Party
}

// NodeID returns the conversation's id in the API.
func (c *Conversation) NodeID() node.ID { return node.Conversation.Row(c.ID) }

// PageCursor marks it in any list of conversations.
func (c *Conversation) PageCursor() string {
	return database.Cursor(conversation.Table, conversation.FieldID, c.ID)
}

// SetReaders makes its readers those whom the answerer and the participants bring, as they are now.
func (c *Conversation) SetReaders(answerer *directory.Owner, participants []*directory.Owner) {
	c.Answerer, c.Readers, c.Participants = answerer.Party, nil, nil
	for _, p := range participants {
		c.Participants, c.Readers = append(c.Participants, p.ID), append(c.Readers, p.ID, p.StewardID)
	}
	c.Participants = collect.Distinct(c.Participants)
	c.Readers = collect.Distinct(append(c.Readers, answerer.ID, answerer.CreatorID, answerer.StewardID))
}

// ReadableBy reports whether a party may read the conversation, if only by a grant.
func (c *Conversation) ReadableBy(p access.Party) bool {
	return c.Admits(p.ID) || p.May(access.ReadTurns, c.Answerer)
}

// StandsForEndUser reports whether the row is no conversation, and only holds an end user's memory.
func (c *Conversation) StandsForEndUser() bool { return c.WorkspaceID == c.AnswererID }

// Admits reports whether a profile may read the conversation and take part in it.
func (c *Conversation) Admits(profileID int64) bool { return slices.Contains(c.Readers, profileID) }

// Top returns the id of the conversation's topmost ancestor, or else its own.
func (c *Conversation) Top() int64 { return cmp.Or(c.RootID, c.ID) }

// Lock guards the conversation's turns and memory. A whole tree has one lock, so that a delegation and its child can move each other.
func (c *Conversation) Lock() database.Lock {
	return database.TreeLock(c.Top(), collect.Map(c.Readers, ReaderTopic))
}

// EndUserRoot returns the root of its end user's memory, if it has one.
func (c *Conversation) EndUserRoot() content.Root {
	return content.Root{OwnerID: c.EndUserOwnerID, ConversationID: c.EndUserID}
}

// Kind is what the macro conversation_kind says of it.
func (c *Conversation) Kind() string {
	switch {
	case c.ScheduleID != 0:
		return "scheduled"
	case c.ParentID != 0:
		return "child"
	}
	return "conversation"
}

// Root returns the root of the conversation's own memory.
func (c *Conversation) Root() content.Root {
	return content.Root{OwnerID: c.WorkspaceID, ConversationID: c.ID}
}

var conversationCache = database.NewCache[int64](func(c *Conversation) int { return size(c.Title) + len(c.Thread) + 16*len(c.Readers) })

// Conversations loads conversations by id.
func Conversations(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Conversation, error) {
	return conversationCache.Get(r, ids, func(missing []int64) (map[int64]*Conversation, error) {
		found, err := database.Index(ctx, r, database.From[ent.Conversation](database.In(conversation.FieldID, missing)),
			func(row ent.Conversation) (int64, *Conversation) {
				return row.ID, &Conversation{
					ID: row.ID, PublicID: row.PublicID.String(), WorkspaceID: row.WorkspaceID, CreatorID: row.CreatorID, AnswererID: row.AnswererID,
					ParentID: row.ParentID, RootID: row.RootID, Depth: row.Depth, Title: row.Title, Label: row.Label, CreatedAt: row.CreatedAt,
					EndUserID: row.EndUserID, EndUser: row.EndUser, ErasedAt: row.ErasedAt, Reported: row.Reported, Thread: row.Thread,
					ScheduleID: row.ScheduleID, EndUserOwnerID: row.AnswererID,
				}
			})
		if err != nil {
			return nil, err
		}
		return found, cmp.Or(loadReaders(ctx, r, found), findEndUserOwners(ctx, r, found))
	})
}

// loadReaders goes by the participants, since the stored rows of stewards are those of when the conversation began.
func loadReaders(ctx context.Context, r database.Reader, conversations map[int64]*Conversation) error {
	query := database.From[ent.ConversationReader](database.In(conversationreader.FieldConversationID, collect.Keys(conversations)),
		conversationreader.Participant(true), conversationreader.ByID())
	invited, err := database.Group(ctx, r, query, func(row ent.ConversationReader) (int64, int64) { return row.ConversationID, row.ProfileID })
	if err != nil {
		return err
	}
	answerers := collect.Map(collect.Values(conversations), func(c *Conversation) int64 { return c.AnswererID })
	profiles, err := directory.Owners(ctx, r, slices.Concat(append(collect.Values(invited), answerers)...))
	if err != nil {
		return err
	}
	for id, c := range conversations {
		c.SetReaders(profiles[c.AnswererID], collect.Map(invited[id], func(id int64) *directory.Owner { return profiles[id] }))
	}
	return nil
}

// Insert stores c as a new conversation, which it returns; nil if another has its thread.
func (c Conversation) Insert(ctx context.Context, tx *database.Tx) (*Conversation, error) {
	row := &ent.Conversation{
		PublicID: directory.NewPublicID(), WorkspaceID: c.WorkspaceID, CreatorID: c.CreatorID, AnswererID: c.AnswererID,
		ParentID: c.ParentID, RootID: c.RootID, Depth: c.Depth, Title: c.Title, CreatedAt: tx.Now(), EndUserID: c.EndUserID, EndUser: c.EndUser,
		Label: c.Label, Reported: c.Reported, Thread: c.Thread, ScheduleID: c.ScheduleID,
	}
	if c.RootID == 0 && c.EndUser == "" || c.ScheduleID != 0 { // any other child expires with its parent, and an end user never
		row.ActiveAt = &row.CreatedAt
	}
	tx.Concerns(collect.Map(c.Readers, ReaderTopic)...)
	insert := tx.Insert
	if c.Thread != "" {
		insert = tx.InsertUnlessTaken
	}
	if err := insert(ctx, row); err != nil || row.ID == 0 {
		return nil, err
	}
	c.ID, c.PublicID, c.CreatedAt = row.ID, row.PublicID.String(), row.CreatedAt
	c.EndUserOwnerID = cmp.Or(c.EndUserOwnerID, c.AnswererID)
	return &c, tx.InsertAll(ctx, collect.Map(c.Readers, func(id int64) ent.Row {
		return &ent.ConversationReader{ConversationID: c.ID, ProfileID: id, Participant: slices.Contains(c.Participants, id)}
	})...)
}

func size(text *string) int { return len(optional.Value(text)) }
