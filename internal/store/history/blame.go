package history

import (
	"cmp"
	"context"
	"maps"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Blamed says which version brought each line of a text. It has all that the blame of the next version needs.
type Blamed struct {
	// Lines has a redacted version for the lines that are new in the next readable one, which may have brought them itself.
	Lines textdiff.Blame
	// Until has that next version, for each such redacted one.
	Until map[int]int

	text string
	// lost is the first of the redacted versions since text, or 0.
	lost int
}

// next returns the blame of a later version, whose text is nil if it has been redacted.
func (b Blamed) next(number int, text *string) Blamed {
	if text == nil {
		b.lost = cmp.Or(b.lost, number)
		return b
	}
	if b.lost != 0 {
		until := map[int]int{b.lost: number}
		maps.Copy(until, b.Until)
		b.Until = until
	}
	return Blamed{Lines: b.Lines.Next(b.text, *text, cmp.Or(b.lost, number)), Until: b.Until, text: *text}
}

var blameCache = database.NewCache[node.Key](func(b Blamed) int { return len(b.text) + 24*b.Lines.Len() })

// blameStride is how many versions are read at a time. The blame after each stride is kept too, so
// that only a document's first blame walks its whole history.
const blameStride = 256

// Blame says which version brought each line of one.
func Blame(ctx context.Context, r database.Reader, target node.Key) (Blamed, error) {
	return blameCache.One(r, target, func() (Blamed, error) { return blame(ctx, r, target) })
}

func blame(ctx context.Context, r database.Reader, target node.Key) (Blamed, error) {
	var known Blamed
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
		if known, err = blameCache.One(r, next, func() (Blamed, error) { return extend(ctx, r, known, from, next) }); err != nil {
			return known, err
		}
	}
	return known, nil
}

// extend carries the blame of the version numbered from forward to target.
func extend(ctx context.Context, r database.Reader, b Blamed, from int, target node.Key) (Blamed, error) {
	edits, err := database.From[ent.Version](version.DocumentID(target.Parent), version.Changed(true), version.NumberGT(from), version.NumberLTE(target.Number), version.ByNumber()).
		Only(version.FieldNumber, version.FieldContentID).All(ctx, r)
	if err != nil {
		return b, err
	}
	texts, err := database.Follow(ctx, r, edits, func(row *ent.Version) int64 { return row.ContentID }, content.ReadTexts)
	for _, edit := range edits {
		b = b.next(edit.Number, texts[edit].Body)
	}
	return b, err
}
