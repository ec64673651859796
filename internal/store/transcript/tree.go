package transcript

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/store/database"
)

// ChildrenOf keeps the children of some conversations.
func ChildrenOf(parents ...int64) database.Predicate {
	return database.All(database.In(conversation.FieldParentID, parents), database.Partial(conversation.FieldParentID, "<> 0"))
}

// Subtree keeps a conversation and its descendants.
func (c *Conversation) Subtree(ctx context.Context, r database.Reader) (database.Predicate, error) {
	if c.ParentID == 0 { // whose schedules may have had any number of runs
		return conversation.Or(conversation.ID(c.ID), conversation.RootID(c.ID)), nil
	}
	var all []int64
	for level := []int64{c.ID}; len(level) > 0; {
		children, err := database.From[ent.Conversation](ChildrenOf(level...)).Only(conversation.FieldID).All(ctx, r)
		if err != nil {
			return nil, err
		}
		all, level = append(all, level...), collect.Map(children, func(row *ent.Conversation) int64 { return row.ID })
	}
	return database.In(conversation.FieldID, all), nil
}

// IsBelow reports whether the conversation is a descendant of another.
func (c *Conversation) IsBelow(ctx context.Context, r database.Reader, ancestorID int64) (_ bool, err error) {
	for c.ParentID != 0 && c.ParentID != ancestorID {
		if c, err = database.Only(ctx, r, Conversations, c.ParentID); err != nil {
			return false, err
		}
	}
	return c.ParentID != 0, nil
}

// Task returns the input with which a child was opened; nil if that never became a turn.
func (c *Conversation) Task(ctx context.Context, r database.Reader) (*Post, error) {
	first, err := database.Only(ctx, r, Turns, node.KeyOf(c.ID, 1))
	if first == nil {
		return nil, err
	}
	return database.Only(ctx, r, Posts, first.InputID)
}
