package database

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
)

// Seek narrows a query to a window of the list that is ordered by column, in the form that page.Cut takes.
func Seek[K page.Key](w page.Window[K], column string, descending bool) Predicate {
	return func(s *entsql.Selector) {
		above, below := w.After, w.Before
		if descending {
			above, below = below, above
		}
		If(above, func(key K) Predicate { return entsql.FieldGT(column, key) })(s)
		If(below, func(key K) Predicate { return entsql.FieldLT(column, key) })(s)
		order := entsql.Asc
		if descending != w.FromEnd {
			order = entsql.Desc
		}
		s.OrderBy(order(s.C(column))).Limit(w.Size + 1)
	}
}

// Lists are a table's rows for each of several parents, newest first by an integer column.
type Lists[P comparable] struct {
	Table, Column string
	Parents       []P
	// Key gives what OfParent and AtParent compare with. It is nil for a single list that needs neither.
	Key   func(P) node.Key
	Where Predicate
	// Length is set if each list is exactly the numbers Length…1. Paging it then takes no SQL.
	Length func(P) int
	// Name is set if its cursors are to be those of another table's list.
	Name string
}

// ListName names the list of a table's rows by a column, whose cursors fit no other.
func ListName(table, column string) string { return table + "." + column }

// Cursor marks the row of such a list that has a key.
func Cursor[K int | int64](table, column string, key K) string {
	return page.Cursor(ListName(table, column), int64(key))
}

// KeyedByID is the Key of parents that an id is enough for.
func KeyedByID[P any](id func(P) int64) func(P) node.Key {
	return func(parent P) node.Key { return node.Key{Parent: id(parent)} }
}

// OfParent keeps, in each of Lists, the rows whose column is the id in the parent's key.
func OfParent(column string) Predicate {
	return func(s *entsql.Selector) { s.Where(entsql.ExprP(s.C(column) + " = parent_key_id")) }
}

// AtParent keeps those whose two columns make the parent's whole key.
func AtParent(id, number string) Predicate {
	return All(OfParent(id), func(s *entsql.Selector) { s.Where(entsql.ExprP(s.C(number) + " = parent_key_number")) })
}

// Pages reads one page of every list in a single statement, and counts them in another if asked.
// Each list is sought through its own index range, so the cost does not grow with its length.
func (l Lists[P]) Pages(ctx context.Context, r Reader, args page.Args) (map[P]*page.Of[int64], error) {
	w, err := page.Open[int64](cmp.Or(l.Name, ListName(l.Table, l.Column)), args)
	if err != nil {
		return nil, err
	}
	pages := make(map[P]*page.Of[int64], len(l.Parents))
	if l.Length != nil {
		for _, parent := range l.Parents {
			pages[parent] = page.Numbered(w, l.Length(parent))
		}
		return pages, nil
	}
	keys, err := l.read(ctx, r, func(s *entsql.Selector) {
		Seek(w, l.Column, true)(s.Select(entsql.As(s.C(l.Column), "n")))
	})
	if err != nil {
		return nil, err
	}
	counts := sync.OnceValues(func() ([][]int64, error) {
		return l.read(ctx, r, func(s *entsql.Selector) { s.Select(entsql.As(entsql.Count("*"), "n")) })
	})
	for i, parent := range l.Parents {
		slices.Sort(keys[i]) // a join promises no order
		if !w.FromEnd {
			slices.Reverse(keys[i])
		}
		pages[parent] = page.Cut(w, keys[i], page.Itself, func() (int, error) {
			all, err := counts()
			if err != nil {
				return 0, err
			}
			return int(all[i][0]), nil
		})
	}
	return pages, nil
}

// Newest returns, for each list that has any row, the column of its last row in the given order.
func (l Lists[P]) Newest(ctx context.Context, r Reader, order string) (map[P]int64, error) {
	keys, err := l.read(ctx, r, func(s *entsql.Selector) {
		s.Select(entsql.As(s.C(l.Column), "n")).OrderBy(entsql.Desc(s.C(order))).Limit(1)
	})
	newest := map[P]int64{}
	for i, found := range keys {
		if len(found) > 0 {
			newest[l.Parents[i]] = found[0]
		}
	}
	return newest, err
}

