package tool

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

const (
	providerKey = "provider"
	maxProvider = 64

	reasonRunByClient = "hosted_tool_run_by_client"
)

// isHosted reports whether a tool is a provider's own. A function may carry any key of its author's,
// "provider" too, so a hosted tool must also be something that no function can be.
func (f form) isHosted() bool {
	if !f.outer.has(providerKey) {
		return false
	}
	if f.outer.has("type") {
		return f.outer.get("type").Str != "function"
	}
	return !f.outer.has("name") && !f.outer.has("function") && !f.isAlias()
}

func defineHosted(f form) Definition {
	return Definition{
		Name:     strings.Clone(cmp.Or(f.outer.get("name").Str, f.outer.get("type").Str)),
		Provider: f.outer.get(providerKey).Str,
		Text:     f.text,
		form:     f,
	}
}

// checkHosted checks the keys that Amber reads. The rest are for the provider to judge.
func (f form) checkHosted(at fault.Path) fault.List {
	var shape, rules fault.List
	tool := exact.Read(exact.JSON(f.text), at, &shape).Open()
	provider := tool.Get(providerKey).Word()
	if strings.Contains(provider, "/") {
		rules.Add(at.Key(providerKey).Invalid("%s is no provider's name; write what comes before the first slash", fault.Quote(provider)))
	}
	rules.Add(fault.Text(at.Key(providerKey), provider, maxProvider), CheckName(tool.Get("type").Word(), at.Key("type")))
	if name := tool.Get("name").Text(); name != nil {
		rules.Add(CheckName(*name, at.Key("name")))
	}
	for _, key := range []string{"route", "canonical"} {
		if f.outer.has(key) {
			rules.Add(at.Key(key).Invalid("a hosted tool runs at its provider, and cannot have a %q", key))
		}
	}
	rules.Add(checkRunByProvider(f.outer, at).Because(reasonRunByClient))
	return orBecause(shape.Then(rules), reasonInvalid)
}

// clientTypes are the tools that a provider defines and leaves to the client to run: Anthropic's,
// which end in a date, and OpenAI's.
var clientTypes = regexp.MustCompile(`^((bash|text_editor|memory|computer|computer_toolset|browser_toolset)_\d{8}` +
	`|local_shell|apply_patch|computer|computer_use|computer_use_preview|custom|namespace)$`)

// checkRunByProvider refuses a tool whose calls would come back to Amber, which could neither judge nor answer them.
func checkRunByProvider(tool object, at fault.Path) *fault.Fault {
	switch kind := tool.get("type").Str; {
	case clientTypes.MatchString(kind):
		return at.Key("type").Invalid("%q is run by the client, and Amber cannot judge or answer its calls; "+
			"declare a function with a schema in its place, and serve that from an executor", kind)
	case kind == "shell" && !strings.HasPrefix(open(tool.get("environment")).get("type").Str, "container_"):
		return at.Key("environment").Invalid(`a shell outside the provider's container is run by the client; ` +
			`write "environment": {"type": "container_auto"}, or declare a function and serve that from an executor`)
	case kind == "tool_search" && tool.get("execution").Str == "client":
		return at.Key("execution").Invalid(`this search is run by the client; leave "execution" out, or list %q in kernel_tools`, ToolSearch)
	case kind == "mcp" && tool.get("require_approval").Str != "never":
		return at.Key("require_approval").Invalid(`the provider would ask the client to approve each call, which Amber cannot; ` +
			`write "require_approval": "never", or serve the MCP server's tools from an executor`)
	}
	return nil
}

// typeWanted is what a function's "type" must be, with a hint if it may be meant as a hosted tool.
func (f form) typeWanted() string {
	if f.outer.get("type").Type == gjson.String && !f.nested && f.schemaKey() == "" {
		return `"function"; a provider's own tool needs a "provider" key, with that provider's name`
	}
	return `"function"`
}

// IsHosted reports whether the tool is a provider's own, which that provider runs.
func (d Definition) IsHosted() bool { return d.Provider != "" }

// HasHosted reports whether any of the tools is hosted.
func (s Set) HasHosted() bool { return slices.ContainsFunc(s.definitions, Definition.IsHosted) }

func (s Set) hosts(name string) bool {
	i := s.index(name)
	return i >= 0 && s.definitions[i].IsHosted()
}

// Hosted returns one provider's own tools as they were written, without the provider key. It leaves
// out those that withheld names; nil withholds none.
func (s Set) Hosted(provider string, withheld func(name string) bool) []exact.JSON {
	var hosted []exact.JSON
	for _, d := range s.definitions {
		if d.IsHosted() && d.Provider == provider && (withheld == nil || !withheld(d.Name)) {
			hosted = append(hosted, d.form.outer.without(providerKey).json())
		}
	}
	return hosted
}
