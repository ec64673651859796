// Package tool holds the rules for the tools that a model may call: how they are declared, joined
// into one set and shown to a provider, and which tool a call comes down to.
package tool

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// Definition is one tool: a function that a model can call, or a hosted tool.
type Definition struct {
	Name        string
	Description string
	// Text is the tool as it is stored and read back.
	Text exact.Text
	// Deferred asks that the provider not be shown the tool, if the model can search for it.
	Deferred bool
	// Route is set for a tool that one runner serves.
	Route *Route
	// Canonical is set for a kernel tool and for an alias of one.
	Canonical string
	// Provider is set for a hosted tool, and names the provider whose own it is.
	Provider string

	form form
	// foreign is set for a tool that is written as MCP or Anthropic has it.
	foreign bool
	// alias maps each of an alias's parameters to the kernel tool's; nil for any other tool.
	alias map[string]mapping
}

// Route sends a tool's calls to one runner, which may serve it under another name.
type Route struct {
	Kind     string `json:"kind"`
	Runner   string `json:"runner_executor_public_id"`
	ToolName string `json:"tool_name"`
}

const routeKind = "runner"

// form is a tool's JSON, opened as far as its function. In the flat form the two are one object.
type form struct {
	text            exact.Text
	outer, function object
	nested          bool
}

func openForm(tool gjson.Result) form {
	outer := open(tool)
	if function := outer.get("function"); function.IsObject() {
		return form{text: exact.Text(tool.Raw), outer: outer, function: open(function), nested: true}
	}
	return form{text: exact.Text(tool.Raw), outer: outer, function: outer}
}

// get returns a member of the function, or else one that stands beside it, as a request takes them.
func (f form) get(key string) gjson.Result {
	if f.function.has(key) {
		return f.function.get(key)
	}
	return f.outer.get(key)
}

func (f form) has(key string) bool { return f.get(key).Type != gjson.Null }

func (f form) isAlias() bool { return f.outer.has("canonical") }

// define reads a tool that is already in its stored form. It judges nothing.
func define(f form) Definition {
	if f.isHosted() {
		return defineHosted(f)
	}
	d := Definition{
		// A clone, so that a name kept on its own does not keep the whole tool alive.
		Name:        strings.Clone(f.function.get("name").Str),
		Description: f.function.get("description").Str,
		Text:        f.text,
		Deferred:    f.outer.get("defer_loading").Type == gjson.True,
		form:        f,
		foreign:     f.has(mcpSchema) || f.has(anthropicSchema),
	}
	switch route := open(f.outer.get("route")); {
	case route != nil:
		d.Route = &Route{Kind: routeKind, Runner: route.get("runner_executor_public_id").Str, ToolName: route.get("tool_name").Str}
	case f.isAlias():
		d.Canonical, d.alias = f.outer.get("canonical").Str, storedMappings(f)
	default:
		if k := f.kernelTool(); k != nil {
			d.Canonical = k.CanonicalName
		}
	}
	return d
}

func defineJSON(data exact.JSON) Definition { return define(openForm(gjson.ParseBytes(data))) }

// Parameters returns the tool's schema as it was written, under whichever key; nil if it has none.
func (d Definition) Parameters() exact.JSON { return d.form.schema() }

// Offered returns the tool as a provider is shown it: in the form it was sent, without Amber's own
// keys, and not strict unless it says so.
func (d Definition) Offered() exact.JSON {
	outer := d.form.outer.without("route", "defer_loading", "canonical")
	if d.alias != nil {
		outer = outer.without("params", "omit", "description")
	}
	if !outer.has("type") {
		outer = outer.with("type", functionType)
	}
	switch notStrict := exact.JSON("false"); {
	case d.form.function.has("strict"):
	case d.form.nested:
		outer = outer.with("function", d.form.function.with("strict", notStrict).json())
	default:
		outer = outer.with("strict", notStrict)
	}
	return outer.json()
}

// Names lists every name by which an approval rule may know the tool, its own first. An alias
// that has its kernel tool's name has it twice, as a rule may mean the arguments of either.
func (d Definition) Names() []string {
	names := []string{d.Name}
	if d.Route != nil && d.Route.ToolName != d.Name {
		names = append(names, d.Route.ToolName)
	}
	if k := kernelByName[d.Canonical]; k != nil && d.alias != nil {
		names = append(names, k.Name)
	}
	if d.Canonical != "" {
		names = append(names, d.Canonical)
	}
	return names
}