// read runs the lists' query, shaped to select a column n, once for each parent, and returns the values
// by list. The parents travel as a parameter, so that one prepared statement serves any number of them.
func (l Lists[P]) read(ctx context.Context, r Reader, shape Predicate) ([][]int64, error) {
	values := make([][]int64, len(l.Parents))
	if len(l.Parents) == 0 {
		return values, nil
	}
	engine := r.session().db.dialect
	list := filtered(engine, l.Table, All(l.Where, shape))
	b := builder(r)
	switch {
	case l.Key == nil:
		b.WriteString("SELECT 0, n FROM (").Join(list).WriteString(") AS list")
	case engine == dialect.Postgres:
		keys := collect.Map(l.Parents, l.Key)
		array(b.WriteString("SELECT ordinal - 1, n FROM unnest("), collect.Map(keys, func(k node.Key) int64 { return k.Parent }), "bigint")
		array(b.Comma(), collect.Map(keys, func(k node.Key) int64 { return int64(k.Number) }), "bigint")
		b.WriteString(") WITH ORDINALITY AS parents (parent_key_id, parent_key_number, ordinal), LATERAL (").Join(list).WriteString(") AS list")
	default: // SQLite has no LATERAL, but an argument of json_each may refer to the row before it
		b.WriteString("SELECT ordinal, list.value FROM (SELECT key AS ordinal, value->>0 AS parent_key_id, value->>1 AS parent_key_number FROM json_each(").
			Arg(pairs(collect.Map(l.Parents, l.Key))).WriteString(")), json_each((SELECT json_group_array(n) FROM (").Join(list).WriteString("))) AS list")
	}
	var parent, n int64
	return values, r.run(ctx, newStatement(b, []any{&parent, &n}, func() error {
		values[parent] = append(values[parent], n)
		return nil
	}))
}

// PageByID is PagesByID for a single list.
func PageByID[T any](ctx context.Context, r Reader, topics []Topic, table string, where Predicate, args page.Args, load Loader[int64, T]) (*page.Of[T], error) {
	pages, err := PagesByID(ctx, r, topics, Lists[bool]{Table: table, Column: "id", Parents: []bool{true}, Where: where}, args, load)
	return pages[true], err
}

// PagesByID reads one page of each of lists, whose column is an id, and loads their rows. No row that is written
// for any of the topics will later turn up behind a cursor that it gives, so a list can be polled for newer rows.
// Only a list whose rows are all written under one lock needs no topics.
func PagesByID[P comparable, T any](ctx context.Context, r Reader, topics []Topic, lists Lists[P], args page.Args, load Loader[int64, T]) (map[P]*page.Of[T], error) {
	if len(lists.Parents) > 0 && len(topics) > 0 {
		committed, err := committedOnly(ctx, r.session(), topics, lists.Table, lists.Column)
		if err != nil {
			return nil, err
		}
		lists.Where = All(lists.Where, committed)
	}
	pages, err := lists.Pages(ctx, r, args)
	if err != nil {
		return nil, err
	}
	return page.Fill(pages, func(_ P, id int64) int64 { return id },
		func(ids []int64) (map[int64]T, error) { return load(ctx, r, ids) })
}

// PagesByNumber reads one page of each of lists, whose column numbers the rows within their
// parent, and loads their rows.
func PagesByNumber[P comparable, T any](ctx context.Context, r Reader, lists Lists[P], args page.Args, load Loader[node.Key, T]) (map[P]*page.Of[T], error) {
	pages, err := lists.Pages(ctx, r, args)
	if err != nil {
		return nil, err
	}
	return page.Fill(pages, func(parent P, n int64) node.Key { return node.Key{Parent: lists.Key(parent).Parent, Number: int(n)} },
		func(keys []node.Key) (map[node.Key]T, error) { return load(ctx, r, keys) })
}
