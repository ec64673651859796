package textdiff

import (
	"slices"
)

// Blame says which version brought each line of a text. The zero value is the
// blame of the empty text. A Blame never changes, so it can be kept and shared.
type Blame struct {
	ranges []Range
}

// A Range is a run of lines that one version brought. Lines count from 1, and
// both ends are included.
type Range struct {
	StartLine, EndLine int
	Version            int
}

// Ranges returns the runs in order. Together they cover the text, and
// neighbours differ in version.
func (b Blame) Ranges() []Range { return slices.Clone(b.ranges) }

// Len returns the number of ranges.
func (b Blame) Len() int { return len(b.ranges) }

// Next returns the blame of the given version, which edits made of the text that b is the blame of.
func (b Blame) Next(edits []LineEdit, version int) Blame {
	if len(edits) == 0 {
		return b
	}
	next := Blame{ranges: make([]Range, 0, len(b.ranges)+2)}
	done, remaining := 0, b.ranges

	// keep carries over the old lines from done up to end.
	keep := func(end int) {
		for done < end {
			for remaining[0].EndLine <= done {
				remaining = remaining[1:]
			}
			stop := min(end, remaining[0].EndLine)
			next.extend(stop-done, remaining[0].Version)
			done = stop
		}
	}
	for _, e := range edits {
		keep(e.Above)
		next.extend(e.Added, version)
		done += e.Removed
	}
	if n := len(b.ranges); n > 0 {
		keep(b.ranges[n-1].EndLine)
	}
	return next
}

// extend adds lines to the end of a Blame that is being built.
func (b *Blame) extend(lines, version int) {
	if lines == 0 {
		return
	}
	end := 0
	if n := len(b.ranges); n > 0 {
		last := &b.ranges[n-1]
		if last.Version == version {
			last.EndLine += lines
			return
		}
		end = last.EndLine
	}
	b.ranges = append(b.ranges, Range{StartLine: end + 1, EndLine: end + lines, Version: version})
}
