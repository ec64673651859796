package conversation

import (
	"context"
	"time"

	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// transition is one transaction on a conversation. It holds the lock of the topmost ancestor, so
// that a delegation and its child can move each other with no order of locks to get wrong.
type transition struct {
	tx  *database.Tx
	r   *database.Reader
	now time.Time

	// situations has each conversation that has been read, and is kept up to date as it moves.
	situations map[int64]*transcript.Situation
	// runs has one run for each execution touched, so that no two copies can disagree.
	runs    map[int64]*run
	sequels []func() error
}

// transit runs work and all that follows from it, in one transaction.
func transit[T any](ctx context.Context, db *database.DB, c *transcript.Conversation, work func(*transition) (T, error)) (T, error) {
	return database.Writing(ctx, db, func(tx *database.Tx) (result T, err error) {
		found, err := lock(ctx, tx, c)
		if err != nil {
			return result, err
		}
		t := &transition{tx: tx, r: &tx.Reader, now: tx.Now(), situations: map[int64]*transcript.Situation{c.ID: found}, runs: map[int64]*run{}}
		result, err = work(t)
		for i := 0; err == nil && i < len(t.sequels); i++ {
			err = t.sequels[i]()
		}
		tx.AfterCommit(func() { lastSeen.Put(tx.Outside(), c.Top(), found.Clone()) })
		return result, err
	})
}

// then defers what follows from a move, such as the next input or a parent's result, until that move has been saved.
func (t *transition) then(sequel func() error) { t.sequels = append(t.sequels, sequel) }

// place is a conversation with its answerer, as seen by a viewer who may read it.
type place struct {
	*transcript.Conversation

	agent *account.Owner
}

func loadPlace(ctx context.Context, r *database.Reader, id int64) (place, error) {
	c, err := database.Only(ctx, r, transcript.Conversations, id)
	if c == nil {
		return place{}, err
	}
	agent, err := database.Only(ctx, r, account.Owners, c.AnswererID)
	return place{c, agent}, err
}

// enter loads a conversation. If the viewer may not read it, the thing that an input's field named is not found.
func (s *Service) enter(ctx context.Context, v *account.Viewer, id int64, thing, field string) (place, error) {
	p, err := loadPlace(ctx, s.r, id)
	if err == nil && (p.Conversation == nil || !p.Admits(v.ID)) {
		return p, account.NotFound(thing, field)
	}
	return p, err
}

func (p place) requireSide(v *account.Viewer, what string) error {
	if v.Manages(p.agent.Party) {
		return nil
	}
	return account.Forbidden("only %s, its declarer and its steward may %s", p.agent.Handle, what)
}

// requireSay refuses to let the viewer stop what someone else posted, unless they are the creator or on the answerer's side.
func (p place) requireSay(v *account.Viewer, posterID int64) error {
	if v.ID == posterID || v.ID == p.CreatorID || v.Manages(p.agent.Party) {
		return nil
	}
	return account.Forbidden("only its poster, the conversation's creator and the answerer's side may do that")
}
