package erasure

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/redact"
	"github.com/amber-graph/amber/internal/store/database"
)

// rules say how the rows of one table are erased and redacted. Only columns is required.
type rules[T any] struct {
	columns columns
	// large is set if a row often takes megabytes.
	large bool

	// erasing selects the rows of some conversations, by indexes.
	erasing func(group) selection
	// erased does what else follows for the rows that one transaction has erased.
	erased func(context.Context, *database.Tx, []*T) error

	// within keeps the rows that a redaction may look at, and admits narrows them where SQL cannot.
	within func(*scope) database.Predicate
	admits func(*scope, *T) bool
	// home says whose locks guard a row, beside the account's.
	home func(*T) home
	// current lists what still stands on some rows, and so keeps them from being redacted.
	current func(context.Context, database.Reader, *scope, []*T) ([]Current, error)
	// redacted does what else follows for the rows that have lost a text which a prompt may show.
	redacted func(context.Context, *database.Tx, []*T) error
}

// A selection is the rows that pass any of its predicates.
type selection = []database.Predicate

// table is the rules of a table, whatever the type of its rows.
type table interface {
	erase(context.Context, *database.Session, group) error
	survey(context.Context, *redaction, *Findings) error
	redact(context.Context, *redaction) error
	treatments() (*ent.Table, columns)
}

type tableOf[T any, P database.Row[T]] struct{ rules[T] }

func define[T any, P database.Row[T]](r rules[T]) tableOf[T, P] { return tableOf[T, P]{r} }

func (t tableOf[T, P]) treatments() (*ent.Table, columns) { return P(nil).Table(), t.columns }

// covered lists the columns that a needle is taken out of.
func (t tableOf[T, P]) covered(n *redact.Needle) (names []string) {
	for _, c := range t.columns {
		if c.covers(n) {
			names = append(names, c.names...)
		}
	}
	return names
}

// sizes returns the rows that pass where as items of work, without reading their texts.
func (t tableOf[T, P]) sizes(ctx context.Context, r database.Reader, where ...database.Predicate) (items []item, err error) {
	return items, database.From[T, P](where...).Sizes(ctx, r, t.covered(redact.Everything), func(id int64, bytes int) {
		items = append(items, item{id: id, bytes: bytes})
	})
}

// rewrite takes a needle out of some rows, as they stand under the lock. It returns those that changed, and
// those of them that lost a text which a prompt may show.
func (t tableOf[T, P]) rewrite(ctx context.Context, tx *database.Tx, n *redact.Needle, where ...database.Predicate) (changed, shown []*T, err error) {
	rows, err := database.From[T, P](where...).All(ctx, tx)
	for i := 0; i < len(rows) && err == nil; i++ {
		row := P(rows[i])
		edited, isShown := edit(t.columns, n, row)
		if edited == nil {
			continue
		}
		if changed = append(changed, row); isShown {
			shown = append(shown, row)
		}
		err = tx.Overwrite(ctx, row, edited, withIDs(ent.ID(row)))
	}
	return changed, shown, err
}

func (t tableOf[T, P]) erase(ctx context.Context, db *database.Session, g group) error {
	if t.erasing == nil {
		return nil
	}
	for _, where := range t.erasing(g) {
		items, err := t.sizes(ctx, db, where)
		if err != nil {
			return err
		}
		err = newPace(db).each(ctx, items, g.locks, func(tx *database.Tx, some []item) error {
			changed, _, err := t.rewrite(ctx, tx, redact.Everything, among(some))
			if err != nil || t.erased == nil || changed == nil {
				return err
			}
			return t.erased(ctx, tx, changed)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// find looks through the table a window at a time, under no lock, and gives found the rows of each that hold
// the needle. They come without their texts.
func (t tableOf[T, P]) find(ctx context.Context, r *redaction, found func([]*T, []item) error) error {
	if t.within == nil {
		return nil
	}
	size, covered := int64(window), t.covered(r.needle)
	if t.large {
		size = largeWindow
	}
	return database.InWindows[T, P](ctx, r.db, size, func(query database.Query[T]) error {
		var (
			rows  []*T
			items []item
		)
		err := query.Where(t.within(r.scope)).Each(ctx, r.db.Searching(), func(row T) error {
			if t.admits != nil && !t.admits(r.scope, &row) {
				return nil
			}
			it := item{id: ent.ID(P(&row))}
			for _, name := range covered {
				it.bytes += len(get(P(&row), name))
			}
			if edited, _ := edit(t.columns, r.needle, P(&row)); edited == nil {
				return nil
			}
			for _, name := range covered {
				set(P(&row), name, nil)
			}
			if t.home != nil {
				it.home = t.home(&row)
			}
			rows, items = append(rows, new(row)), append(items, it)
			return nil
		})
		if err != nil || rows == nil {
			return err
		}
		return found(rows, items)
	})
}

// How many ids one statement looks through.
const window, largeWindow = 1024, 64

func (t tableOf[T, P]) survey(ctx context.Context, r *redaction, findings *Findings) error {
	return t.find(ctx, r, func(rows []*T, _ []item) error {
		if findings.Count += len(rows); t.current == nil {
			return nil
		}
		current, err := t.current(ctx, r.db, r.scope, rows)
		findings.add(current)
		return err
	})
}

func (t tableOf[T, P]) redact(ctx context.Context, r *redaction) error {
	p := newPace(r.db)
	return t.find(ctx, r, func(_ []*T, items []item) error {
		return p.each(ctx, items, accountAndHomes, func(tx *database.Tx, some []item) error {
			if err := t.checkNotCurrent(ctx, tx, r.scope, some); err != nil {
				return err
			}
			changed, shown, err := t.rewrite(ctx, tx, r.needle, among(some))
			if err == nil {
				err = r.progress(ctx, tx, len(changed))
			}
			if err != nil || t.redacted == nil || shown == nil {
				return err
			}
			return t.redacted(ctx, tx, shown)
		})
	})
}

// checkNotCurrent refuses rows that have become current since they were counted. It deletes the memory of removed agents instead.
func (t tableOf[T, P]) checkNotCurrent(ctx context.Context, tx *database.Tx, s *scope, some []item) error {
	if t.current == nil {
		return nil
	}
	texts := slices.Concat(collect.Map(t.columns, func(c treatment) []string { return c.names })...)
	names := collect.Map(P(nil).Table().Columns, func(c ent.Column) string { return c.Name })
	rows, err := database.From[T, P](among(some)).Only(slices.DeleteFunc(names, func(name string) bool { return slices.Contains(texts, name) })...).All(ctx, tx)
	if err != nil {
		return err
	}
	current, err := t.current(ctx, tx, s, rows)
	if err != nil {
		return err
	}
	return endOrRefuse(ctx, tx, current)
}
