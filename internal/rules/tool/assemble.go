package tool

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// Runner is the runner selected for a turn.
type Runner struct {
	PublicID     string
	Announcement Announcement
}

// Assemble joins the declared tools, the kernel tools with the given canonical names, and what the
// runner, if any, announces for a model, each as a plain function. allowed limits the runner's tools
// by name; nil allows all.
func Assemble(declared Set, kernelTools []string, runner *Runner, allowed []string) (Set, error) {
	if len(kernelTools) == 0 && runner == nil && declared.Plain() {
		return declared, nil
	}
	if faults := CheckKernelTools(kernelTools, declared, fault.Path{"configuration", "kernel_tools"}); len(faults) > 0 {
		return Set{}, faults
	}
	definitions := collect.Map(declared.definitions, Definition.plain)
	for _, canonical := range kernelTools {
		if k := kernelByName[canonical]; declared.index(k.Name) < 0 { // else an alias takes its place
			definitions = append(definitions, defineJSON(k.Definition))
		}
	}
	set := newSet(definitions)
	if runner == nil {
		return set, nil
	}

	set = newSet(append(definitions, runner.imports(set, allowed)...))
	seen := make(takenNames, len(set.definitions))
	for d := range set.All() {
		if !seen.take(d) {
			return Set{}, fault.New(fault.Invalid, "a tool of the runner would be imported as %s, and that name is taken too; "+
				"rename the other tool, or leave this one out of runner_tool_names", fault.Quote(d.Name)).Because(reasonDuplicate)
		}
	}
	return set, nil
}

func (r *Runner) imports(taken Set, allowed []string) []Definition {
	names := slices.Clone(allowed)
	if allowed == nil {
		names = slices.Collect(maps.Keys(r.Announcement.served))
	}
	slices.Sort(names)

	var imports []Definition
	for _, name := range slices.Compact(names) {
		s := r.Announcement.served[name]
		if !s.importable {
			continue
		}
		callable := name
		if taken.index(name) >= 0 || IsReserved(name) {
			callable = r.qualified(name)
		}
		function := newFunction(callable, s.description, s.schema)
		if s.description == "" {
			function = function.without("description")
		}
		imports = append(imports, defineJSON(nested(function).
			with("route", exact.Marshal(Route{Kind: routeKind, Runner: r.PublicID, ToolName: name})).
			with("defer_loading", exact.JSON("true")).json()))
	}
	return imports
}

// qualified is the name of an import whose own is taken. It stays within the 64 characters that
// providers allow.
func (r *Runner) qualified(name string) string {
	sum := sha256.Sum256([]byte(r.PublicID + "\x00" + name))
	return fmt.Sprintf("%.49s__%x", name, sum[:6])
}

// Noting returns the set with a note after the description of a kernel tool, and of each of its aliases.
func (s Set) Noting(canonical, note string) Set {
	return Set{collect.Map(s.definitions, func(d Definition) Definition {
		if d.Canonical != canonical {
			return d
		}
		function := d.form.function.with("description", exact.Marshal(d.Description+"\n\n"+note))
		return defineJSON(d.form.outer.with("function", function.json()).with("canonical", exact.Marshal(canonical)).json())
	})}
}
