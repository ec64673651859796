package erasure

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/document"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/step"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// A group is conversations that are erased together, under the locks of their trees.
type group []*transcript.Conversation

const groupSize = 32

// readGroup reads the first conversations that pass where, as many as a group has.
func readGroup(ctx context.Context, db *database.Session, where ...database.Predicate) (group, error) {
	ids, err := readIDs(ctx, db, database.From[ent.Conversation](database.Limit(groupSize)).Where(where...))
	if err != nil {
		return nil, err
	}
	found, err := transcript.Conversations(ctx, db, ids)
	return collect.Map(ids, func(id int64) *transcript.Conversation { return found[id] }), err
}

func readIDs[T any](ctx context.Context, r database.Reader, query database.Query[T]) (ids []int64, err error) {
	return ids, query.Sizes(ctx, r, nil, func(id int64, _ int) { ids = append(ids, id) })
}

// inGroups visits all the conversations that pass where, oldest first, and counts them.
func inGroups(ctx context.Context, db *database.Session, where database.Predicate, visit func(group) error) (count int, err error) {
	for after := int64(0); ; {
		g, err := readGroup(ctx, db, where, conversation.IDGT(after), conversation.ByID())
		if err == nil && len(g) > 0 {
			err = visit(g)
		}
		if count += len(g); err != nil || len(g) < groupSize {
			return count, err
		}
		after = g[len(g)-1].ID
	}
}

func (g group) ids() []int64 {
	return collect.Map(g, func(c *transcript.Conversation) int64 { return c.ID })
}

func (g group) trees() []database.Lock { return collect.Map(g, (*transcript.Conversation).Lock) }

func (g group) locks(context.Context, database.Reader, []item) ([]database.Lock, error) {
	return g.trees(), nil
}

// has keeps the rows whose column is one of the conversations.
func (g group) has(column string) database.Predicate { return database.In(column, g.ids()) }

func (g group) children() database.Predicate {
	return transcript.ChildrenOf(g.ids()...)
}

func (g group) inputs() selection {
	return selection{database.Among(input.FieldID, turn.Table, turn.FieldInputID, g.has(turn.FieldConversationID)), transcript.Turnless(g.ids()...)}
}

func (g group) documents() database.Predicate {
	owners := collect.Map(g, func(c *transcript.Conversation) int64 { return c.Root().OwnerID })
	return database.All(database.In(document.FieldOwnerID, collect.Distinct(owners)), g.has(document.FieldConversationID))
}

func (g group) versions() database.Predicate {
	return database.Among(version.FieldDocumentID, document.Table, document.FieldID, g.documents())
}

// ofExecutions selects the rows that belong to the conversations' executions. Every such table names the column alike.
func (g group) ofExecutions() selection {
	return selection{database.Among(step.FieldExecutionID, execution.Table, execution.FieldID, g.has(execution.FieldConversationID))}
}
