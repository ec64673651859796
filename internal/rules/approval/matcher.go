package approval

import (
	"slices"
	"strings"
)

// matcher is what every kind of rule is compiled to.
type matcher struct {
	Rule

	index int
	tools []string // the names without a wildcard, which are most, and quicker to compare
	globs []glob
	path  []step
	// match is nil if any text will do.
	match glob
	// isCommand is set if the path ends in a key that tools take a command under.
	isCommand bool
}

var commandKeys = []string{"command", "cmd", "argv", "args"}

// newMatcher compiles a rule. Deny and ask rules keep their tools' names folded.
func newMatcher(index int, rule Rule) matcher {
	m := matcher{Rule: rule, index: index}
	tools := rule.Tool
	if rule.Verdict != Allow {
		tools = fold(tools)
	}
	for name := range strings.SplitSeq(tools, "|") {
		if strings.ContainsAny(name, "*?") {
			m.globs = append(m.globs, compileGlob(name))
		} else {
			m.tools = append(m.tools, name)
		}
	}
	if rule.Path != nil {
		m.path = compilePath(*rule.Path)
		m.isCommand = slices.Contains(commandKeys, m.path[len(m.path)-1].key)
	}
	if rule.Match != nil && (*rule.Match == "" || strings.Trim(*rule.Match, "*") != "") {
		m.match = compileGlob(*rule.Match)
	}
	return m
}

// toolName is a tool's name as it is written, and folded.
type toolName struct{ exact, folded string }

func newToolName(name string) toolName { return toolName{name, fold(name)} }

func (m *matcher) names(tool toolName) bool {
	name := tool.folded
	if m.Verdict == Allow {
		name = tool.exact
	}
	return slices.Contains(m.tools, name) || slices.ContainsFunc(m.globs, func(g glob) bool { return g.matches(name) })
}

func (m *matcher) decide() Decision {
	return Decision{Verdict: m.Verdict, Rule: new(m.index), Reason: m.Reason}
}
