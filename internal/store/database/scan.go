package database

import (
	"context"

	entsql "entgo.io/ent/dialect/sql"
)

// Each runs a statement, written with $1, $2…, that ent cannot express. It scans each row into dest, and visits it.
func (r *Reader) Each(ctx context.Context, statement string, args, dest []any, visit func()) error {
	return r.conn.each(ctx, statement, args, dest, func() error {
		visit()
		return nil
	})
}

// Scan is Each for at most one row, and reports whether there was one.
func (r *Reader) Scan(ctx context.Context, statement string, args []any, dest ...any) (found bool, err error) {
	err = r.Each(ctx, statement, args, dest, func() { found = true })
	return found, err
}

// Complete ends a statement, after its WHERE or AND, with a predicate on one of its tables. The start takes the given arguments.
func (r *Reader) Complete(start, table string, where Predicate, given ...any) (statement string, args []any) {
	s := entsql.Dialect(r.db.dialect).Select().From(entsql.Table(table))
	where(s)
	b := &entsql.Builder{}
	b.SetDialect(r.db.dialect)
	b.SetTotal(len(given))
	statement, args = b.WriteString(start).Pad().Join(s.P()).Query()
	return statement, append(given, args...)
}
