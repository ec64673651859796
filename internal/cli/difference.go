package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// difference is a Difference as GraphQL gives it.
type difference struct {
	Path   []string    `json:"path"`
	Kind   string      `json:"kind"`
	Before *exact.JSON `json:"before"`
	After  *exact.JSON `json:"after"`
}

// parsed returns the difference in the rules' own type.
func (d difference) parsed() declaration.Difference {
	return declaration.Difference{Path: d.Path, Kind: declaration.DifferenceKind(strings.ToLower(d.Kind))}.
		With(optional.Value(d.Before), optional.Value(d.After))
}

var marks = map[declaration.DifferenceKind]struct {
	sign  string
	style style
}{
	declaration.Added:   {"+", green},
	declaration.Removed: {"-", red},
	declaration.Changed: {"~", yellow},
}

// heading adds the line that names a difference.
func (s *screen) heading(indent string, d declaration.Difference, detail string) {
	s.line(marks[d.Kind].style, indent+marks[d.Kind].sign+" "+fault.Path(d.Path).Pointer()+detail)
}

// differences adds each difference: short values on its own line, and long ones as hunks below it.
func (s *screen) differences(differences []declaration.Difference) {
	const (
		indent       = "    "
		longestShort = 80
		contextLines = 3
	)
	if len(differences) == 0 {
		s.line(plain, "No differences.")
	}
	for _, d := range differences {
		switch {
		case slices.Index(d.Path, "prompt_documents") == 0:
			before, after := draftOf(d.Before()), draftOf(d.After())
			detail := ""
			if before.Role != after.Role && after.Role != "" {
				detail = ": role " + fromTo(string(before.Role), string(after.Role))
			}
			s.heading("", d, detail)
			s.hunks(indent, hunksOf(textdiff.Compare(before.Content, after.Content, contextLines).Unified()))
		case len(d.Before())+len(d.After()) <= longestShort:
			s.heading("", d, ": "+fromTo(string(d.Before()), string(d.After())))
		default:
			s.heading("", d, "")
			s.hunks(indent, hunksOf(d.TextDiff().Unified()))
		}
	}
}

// draftOf gives the zero Draft for a side on which the document is absent.
func draftOf(value exact.JSON) prompt.Draft {
	return optional.Value(prompt.ReadDraft(exact.Read(value, nil, &fault.List{})))
}

func fromTo(before, after string) string {
	if before == "" || after == "" {
		return before + after
	}
	return fmt.Sprintf("%s -> %s", before, after)
}
