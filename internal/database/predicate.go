package database

import (
	"strconv"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/lib/pq"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/node"
)

// Predicate narrows a query. It can be passed wherever ent takes a predicate of any table.
type Predicate = func(*entsql.Selector)

// In keeps the rows whose column is one of ids. However many there are, they travel as one
// parameter, so that one prepared statement serves every batch.
func In(column string, ids []int64) Predicate {
	if len(ids) == 1 {
		return entsql.FieldEQ(column, ids[0])
	}
	return func(s *entsql.Selector) {
		s.Where(entsql.P(func(b *entsql.Builder) {
			b.WriteString(s.C(column))
			if s.Dialect() == dialect.Postgres {
				b.WriteString(" = ANY(").Arg(list('{', ids, '}')).WriteString("::bigint[])")
			} else {
				b.WriteString(" IN (SELECT value FROM json_each(").Arg(list('[', ids, ']')).WriteString("))")
			}
		}))
	}
}

// OneOf is In for texts.
func OneOf(column string, texts []string) Predicate {
	return func(s *entsql.Selector) {
		s.Where(entsql.P(func(b *entsql.Builder) {
			b.WriteString(s.C(column))
			if s.Dialect() == dialect.Postgres {
				b.WriteString(" = ANY(").Arg(pq.StringArray(texts)).WriteString("::text[])")
			} else {
				b.WriteString(" IN (SELECT value FROM json_each(").Arg(string(exact.Marshal(texts))).WriteString("))")
			}
		}))
	}
}

// At keeps the rows whose parent and number columns make one of keys.
func At(parent, number string, keys []node.Key) Predicate {
	if len(keys) == 1 {
		return entsql.AndPredicates(entsql.FieldEQ(parent, keys[0].Parent), entsql.FieldEQ(number, keys[0].Number))
	}
	parents := Map(keys, func(k node.Key) int64 { return k.Parent })
	numbers := Map(keys, func(k node.Key) int64 { return int64(k.Number) })
	return func(s *entsql.Selector) {
		s.Where(entsql.P(func(b *entsql.Builder) {
			b.WriteString("(" + s.C(parent) + ", " + s.C(number) + ") IN (SELECT ")
			if s.Dialect() == dialect.Postgres {
				b.WriteString("* FROM unnest(").Arg(list('{', parents, '}')).WriteString("::bigint[], ")
				b.Arg(list('{', numbers, '}')).WriteString("::bigint[]))")
			} else {
				b.WriteString("value->>0, value->>1 FROM json_each(").Arg(pairs(parents, numbers)).WriteString("))")
			}
		}))
	}
}

func pairs(firsts, seconds []int64) string {
	texts := make([]string, len(firsts))
	for i := range firsts {
		texts[i] = list('[', []int64{firsts[i], seconds[i]}, ']')
	}
	return "[" + strings.Join(texts, ",") + "]"
}

func list(open byte, ids []int64, end byte) string {
	text := []byte{open}
	for i, id := range ids {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, id, 10)
	}
	return string(append(text, end))
}

// Among keeps the rows whose column is the key of some row of another table that passes where.
func Among(column, table, key string, where ...Predicate) Predicate {
	return func(s *entsql.Selector) {
		other := entsql.Dialect(s.Dialect()).Select().From(entsql.Table(table))
		All(where...)(other)
		s.Where(entsql.In(s.C(column), other.Select(other.C(key))))
	}
}

// Having keeps the rows whose column is the id of a row of another table that passes where. Unlike
// Among it tests one row at a time, so a page that fills early never looks at the rest.
func Having(column, table string, where Predicate) Predicate {
	return func(s *entsql.Selector) {
		other := entsql.Dialect(s.Dialect()).Select().From(entsql.Table(table))
		where(other.Where(entsql.ColumnsEQ(other.C("id"), s.C(column))))
		s.Where(entsql.P(func(b *entsql.Builder) {
			b.Wrap(func(b *entsql.Builder) { b.Join(other.SelectExpr(entsql.Raw("TRUE"))) })
		}))
	}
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

// Fold returns text as a search compares it: in one letter case and one Unicode form. The engines
// disagree about both, so it is done here and stored.
func Fold(text string) string { return norm.NFC.String(cases.Fold().String(text)) }
