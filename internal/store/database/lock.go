package database

import (
	"context"
	"errors"

	"entgo.io/ent/dialect"
)

// LockAccount makes the writers of members and of the catalogue take turns.
func (tx *Tx) LockAccount(ctx context.Context) error { return tx.Lock(ctx, "epochs", 1) }

// Lock holds a row until tx ends.
func (tx *Tx) Lock(ctx context.Context, table string, id int64) error {
	if tx.db.dialect == dialect.SQLite {
		return tx.Flush(ctx) // an open transaction holds the whole database
	}
	_, err := tx.Scan(ctx, `SELECT id FROM `+table+` WHERE id = $1 FOR NO KEY UPDATE`, []any{id}, &id)
	return err
}

// Advance locks a row by taking the next number of its sequence, and returns that.
func (tx *Tx) Advance(ctx context.Context, table string, id int64) (sequence int, err error) {
	_, err = tx.Scan(ctx, `UPDATE `+table+` SET sequence = sequence + 1 WHERE id = $1 RETURNING sequence`, []any{id}, &sequence)
	return sequence, err
}

// MayPresume reports whether Presume may be called: in a first attempt that has done nothing yet,
// on an engine where it saves round trips.
func (tx *Tx) MayPresume() bool { return tx.mayPresume && tx.open == nil && len(tx.queued) == 0 }

// Presume is Advance for a caller that has read the row's sequence. It is queued ahead of the caller's
// writes. If the sequence has moved since, none of them is made, and the work is run again.
func (tx *Tx) Presume(table string, id int64, sequence int) (next int) {
	tx.guess = &Write{spell: func(s *speller) {
		s.text("UPDATE ", table, " SET sequence = sequence + 1 WHERE id = ").value(id).text(" AND sequence = ").value(sequence)
	}}
	tx.enqueue(tx.guess)
	return sequence + 1
}

var errPresumed = errors.New("a sequence may have moved since it was read")

// Aside returns a reader for rows that no queued write touches, and that the caller's lock does not
// cover. It does not open the transaction.
func (r *Reader) Aside() *Reader {
	if r.tx != nil && r.tx.open == nil {
		return r.Outside()
	}
	return r
}
