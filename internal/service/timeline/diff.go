package timeline

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

// Diffs returns how to compare each version with the one numbered from, or else with the one before it. Version 0
// is the empty text. There is no diff with a redacted version, or for a viewer who may not read the document.
func Diffs(ctx context.Context, v *account.Viewer, versions []*history.Version, from *int, contextLines int) (map[*history.Version]func() *textdiff.Diff, error) {
	if contextLines < 0 {
		return nil, fault.New(fault.BadRequest, "contextLines cannot be negative")
	}
	versions, err := Readable(ctx, v, versions)
	if err != nil {
		return nil, err
	}
	bases, err := database.Follow(ctx, v.DB, versions, func(v *history.Version) node.Key { return baseOf(v.Key, from) }, history.Versions)
	if err != nil {
		return nil, err
	}
	texts, err := history.Texts(ctx, v.DB, slices.Concat(versions, collect.Values(bases)))
	if err != nil {
		return nil, err
	}
	diffs := make(map[*history.Version]func() *textdiff.Diff, len(versions))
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
func Blames(ctx context.Context, v *account.Viewer, versions []*history.Version) (map[*history.Version][]*BlameRange, error) {
	versions, err := Readable(ctx, v, versions)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(versions, func(a, b *history.Version) int { return a.Key.Number - b.Key.Number }) // each builds on the last
	blames := make(map[*history.Version][]*BlameRange, len(versions))
	ranges := 0
	for _, target := range versions {
		if target.Digest == nil {
			continue
		}
		lines, err := history.Blame(ctx, v.DB, target.Key)
		if err != nil {
			return nil, err
		}
		if ranges += lines.Len(); ranges > maxBlameRanges {
			return nil, fault.New(fault.TooLarge, "these blames have over %d ranges: ask for fewer at once", maxBlameRanges)
		}
		blames[target] = collect.Map(lines.Ranges(), func(r textdiff.Range) *BlameRange {
			return &BlameRange{r.StartLine, r.EndLine, node.KeyOf(target.Key.Parent, r.Version)}
		})
	}
	return blames, nil
}
