package tool

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// NotDeclared refuses an input that narrows the tools to one that is not among them.
const NotDeclared fault.Code = "tool_not_declared"

// Set is functions and hosted tools, sorted by name. Only the hosted tools of different providers
// share a name. It never changes, so it can be shared. The zero Set is empty.
type Set struct {
	definitions []Definition
}

func newSet(definitions []Definition) Set {
	slices.SortFunc(definitions, func(a, b Definition) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Provider, b.Provider))
	})
	return Set{definitions}
}

// ParseSet reads what Set.JSON wrote. It compares nothing with today's catalogue, since a capture
// outlives releases.
func ParseSet(stored exact.JSON) (Set, error) {
	array := gjson.ParseBytes(stored)
	if !array.IsArray() {
		return Set{}, errors.New("a stored tool set is not a JSON array")
	}
	var definitions []Definition
	for tool := range array.Values() {
		d := define(openForm(tool))
		if d.Name == "" {
			return Set{}, errors.New("a stored tool has no name")
		}
		definitions = append(definitions, d)
	}
	return newSet(definitions), nil
}

// JSON returns the set as it is stored: an array of its Definitions.
func (s Set) JSON() exact.JSON { return exact.Array(s.Definitions()) }

// FunctionCount is the number of tools that are not hosted.
func (s Set) FunctionCount() (n int) {
	for range s.Functions() {
		n++
	}
	return n
}

// Names lists every tool, deferred and hosted ones too.
func (s Set) Names() []string {
	return collect.Map(s.definitions, func(d Definition) string { return d.Name })
}

// Functions walks the tools that are not hosted, by name.
func (s Set) Functions() iter.Seq[Definition] {
	return func(yield func(Definition) bool) {
		for _, d := range s.definitions {
			if !d.IsHosted() && !yield(d) {
				return
			}
		}
	}
}

// All walks the tools by name, hosted ones too.
func (s Set) All() iter.Seq[Definition] { return slices.Values(s.definitions) }

// Get returns the function called name.
func (s Set) Get(name string) (Definition, bool) {
	if i := s.index(name); i >= 0 && !s.definitions[i].IsHosted() {
		return s.definitions[i], true
	}
	return Definition{}, false
}

func (s Set) index(name string) int {
	i, found := slices.BinarySearchFunc(s.definitions, name, func(d Definition, name string) int { return cmp.Compare(d.Name, name) })
	if !found {
		return -1
	}
	return i
}

// Has reports whether the kernel tool with this canonical name can be called, if only by an alias.
func (s Set) Has(canonical string) bool {
	return slices.ContainsFunc(s.definitions, func(d Definition) bool { return d.Canonical == canonical })
}

// Definitions returns every tool as it is stored.
func (s Set) Definitions() []exact.Text {
	return collect.Map(s.definitions, func(d Definition) exact.Text { return d.Text })
}

// Offered returns the functions as a provider is shown them.
func (s Set) Offered() []exact.JSON {
	offered := make([]exact.JSON, 0, len(s.definitions))
	for d := range s.shown() {
		offered = append(offered, d.Offered())
	}
	return offered
}

// Standalone is Offered for a loop that runs without Amber. It names the tools that only Amber or a provider could run.
func (s Set) Standalone() (offered []exact.JSON, others []string) {
	for d := range s.All() {
		if d.Canonical != "" || d.IsHosted() {
			others = append(others, d.Name)
		} else {
			offered = append(offered, d.Offered())
		}
	}
	return offered, others
}

// OfferedLen is the length of Offered, without the cost of writing it.
func (s Set) OfferedLen() (n int) {
	for range s.shown() {
		n++
	}
	return n
}

// shown leaves out deferred functions only if the model is shown the means to find and to call them.
func (s Set) shown() iter.Seq[Definition] {
	shows := func(canonical string) bool {
		return slices.ContainsFunc(s.definitions, func(d Definition) bool { return d.Canonical == canonical && !d.Deferred })
	}
	hides := shows(ToolSearch) && shows(ToolCall)
	return func(yield func(Definition) bool) {
		for d := range s.Functions() {
			if (!hides || !d.Deferred) && !yield(d) {
				return
			}
		}
	}
}

// Runners returns the public ids that the tools' routes name, sorted, each once.
func (s Set) Runners() []string {
	var ids []string
	for _, d := range s.definitions {
		if d.Route != nil {
			ids = append(ids, d.Route.Runner)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Narrow keeps the tools with the names that stand at the given path. Nil keeps all; empty, none.
func (s Set) Narrow(names []string, at fault.Path) (Set, fault.List) {
	if names == nil {
		return s, nil
	}
	var faults fault.List
	wanted := map[string]bool{}
	for i := 0; i < len(names) && !faults.Full(); i++ {
		if wanted[names[i]] = true; s.index(names[i]) < 0 {
			faults.Add(fault.New(NotDeclared, "%s is not one of the declared tools", fault.Quote(names[i])).
				At(at.Index(i)...).Because(string(NotDeclared)))
		}
	}
	return Set{slices.DeleteFunc(slices.Clone(s.definitions), func(d Definition) bool { return !wanted[d.Name] })}, faults
}

// Search answers tool_search: the tool named query alone, else those whose name and description hold
// every word of it, in any letter case, the ones that match by name first. A limit of 0 is the default.
func (s Set) Search(query string, limit int) []Definition {
	if d, ok := s.Get(strings.TrimSpace(query)); ok {
		return []Definition{d}
	}
	words := strings.Fields(strings.ToLower(query))
	slices.Sort(words)
	words = slices.Compact(words)
	holdsAll := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var byName, byDescription []Definition
	for d := range s.Functions() {
		if holdsAll(d.Name) {
			byName = append(byName, d)
		} else if holdsAll(d.Name + " " + d.Description) {
			byDescription = append(byDescription, d)
		}
	}
	found := slices.Concat(byName, byDescription)
	return found[:min(len(found), cmp.Or(max(limit, 0), defaultSearchLimit), maxSearchLimit)]
}
