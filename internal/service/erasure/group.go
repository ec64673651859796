package erasure

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/document"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/ent/step"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/turns"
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

// erase erases the conversations and their descendants, and has every replica forget them. The caller scrubs SQLite's log.
func (g group) erase(ctx context.Context, db *database.Session) error {
	if err := g.eraseTexts(ctx, db); err != nil {
		return err
	}
	return g.inNewEpoch(ctx, db, func(tx *database.Tx) error {
		_, err := tx.Update(ctx, ent.ConversationUpdate{}.SetActiveAt(nil), g.has(conversation.FieldID))
		return err
	})
}

func (g group) eraseTexts(ctx context.Context, db *database.Session) error {
	if err := g.close(ctx, db); err != nil {
		return err
	}
	// They can have no more children now. Those go first, since they run with what their parents brought.
	if _, err := inGroups(ctx, db, g.children(), func(children group) error { return children.eraseTexts(ctx, db) }); err != nil {
		return err
	}
	for _, t := range tables {
		if err := t.erase(ctx, db, g); err != nil {
			return err
		}
	}
	return g.eraseUnused(ctx, db)
}

// close marks the conversations as erased, after which they take nothing new, and ends what waits, runs or is scheduled there.
func (g group) close(ctx context.Context, db *database.Session) error {
	err := g.inNewEpoch(ctx, db, func(tx *database.Tx) error {
		canceled := ent.ScheduleUpdate{}.SetStatus(lifecycle.ScheduleCanceled).SetNextRunAt(nil)
		if _, err := tx.Update(ctx, canceled, transcript.SchedulesIn(g.ids()...), transcript.MayFire); err != nil {
			return err
		}
		return tx.Overwrite(ctx, &ent.Conversation{ErasedAt: new(tx.Now())}, []string{conversation.FieldErasedAt},
			database.All(g.has(conversation.FieldID), conversation.ErasedAtIsNil()))
	})
	if err != nil {
		return err
	}
	busy, err := busyAmong(ctx, db, g.ids())
	for i := 0; i < len(busy) && err == nil; i++ {
		err = turns.StopErased(ctx, db, busy[i])
	}
	return err
}

// busyAmong returns those of some conversations that have an active schedule, an input that waits or an open execution.
// It reads in the order in which work moves on, or what moves between two reads would be in neither.
func busyAmong(ctx context.Context, r database.Reader, ids []int64) ([]int64, error) {
	schedules, err1 := database.From[ent.Schedule](transcript.SchedulesIn(ids...), schedule.NextRunAtNotNil()).Only(schedule.FieldConversationID).All(ctx, r)
	timed, err2 := database.From[ent.Input](transcript.Timed(ids...)).Only(input.FieldConversationID).All(ctx, r)
	queued, err3 := database.From[ent.Input](transcript.Queued(ids...)).Only(input.FieldConversationID).All(ctx, r)
	open, err4 := database.From[ent.Execution](execution.SettledAtIsNil(), database.In(execution.FieldConversationID, ids)).Only(execution.FieldConversationID).All(ctx, r)
	return collect.Distinct(slices.Concat(
		collect.Map(schedules, func(row *ent.Schedule) int64 { return row.ConversationID }),
		collect.Map(append(timed, queued...), func(row *ent.Input) int64 { return row.ConversationID }),
		collect.Map(open, func(row *ent.Execution) int64 { return row.ConversationID }),
	)), cmp.Or(err1, err2, err3, err4)
}

func (g group) inNewEpoch(ctx context.Context, db *database.Session, work func(*database.Tx) error) error {
	return db.Write(ctx, append(g.trees(), database.AccountLock), func(tx *database.Tx) error {
		if err := work(tx); err != nil {
			return err
		}
		return tx.NextEpoch(ctx)
	})
}
