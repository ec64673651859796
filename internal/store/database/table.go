package database

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
)

// Table is the short way to a table that every request or turn uses. It takes ent's rows and
// predicates, but not its builders, which spend more time on a statement than the database does.
type Table[T any] struct {
	name    string
	columns []string
	// fields has the index in T of each column.
	fields []int
	// selections has the list to select, by dialect.
	selections map[string]string
}

// NewTable declares the columns that are read into T, or inserted from it. ent names them in T's json tags.
func NewTable[T any](name string, columns ...string) *Table[T] {
	all := slices.Collect(reflect.TypeFor[T]().Fields())
	fields := collect.Map(columns, func(column string) int {
		return slices.IndexFunc(all, func(f reflect.StructField) bool { return f.Tag.Get("json") == column+",omitempty" })
	})
	if i := slices.Index(fields, -1); i >= 0 {
		panic(fmt.Sprintf("database: %s has no field for %s.%s", reflect.TypeFor[T](), name, columns[i]))
	}
	plain := collect.Map(columns, func(column string) string { return name + "." + column })
	binary := slices.Clone(plain)
	for i, field := range fields {
		if all[field].Type == reflect.TypeFor[time.Time]() {
			binary[i] = "timestamptz_send(" + plain[i] + ")" // lib/pq would have it printed, and parse that
		}
	}
	return &Table[T]{name, columns, fields, map[string]string{dialect.SQLite: strings.Join(plain, ", "), dialect.Postgres: strings.Join(binary, ", ")}}
}

// Each visits the rows that pass where. They all arrive in the same T: copy what is to be kept.
func (t *Table[T]) Each(ctx context.Context, r *Reader, where Predicate, visit func(*T) error) error {
	s := entsql.Dialect(r.db.dialect).SelectExpr(entsql.Raw(t.selections[r.db.dialect])).From(entsql.Table(t.name))
	where(s)
	statement, args := s.Query()
	row := new(T)
	return r.conn.each(ctx, statement, args, t.Addresses(row), func() error { return visit(row) })
}

// Where returns the query for the rows that pass every predicate.
func (t *Table[T]) Where(r *Reader, where ...Predicate) Query[*T] {
	return tableQuery[T]{t, r, All(where...)}
}

type tableQuery[T any] struct {
	table *Table[T]
	r     *Reader
	where Predicate
}

func (q tableQuery[T]) All(ctx context.Context) (rows []*T, err error) {
	err = q.table.Each(ctx, q.r, q.where, func(row *T) error {
		rows = append(rows, new(*row))
		return nil
	})
	return rows, err
}

// Selection lists the columns, for a statement that selects more than them.
func (t *Table[T]) Selection() string { return t.selections[dialect.SQLite] }

// Addresses points at the fields of row, in the order of Selection.
func (t *Table[T]) Addresses(row *T) []any {
	value := reflect.ValueOf(row).Elem()
	return collect.Map(t.fields, func(i int) any { return value.Field(i).Addr().Interface() })
}
