package approval

import (
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/shell"
)

// permit is an allow rule. The permits for one argument allow it together, if they cover every part of it.
type permit struct {
	matcher

	// The rule's glob, cut at the bytes that are active to a shell. A text is cut likewise, so only
	// the same byte in the rule can match one, and never a wildcard.
	active  string
	between []glob
}

func newPermit(index int, rule Rule) permit {
	p := permit{matcher: newMatcher(index, rule)}
	if p.match != nil && !p.Plain {
		active, between := shell.Parse(*rule.Match, p.isCommand).Split()
		p.active, p.between = active, collect.Map(between, compileGlob)
	}
	return p
}

// part is a text that some permit has to cover.
type part struct {
	text    string
	active  string
	between []string
	// opaque is set if the text can mean more than it shows.
	opaque bool
	// chain is its commands, which may be covered one by one.
	chain []part
}

func newPart(text string, script shell.Script) part {
	p := part{text: text, opaque: script.HidesParent}
	if p.active, p.between = script.Split(); !p.opaque && p.active != "" {
		p.chain = collect.Map(script.Chain, func(command shell.Script) part { return newPart(command.String(), command) })
	}
	return p
}

// parts returns nil if something at the path is missing, empty or has no text.
func (f *found) parts(isCommand bool) []part {
	if f.partsRead || !f.whole {
		return f.allParts
	}
	f.partsRead = true
	var parts []part
	for _, value := range f.values {
		texts, ok := value.texts()
		switch {
		case !ok || len(texts) == 0:
			return nil
		case isCommand && value.value.IsArray():
			// No shell reads these words. One that holds a space must not pass for two.
			text := strings.Join(collect.Map(texts, func(word string) string { return strings.ReplaceAll(word, " ", `\ `) }), " ")
			parts = append(parts, newPart(strings.Join(texts, " "), shell.Literal(text)))
		default:
			for _, text := range texts {
				parts = append(parts, newPart(text, shell.Parse(text, isCommand)))
			}
		}
	}
	f.allParts = parts
	return parts
}

func (p *permit) covers(text *part) bool {
	switch {
	case p.Plain:
		return p.match.matches(text.text)
	case text.opaque:
		return *p.Match == text.text
	}
	return p.active == text.active && slices.EqualFunc(p.between, text.between, glob.matches) || *p.Match == text.text
}

func (p *permit) wouldCoverIfPlain(text *part) bool { return p.match.matches(text.text) }

// findPermit returns the first of the permits that allow a call under one of its names, or nil.
func findPermit(permits []permit, calls []*openedCall, covers func(*permit, *part) bool) (first *permit) {
	for _, call := range calls {
		byPath := map[string][]*permit{}
		for i := range permits {
			switch p := &permits[i]; {
			case !p.names(call.name):
			case p.path == nil, p.match == nil && call.at(&p.matcher).hasText():
				first = earlier(first, p)
			case p.match != nil:
				byPath[*p.Path] = append(byPath[*p.Path], p)
			}
		}
		for _, together := range byPath {
			first = earlier(first, coverAll(together, call.at(&together[0].matcher).parts(together[0].isCommand), covers))
		}
	}
	return first
}

// coverAll returns the first permit that it takes to cover the parts, or nil if one is left uncovered.
func coverAll(permits []*permit, parts []part, covers func(*permit, *part) bool) (first *permit) {
	for i := range parts {
		var covering *permit
		if at := slices.IndexFunc(permits, func(p *permit) bool { return covers(p, &parts[i]) }); at >= 0 {
			covering = permits[at]
		} else {
			// A plain rule is only ever compared with a whole text.
			covering = coverAll(slices.DeleteFunc(slices.Clone(permits), func(p *permit) bool { return p.Plain }), parts[i].chain, (*permit).covers)
		}
		if covering == nil {
			return nil
		}
		first = earlier(first, covering)
	}
	return first
}

func earlier(a, b *permit) *permit {
	if a == nil || b != nil && b.index < a.index {
		return b
	}
	return a
}
