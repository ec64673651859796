package textdiff_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/textdiff"
)

const largest = 64 << 10

// noise returns the largest text allowed, made of random picks from pieces.
func noise(seed uint64, pieces ...string) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for text.Len() < largest {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()[:largest]
}

func BenchmarkCompareWithSpansAndPatch(b *testing.B) {
	letters := strings.Split("abcdefghijklmnopqrstuvwxyz     .\n", "")
	blank := strings.Repeat("\n", largest)
	rules, editedRules := scattered(2200, 4)
	for _, bb := range []struct{ name, before, after string }{
		{"unrelated", noise(1, letters...), noise(2, letters...)},
		{"scattered edits", rules, editedRules},
		{"blank lines against short ones", blank, noise(1, "a\n", "b\n")},
		{"blank lines with strays", blank, noise(1, blank[:600], "a\n")},
		{"two kinds of line", noise(1, "\n", "a\n"), noise(2, "\n", "a\n")},
		{"one line of marks", noise(1, ".", ","), noise(2, ".", ",")},
	} {
		b.Run(bb.name, func(b *testing.B) {
			for b.Loop() {
				diff := textdiff.Compare(bb.before, bb.after, 3)
				diff.Unified()
				for _, hunk := range diff.Hunks {
					for _, line := range hunk.Lines {
						line.Spans()
					}
				}
			}
		})
	}
}

func BenchmarkBlameOneEditIn2KB(b *testing.B) {
	before, after := scattered(76, 76)
	blame := textdiff.Blame{}.Next(textdiff.LineEdits("", before), 1)
	for b.Loop() {
		blame.Next(textdiff.LineEdits(before, after), 2)
	}
}
