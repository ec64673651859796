package timeline

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/history"
)

// BlameRange is a run of lines that one version brought.
type BlameRange struct {
	StartLine, EndLine int
	VersionKey         node.Key
	// UntilKey is set if that version has been redacted, and names the last that may have brought them instead.
	UntilKey node.Key
}

const maxBlameRanges = 250_000

// Blames says which version brought each line of the versions that the viewer may read, and that
// are not redacted.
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
		blamed, err := history.Blame(ctx, v.DB, target.Key)
		if err != nil {
			return nil, err
		}
		if ranges += blamed.Lines.Len(); ranges > maxBlameRanges {
			return nil, fault.New(fault.TooLarge, "these blames have over %d ranges: ask for fewer at once", maxBlameRanges)
		}
		blames[target] = collect.Map(blamed.Lines.Ranges(), func(r textdiff.Range) *BlameRange {
			return &BlameRange{r.StartLine, r.EndLine, node.KeyOf(target.Key.Parent, r.Version), node.KeyOf(target.Key.Parent, blamed.Until[r.Version])}
		})
	}
	return blames, nil
}
