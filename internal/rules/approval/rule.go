// Package approval decides whether a tool call may run, must be asked about, or is denied.
package approval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
)

// Mode says what becomes of a model's call that no rule speaks for.
type Mode string

// The modes, from the loosest to the strictest.
const (
	ModeBypass Mode = "bypass"
	ModeAsk    Mode = "ask"
	ModeRules  Mode = "rules"
)

var modes = []Mode{ModeBypass, ModeAsk, ModeRules}

// Check refuses a mode that is absent or unknown.
func (m Mode) Check(at fault.Path) *fault.Fault { return fault.OneOf(at, m, modes...) }

// AtLeast reports whether m is as strict as other, or stricter. Any mode is as strict as none.
func (m Mode) AtLeast(other Mode) bool { return slices.Index(modes, m) >= slices.Index(modes, other) }

// Tighten returns the stricter of two modes.
func (m Mode) Tighten(other Mode) Mode {
	if m.AtLeast(other) {
		return m
	}
	return other
}

// Verdict is what a rule, or a whole policy, says to a call.
type Verdict string

// Beats reports whether v is stricter than other.
func (v Verdict) Beats(other Verdict) bool { return v != other && (v == Deny || other == Allow) }

// The verdicts. Deny beats Ask, which beats Allow.
const (
	Allow Verdict = "allow"
	Ask   Verdict = "ask"
	Deny  Verdict = "deny"
)

// Origin is who made a call.
type Origin string

// The origins. Lifecycle hooks are calls of the kernel.
const (
	OriginModel  Origin = "model"
	OriginAuthor Origin = "author"
	OriginKernel Origin = "kernel"
)

// MaxRulesBytes bounds a list of rules, as compact JSON.
const MaxRulesBytes = 64 << 10

// Rule gives a verdict to the calls that it matches.
type Rule struct {
	// Tool is globs for the tool's name, separated by "|".
	Tool    string  `json:"tool"`
	Verdict Verdict `json:"verdict"`
	// Path leads to one argument, by keys and indexes separated by ".". A "*" is every item or value.
	Path *string `json:"path,omitzero"`
	// Match is one glob for the text at Path.
	Match *string `json:"match,omitzero"`
	// Plain compares Match with the whole text alone, which is not read as a command or a path.
	Plain  bool    `json:"plain,omitzero"`
	Reason *string `json:"reason,omitzero"`
	// Origin is whose calls the rule is for; the model's if absent.
	Origin Origin `json:"origin,omitzero"`
}

// ReadRule reads a rule's JSON shape. Check judges what it says.
func ReadRule(v exact.Value) Rule {
	rule := v.Required().Object("tool", "verdict", "path", "match", "plain", "reason", "origin")
	return Rule{
		Tool:    rule.Get("tool").Word(),
		Verdict: Verdict(rule.Get("verdict").Word()),
		Path:    rule.Get("path").Text(),
		Match:   rule.Get("match").Text(),
		Plain:   optional.Value(rule.Get("plain").Bool()),
		Reason:  rule.Get("reason").Text(),
		Origin:  exact.Enum[Origin](rule.Get("origin")),
	}
}

// Check returns every fault in a list of rules that stands at the given path.
func Check(rules []Rule, at fault.Path) fault.List {
	if size := len(exact.Marshal(rules)); size > MaxRulesBytes {
		return fault.List{at.Invalid("the rules take %d bytes as JSON; the most is %d", size, MaxRulesBytes)}
	}
	var faults fault.List
	for i, rule := range rules {
		faults.Add(rule.check(at.Index(i))...)
	}
	return faults
}

func (r Rule) check(at fault.Path) fault.List {
	var faults fault.List
	faults.Add(checkTool(r.Tool, at.Key("tool")), fault.OneOf(at.Key("verdict"), r.Verdict, Allow, Ask, Deny))
	switch {
	case r.Path != nil:
		faults.Add(checkPath(*r.Path, at.Key("path")))
	case r.Match != nil:
		faults.Add(at.Key("path").Invalid(`"match" needs a "path" that says which argument to match`))
	}
	if r.Match != nil {
		faults.Add(checkMatch(*r.Match, at.Key("match")))
	}
	if r.Reason != nil {
		faults.Add(fault.Storable(at.Key("reason"), *r.Reason))
	}
	faults.Add(fault.OneOfOrNone(at.Key("origin"), r.Origin, OriginModel, OriginAuthor, OriginKernel))
	return faults
}

// withArgument is how other products write a rule, as in "bash(rm:*)".
var withArgument = regexp.MustCompile(`(?s)([^|()]+)\((.*?)\)(\||$)`)

// checkTool refuses "bash | sh" and "bash(rm:*)", which would be deny rules that never deny.
func checkTool(tool string, at fault.Path) *fault.Fault {
	if f := fault.Text(at, tool, MaxRulesBytes); f != nil {
		return f
	}
	if parts := withArgument.FindStringSubmatch(tool); parts != nil {
		match := strings.Replace(parts[2], ":*", "*", 1)
		return at.Invalid(`%s names no tool; write {"tool": %s, "path": "command", "match": %s}, with the name of the argument as "path"`,
			fault.Quote(tool), fault.Quote(parts[1]), fault.Quote(match))
	}
	for name := range strings.SplitSeq(tool, "|") {
		if name == "" || name != strings.TrimSpace(name) {
			return at.Invalid(`%s has a name that is empty or has space around it; write names as "bash|read_*"`, fault.Quote(tool))
		}
	}
	return nil
}

func checkMatch(match string, at fault.Path) *fault.Fault {
	if trimmed := strings.TrimRight(match, "\r\n"); trimmed != match {
		return at.Invalid(`"match" ends in a line break, which YAML's | and > leave; write %s, or use |- or >-`, fault.Quote(trimmed))
	}
	return fault.Storable(at, match)
}

func checkPath(path string, at fault.Path) *fault.Fault {
	if slices.Contains(strings.Split(path, "."), "") {
		return at.Invalid(`the path %s has an empty key; write a path as "edits.0.file"`, fault.Quote(path))
	}
	return fault.Storable(at, path)
}
