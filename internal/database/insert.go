package database

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"entgo.io/ent/dialect"
)

// Insertion is a row that a transaction has yet to send. Rows wait for its next statement or its
// commit, and then go to PostgreSQL as one statement, since a round trip costs as much as a row.
type Insertion struct {
	table   string
	columns []string
	// values point into the row, or at the id of an earlier insertion.
	values []any
	id     *int64
	from   string
	stored func()
}

// Insert queues a row, which must not change until it has been sent. Its id then goes to *id.
func (t *Table[T]) Insert(tx *Tx, row *T, id *int64) *Insertion {
	if id == nil {
		id = new(int64)
	}
	in := &Insertion{table: t.name, columns: t.columns, values: t.addresses(row), id: id, stored: func() {}}
	if t.columns[0] == "id" { // ent lists it first
		in.columns, in.values = in.columns[1:], in.values[1:]
	}
	tx.queued = append(tx.queued, in)
	return in
}

// Referring makes a column hold the id of another row, even of one that is still queued.
func (in *Insertion) Referring(column string, id *int64) *Insertion {
	in.values[slices.Index(in.columns, column)] = id
	return in
}

// Then sets what to do once the row and those sent with it have their ids.
func (in *Insertion) Then(stored func()) { in.stored = stored }

// Flush sends the queued rows. Only a caller that needs their ids now has to ask for it.
func (tx *Tx) Flush(ctx context.Context) error {
	queued := tx.queued
	if len(queued) == 0 {
		return nil
	}
	tx.queued = nil
	together := len(queued)
	if tx.db.dialect == dialect.SQLite { // which has no INSERT in a WITH, and no round trips either
		together = 1
	}
	for rows := range slices.Chunk(queued, together) {
		statement, args := insertAll(rows)
		if _, err := tx.Scan(ctx, statement, args, Map(rows, func(in *Insertion) any { return in.id })...); err != nil {
			return err
		}
	}
	for _, in := range queued {
		in.stored()
	}
	return nil
}

// insertAll returns the statement that inserts rows in order, and selects their ids.
func insertAll(rows []*Insertion) (statement string, args []any) {
	idOf := func(i int) string { return "(SELECT id FROM row" + strconv.Itoa(i) + ")" }
	var inserts, ids []string
	for i, in := range rows {
		values := Map(in.values, func(value any) string {
			if earlier := slices.IndexFunc(rows[:i], func(other *Insertion) bool { return value == other.id }); earlier >= 0 {
				return idOf(earlier)
			}
			args = append(args, value)
			return "$" + strconv.Itoa(len(args))
		})
		statement = "INSERT INTO " + in.table + " (" + strings.Join(in.columns, ", ") + ") SELECT " + strings.Join(values, ", ") + in.from + " RETURNING id"
		inserts, ids = append(inserts, "row"+strconv.Itoa(i)+" AS ("+statement+")"), append(ids, idOf(i))
	}
	if len(rows) > 1 {
		statement = "WITH " + strings.Join(inserts, ", ") + " SELECT " + strings.Join(ids, ", ")
	}
	return statement, args
}
