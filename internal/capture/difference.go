package capture

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/account"
	"github.com/amber-graph/amber/internal/database"
	"github.com/amber-graph/amber/internal/declaration"
	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/fault"
	"github.com/amber-graph/amber/internal/history"
	"github.com/amber-graph/amber/internal/node"
	"github.com/amber-graph/amber/internal/prompt"
)

func (f *Frozen) state() history.State {
	state := history.State{Configuration: f.Configuration}
	for _, in := range f.ingredients {
		if in.Slot != "" {
			state.Add(in.Slot, in.Role, in.text)
		}
	}
	return state
}

// memory returns the content of the memory documents that went in, by name.
func (f *Frozen) memory() map[string]*prompt.Draft {
	memory := map[string]*prompt.Draft{}
	for _, in := range f.ingredients {
		if in.Path != "" && in.version != nil {
			memory[Remembered{Scope: in.Scope, Path: in.Path}.Name()] = &prompt.Draft{Content: history.Shown(in.text.Body)}
		}
	}
	return memory
}

func memoryDifference(name string, before, after *prompt.Draft) []declaration.Difference {
	differences := declaration.DocumentDifference("", before, after)
	for i := range differences {
		differences[i].Path = []string{"memory", name}
	}
	return differences
}

// Differences compares each capture with the one that from names: all that they ran with, apart
// from the conversation itself.
func (s *Service) Differences(ctx context.Context, v *account.Viewer, captures []*Capture, from node.ID) (map[*Capture][]declaration.Difference, error) {
	found, err := s.Captures(ctx, v, []int64{from.Row(node.Capture)})
	if err != nil {
		return nil, err
	}
	base := found[from.Row(node.Capture)]
	if base == nil {
		return nil, account.NotFound("capture", "from")
	}
	opened, err := openAll(ctx, s.r, slices.Concat(captures, []*Capture{base}))
	if err != nil {
		return nil, err
	}
	differences := make(map[*Capture][]declaration.Difference, len(captures))
	for _, c := range captures {
		differences[c] = compare(opened[base], opened[c])
	}
	return differences, nil
}

func compare(before, after *Frozen) []declaration.Difference {
	differences := history.Compare(before.state(), after.state())
	for _, d := range declaration.ToolDifferences(fault.Path{"tools"}, before.Tools.Set, after.Tools.Set) {
		declared := []string{"configuration", "tool_definitions", d.Path[len(d.Path)-1]}
		if !slices.ContainsFunc(differences, func(told declaration.Difference) bool { return slices.Equal(told.Path, declared) }) {
			differences = append(differences, d)
		}
	}
	was, is := before.memory(), after.memory()
	for _, name := range database.Distinct(slices.Sorted(slices.Values(slices.Concat(database.Keys(was), database.Keys(is))))) {
		differences = append(differences, memoryDifference(name, was[name], is[name])...)
	}
	circumstances := after.circumstances()
	for _, name := range slices.Sorted(maps.Keys(circumstances)) {
		differences = append(differences, declaration.ValueDifference(fault.Path{name}, before.circumstances()[name], circumstances[name])...)
	}
	return differences
}

// circumstances are the rest of what shaped a turn, by name.
func (f *Frozen) circumstances() map[string]exact.JSON {
	terms := f.Post.Terms
	return map[string]exact.JSON{
		"environment":     f.Tools.Environment,
		"memory_bindings": exact.Marshal(f.Bindings),
		"macros":          exact.Marshal(f.recipe.Values),
		"variables":       exact.Marshal(terms.Variables),
		"inline":          exact.Marshal(terms.Inline),
		"instructions":    exact.Marshal(terms.Instructions),
		"approval_mode":   exact.Marshal(terms.ApprovalMode),
	}
}
