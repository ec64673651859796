// Package turns holds the use cases that move a conversation on: its queue of inputs, its turns,
// their executions and their tool calls.
//
// Amber decides and records. The agent's runtime calls the model and reports back, and executors
// run the tools. Each report is one transition, made under the conversation's lock.
package turns

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// transition is one transaction on a conversation, and on any other of its tree.
type transition struct {
	tx      *database.Tx
	now     time.Time
	counter capture.Counter

	// runs has one run for each execution touched, so that no two copies can disagree.
	runs    map[int64]*run
	sequels []func() error
	// readers are the profiles whose lists it has announced that it adds to.
	readers []int64
	// stopper is the conversation that is stopping another's work just now, and so need not be told of it.
	stopper int64
}

var errGuessed = errors.New("the transition rests on a guess at a count of tokens")

// transit runs work and all that follows from it in one transaction, under a conversation's lock and any
// others. If that finds many tokens to count, it lets go of the locks to count them, and starts again.
func transit[T any](ctx context.Context, db *database.Session, c *transcript.Conversation, work func(*transition) (T, error), others ...database.Lock) (T, error) {
	const attempts = 8 // it takes more than three only if others keep changing the texts
	counter := capture.NewLockedCounter(db)
	for attempt := 1; ; attempt++ {
		if attempt == attempts {
			counter = capture.NewCounter(db)
		}
		result, err := database.Writing(ctx, db, append(others, c.Lock()), func(tx *database.Tx) (T, error) {
			t := &transition{tx: tx, now: tx.Now(), counter: counter, runs: map[int64]*run{}, readers: slices.Clip(c.Readers)}
			result, err := work(t)
			for i := 0; err == nil && i < len(t.sequels); i++ {
				err = t.sequels[i]()
			}
			if counter.Guessed() {
				return result, errGuessed
			}
			for _, r := range t.runs {
				r.NoteDue(tx)
				r.NoteEnded(tx, r.calls)
			}
			return result, err
		})
		if !errors.Is(err, errGuessed) {
			return result, err
		}
		if err := counter.CatchUp(ctx); err != nil {
			return result, err
		}
	}
}

// onConversation runs a transition that has no result.
func onConversation(ctx context.Context, db *database.Session, id int64, work func(*transition, conversation.WithAgent) error) error {
	conv, err := conversation.Load(ctx, db, id)
	if err != nil {
		return err
	}
	_, err = transit(ctx, db, conv.Conversation, func(t *transition) (none struct{}, _ error) { return none, work(t, conv) })
	return err
}

// then defers what follows from a move, such as the next input or a parent's result, until that move has been saved.
func (t *transition) then(sequel func() error) { t.sequels = append(t.sequels, sequel) }

// concern says that the transition adds to a conversation. Its readers may not be those of the one that is locked.
func (t *transition) concern(conv conversation.WithAgent) {
	for _, id := range conv.Readers {
		if !slices.Contains(t.readers, id) {
			t.readers = append(t.readers, id)
			t.tx.Concerns(transcript.ReaderTopic(id))
		}
	}
}
