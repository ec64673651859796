package history

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Diffs returns how to compare each version with the one numbered from, or else with the one before it. Version 0
// is the empty text. There is no diff with a redacted version, or for a viewer who may not read the document.
func (s *Service) Diffs(ctx context.Context, v *account.Viewer, versions []*Version, from *int, contextLines int) (map[*Version]func() *textdiff.Diff, error) {
	if contextLines < 0 {
		return nil, fault.New(fault.BadRequest, "contextLines cannot be negative")
	}
	versions, err := Readable(ctx, s.r, v, versions)
	if err != nil {
		return nil, err
	}
	bases, err := database.Follow(ctx, s.r, versions, func(v *Version) node.Key { return baseOf(v.Key, from) }, Versions)
	if err != nil {
		return nil, err
	}
	texts, err := Texts(ctx, s.r, slices.Concat(versions, collect.Values(bases)))
	if err != nil {
		return nil, err
	}
	diffs := make(map[*Version]func() *textdiff.Diff, len(versions))
	for _, target := range versions {
		before, after := texts[bases[target]].Body, texts[target].Body
		if bases[target] == nil && (from == nil || *from == 0) {
			before = new("")
		}
		if before != nil && after != nil {
			diffs[target] = func() *textdiff.Diff { return textdiff.Compare(*before, *after, contextLines) }
		}
	}
	return diffs, nil
}

// BlameRange is a run of lines that one version brought.
type BlameRange struct {
	StartLine, EndLine int
	VersionKey         node.Key
}

const maxBlameRanges = 250_000

// Blames says which version brought each line of the versions that the viewer may read, and that
// are not redacted. Lines that a redacted version brought count for the next one that has them.
func (s *Service) Blames(ctx context.Context, v *account.Viewer, versions []*Version) (map[*Version][]*BlameRange, error) {
	versions, err := Readable(ctx, s.r, v, versions)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(versions, func(a, b *Version) int { return a.Key.Number - b.Key.Number }) // each builds on the last
	blames := make(map[*Version][]*BlameRange, len(versions))
	ranges := 0
	for _, target := range versions {
		if target.Digest == nil {
			continue
		}
		blamed, err := blameCache.One(s.r, target.Key, func() (blamed, error) { return s.blame(ctx, target.Key) })
		if err != nil {
			return nil, err
		}
		if ranges += blamed.lines.Len(); ranges > maxBlameRanges {
			return nil, fault.New(fault.TooLarge, "these blames have over %d ranges: ask for fewer at once", maxBlameRanges)
		}
		blames[target] = collect.Map(blamed.lines.Ranges(), func(r textdiff.Range) *BlameRange {
			return &BlameRange{r.StartLine, r.EndLine, node.KeyOf(target.Key.Parent, r.Version)}
		})
	}
	return blames, nil
}

// blamed is a text with its blame: all that the blame of the next version needs.
type blamed struct {
	text  string
	lines textdiff.Blame
}

var blameCache = database.NewCache[node.Key](func(b blamed) int { return len(b.text) + 24*b.lines.Len() })

// blameStride is how many versions are read at a time. The blame after each stride is kept too, so
// that only a document's first blame walks its whole history.
const blameStride = 256

func (s *Service) blame(ctx context.Context, target node.Key) (blamed, error) {
	var known blamed
	done := target.Previous()
	for ; done.Number > 0; done = done.Previous() {
		if kept, found := blameCache.Peek(s.r, done); found {
			known = kept
			break
		}
	}
	for from := done.Number; from < target.Number; from += blameStride {
		next := node.KeyOf(target.Parent, min(from+blameStride, target.Number))
		var err error
		if known, err = blameCache.One(s.r, next, func() (blamed, error) { return s.extend(ctx, known, from, next) }); err != nil {
			return known, err
		}
	}
	return known, nil
}

// extend carries the blame of the version numbered from forward to target.
func (s *Service) extend(ctx context.Context, b blamed, from int, target node.Key) (blamed, error) {
	edits, err := s.r.Version.Query().
		Where(version.DocumentID(target.Parent), version.Changed(true), version.NumberGT(from), version.NumberLTE(target.Number)).
		Order(ent.Asc(version.FieldNumber)).Select(version.FieldNumber, version.FieldContentID).All(ctx)
	if err != nil {
		return b, err
	}
	texts, err := database.Follow(ctx, s.r, edits, func(row *ent.Version) int64 { return row.ContentID }, content.ReadTexts)
	for _, edit := range edits {
		if text := texts[edit].Body; text != nil {
			b = blamed{*text, b.lines.Next(b.text, *text, edit.Number)}
		}
	}
	return b, err
}
