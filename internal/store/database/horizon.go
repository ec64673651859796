package database

import (
	"context"
	"math"

	"entgo.io/ent/dialect"
)

// PostgreSQL hands out ids before it commits, so a row can appear below one that a reader has
// already passed. Enlist and Horizon close that gap for one table, without making its writers take
// turns. SQLite has a single writer, and no such gap.

// horizonLock is an advisory lock's key; any number that nothing else uses would do.
const horizonLock = "418446992754"

// Enlist makes Horizon account for a row, which should be the last that its transaction writes.
func (tx *Tx) Enlist(row *Insertion) {
	if tx.db.dialect == dialect.Postgres {
		row.from = " FROM pg_advisory_xact_lock_shared(" + horizonLock + ")" // taken before the row draws its id
	}
}

// Horizon returns an id that is no lower than any committed one, and at or below which no further row will appear.
func (db *DB) Horizon(ctx context.Context, table string) (id int64, err error) {
	if db.dialect == dialect.SQLite {
		return math.MaxInt64, nil
	}
	if _, err := db.Scan(ctx, `SELECT coalesce(max(id), 0) FROM `+table, nil, &id); err != nil {
		return 0, err
	}
	return id, db.conn.Exec(ctx, `SELECT pg_advisory_xact_lock(`+horizonLock+`)`, []any{}, nil) // waits for the enlisted
}
