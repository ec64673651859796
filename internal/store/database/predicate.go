package database

import (
	"cmp"
	"slices"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/lib/pq"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
)

// Predicate narrows a query. It can be passed wherever ent takes a predicate of any table.
type Predicate = func(*entsql.Selector)

// In keeps the rows whose column is one of ids. However many there are, they travel as one
// parameter, so that one prepared statement serves every batch.
func In(column string, ids []int64) Predicate { return anyOf(column, ids, "bigint") }

// OneOf is In for texts.
func OneOf(column string, texts []string) Predicate { return anyOf(column, texts, "text") }

func anyOf[T int64 | string](column string, values []T, sqlType string) Predicate {
	if len(values) == 1 {
		return entsql.FieldEQ(column, values[0])
	}
	return func(s *entsql.Selector) {
		s.Where(entsql.P(func(b *entsql.Builder) {
			if b.WriteString(s.C(column)); s.Dialect() == dialect.Postgres {
				array(b.WriteString(" = ANY("), values, sqlType).WriteString(")")
			} else {
				b.WriteString(" IN (SELECT value FROM json_each(").Arg(string(exact.Marshal(values))).WriteString("))")
			}
		}))
	}
}

// array writes a PostgreSQL array parameter as a subquery. The planner then cannot see its length,
// and settles on one plan instead of making a new one for each batch.
func array(b *entsql.Builder, values any, sqlType string) *entsql.Builder {
	return b.WriteString("(SELECT ").Arg(pq.Array(values)).WriteString("::" + sqlType + "[])::" + sqlType + "[]")
}

// DueBy keeps the rows whose column is a time no later than now, the earliest first. As with array, PostgreSQL
// cannot see the time, and so does not plan anew for each.
func DueBy(column string, now time.Time) Predicate {
	return All(entsql.FieldNotNull(column), Ascending(column), func(s *entsql.Selector) {
		if s.Dialect() != dialect.Postgres {
			entsql.FieldLTE(column, now)(s)
			return
		}
		s.Where(entsql.P(func(b *entsql.Builder) {
			b.WriteString(s.C(column) + " <= (SELECT ").Arg(now).WriteString("::timestamptz)")
		}))
	})
}

// At keeps the rows whose parent and number columns make one of keys.
func At(parent, number string, keys []node.Key) Predicate {
	if len(keys) == 1 {
		return entsql.AndPredicates(entsql.FieldEQ(parent, keys[0].Parent), entsql.FieldEQ(number, keys[0].Number))
	}
	return func(s *entsql.Selector) {
		if s.Dialect() == dialect.SQLite {
			s.Where(entsql.ExprP("("+s.C(parent)+", "+s.C(number)+") IN (SELECT value->>0, value->>1 FROM json_each(?))", pairs(keys)))
			return
		}
		parents, firsts, lasts := runsOf(keys)
		runs := entsql.SelectExpr(entsql.Raw("*")).FromExpr(entsql.ExprFunc(func(b *entsql.Builder) {
			array(b.WriteString("unnest("), parents, "bigint")
			array(b.Comma(), firsts, "bigint")
			array(b.Comma(), lasts, "bigint").WriteString(") AS runs (run_parent, run_first, run_last)")
		}))
		s.Join(runs.As("runs")).OnP(entsql.ExprP(s.C(parent) + " = run_parent AND " + s.C(number) + " BETWEEN run_first AND run_last"))
	}
}

// pairs writes keys as JSON, which is how SQLite takes a list.
func pairs(keys []node.Key) string {
	return string(exact.Marshal(collect.Map(keys, func(k node.Key) [2]int64 { return [2]int64{k.Parent, int64(k.Number)} })))
}

// runsOf joins neighbouring keys into runs, so that a page takes one descent of an index and not one for each row.
func runsOf(keys []node.Key) (parents, firsts, lasts []int64) {
	var runs []run
	for _, key := range keys { // a page's keys lie together, which leaves little to sort
		runs = run{key.Parent, int64(key.Number), int64(key.Number)}.addTo(runs)
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.parent, b.parent), cmp.Compare(a.first, b.first)) })
	joined := runs[:0]
	for _, r := range runs {
		joined = r.addTo(joined)
	}
	for _, r := range joined {
		parents, firsts, lasts = append(parents, r.parent), append(firsts, r.first), append(lasts, r.last)
	}
	return parents, firsts, lasts
}

// A run is the keys from first to last of one parent.
type run struct{ parent, first, last int64 }

// addTo widens the last of runs if r touches it, and else appends r.
func (r run) addTo(runs []run) []run {
	if len(runs) > 0 {
		if before := &runs[len(runs)-1]; before.parent == r.parent && r.first <= before.last+1 && r.last >= before.first-1 {
			before.first, before.last = min(before.first, r.first), max(before.last, r.last)
			return runs
		}
	}
	return append(runs, r)
}

// Join is Among or AmongEach, which keep the same rows.
type Join = func(column, table, key string, where ...Predicate) Predicate

