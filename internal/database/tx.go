package database

import (
	"context"
	"errors"
)

// Tx is a write transaction.
type Tx struct {
	Reader

	// generation is the cache as it was at the start, so that nothing read here can enter a later one.
	generation  *generation
	afterCommit []func()
}

// Write runs work in one transaction, which commits if work returns nil. Work that PostgreSQL
// aborts to break a deadlock is run again, so it must have no effect outside the transaction.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	const attempts = 4
	for attempt := 1; ; attempt++ {
		if err := db.write(ctx, work); !isDeadlock(err) || attempt == attempts {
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

func (db *DB) write(ctx context.Context, work func(*Tx) error) error {
	tx := &Tx{generation: db.generation.Load()}
	sqlTx, err := db.writers.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return db.noted(err)
	}
	defer func() { _ = sqlTx.Rollback() }() // does nothing after a commit
	tx.Reader = db.reader(sqlTx, tx)
	if err := work(tx); err != nil {
		return err
	}
	if err := sqlTx.Commit(); err != nil {
		return db.noted(err)
	}
	for _, f := range tx.afterCommit {
		f()
	}
	return nil
}

// LockAccount makes the writers of members and of the catalogue take turns.
func (tx *Tx) LockAccount(ctx context.Context) error {
	_, err := tx.Scan(ctx, `UPDATE epochs SET number = number`, nil)
	return err
}

// NextEpoch makes every replica drop its cache at its next request. Call it when changing a row
// that is cached as if it could not change.
func (tx *Tx) NextEpoch(ctx context.Context) error {
	var epoch int64
	found, err := tx.Scan(ctx, `UPDATE epochs SET number = number + 1 RETURNING number`, nil, &epoch)
	if err == nil && !found {
		return errors.New("the epoch row is missing")
	}
	tx.afterCommit = append(tx.afterCommit, func() { tx.db.Observe(epoch) })
	return err
}

// Wake tells the watchers of a topic, on every replica, to look again once tx has committed.
func (tx *Tx) Wake(topics ...Topic) {
	tx.afterCommit = append(tx.afterCommit, func() { tx.db.hub.publish(topics) })
}
