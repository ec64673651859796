package database

import (
	"context"
	"slices"
	"strconv"
	"sync"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/internal/node"
	"github.com/amber-graph/amber/internal/page"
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
	Where         func(P) Predicate
	// Length is set if each list is exactly the numbers Length…1. Paging it then takes no SQL.
	Length func(P) int
}

// Pages reads one page of every list in a single statement, and counts them in another if asked.
// Each list is sought through its own index range, so the cost does not grow with its length.
func (l Lists[P]) Pages(ctx context.Context, r *Reader, args page.Args) (map[P]*page.Of[int64], error) {
	w, err := page.Open[int64](l.Table+"."+l.Column, args)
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
		slices.Sort(keys[i]) // a union promises no order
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
func (l Lists[P]) Newest(ctx context.Context, r *Reader, order string) (map[P]int64, error) {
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

// maxUnion is below the 500 terms that SQLite allows a compound SELECT.
const maxUnion = 400

// read runs each list's query, shaped to select a column n, and returns the values by list.
func (l Lists[P]) read(ctx context.Context, r *Reader, shape Predicate) ([][]int64, error) {
	values := make([][]int64, len(l.Parents))
	for first := 0; first < len(l.Parents); first += maxUnion {
		var union entsql.Builder
		union.SetDialect(r.db.dialect)
		for i := first; i < min(first+maxUnion, len(l.Parents)); i++ {
			if i > first {
				union.WriteString(" UNION ALL ")
			}
			s := entsql.Dialect(r.db.dialect).Select().From(entsql.Table(l.Table))
			All(l.Where(l.Parents[i]), shape)(s)
			union.WriteString("SELECT " + strconv.Itoa(i) + ", n FROM (").Join(s).WriteString(") AS list")
		}
		statement, args := union.Query()
		var i, n int64
		err := r.conn.each(ctx, statement, args, []any{&i, &n}, func() error {
			values[i] = append(values[i], n)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// PageByID reads one page of a single list, newest first by id, and loads its rows.
func PageByID[T any](ctx context.Context, r *Reader, table string, args page.Args, where Predicate, load Loader[int64, T]) (*page.Of[T], error) {
	lists := Lists[bool]{Table: table, Column: "id", Parents: []bool{true}, Where: func(bool) Predicate { return where }}
	pages, err := PagesByID(ctx, r, lists, args, load)
	return pages[true], err
}

// PagesByID reads one page of each of lists, whose column is the id, and loads their rows.
func PagesByID[P comparable, T any](ctx context.Context, r *Reader, lists Lists[P], args page.Args, load Loader[int64, T]) (map[P]*page.Of[T], error) {
	pages, err := lists.Pages(ctx, r, args)
	if err != nil {
		return nil, err
	}
	return page.Fill(pages, func(_ P, id int64) int64 { return id },
		func(ids []int64) (map[int64]T, error) { return load(ctx, r, ids) })
}

// PagesByNumber reads one page of each of lists, whose column numbers the rows within the parent
// with the given id, and loads their rows.
func PagesByNumber[P comparable, T any](ctx context.Context, r *Reader, lists Lists[P], args page.Args, id func(P) int64,
	load Loader[node.Key, T],
) (map[P]*page.Of[T], error) {
	pages, err := lists.Pages(ctx, r, args)
	if err != nil {
		return nil, err
	}
	return page.Fill(pages, func(parent P, n int64) node.Key { return node.Key{Parent: id(parent), Number: int(n)} },
		func(keys []node.Key) (map[node.Key]T, error) { return load(ctx, r, keys) })
}

// First keeps the first n rows in the order of a column.
func First(n int, column string) Predicate {
	return func(s *entsql.Selector) { s.OrderBy(s.C(column)).Limit(n) }
}
