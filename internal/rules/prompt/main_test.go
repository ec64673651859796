package prompt

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// words stands in for a tokenizer.
func words(text string) int { return len(strings.Fields(text)) }

// wantFaults compares faults with "pointer code" lines; the code is left out for validation_failed.
func wantFaults(t *testing.T, faults fault.List, want ...string) {
	t.Helper()
	var got []string
	for _, f := range faults {
		got = append(got, strings.TrimSuffix(f.Field.Pointer()+" "+string(f.Code), " "+string(fault.Invalid)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("faults = %q, want %q\n%v", got, want, faults)
	}
}

func mustParse(t testing.TB, template string) *Template {
	t.Helper()
	parsed, faults := ParseTemplate(exact.JSON(template), nil)
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	return parsed
}

// texts writes each part of entries as "role: text".
func texts(entries []Entry) (lines []string) {
	for _, entry := range entries {
		for _, part := range entry.Parts {
			lines = append(lines, string(entry.Role)+": "+part.Text)
		}
	}
	return lines
}
