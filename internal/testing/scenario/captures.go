package scenario

import (
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
)

// ReadCapture has the runtime read fields of an execution's capture.
func (c Chat) ReadCapture(execution, selection string) gjson.Result {
	c.T.Helper()
	return c.As(c.Wren).ReadExecution(execution, "capture { "+selection+" }").Get("capture")
}

// Prompt returns a line for each entry of an execution's capture: its role, then its parts between bars.
func (c Chat) Prompt(execution string) []string {
	c.T.Helper()
	return entryLines(c.ReadCapture(execution, "entries").Get("entries"))
}

func entryLines(entries gjson.Result) (lines []string) {
	for entry := range entries.Values() {
		var parts []string
		for part := range entry.Get("parts").Values() {
			parts = append(parts, strings.ReplaceAll(part.Get("text").Str, " and", "")) // without padding
		}
		lines = append(lines, entry.Get("role").Str+": "+strings.Join(parts, " | "))
	}
	return lines
}

// WantPrompt checks the lines of an execution's Prompt.
func (c Chat) WantPrompt(execution string, want ...string) {
	c.T.Helper()
	if diff := cmp.Diff(want, c.Prompt(execution)); diff != "" {
		c.T.Errorf("prompt (-want +got):\n%s", diff)
	}
}

// DifferenceFields selects all of a difference between two configurations or captures.
const DifferenceFields = "{ path kind before after textDiff { unified } }"
