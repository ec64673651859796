package timeline

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/history"
)

// Base names what a diff starts from: a number within the same history, or a row of any. With neither it is the row before.
type Base struct {
	// Number is 0 for nothing at all.
	Number *int
	ID     *node.ID
}

// NoBase refuses, in the same words everywhere, to compare with what does not exist or may not be read.
func NoBase(thing string) error {
	return fault.New(fault.NotFound, "there is no such %s to compare with", thing)
}

// keyFor returns the key of what a row is compared with. Only if mayLack is set can it do without one.
func (b Base) keyFor(kind node.Kind, row node.Key) (key node.Key, mayLack bool) {
	switch {
	case b.ID != nil:
		return b.ID.Key(kind), false
	case b.Number != nil:
		return node.KeyOf(row.Parent, *b.Number), *b.Number == 0
	}
	return row.Previous(), true
}

// basesOf loads the base of each row. A row whose base is missing is left out, and one that starts from nothing has nil.
func basesOf[T comparable](ctx context.Context, v *account.Viewer, b Base, kind node.Kind, rows []T, keyOf func(T) node.Key,
	load func(context.Context, *account.Viewer, []node.Key) (map[node.Key]T, error),
) (map[T]T, error) {
	if b.Number != nil && b.ID != nil {
		return nil, fault.New(fault.BadRequest, "name what to compare with by its number or by its id, not both")
	}
	loaded, err := load(ctx, v, collect.Map(rows, func(row T) node.Key {
		key, _ := b.keyFor(kind, keyOf(row))
		return key
	}))
	bases := make(map[T]T, len(rows))
	for _, row := range rows {
		key, mayLack := b.keyFor(kind, keyOf(row))
		if base, found := loaded[key]; found || mayLack {
			bases[row] = base
		}
	}
	return bases, err
}

// Diffs returns how to compare each version with its base. There is no diff with a redacted version, or for a viewer
// who may not read the document.
func Diffs(ctx context.Context, v *account.Viewer, versions []*history.Version, from Base, contextLines int) (map[*history.Version]func() (*textdiff.Diff, error), error) {
	if contextLines < 0 {
		return nil, fault.New(fault.BadRequest, "contextLines cannot be negative")
	}
	versions, err := Readable(ctx, v, versions)
	if err != nil {
		return nil, err
	}
	bases, err := basesOf(ctx, v, from, node.Version, versions, func(v *history.Version) node.Key { return v.Key }, Versions)
	if err != nil {
		return nil, err
	}
	texts, err := history.Texts(ctx, v.DB, slices.Concat(versions, collect.Distinct(collect.Values(bases))))
	diffs := make(map[*history.Version]func() (*textdiff.Diff, error), len(versions))
	for _, target := range versions {
		diffs[target] = func() (*textdiff.Diff, error) {
			base, found := bases[target]
			before, after := texts[base].Body, texts[target].Body
			switch {
			case !found:
				return nil, NoBase("version")
			case after == nil, before == nil && base != nil:
				return nil, nil
			}
			return textdiff.Compare(optional.Value(before), *after, contextLines), nil
		}
	}
	return diffs, err
}

// RevisionDifferences returns how to compare each revision with its base.
func RevisionDifferences(ctx context.Context, v *account.Viewer, revisions []*history.Revision, from Base) (map[*history.Revision]func() ([]declaration.Difference, error), error) {
	bases, err := basesOf(ctx, v, from, node.Revision, revisions, func(r *history.Revision) node.Key { return r.Key }, Revisions)
	if err != nil {
		return nil, err
	}
	declared, err := Configurations(ctx, v, slices.Concat(revisions, collect.Distinct(collect.Values(bases))))
	differences := make(map[*history.Revision]func() ([]declaration.Difference, error), len(revisions))
	for _, r := range revisions {
		differences[r] = func() ([]declaration.Difference, error) {
			base, found := bases[r]
			if !found {
				return nil, NoBase("revision")
			}
			return history.CompareConfigurations(declared[base], declared[r]), nil
		}
	}
	return differences, err
}
