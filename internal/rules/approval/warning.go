package approval

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
)

// Tool is one name under which a call can be judged.
type Tool struct {
	Name string
	// Schema describes the arguments that a call has under that name; nil if that is not known.
	Schema exact.JSON
	Origin Origin
	// Hosted is set for a provider's own tool, which a deny or an ask withholds in any mode.
	Hosted bool
}

// Warnings lists the rules that can never do what their author meant. Unless the tools are all that
// a turn can have, a rule that names none of them may be for one that comes later.
func Warnings(mode Mode, rules []Rule, tools []Tool, allKnown bool) (warnings []string) {
	findTools := toolFinder(tools)
	for i, rule := range rules {
		origin, found := cmp.Or(rule.Origin, OriginModel), findTools(rule)
		warn := func(format string, args ...any) {
			warnings = append(warnings, fmt.Sprintf("approval rule %d ", i)+fmt.Sprintf(format, args...))
		}
		switch {
		case rule.Verdict == Ask && origin == OriginModel && mode == ModeBypass && (found.first == "" || found.anyFunction):
			warn("asks, but approval_mode is bypass, so its calls run unasked")
		case !allKnown, origin == OriginAuthor:
		case found.first == "":
			warn("matches no tool: none that a turn can have is called %s", fault.Quote(rule.Tool))
		case !found.anyHasPath:
			warn("looks at %s, which the schema of %s does not have", fault.Quote(*rule.Path), fault.Quote(found.first))
		}
	}
	return warnings
}

// namedTools sums up the tools that a rule names.
type namedTools struct {
	first                   string
	anyHasPath, anyFunction bool
}

// toolFinder returns a function that looks through the tools for a rule. Rules that differ only in what they match share one look.
func toolFinder(tools []Tool) func(Rule) namedTools {
	names := make([]toolName, len(tools))
	schemas := make([]argument, len(tools))
	for i, tool := range tools {
		names[i], schemas[i].value = newToolName(tool.Name), gjson.ParseBytes(tool.Schema)
	}
	type subject struct {
		tool, path      string
		origin          Origin
		allows, hasPath bool
	}
	known := map[subject]namedTools{}
	return func(rule Rule) namedTools {
		key := subject{rule.Tool, optional.Value(rule.Path), cmp.Or(rule.Origin, OriginModel), rule.Verdict == Allow, rule.Path != nil}
		found, ok := known[key]
		if ok {
			return found
		}
		m := newMatcher(0, rule)
		for t := 0; t < len(tools) && (!found.anyHasPath || !found.anyFunction); t++ {
			if tools[t].Origin == key.origin && m.names(names[t]) {
				found = namedTools{cmp.Or(found.first, tools[t].Name), found.anyHasPath || mayHave(&schemas[t], m.path), found.anyFunction || !tools[t].Hosted}
			}
		}
		known[key] = found
		return found
	}
}

// mayHave reports whether arguments that follow a schema can have a path. Only a plain list of properties says no.
func mayHave(schema *argument, path []step) bool {
	if len(path) == 0 {
		return true
	}
	keyword := func(name string) []*argument { return schema.children(step{name, fold(name)}) }
	for name := range strings.FieldsSeq("$ref allOf anyOf oneOf if patternProperties prefixItems additionalProperties") {
		if slices.ContainsFunc(keyword(name), func(a *argument) bool { return a.value.Type != gjson.False }) {
			return true
		}
	}
	var next []*argument
	if properties := keyword("properties"); properties != nil {
		next = properties[0].children(path[0])
	} else if next = keyword("items"); next == nil {
		return true
	} else if _, err := strconv.Atoi(path[0].key); err != nil && path[0].key != everyItem {
		return false
	}
	return slices.ContainsFunc(next, func(child *argument) bool { return mayHave(child, path[1:]) })
}
