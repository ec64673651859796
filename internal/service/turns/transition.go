// Package turns holds the use cases that move a conversation on: its queue of inputs, its turns,
// their executions and their tool calls.
//
// Amber decides and records. The agent's runtime calls the model and reports back, and executors
// run the tools. Each report is one transition, made under the conversation's lock.
package turns

import (
	"context"
	"errors"
	"time"

	"github.com/amber-graph/amber/internal/service/capture"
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
			t := &transition{tx: tx, now: tx.Now(), counter: counter, runs: map[int64]*run{}}
			result, err := work(t)
			for i := 0; err == nil && i < len(t.sequels); i++ {
				err = t.sequels[i]()
			}
			if counter.Guessed() {
				return result, errGuessed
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

// then defers what follows from a move, such as the next input or a parent's result, until that move has been saved.
func (t *transition) then(sequel func() error) { t.sequels = append(t.sequels, sequel) }
