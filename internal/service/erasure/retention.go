package erasure

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Expire erases each tree of conversations in which nothing has happened for so long. A schedule's run is
// a tree by itself, since its parent may never be idle. Any number of replicas may expire at once.
//
// A turn does not write down that its conversation is in use. A tree's active_at is only brought up to date here,
// when it is old enough to be due. So a pass with nothing due is one look at an index.
func Expire(ctx context.Context, db *database.Session, idleFor time.Duration) error {
	erased, err := expireDue(ctx, db, db.Now().Add(-idleFor))
	if erased { // only once, since it reads the whole of a SQLite file
		err = errors.Join(err, db.Scrub(ctx))
	}
	return err
}

func expireDue(ctx context.Context, db *database.Session, since time.Time) (erased bool, err error) {
	for {
		due, err := readGroup(ctx, db, conversation.ActiveAtNotNil(), conversation.ActiveAtLTE(since), database.Ascending(conversation.FieldActiveAt))
		if err != nil || len(due) == 0 {
			return erased, err
		}
		idle, err := due.postponeActive(ctx, db, since)
		if err == nil && len(idle) > 0 {
			erased, err = true, idle.erase(ctx, db)
		}
		if err != nil {
			return erased, err
		}
	}
}

// postponeActive brings active_at up to date for the trees that have been used since some time, and returns the others.
func (tops group) postponeActive(ctx context.Context, db *database.Session, since time.Time) (idle group, err error) {
	uses := lastUse{at: map[int64]time.Time{}, parents: map[int64]int64{}}
	if err := uses.readTrees(ctx, db, tops); err != nil {
		return nil, err
	}
	var active group
	for _, c := range tops {
		if uses.at[c.ID].After(since) && c.ErasedAt == nil { // else its erasure was interrupted
			active = append(active, c)
		} else {
			idle = append(idle, c)
		}
	}
	if active == nil {
		return idle, nil
	}
	return idle, db.Write(ctx, active.trees(), func(tx *database.Tx) (err error) {
		for i := 0; i < len(active) && err == nil; i++ {
			_, err = tx.Update(ctx, ent.ConversationUpdate{}.SetActiveAt(new(uses.at[active[i].ID])), withIDs(active[i].ID), conversation.ActiveAtNotNil())
		}
		return err
	})
}

// lastUse has when something last happened in each conversation or below it.
type lastUse struct {
	at      map[int64]time.Time
	parents map[int64]int64
}

func (last lastUse) readTrees(ctx context.Context, db *database.Session, g group) error {
	if err := last.read(ctx, db, g); err != nil {
		return err
	}
	_, err := inGroups(ctx, db, g.children(), func(children group) error { return last.readTrees(ctx, db, children) })
	return err
}

func (last lastUse) read(ctx context.Context, db *database.Session, g group) error {
	note := func(conversationID int64, at time.Time) {
		for id := conversationID; id != 0; id = last.parents[id] {
			if at.After(last.at[id]) {
				last.at[id] = at
			}
		}
	}
	for _, c := range g {
		last.parents[c.ID] = c.ParentID
		note(c.ID, c.CreatedAt)
	}
	busy, err := busyAmong(ctx, db, g.ids())
	for _, id := range busy {
		note(id, db.Now())
	}
	return cmp.Or(err,
		database.From[ent.Execution](g.has(execution.FieldConversationID)).Only(execution.FieldConversationID, execution.FieldSettledAt).
			Each(ctx, db, func(row ent.Execution) error {
				note(row.ConversationID, optional.Value(row.SettledAt))
				return nil
			}),
		database.From[ent.Input](transcript.Turnless(g.ids()...)).Only(input.FieldConversationID, input.FieldCreatedAt).
			Each(ctx, db, func(row ent.Input) error {
				note(row.ConversationID, row.CreatedAt)
				return nil
			}),
		database.From[ent.Version](g.versions()).Only(version.FieldConversationID, version.FieldWrittenAt).
			Each(ctx, db, func(row ent.Version) error {
				note(row.ConversationID, row.WrittenAt)
				return nil
			}))
}
