package textdiff

import (
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
)

// A LineEdit replaces a run of lines. Above counts the lines before it, in the old text.
type LineEdit struct {
	Above   int `json:"at"`
	Removed int `json:"del,omitzero"`
	Added   int `json:"ins,omitzero"`
}

// LineEdits returns the edits that turn one text into another, in order.
func LineEdits(before, after string) []LineEdit {
	above, before, after := differingLines(before, after)
	return collect.Map(align(bareLines(before), bareLines(after)), func(e edit) LineEdit {
		return LineEdit{Above: above + e.Start, Removed: e.End - e.Start, Added: e.ReplEnd - e.ReplStart}
	})
}

// differingLines leaves out the whole lines that two texts share at either end, and counts those above.
// Most edits touch little of a long text, and this spares splitting the rest.
func differingLines(a, b string) (above int, restOfA, restOfB string) {
	start := strings.LastIndexByte(a[:SharedPrefix(a, b)], '\n') + 1
	above, a, b = strings.Count(a[:start], "\n"), a[start:], b[start:]
	_, below, _ := strings.Cut(a[len(a)-SharedSuffix(a, b):], "\n")
	return above, a[:len(a)-len(below)], b[:len(b)-len(below)]
}

// bareLines leaves out the lines' ends, so that whoever appends a line does not take over the one that was last.
func bareLines(text string) []string {
	lines := splitLines(text)
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	}
	return lines
}
