package erasure

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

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
