package declaration

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// Differences compares two sealed configurations, nil being one with nothing declared: first the
// tools by name, then the other fields in their stored order, the rules one by one.
func Differences(before, after *Configuration) []Difference {
	before, after = cmp.Or(before, &Configuration{}), cmp.Or(after, &Configuration{})
	if bytes.Equal(before.JSON(), after.JSON()) {
		return nil
	}
	at := fault.Path{"configuration"}
	differences := ToolDifferences(at.Key("tool_definitions"), before.Tools(), after.Tools())
	if bytes.Equal(before.sealed().settings(), after.sealed().settings()) {
		return differences
	}
	for _, f := range settings() {
		found := ValueDifference(at.Key(f.name), f.encode(before), f.encode(after))
		if found != nil && f.name == "approval_rules" {
			found = ruleDifferences(at.Key(f.name), before.ApprovalRules, after.ApprovalRules)
		}
		differences = append(differences, found...)
	}
	return differences
}

// ToolDifferences compares two sets of tools by name. Each difference stands below the given path.
func ToolDifferences(at fault.Path, before, after tool.Set) (differences []Difference) {
	whole := func(d tool.Definition) exact.JSON { return exact.JSON(d.Text) }
	for name, sides := range pairTools(markTools(before, whole), markTools(after, whole)) {
		differences = append(differences, ValueDifference(at.Key(name), sides[0], sides[1])...)
	}
	return differences
}

type toolKey struct{ name, provider string }

// A markedTool has what a tool is compared by.
type markedTool[T any] struct {
	toolKey

	mark T
}

func markTools[T any](set tool.Set, mark func(tool.Definition) T) []markedTool[T] {
	marked := make([]markedTool[T], 0, set.FunctionCount())
	for d := range set.All() {
		marked = append(marked, markedTool[T]{toolKey{d.Name, d.Provider}, mark(d)})
	}
	return marked
}

// pairTools yields each name, in order, with its marks in two sets; a set that lacks it has the zero mark.
// Where the hosted tools of several providers share a name, each is called provider/name.
func pairTools[T any](before, after []markedTool[T]) iter.Seq2[string, [2]T] {
	sides := [][]markedTool[T]{before, after}
	shared := map[string]bool{}
	for _, tools := range sides {
		for i := 1; i < len(tools); i++ {
			if tools[i].name == tools[i-1].name {
				shared[tools[i].name] = true
			}
		}
	}
	pairs := make(map[toolKey][2]T, len(after))
	for side, tools := range sides {
		for _, t := range tools {
			if !shared[t.name] {
				t.provider = ""
			}
			pair := pairs[t.toolKey]
			pair[side] = t.mark
			pairs[t.toolKey] = pair
		}
	}
	return func(yield func(string, [2]T) bool) {
		for _, k := range slices.SortedFunc(maps.Keys(pairs), func(a, b toolKey) int {
			return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.provider, b.provider))
		}) {
			name := k.name
			if k.provider != "" {
				name = k.provider + "/" + name
			}
			if !yield(name, pairs[k]) {
				return
			}
		}
	}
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
