package database

import (
	"cmp"
	"context"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
)

// Feed is a list of a large table's rows, newest first, of which a reader may see few or most. No one query
// suits both. So a page is first sought among the nearest rows, one by one, and only then through the reader's own.
type Feed struct {
	Table string
	// Topics are as for PagesByID.
	Topics []Topic
	// Readable keeps the reader's rows, by whichever way of joining it is given.
	Readable func(Join) Predicate
	Filter   Predicate
	// Unfiltered says that Filter keeps every row.
	Unfiltered bool
	// Period, if set, bounds the ids of the rows that pass Filter.
	Period func() (IDRange, error)
	// Count, if set, is a quicker way to count them.
	Count page.Counter
}

// IDRange is the ids from Low to High.
type IDRange struct{ Low, High int64 }

func (r IDRange) within(other IDRange) IDRange {
	return IDRange{max(r.Low, other.Low), min(r.High, other.High)}
}

// With widens a range to take in another. The zero range holds no id.
func (r IDRange) With(other IDRange) IDRange {
	if r.High == 0 || other.High == 0 {
		return cmp.Or(r, other)
	}
	return IDRange{min(r.Low, other.Low), max(r.High, other.High)}
}

// A planner takes any range of ids to be narrow, and walks it. Adding 0 hides their index, and so has it go by the reader's rows.
const indexedID, unindexedID = "id", "id + 0"

func (r IDRange) holds(id string) Predicate {
	return func(s *entsql.Selector) {
		s.Where(entsql.P(func(b *entsql.Builder) { b.WriteString(id + " BETWEEN ").Arg(r.Low).WriteString(" AND ").Arg(r.High) }))
	}
}

// nearestRows is how many are tested one by one.
const nearestRows = 1000

// PageOfFeed reads one page, and loads its rows.
func PageOfFeed[T any](ctx context.Context, s *Session, f Feed, args page.Args, load Loader[int64, T]) (*page.Of[T], error) {
	w, err := page.Open[int64](ListName(f.Table, "id"), args)
	if err != nil {
		return nil, err
	}
	final, err := FinalID(ctx, s, f.Topics, f.Table, "id")
	if err != nil {
		return nil, err
	}
	all := IDRange{1, final}
	ids, err := f.seek(ctx, s, w, all.within(IDRange{min(optional.Value(w.Before), final) + 1, *cmp.Or(w.After, new(final+1)) - 1}))
	if err != nil {
		return nil, err
	}
	count := f.Count
	if count == nil {
		count = func() (int, error) { return f.count(ctx, s, all) }
	}
	pages, err := page.Fill(map[bool]*page.Of[int64]{true: page.Cut(w, ids, page.Itself, count)}, func(_ bool, id int64) int64 { return id },
		func(ids []int64) (map[int64]T, error) { return load(ctx, s, ids) })
	return pages[true], err
}

func (f Feed) seek(ctx context.Context, s *Session, w page.Window[int64], among IDRange) ([]int64, error) {
	read := func(join Join, r IDRange, by string) (ids []int64, err error) {
		var id int64
		query := filtered(s.db.dialect, f.Table, All(r.holds(by), f.Filter, f.Readable(join), orderedBy(w, by)))
		err = s.run(ctx, newStatement(query.Select(query.C("id")), []any{&id}, func() error {
			ids = append(ids, id)
			return nil
		}))
		return ids, err
	}
	nearest := among.within(IDRange{among.High - nearestRows, among.High})
	if w.FromEnd {
		nearest = among.within(IDRange{among.Low, among.Low + nearestRows})
	}
	ids, err := read(AmongEach, nearest, indexedID)
	switch {
	case err != nil || len(ids) > w.Size || nearest == among:
		return ids, err
	case f.Unfiltered: // few of the rows are the reader's
		return read(Among, among, unindexedID)
	case f.Period == nil:
		return read(Among, among, indexedID)
	}
	period, err := f.Period()
	if f.Period = nil; err != nil {
		return nil, err
	}
	return f.seek(ctx, s, w, among.within(period))
}

// orderedBy takes a window's rows by an expression, in the form that page.Cut takes.
func orderedBy(w page.Window[int64], expression string) Predicate {
	if !w.FromEnd {
		expression += " DESC"
	}
	return func(s *entsql.Selector) { s.OrderExpr(entsql.Raw(expression)).Limit(w.Size + 1) }
}

func (f Feed) count(ctx context.Context, s *Session, among IDRange) (n int, err error) {
	by := unindexedID
	if f.Period != nil {
		period, err := f.Period()
		if err != nil {
			return 0, err
		}
		among, by = among.within(period), indexedID
	}
	query := filtered(s.db.dialect, f.Table, All(among.holds(by), f.Filter, f.Readable(Among)))
	err = s.run(ctx, newStatement(query.SelectExpr(entsql.Raw("count(*)")), []any{&n}, nil))
	return n, err
}

// IDs returns the range of the rows' ids.
func (q Query[T]) IDs(ctx context.Context, r Reader) (ids IDRange, err error) {
	query := filtered(r.session().db.dialect, q.row(nil).Table().Name, q.where).SelectExpr(entsql.Raw("min(" + unindexedID + "), max(" + unindexedID + ")"))
	err = r.run(ctx, newStatement(query, []any{&ids.Low, &ids.High}, nil))
	return ids, err
}

// IDsOfPeriod returns the range of ids of a table's rows whose time lies in a period, where the times of each of
// parents rise with its ids. It takes two steps into the index of each parent's rows.
func IDsOfPeriod[P any](ctx context.Context, s *Session, parents Query[P], table, parent, at string, since, until *time.Time) (ids IDRange, err error) {
	parentTable := parents.row(nil).Table().Name
	within := All(Matches(parent, parentTable, "id"),
		If(since, func(t time.Time) Predicate { return entsql.FieldGTE(at, t) }), If(until, func(t time.Time) Predicate { return entsql.FieldLTE(at, t) }))
	end := func(aggregate string, order Predicate) entsql.Querier {
		first := filtered(s.db.dialect, table, All(within, order, Limit(1)))
		return entsql.ExprFunc(func(b *entsql.Builder) {
			b.WriteString(aggregate + "((").Join(first.Select(first.C("id"))).WriteString("))")
		})
	}
	ends := filtered(s.db.dialect, parentTable, parents.where).SelectExpr(end("min", Ascending(at)), end("max", Descending(at)))
	err = s.run(ctx, newStatement(ends, []any{&ids.Low, &ids.High}, nil))
	return ids, err
}
