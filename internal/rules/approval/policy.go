package approval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
)

// Call is one name that a tool call goes by, with the arguments it has under that name.
type Call struct {
	Name      string
	Arguments exact.JSON
}

// Decision is a policy's answer to a call.
type Decision struct {
	Verdict Verdict `json:"verdict"`
	// Rule is the index of the rule that decided; nil if the mode did.
	Rule   *int    `json:"rule,omitzero"`
	Reason *string `json:"reason,omitzero"`
}

// Policy is a list of rules made ready to judge. It never changes, so it can be shared.
type Policy struct {
	rules map[group][]matcher
}

type group struct {
	origin  Origin
	verdict Verdict
}

type matcher struct {
	index  int
	reason *string
	tools  []string // the names without a wildcard, which are most, and quicker to compare
	globs  []glob
	path   []step
	match  glob
	// wary is set for deny and ask rules, which match when in doubt.
	wary bool
}

// Compile prepares rules that have passed Check.
func Compile(rules []Rule) *Policy {
	policy := &Policy{rules: map[group][]matcher{}}
	for i, rule := range rules {
		m := matcher{index: i, reason: rule.Reason, wary: rule.Verdict != Allow}
		for name := range strings.SplitSeq(rule.Tool, "|") {
			if strings.ContainsAny(name, "*?") {
				m.globs = append(m.globs, compileGlob(name))
			} else {
				m.tools = append(m.tools, name)
			}
		}
		if rule.Path != nil {
			m.path = compilePath(*rule.Path)
		}
		if rule.Match != nil {
			m.match = compileGlob(*rule.Match)
		}
		g := group{cmp.Or(rule.Origin, OriginModel), rule.Verdict}
		policy.rules[g] = append(policy.rules[g], m)
	}
	return policy
}

// Judge decides one tool call, given every name it goes by: a rule that matches under any of them
// matches the call. With no mode, a model's call is judged as under ModeRules.
func (p *Policy) Judge(mode Mode, origin Origin, calls ...Call) Decision {
	origin = cmp.Or(origin, OriginModel)
	arguments := make([]argument, len(calls))
	for i, call := range calls {
		arguments[i].value = gjson.ParseBytes(call.Arguments)
	}
	for _, verdict := range []Verdict{Deny, Ask, Allow} {
		if verdict == Ask && origin == OriginModel && mode == ModeBypass {
			continue
		}
		rules := p.rules[group{origin, verdict}]
		for r := range rules {
			for i := range calls {
				if m := &rules[r]; m.names(calls[i].Name) && m.accepts(&arguments[i]) {
					return Decision{Verdict: verdict, Rule: new(m.index), Reason: m.reason}
				}
			}
		}
	}
	switch {
	case origin != OriginModel, mode == ModeBypass:
		return Decision{Verdict: Allow}
	case mode == ModeAsk:
		return Decision{Verdict: Ask}
	}
	return Decision{Verdict: Deny}
}

// CanAllow reports whether an allow or ask rule for the model's calls names any of a tool's names.
// If none does, ModeRules denies every call to it.
func (p *Policy) CanAllow(names ...string) bool {
	namesIt := func(m matcher) bool { return slices.ContainsFunc(names, m.names) }
	return slices.ContainsFunc(p.rules[group{OriginModel, Allow}], namesIt) ||
		slices.ContainsFunc(p.rules[group{OriginModel, Ask}], namesIt)
}

func (m *matcher) names(tool string) bool {
	return slices.Contains(m.tools, tool) || slices.ContainsFunc(m.globs, func(g glob) bool { return g.matches(tool) })
}

func (m *matcher) accepts(arguments *argument) bool {
	switch {
	case m.path == nil:
		return true
	case arguments.value.Type == gjson.String:
		// Arguments still encoded in a string, as some providers send them, could hold anything.
		return m.wary
	}
	return m.finds(arguments, m.path)
}

func (m *matcher) finds(a *argument, path []step) bool {
	if len(path) > 0 {
		return slices.ContainsFunc(a.child(path[0]), func(child *argument) bool {
			return (m.wary || child.key == path[0].key) && m.finds(child, path[1:])
		})
	}
	if text, ok := a.asText(); ok {
		return m.match == nil || m.match.matches(text)
	}
	return m.wary && a.value.Type != gjson.Null
}
