// Package textdiff compares two versions of a text by line and by word, and
// tracks which version brought each line.
//
// A line ends at "\n". A carriage return is part of its line, and a last line
// without "\n" differs from the same line with one. Results never change once
// made, and are safe for concurrent use.
package textdiff

import (
	"fmt"
	"slices"
	"strings"
)

// A Diff is the difference between two texts. Equal texts have no hunks.
type Diff struct {
	Additions int // lines added
	Deletions int // lines removed
	Hunks     []Hunk
}

// A Hunk is a group of nearby changed lines with their context.
type Hunk struct {
	FromLine int // where it starts in the older text, from 1
	ToLine   int // where it starts in the newer text, from 1
	Lines    []DiffLine
}

// LineKind says which of the two texts hold a line.
type LineKind string

// The kinds of line.
const (
	Context LineKind = "context"
	Added   LineKind = "added"
	Removed LineKind = "removed"
)

// A DiffLine is one line of a hunk.
type DiffLine struct {
	Kind LineKind
	Text string // without its "\n"

	unterminated bool
	rewrite      *rewrite // nil unless lines were both removed and added here
	index        int      // among the lines of rewrite
}

// EndsLine reports whether a line feed follows the line.
func (l DiffLine) EndsLine() bool { return !l.unterminated }

// Compare returns the difference between two texts, with up to contextLines
// unchanged lines on each side of a change.
func Compare(before, after string, contextLines int) *Diff {
	a, b := splitLines(before), splitLines(after)
	contextLines = min(max(contextLines, 0), len(a))

	diff := &Diff{Hunks: []Hunk{}}
	for edits := align(a, b); len(edits) > 0; {
		n := 1
		for n < len(edits) && edits[n].Start-edits[n-1].End <= 2*contextLines {
			n++
		}
		diff.addHunk(a, b, edits[:n], contextLines)
		edits = edits[n:]
	}
	return diff
}

func (d *Diff) addHunk(a, b []string, edits []edit, contextLines int) {
	first, last := edits[0], edits[len(edits)-1]
	lead := min(contextLines, first.Start)
	next, end := first.Start-lead, min(last.End+contextLines, len(a))

	hunk := Hunk{
		FromLine: next + 1,
		ToLine:   first.ReplStart - lead + 1,
		Lines:    make([]DiffLine, 0, end-next+cost(edits)),
	}
	for _, e := range edits {
		removed, added := a[e.Start:e.End], b[e.ReplStart:e.ReplEnd]
		var words *rewrite
		if len(removed) > 0 && len(added) > 0 {
			words = &rewrite{removed: removed, added: added}
		}
		hunk.add(Context, a[next:e.Start], nil, 0)
		hunk.add(Removed, removed, words, 0)
		hunk.add(Added, added, words, len(removed))
		d.Deletions += len(removed)
		d.Additions += len(added)
		next = e.End
	}
	hunk.add(Context, a[next:end], nil, 0)
	d.Hunks = append(d.Hunks, hunk)
}

func (h *Hunk) add(kind LineKind, lines []string, words *rewrite, firstIndex int) {
	for i, line := range lines {
		text, terminated := strings.CutSuffix(line, "\n")
		h.Lines = append(h.Lines, DiffLine{Kind: kind, Text: text, unterminated: !terminated, rewrite: words, index: firstIndex + i})
	}
}

// Unified returns a patch with which `patch --binary` turns the older text into
// the newer, byte for byte. It is empty if the texts are equal.
func (d *Diff) Unified() string {
	if len(d.Hunks) == 0 {
		return ""
	}
	var patch strings.Builder
	patch.WriteString("--- before\n+++ after\n")
	for _, hunk := range d.Hunks {
		fmt.Fprintf(&patch, "@@ -%s +%s @@\n", hunk.extent(hunk.FromLine, Added), hunk.extent(hunk.ToLine, Removed))
		for _, line := range hunk.Lines {
			patch.WriteByte(line.Kind.sign())
			patch.WriteString(line.Text)
			patch.WriteByte('\n')
			if line.unterminated {
				patch.WriteString("\\ No newline at end of file\n")
			}
		}
	}
	return patch.String()
}

// extent writes the range that the hunk covers in the text that lacks the
// lines of the given kind.
func (h *Hunk) extent(start int, lacking LineKind) string {
	count := 0
	for _, line := range h.Lines {
		if line.Kind != lacking {
			count++
		}
	}
	if count == 0 {
		start-- // an empty range is named by the line before it
	}
	return fmt.Sprintf("%d,%d", start, count)
}

func (k LineKind) sign() byte {
	switch k {
	case Added:
		return '+'
	case Removed:
		return '-'
	default:
		return ' '
	}
}

// splitLines cuts text into lines, each with its "\n".
func splitLines(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}
