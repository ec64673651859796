package page_test

import (
	"slices"
	"testing"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/page"
)

func numbered(t *testing.T, args page.Args, length int) *page.Of[int64] {
	t.Helper()
	w, err := page.Open[int64]("list", args)
	if err != nil {
		t.Fatal(err)
	}
	return page.Numbered(w, length)
}

func TestNumberedPagesCoverTheListInBothDirections(t *testing.T) {
	for length := range 8 {
		var want []int64
		for n := length; n > 0; n-- {
			want = append(want, int64(n))
		}
		var forwards, backwards []int64
		for info := (page.Info{HasNextPage: true}); info.HasNextPage; {
			p := numbered(t, page.Args{First: new(3), After: info.EndCursor}, length)
			forwards, info = append(forwards, p.Nodes...), p.PageInfo()
		}
		for info := (page.Info{HasPreviousPage: true}); info.HasPreviousPage; {
			p := numbered(t, page.Args{Last: new(3), Before: info.StartCursor}, length)
			backwards, info = slices.Concat(p.Nodes, backwards), p.PageInfo()
		}
		if !slices.Equal(forwards, want) || !slices.Equal(backwards, want) {
			t.Errorf("of %v, forwards gave %v and backwards %v", want, forwards, backwards)
		}
	}
}

func FuzzCursor(f *testing.F) {
	f.Add("bGlzdDo1", "bGlzdDoy", 3)
	f.Add("bGlzdDo5MjIzMzcyMDM2ODU0Nzc1ODA3", "", 100)
	f.Fuzz(func(t *testing.T, after, before string, size int) {
		const length = 9
		w, err := page.Open[int64]("list", page.Args{First: &size, After: &after, Before: &before})
		if err != nil {
			if !fault.Is(err, fault.BadRequest) {
				t.Fatalf("refused with %v", err)
			}
			return
		}
		nodes := page.Numbered(w, length).Nodes
		if len(nodes) > size || slices.ContainsFunc(nodes, func(n int64) bool { return n < 1 || n > length || n >= *w.After || n <= *w.Before }) {
			t.Errorf("the window %d…%d of size %d holds %v", *w.After, *w.Before, size, nodes)
		}
	})
}
