package transcript

import (
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// An end user is one of an application's customers. A row of the conversations stands for each, so that their
// memory has a root, a lock and readers like that of any conversation.

// Named keeps the rows that stand for an end user of that name.
func Named(endUser string) database.Predicate {
	return database.All(conversation.EndUser(endUser), isEndUser)
}

// EnsureEndUser locks and returns the id of an agent's end user, whom it adds if there is none.
func EnsureEndUser(ctx context.Context, tx *database.Tx, agentID int64, name string) (int64, error) {
	return ensureLocked(ctx, tx, database.From[ent.Conversation](conversation.AnswererID(agentID), Named(name)), nil, func() (int64, error) {
		row := &ent.Conversation{
			PublicID: directory.NewPublicID(), WorkspaceID: agentID, CreatorID: agentID, AnswererID: agentID, CreatedAt: tx.Now(), EndUser: name,
		}
		err := tx.InsertUnlessTaken(ctx, row)
		return row.ID, err
	})
}

// ensureLocked returns the id of the row that a query finds, or else of the one that insert adds; that gives 0 if
// another was quicker. It locks the row and looks again, so that an erasure under way either finds what tx adds, or has ended.
func ensureLocked(ctx context.Context, tx *database.Tx, query database.Query[ent.Conversation], readers []database.Topic, insert func() (int64, error)) (int64, error) {
	for locked := int64(0); ; {
		row, err := query.Only(conversation.FieldID).First(ctx, tx)
		switch {
		case err != nil:
			return 0, err
		case row == nil:
			if id, err := insert(); id != 0 || err != nil {
				return id, err
			}
		case row.ID == locked:
			return locked, nil
		default:
			if locked, err = row.ID, tx.Lock(ctx, database.TreeLock(row.ID, readers)); err != nil {
				return 0, err
			}
		}
	}
}

var (
	// IsConversation leaves out the rows that stand for end users.
	IsConversation database.Predicate = entsql.FieldsNEQ(conversation.FieldWorkspaceID, conversation.FieldAnswererID)
	// HasEndUser keeps the conversations that are an end user's.
	HasEndUser = database.Partial(conversation.FieldEndUserID, "<> 0")
	isEndUser  = database.Partial(conversation.FieldEndUser, "<> ''")
)

// findEndUserOwners corrects EndUserOwnerID where it may not be the answerer.
func findEndUserOwners(ctx context.Context, r database.Reader, conversations map[int64]*Conversation) error {
	children := collect.GroupBy(slices.DeleteFunc(collect.Values(conversations), func(c *Conversation) bool { return c.ParentID == 0 || c.EndUserID == 0 }),
		func(c *Conversation) int64 { return c.EndUserID })
	if len(children) == 0 {
		return nil
	}
	endUsers := database.From[ent.Conversation](database.In(conversation.FieldID, collect.Keys(children))).Only(conversation.FieldID, conversation.FieldAnswererID)
	return endUsers.Each(ctx, r, func(row ent.Conversation) error {
		for _, c := range children[row.ID] {
			c.EndUserOwnerID = row.AnswererID
		}
		return nil
	})
}
