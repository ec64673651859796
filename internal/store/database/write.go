package database

import (
	"context"
	"fmt"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/collect"
)

// Insert stores a new row, and gives it its id.
func (tx *Tx) Insert(ctx context.Context, row ent.Row) error { return tx.insert(ctx, row, "") }

// InsertUnlessTaken is Insert, but leaves the id 0 if another row has the same unique columns.
func (tx *Tx) InsertUnlessTaken(ctx context.Context, row ent.Row) error {
	return tx.insert(ctx, row, " ON CONFLICT DO NOTHING")
}

func (tx *Tx) insert(ctx context.Context, row ent.Row, conflict string) error {
	b := builder(tx)
	if announcement := tx.announcement(); announcement != nil { // in the same statement, to spare a round trip
		insertSelecting(b, row).Wrap(announcement).WriteString(" AS announced")
	} else {
		insertRows(b, []ent.Row{row})
	}
	return tx.run(ctx, newStatement(b.WriteString(conflict+" RETURNING id"), row.Fields()[:1], nil))
}

// InsertAll stores new rows in as few statements as the engine allows, and does not tell their ids.
func (tx *Tx) InsertAll(ctx context.Context, rows ...ent.Row) error {
	if len(rows) == 0 {
		return nil
	}
	tables, byTable := collect.Distinct(collect.Map(rows, ent.Row.Table)), collect.GroupBy(rows, ent.Row.Table)
	b, before, write := builder(tx), "WITH ", insertRows
	together := len(tables) > 1 && tx.in.db.dialect == dialect.Postgres // SQLite has no INSERT within WITH, and no round trip to spare
	switch announcement := tx.announcement(); {
	case announcement == nil:
	case len(tables) == len(rows):
		b.WriteString("WITH announced AS MATERIALIZED ").Wrap(announcement)
		before, together, write = ", ", true, func(b *entsql.Builder, rows []ent.Row) *entsql.Builder {
			return insertSelecting(b, rows[0]).WriteString("announced")
		}
	default:
		if err := tx.run(ctx, newStatement(builder(tx).Wrap(announcement), []any{new(int)}, nil)); err != nil {
			return err
		}
	}
	for _, table := range tables {
		if together {
			write(b.WriteString(before+"new_"+table.Name+" AS ("), byTable[table]).WriteString(")")
			before = ", "
		} else if err := tx.run(ctx, newStatement(insertRows(builder(tx), byTable[table]), nil, nil)); err != nil {
			return err
		}
	}
	if !together {
		return nil
	}
	return tx.run(ctx, newStatement(b.WriteString(" SELECT"), nil, nil))
}

// insertSelecting writes an INSERT up to its FROM. The row draws its id only once what follows that has run.
func insertSelecting(b *entsql.Builder, row ent.Row) *entsql.Builder {
	return insertInto(b, row.Table()).WriteString("SELECT ").Args(row.Fields()[1:]...).WriteString(" FROM ")
}

func insertRows(b *entsql.Builder, rows []ent.Row) *entsql.Builder {
	insertInto(b, rows[0].Table())
	before := "VALUES ("
	for _, row := range rows {
		b.WriteString(before).Args(row.Fields()[1:]...).WriteString(")")
		before = ", ("
	}
	return b
}

func insertInto(b *entsql.Builder, table *ent.Table) *entsql.Builder {
	before := "INSERT INTO " + table.Name + " ("
	for _, column := range table.Columns[1:] {
		b.WriteString(before).WriteString(column.Name)
		before = ", "
	}
	return b.WriteString(") ")
}

// Save stores the mutable columns of a row. The row must have been read under the lock that guards them.
func (tx *Tx) Save(ctx context.Context, row ent.Row) error {
	var (
		columns []string
		values  []any
	)
	table, fields := row.Table(), row.Fields()
	for i, column := range table.Columns {
		if column.Mutable {
			columns, values = append(columns, column.Name), append(values, fields[i])
		}
	}
	saved, err := tx.update(ctx, table, columns, values, entsql.FieldEQ("id", fields[0]))
	if err == nil && saved == 0 {
		return fmt.Errorf("a row of %s is missing", table.Name)
	}
	return err
}

// Put is Insert for a row that has no id yet, and else Save.
func (tx *Tx) Put(ctx context.Context, row ent.Row) error {
	if ent.ID(row) == 0 {
		return tx.Insert(ctx, row)
	}
	return tx.Save(ctx, row)
}

// Update gives new values to the rows that pass where, and counts them.
func (tx *Tx) Update(ctx context.Context, set ent.Update, where Predicate, more ...Predicate) (int, error) {
	columns, values := set.Assignments()
	return tx.update(ctx, set.Table(), columns, values, All(where, All(more...)))
}

// Overwrite is the one way to change an Immutable column, and is for redaction and erasure alone. It gives
// the rows that pass where the values that like has in some columns. Such rows may be cached: see NextEpoch.
func (tx *Tx) Overwrite(ctx context.Context, like ent.Row, columns []string, where Predicate) error {
	values := make([]any, len(columns))
	for i, column := range columns {
		values[i] = ent.Field(like, column)
	}
	_, err := tx.update(ctx, like.Table(), columns, values, where)
	return err
}

func (tx *Tx) update(ctx context.Context, table *ent.Table, columns []string, values []any, where Predicate) (updated int, err error) {
	b, before := builder(tx).WriteString("UPDATE "+table.Name), " SET "
	for i, column := range columns {
		b.WriteString(before + column + " = ").Arg(values[i])
		before = ", "
	}
	b.WriteString(" WHERE ").Join(filtered(b.Dialect(), table.Name, where).P()).WriteString(" RETURNING id")
	err = tx.run(ctx, newStatement(b, []any{new(int64)}, func() error {
		updated++
		return nil
	}))
	return updated, err
}
