package textdiff_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/amber-graph/amber/internal/base/textdiff"
)

func TestMain(m *testing.M) {
	// A default only: -rapid.seed on the command line is parsed later.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestUnified(t *testing.T) {
	const noNewline = "\\ No newline at end of file\n"
	for _, tt := range []struct {
		name, before, after string
		context             int
		hunks               string
	}{
		{"one line", "a\nb\nc\nd\ne\n", "a\nb\nC\nd\ne\n", 1, "@@ -2,3 +2,3 @@\n b\n-c\n+C\n d\n"},
		{"from nothing", "", "a\n", 3, "@@ -0,0 +1,1 @@\n+a\n"},
		{"to nothing", "a\n", "", 3, "@@ -1,1 +0,0 @@\n-a\n"},
		{"final newline added", "a", "a\n", 3, "@@ -1,1 +1,1 @@\n-a\n" + noNewline + "+a\n"},
		{"unterminated context", "a\nz", "b\nz", 3, "@@ -1,2 +1,2 @@\n-a\n+b\n z\n" + noNewline},
		{"line ends changed", "a\r\n", "a\n", 3, "@@ -1,1 +1,1 @@\n-a\r\n+a\n"},
		{"contexts that touch", "a\n1\n2\nb\n", "1\n2\n", 1, "@@ -1,4 +1,2 @@\n-a\n 1\n 2\n-b\n"},
		{"contexts apart", "a\n1\n2\n3\nb\n", "1\n2\n3\n", 1, "@@ -1,2 +1,1 @@\n-a\n 1\n@@ -4,2 +3,1 @@\n 3\n-b\n"},
		{"negative context", "a\nc\n", "a\nb\nc\n", -1, "@@ -1,0 +2,1 @@\n+b\n"},
		{"largest context", "a\nc\n", "a\nb\nc\n", math.MaxInt, "@@ -1,2 +1,3 @@\n a\n+b\n c\n"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got := textdiff.Compare(tt.before, tt.after, tt.context).Unified()
			if diff := cmp.Diff("--- before\n+++ after\n"+tt.hunks, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEqualTextsHaveNoPatch(t *testing.T) {
	for _, text := range []string{"", "a", "a\r\nb\n"} {
		if diff := textdiff.Compare(text, text, 3); len(diff.Hunks) != 0 || diff.Unified() != "" {
			t.Errorf("%q differs from itself: %q", text, diff.Unified())
		}
	}
}

func TestScatteredEditsStayApart(t *testing.T) {
	before, after := scattered(2000, 4)
	diff := textdiff.Compare(before, after, 0)
	if diff.Additions != 500 || diff.Deletions != 500 || len(diff.Hunks) != 500 {
		t.Errorf("+%d -%d in %d hunks; want 500 of each", diff.Additions, diff.Deletions, len(diff.Hunks))
	}
}

func TestSpans(t *testing.T) {
	for _, tt := range []struct {
		name, before, after string
		want                []string // changed spans are in brackets
	}{
		{"one word", "Be brief.\n", "Be thorough.\n", []string{"Be [brief].", "Be [thorough]."}},
		{"neighbouring words", "a big red door", "a small blue door", []string{"a [big red] door", "a [small blue] door"}},
		{"added line", "a\n", "a\nb c\n\n", []string{"a", "[b c]", ""}},
		{"re-wrapped", "one two\nthree\n", "one\ntwo three!\n", []string{"one two", "three", "one", "two three[!]"}},
		{"carriage return", "a\r\n", "a\n", []string{"a[\r]", "a"}},
		{"accents", "sehr über\n", "sehr übel\n", []string{"sehr [über]", "sehr [übel]"}},
		{"no spaces", "我喜欢猫", "我喜欢狗", []string{"我喜欢[猫]", "我喜欢[狗]"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var got []string
			for _, line := range textdiff.Compare(tt.before, tt.after, 3).Hunks[0].Lines {
				got = append(got, joinSpans(line, "[%s]"))
			}
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func joinSpans(line textdiff.DiffLine, changedFormat string) string {
	var text strings.Builder
	for _, span := range line.Spans() {
		if span.Changed {
			span.Text = fmt.Sprintf(changedFormat, span.Text)
		}
		text.WriteString(span.Text)
	}
	return text.String()
}

func TestPatchGivesTheNewerText(t *testing.T) {
	if version, _ := exec.Command("patch", "--version").Output(); !strings.Contains(string(version), "GNU") {
		t.Skip("GNU patch is not installed")
	}
	file := filepath.Join(t.TempDir(), "text")
	rapid.Check(t, func(t *rapid.T) {
		before, after := drawText(t), drawText(t)
		if err := os.WriteFile(file, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		patch := exec.Command("patch", "--binary", "--force", "--fuzz=0", file)
		patch.Stdin = strings.NewReader(textdiff.Compare(before, after, rapid.IntRange(0, 4).Draw(t, "context")).Unified())
		if output, err := patch.CombinedOutput(); err != nil || strings.Contains(string(output), "offset") {
			t.Fatalf("patch: %v: %s", err, output)
		}
		if got, err := os.ReadFile(file); err != nil || string(got) != after {
			t.Fatalf("patched text = %q, %v; want %q", got, err, after)
		}
	})
}

func TestHunksDescribeBothTexts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := drawText(t), drawText(t)
		diff := textdiff.Compare(before, after, 2)
		a, b := strings.Split(before, "\n"), strings.Split(after, "\n")
		count := map[textdiff.LineKind]int{}
		for _, hunk := range diff.Hunks {
			i, j := hunk.FromLine-1, hunk.ToLine-1
			for _, line := range hunk.Lines {
				inBefore, inAfter := line.Kind != textdiff.Added, line.Kind != textdiff.Removed
				if inBefore && a[i] != line.Text || inAfter && b[j] != line.Text {
					t.Fatalf("%s line %q is not at %d and %d", line.Kind, line.Text, i+1, j+1)
				}
				if got := joinSpans(line, "%s"); got != line.Text {
					t.Fatalf("spans give %q; want %q", got, line.Text)
				}
				if inBefore {
					i++
				}
				if inAfter {
					j++
				}
				count[line.Kind]++
			}
		}
		if diff.Additions != count[textdiff.Added] || diff.Deletions != count[textdiff.Removed] {
			t.Fatalf("+%d -%d, but the hunks hold %v", diff.Additions, diff.Deletions, count)
		}
	})
}

// drawText makes texts that share lines, look like parts of a patch, and are
// often long enough to exhaust a single search.
func drawText(t *rapid.T) string {
	line := rapid.OneOf(
		rapid.SampledFrom([]string{"", "a", "a b", "a\r", "\r", " ", "--- before", "@@ -1 +1 @@", `\ No newline`, "é 猫"}),
		rapid.StringMatching(`[a-k]{2}( [a-c])?`),
	)
	size := rapid.SampledFrom([]int{0, 1, 2, 5, 20, 150, 400}).Draw(t, "size")
	lines := rapid.SliceOfN(line, size, size).Draw(t, "lines")
	if rapid.Bool().Draw(t, "sorted") {
		slices.Sort(lines)
	}
	return strings.Join(lines, "\n") + rapid.SampledFrom([]string{"", "\n", "\r\n"}).Draw(t, "end")
}

// scattered returns two texts of distinct lines that differ in one line of
// every few.
func scattered(lines, every int) (before, after string) {
	var a, b strings.Builder
	for i := range lines {
		line := fmt.Sprintf("Rule %d: answer with care.\n", i)
		a.WriteString(line)
		if i%every == every/2 {
			line = strings.Replace(line, "care", "speed", 1)
		}
		b.WriteString(line)
	}
	return a.String(), b.String()
}