// Among keeps the rows whose column is the key of some row of another table that passes where.
func Among(column, table, key string, where ...Predicate) Predicate {
	return among("", column, table, key, All(where...))
}

// AlsoAmong is Among for rows that another predicate finds more quickly. A plus sign hides the
// column's indexes from SQLite, which has no statistics to choose by.
func AlsoAmong(column, table, key string, where Predicate) Predicate {
	return among("+", column, table, key, where)
}

func among(sign, column, table, key string, where Predicate) Predicate {
	return func(s *entsql.Selector) {
		other := filtered(s.Dialect(), table, where)
		s.Where(entsql.P(func(b *entsql.Builder) {
			b.WriteString(sign + s.C(column)).WriteOp(entsql.OpIn).Wrap(func(b *entsql.Builder) { b.Join(other.Select(other.C(key))) })
		}))
	}
}

// AmongEach is Among that tests one row at a time, so a page that fills early never looks at the rest.
func AmongEach(column, table, key string, where ...Predicate) Predicate {
	return func(s *entsql.Selector) {
		other := filtered(s.Dialect(), table, All(Matches(key, s.TableName(), column), All(where...), Limit(1)))
		s.Where(entsql.P(func(b *entsql.Builder) {
			b.Wrap(func(b *entsql.Builder) { b.Join(other.SelectExpr(entsql.Raw("TRUE"))) })
		}))
	}
}

// Having is AmongEach for a column that is the id of the other row.
func Having(column, table string, where Predicate) Predicate {
	return AmongEach(column, table, "id", where)
}

// AmongEither is Among for the rows that pass either of two predicates, each of which has an index of its own.
func AmongEither(column, table, key string, one, other Predicate) Predicate {
	return func(s *entsql.Selector) {
		first, second := filtered(s.Dialect(), table, one), filtered(s.Dialect(), table, other)
		s.Where(entsql.In(s.C(column), first.Select(first.C(key)).UnionAll(second.Select(second.C(key)))))
	}
}

// Lacking keeps the rows to which no row of another table that passes where refers by a column.
func Lacking(table, column string, where Predicate) Predicate {
	return func(s *entsql.Selector) {
		other := filtered(s.Dialect(), table, All(Matches(column, s.TableName(), "id"), where))
		s.Where(entsql.NotExists(other.SelectExpr(entsql.Raw("1"))))
	}
}

// Partial is the condition of a partial index, such as "<> 0". Only if it stands in the statement does the planner see that the index serves.
func Partial(column, condition string) Predicate {
	return func(s *entsql.Selector) { s.Where(entsql.ExprP(s.C(column) + " " + condition)) }
}

// Matches keeps the rows whose column equals a column of the row that they are joined to or nested in.
func Matches(column, table, other string) Predicate {
	return func(s *entsql.Selector) { s.Where(entsql.ExprP(s.C(column) + " = " + table + "." + other)) }
}

// Greatest keeps the rows whose column has the greatest value that a column has in the rows of another table that pass where.
func Greatest(column, table, other string, where Predicate) Predicate {
	return func(s *entsql.Selector) {
		rows := filtered(s.Dialect(), table, where)
		s.Where(entsql.EQ(s.C(column), rows.Select(entsql.Max(rows.C(other)))))
	}
}

// Limit keeps the first n rows.
func Limit(n int) Predicate { return func(s *entsql.Selector) { s.Limit(n) } }

// Ascending orders the rows by a column.
func Ascending(column string) Predicate { return func(s *entsql.Selector) { s.OrderBy(s.C(column)) } }

// Descending orders the rows by a column, greatest first.
func Descending(column string) Predicate {
	return func(s *entsql.Selector) { s.OrderBy(entsql.Desc(s.C(column))) }
}

// All keeps the rows that pass every predicate.
func All(predicates ...Predicate) Predicate {
	return func(s *entsql.Selector) {
		for _, p := range predicates {
			p(s)
		}
	}
}

// If is the predicate of a filter, which keeps every row if the filter was not given.
func If[T any, P ~func(*entsql.Selector)](filter *T, predicate func(T) P) Predicate {
	if filter == nil {
		return All()
	}
	return predicate(*filter)
}

// IsWord keeps the rows whose column is a word of one of Amber's enumerations. Since the word stands
// in the statement, PostgreSQL knows how common it is, and need not plan each time to find out.
func IsWord[T ~string](column string, word T) Predicate {
	return func(s *entsql.Selector) { s.Where(entsql.ExprP(s.C(column) + " = " + pq.QuoteLiteral(string(word)))) }
}

// Holds keeps the rows whose column has text in it, exactly. Unlike LIKE it has no wildcards.
func Holds(column, text string) Predicate {
	return func(s *entsql.Selector) {
		find := "instr("
		if s.Dialect() == dialect.Postgres {
			find = "strpos("
		}
		s.Where(entsql.P(func(b *entsql.Builder) { b.WriteString(find + s.C(column) + ", ").Arg(text).WriteString(") > 0") }))
	}
}
