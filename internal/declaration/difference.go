package declaration

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/approval"
	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/fault"
	"github.com/amber-graph/amber/internal/prompt"
	"github.com/amber-graph/amber/internal/textdiff"
	"github.com/amber-graph/amber/internal/tool"
)

// DifferenceKind says on which sides a thing that differs is present.
type DifferenceKind string

// The kinds of difference.
const (
	Added   DifferenceKind = "added"
	Removed DifferenceKind = "removed"
	Changed DifferenceKind = "changed"
)

// Difference is one field, tool, rule or document that differs.
type Difference struct {
	// Path is spelt as in the PUT body, with a tool's name in place of its index.
	Path []string
	Kind DifferenceKind
	// Before and After are nil on the side where the thing is absent.
	Before, After exact.JSON

	// contents holds a document's text on each side.
	contents *[2]string
}

const contextLines = 3

// TextDiff compares a document's content, or any other value as indented JSON. It is nil if both
// sides have been withheld.
func (d Difference) TextDiff() *textdiff.Diff {
	switch {
	case d.Before == nil && d.After == nil:
		return nil
	case d.contents != nil:
		return textdiff.Compare(d.contents[0], d.contents[1], contextLines)
	}
	return textdiff.Compare(indented(d.Before), indented(d.After), contextLines)
}

func indented(value exact.JSON) string {
	if value == nil {
		return ""
	}
	value = value.Clone()
	_ = value.Indent(jsontext.WithIndent("  ")) // it fails only on invalid JSON, which it leaves as it is
	return string(value) + "\n"
}

// ValueDifference compares two values byte for byte, nil being absent. It returns one difference or none.
func ValueDifference(at fault.Path, before, after exact.JSON) []Difference {
	d := Difference{Path: at, Kind: Changed, Before: before, After: after}
	switch {
	case bytes.Equal(before, after):
		return nil
	case before == nil:
		d.Kind = Added
	case after == nil:
		d.Kind = Removed
	}
	return []Difference{d}
}

// DocumentDifference compares a slot's content and role, nil being an empty slot. It returns one
// difference or none.
func DocumentDifference(slot prompt.Slot, before, after *prompt.Draft) []Difference {
	if before != nil && after != nil && before.WithDefaultRole() == after.WithDefaultRole() {
		return nil
	}
	encode := func(draft *prompt.Draft) exact.JSON {
		if draft == nil {
			return nil
		}
		return exact.Marshal(draft.WithDefaultRole())
	}
	return TextDifference(fault.Path{"prompt_documents", string(slot)}, encode(before), encode(after), orZero(before).Content, orZero(after).Content)
}

// TextDifference is ValueDifference for documents, whose TextDiff compares only the texts that they hold.
func TextDifference(at fault.Path, before, after exact.JSON, textBefore, textAfter string) []Difference {
	differences := ValueDifference(at, before, after)
	for i := range differences {
		differences[i].contents = &[2]string{textBefore, textAfter}
	}
	return differences
}

// Differences compares two sealed configurations, nil being one with nothing declared: first the
// tools by name, then the other fields in their stored order, the rules one by one.
func Differences(before, after *Configuration) []Difference {
	before, after = cmp.Or(before, &Configuration{}), cmp.Or(after, &Configuration{})
	if bytes.Equal(before.JSON(), after.JSON()) {
		return nil
	}
	at := fault.Path{"configuration"}
	differences := ToolDifferences(at.Key("tool_definitions"), before.Tools(), after.Tools())
	omitted, old, current := fields(&Configuration{}), fields(before), fields(after)
	for name := range omitted.Members() {
		// A field that reads as it does when omitted is absent, so clearing one removes it.
		declared := func(fields exact.Object) exact.JSON {
			value := fields.Get(name).JSON()
			return orZero(nullUnless(!bytes.Equal(value, omitted.Get(name).JSON()), value))
		}
		if name == "approval_rules" {
			differences = append(differences, ruleDifferences(at.Key(name), before.ApprovalRules, after.ApprovalRules)...)
		} else {
			differences = append(differences, ValueDifference(at.Key(name), declared(old), declared(current))...)
		}
	}
	return differences
}

func fields(c *Configuration) exact.Object {
	return exact.Read(exact.Marshal(c.settings()), nil, &fault.List{}).Open()
}

// ToolDifferences compares two sets of tools by name. Each difference stands below the given path.
func ToolDifferences(at fault.Path, before, after tool.Set) []Difference {
	var names []string
	for _, set := range []tool.Set{before, after} {
		for d := range set.All() {
			names = append(names, d.Name)
		}
	}
	slices.Sort(names)
	var differences []Difference
	for _, name := range slices.Compact(names) {
		old, _ := before.Get(name)
		current, _ := after.Get(name)
		differences = append(differences, ValueDifference(at.Key(name), old.JSON, current.JSON)...)
	}
	return differences
}

// ruleDifferences lines the two lists up as a text diff does, so that a rule put in at the top is one
// difference. A removed rule has its old index; any other, its new one.
func ruleDifferences(at fault.Path, before, after []approval.Rule) []Difference {
	var (
		differences    []Difference
		removed, added []int // in the run of differing rules that is being passed
	)
	flush := func() {
		for i := range max(len(removed), len(added)) {
			var (
				index        int
				old, current exact.JSON
			)
			if i < len(removed) {
				index, old = removed[i], exact.Marshal(before[removed[i]])
			}
			if i < len(added) {
				index, current = added[i], exact.Marshal(after[added[i]])
			}
			differences = append(differences, ValueDifference(at.Index(index), old, current)...)
		}
		removed, added = nil, nil
	}

	// With this much context there is at most one hunk, and it holds every rule.
	for _, hunk := range textdiff.Compare(oneToALine(before), oneToALine(after), len(before)+len(after)).Hunks {
		old, current := 0, 0
		for _, line := range hunk.Lines {
			switch line.Kind {
			case textdiff.Removed:
				removed, old = append(removed, old), old+1
			case textdiff.Added:
				added, current = append(added, current), current+1
			case textdiff.Context:
				flush()
				old, current = old+1, current+1
			}
		}
	}
	flush()
	return differences
}

func oneToALine(rules []approval.Rule) string {
	var lines strings.Builder
	for _, rule := range rules {
		lines.Write(exact.Marshal(rule))
		lines.WriteByte('\n')
	}
	return lines.String()
}
