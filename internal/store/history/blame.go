package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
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

	// textID is the content of the last version that can be read, or 0.
	textID int64
	// lost is the first of the redacted versions since that one, or 0.
	lost int
}

var blameCache = database.NewCache[node.Key](func(b Blamed) int { return 24 * b.Lines.Len() })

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

// extend carries the blame of the version numbered from forward to target. It reads only the texts
// between which no edits are stored.
func extend(ctx context.Context, r database.Reader, b Blamed, from int, target node.Key) (Blamed, error) {
	rows, err := database.From[ent.Version](version.DocumentID(target.Parent), version.Changed(true), version.NumberGT(from), version.NumberLTE(target.Number), version.ByNumber()).
		Only(version.FieldNumber, version.FieldContentID, version.FieldDigest, version.FieldLineEdits).All(ctx, r)
	if err != nil {
		return b, err
	}
	var (
		steps  []blameStep
		needed []int64
	)
	for _, row := range rows {
		if row.Digest == nil {
			b.lost = cmp.Or(b.lost, row.Number)
			continue
		}
		step := blameStep{number: cmp.Or(b.lost, row.Number), before: b.textID, after: row.ContentID, edits: row.LineEdits}
		if b.lost != 0 { // its edits are of a text that has gone
			until := map[int]int{b.lost: row.Number}
			maps.Copy(until, b.Until)
			b.Until, step.edits = until, ""
		}
		if step.edits == "" {
			needed = append(needed, step.before, step.after)
		}
		steps, b.textID, b.lost = append(steps, step), row.ContentID, 0
	}
	texts, err := content.ReadTexts(ctx, r, needed)
	if err != nil {
		return b, err
	}
	if slices.ContainsFunc(collect.Values(texts), func(t content.Text) bool { return t.Body == nil }) { // its versions lose their digests next
		return b, fault.New(fault.Unavailable, "a version of this document is being redacted; ask again in a moment")
	}
	for _, step := range steps {
		var edits []textdiff.LineEdit
		if step.edits == "" {
			edits = textdiff.LineEdits(optional.Value(texts[step.before].Body), optional.Value(texts[step.after].Body))
		} else if err := exact.Unmarshal(exact.JSON(step.edits), &edits); err != nil {
			return b, err
		}
		b.Lines = b.Lines.Next(edits, step.number)
	}
	return b, nil
}

// A blameStep leads from one readable text to the next, whose new lines are blamed on the version with its number.
type blameStep struct {
	number        int
	before, after int64
	edits         string
}

// lineEditsFrom returns how a text differs from the version that stands, as it is stored. A first blame then need not
// read every text. It is "" if there is nothing to compare with, or too much to compare under a lock.
func lineEditsFrom(ctx context.Context, tx *database.Tx, current *Version, text string) (string, error) {
	const maxLines = 4000
	if current == nil {
		return "", nil
	}
	before, err := database.Only(ctx, tx, content.Texts, current.ContentID)
	if before.Body == nil || strings.Count(*before.Body, "\n")+strings.Count(text, "\n") > maxLines {
		return "", err
	}
	return string(exact.Marshal(textdiff.LineEdits(*before.Body, text))), nil
}
