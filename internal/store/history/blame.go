package history

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// blamed is a text with its blame: all that the blame of the next version needs.
type blamed struct {
	text  string
	lines textdiff.Blame
}

var blameCache = database.NewCache[node.Key](func(b blamed) int { return len(b.text) + 24*b.lines.Len() })

// blameStride is how many versions are read at a time. The blame after each stride is kept too, so
// that only a document's first blame walks its whole history.
const blameStride = 256

// Blame says which version brought each line of one.
func Blame(ctx context.Context, r database.Reader, target node.Key) (textdiff.Blame, error) {
	b, err := blameCache.One(r, target, func() (blamed, error) { return blame(ctx, r, target) })
	return b.lines, err
}

func blame(ctx context.Context, r database.Reader, target node.Key) (blamed, error) {
	var known blamed
	done := target.Previous()
	for ; done.Number > 0; done = done.Previous() {
		if kept, found := blameCache.Peek(r, done); found {
			known = kept
			break
		}
	}
	for from := done.Number; from < target.Number; from += blameStride {
		next := node.KeyOf(target.Parent, min(from+blameStride, target.Number))
		var err error
		if known, err = blameCache.One(r, next, func() (blamed, error) { return extend(ctx, r, known, from, next) }); err != nil {
			return known, err
		}
	}
	return known, nil
}

// extend carries the blame of the version numbered from forward to target.
func extend(ctx context.Context, r database.Reader, b blamed, from int, target node.Key) (blamed, error) {
	edits, err := database.From[ent.Version](version.DocumentID(target.Parent), version.Changed(true), version.NumberGT(from), version.NumberLTE(target.Number), version.ByNumber()).
		Only(version.FieldNumber, version.FieldContentID).All(ctx, r)
	if err != nil {
		return b, err
	}
	texts, err := database.Follow(ctx, r, edits, func(row *ent.Version) int64 { return row.ContentID }, content.ReadTexts)
	for _, edit := range edits {
		if text := texts[edit].Body; text != nil {
			b = blamed{*text, b.lines.Next(b.text, *text, edit.Number)}
		}
	}
	return b, err
}
