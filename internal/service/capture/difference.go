package capture

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/history"
)

func (f *Frozen) state() history.State {
	state := history.State{Configuration: f.Configuration}
	for _, in := range f.documents {
		if in.Slot != "" {
			state.Add(in.Slot, in.Role, in.text)
		}
	}
	return state
}

// notes returns the memory documents that went in, by name. One that there was only room to name is nil.
func (f *Frozen) notes() map[string]*declaration.Document {
	notes := map[string]*declaration.Document{}
	for _, in := range f.documents {
		switch name := (Remembered{Scope: in.Scope, Path: in.Path}).Name(); {
		case in.Path == "":
		case in.version == nil:
			notes[name] = nil
		default:
			notes[name] = noteOf(in.text, in.version)
		}
	}
	return notes
}

// noteOf shows a memory document. The description is all that a prompt has of a skill.
func noteOf(text content.Text, version *history.Version) *declaration.Document {
	return &declaration.Document{Content: history.Shown(text.Body), Description: version.Description}
}

func noteDifference(name string, before, after *declaration.Document) []declaration.Difference {
	return declaration.DocumentDifference(fault.Path{"memory", name}, before, after)
}

// keysOfBoth returns the keys that either map has, sorted.
func keysOfBoth[A, B any](a map[string]A, b map[string]B) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(collect.Keys(a), collect.Keys(b)))))
}

// Differences compares each capture with the one that from names: all that they ran with, apart
// from the conversation itself.
func Differences(ctx context.Context, v *account.Viewer, captures []*Capture, from node.ID) (map[*Capture][]declaration.Difference, error) {
	found, err := Captures(ctx, v, []int64{from.Row(node.Capture)})
	if err != nil {
		return nil, err
	}
	base := found[from.Row(node.Capture)]
	if base == nil {
		return nil, timeline.NoBase("capture")
	}
	opened, err := openAll(ctx, v.DB, slices.Concat(captures, []*Capture{base}))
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
	was, is := before.notes(), after.notes()
	for _, name := range keysOfBoth(was, is) {
		differences = append(differences, noteDifference(name, was[name], is[name])...)
	}
	then, now := before.circumstances(), after.circumstances()
	for _, name := range keysOfBoth(then, now) {
		differences = append(differences, declaration.ValueDifference(fault.Path{name}, then[name], now[name])...)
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
