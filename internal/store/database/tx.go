package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/internal/base/fault"
)

// Tx is a write transaction. It opens at its first statement. If that is also its last, as when it
// has only queued writes, the statement is a transaction by itself and needs no BEGIN or COMMIT.
type Tx struct {
	Reader

	open   *sql.Tx
	queued []*Write
	// guess is the write that Presume queued, until it has proved right.
	guess      *Write
	mayPresume bool
	// generation is the cache as it was at the start, so that nothing read here can enter a later one.
	generation  *generation
	afterCommit []func()
}

// Write runs work in one transaction, which commits if work returns nil. Work is run again if it
// presumed wrongly, or PostgreSQL aborted it to break a deadlock, so it must have no effect outside the transaction.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	const attempts = 5
	for attempt := 1; ; attempt++ {
		err := db.write(ctx, work, attempt == 1)
		if !isDeadlock(err) && !errors.Is(err, errPresumed) || attempt == attempts {
			return err
		}
	}
}

// Writing is Write for work that has a result, which is dropped unless the transaction commits.
func Writing[T any](ctx context.Context, db *DB, work func(*Tx) (T, error)) (T, error) {
	var result, none T
	err := db.Write(ctx, func(tx *Tx) (err error) {
		result, err = work(tx)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

func (db *DB) write(ctx context.Context, work func(*Tx) error, first bool) error {
	tx := &Tx{generation: db.generation.Load(), mayPresume: first && db.isRemote()}
	tx.Reader = db.reader(nil, tx)
	defer func() {
		if tx.open != nil {
			_ = tx.open.Rollback() // does nothing after a commit
		}
	}()
	if err := work(tx); err != nil {
		if tx.guess != nil && fault.In(err) != nil { // a refusal must not rest on a guess
			return errPresumed
		}
		return err
	}
	if err := tx.commit(ctx); err != nil {
		return err
	}
	for _, f := range tx.afterCommit {
		f()
	}
	return nil
}

func (tx *Tx) commit(ctx context.Context) error {
	if tx.open == nil && len(tx.queued) > 0 && tx.together() == len(tx.queued) {
		// On the pool itself, database/sql would repeat a statement whose answer was lost.
		alone, err := tx.db.writers.Conn(ctx)
		if err != nil {
			return tx.db.noted(err)
		}
		defer alone.Close()
		return tx.send(ctx, alone)
	}
	if err := tx.Flush(ctx); err != nil {
		return err
	}
	return tx.db.noted(tx.open.Commit())
}

// Flush opens the transaction and sends its queued writes. Every statement does that first, so only a
// caller that needs a new row's id has to ask.
func (tx *Tx) Flush(ctx context.Context) (err error) {
	if tx.open == nil {
		if tx.open, err = tx.db.writers.BeginTx(context.WithoutCancel(ctx), nil); err != nil {
			return tx.db.noted(err)
		}
	}
	for len(tx.queued) > 0 && err == nil {
		err = tx.send(ctx, tx.open)
	}
	return err
}

// send makes as many of the queued writes as one statement can. If it fails, they stay queued.
func (tx *Tx) send(ctx context.Context, target queryer) error {
	writes := tx.queued[:tx.together()]
	statement, args := spell(writes)
	ids := collect.Map(writes, func(w *Write) any { return w.id })
	if err := (conn{db: tx.db, target: target}).each(ctx, statement, args, ids, func() error { return nil }); err != nil {
		return err
	}
	for _, w := range writes {
		switch {
		case *w.id == 0 && w == tx.guess:
			return errPresumed
		case *w.id == 0:
			return fmt.Errorf("the row %s is missing", w.row)
		case w.sent != nil:
			w.sent()
		}
	}
	tx.queued, tx.guess = tx.queued[len(writes):], nil
	return nil
}

// AfterCommit calls f if tx commits.
func (tx *Tx) AfterCommit(f func()) { tx.afterCommit = append(tx.afterCommit, f) }

// NextEpoch makes every replica drop its cache at its next request. Call it when changing a row
// that is cached as if it could not change.
func (tx *Tx) NextEpoch(ctx context.Context) error {
	var epoch int64
	found, err := tx.Scan(ctx, `UPDATE epochs SET number = number + 1 WHERE id = 1 RETURNING number`, nil, &epoch)
	if err == nil && !found {
		return errors.New("the epoch row is missing")
	}
	tx.AfterCommit(func() { tx.db.Observe(epoch) })
	return err
}

// Wake tells the watchers of a topic, on every replica, to look again once tx has committed.
func (tx *Tx) Wake(topics ...Topic) {
	tx.AfterCommit(func() { tx.db.hub.publish(topics) })
}
