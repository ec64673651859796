package textdiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/amber-graph/amber/internal/base/textdiff"
)

// blameEach returns the blame of every version, numbering them from 1.
func blameEach(versions []string) []textdiff.Blame {
	var blames []textdiff.Blame
	blame, before := textdiff.Blame{}, ""
	for i, after := range versions {
		blame, before = blame.Next(textdiff.LineEdits(before, after), i+1), after
		blames = append(blames, blame)
	}
	return blames
}

func TestBlame(t *testing.T) {
	for _, tt := range []struct {
		name     string
		versions []string
		want     string // lines:version
	}{
		{"empty", []string{""}, ""},
		{"first version", []string{"a\nb"}, "1-2:1"},
		{"rewritten unchanged", []string{"a\n", "a\n"}, "1-1:1"},
		{"line replaced", []string{"a\nb\nc\n", "a\nB\nc\n"}, "1-1:1 2-2:2 3-3:1"},
		{"runs rejoin", []string{"a\nc\n", "a\nb\nc\n", "a\nc\n"}, "1-2:1"},
		{"emptied and restored", []string{"a\n", "", "a\n"}, "1-1:3"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var got []string
			for _, r := range blameEach(tt.versions)[len(tt.versions)-1].Ranges() {
				got = append(got, fmt.Sprintf("%d-%d:%d", r.StartLine, r.EndLine, r.Version))
			}
			if got := strings.Join(got, " "); got != tt.want {
				t.Errorf("got %q; want %q", got, tt.want)
			}
		})
	}
}

// Each line here is unique and names the version that wrote it, so the right
// blame can be read off the text without any diff.
func TestBlameNamesTheVersionThatWroteEachLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var versions, lines []string
		for i := range rapid.IntRange(1, 6).Draw(t, "versions") {
			for n := range rapid.SampledFrom([]int{0, 1, 5, 300}).Draw(t, "edits") {
				at := rapid.IntRange(0, len(lines)).Draw(t, "at")
				if at < len(lines) && rapid.IntRange(0, 2).Draw(t, "action") == 2 {
					lines = slices.Delete(lines, at, at+1)
				} else {
					lines = slices.Insert(lines, at, fmt.Sprintf("%d line %d\n", i+1, n))
				}
			}
			versions = append(versions, strings.Join(lines, ""))
		}
		for i, blame := range blameEach(versions) {
			if diff := cmp.Diff(readBlame(versions[i]), blame.Ranges(), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("version %d: %s", i+1, diff)
			}
		}
	})
}

func readBlame(text string) []textdiff.Range {
	var ranges []textdiff.Range
	number := 0
	for line := range strings.Lines(text) {
		number++
		if version := int(line[0] - '0'); len(ranges) == 0 || ranges[len(ranges)-1].Version != version {
			ranges = append(ranges, textdiff.Range{StartLine: number, Version: version})
		}
		ranges[len(ranges)-1].EndLine = number
	}
	return ranges
}
