package database

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"entgo.io/ent/dialect"
)

// Tx is a write transaction.
type Tx struct {
	Reader

	// generation is the cache as it was at the start, so that nothing read here can enter a later one.
	generation  *generation
	queued      []*Insertion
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
	if err := tx.Flush(ctx); err != nil {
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
	return tx.Lock(ctx, "epochs", 1)
}

// Lock holds a row until tx ends. On SQLite, tx holds the whole database already.
func (tx *Tx) Lock(ctx context.Context, table string, id int64) error {
	if tx.db.dialect == dialect.SQLite {
		return nil
	}
	_, err := tx.Scan(ctx, `SELECT id FROM `+table+` WHERE id = $1 FOR NO KEY UPDATE`, []any{id}, &id)
	return err
}

// NextEpoch makes every replica drop its cache at its next request. Call it when changing a row
// that is cached as if it could not change.
func (tx *Tx) NextEpoch(ctx context.Context) error {
	var epoch int64
	found, err := tx.Scan(ctx, `UPDATE epochs SET number = number + 1 WHERE id = 1 RETURNING number`, nil, &epoch)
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

// Columns are the new values of a row's columns.
type Columns map[string]any

// Update sets columns of one row, a nil pointer as null. ent's builders can set or clear a column
// but not either, and would make a different statement for each combination.
func (tx *Tx) Update(ctx context.Context, table string, id int64, columns Columns) error {
	var assignments []string
	args := []any{id}
	for _, column := range slices.Sorted(maps.Keys(columns)) {
		args = append(args, columns[column])
		assignments = append(assignments, column+" = $"+strconv.Itoa(len(args)))
	}
	return tx.conn.Exec(ctx, "UPDATE "+table+" SET "+strings.Join(assignments, ", ")+" WHERE id = $1", args, nil)
}
