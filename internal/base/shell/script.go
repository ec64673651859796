package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Script is a text, and the bytes of it that do more than spell a word: operators, the delimiters of
// substitutions and redirections, the space after a leading assignment, and the first dot of a ".." segment.
type Script struct {
	text   string
	active []bool
	// Chain is its commands, if the text is nothing but commands joined by ; & | && || or line breaks.
	Chain []Script
	// HidesParent is set if braces or a file name pattern can make a ".." segment that the text does not show.
	HidesParent bool
}

const operators = ";&|<>$`\r\n"

// Parse reads a text as bash does. If it is not valid, no quote can be trusted, and every operator
// is active. Parentheses then are only in a command: another shell may run what they hold, but in a
// file's name they are common.
func Parse(text string, isCommand bool) Script {
	s := Literal(text)
	parsed, valid := statements(text, syntax.LangBash)
	if valid || isCommand {
		s.mark(0, len(text), operators+"()", true)
	} else {
		s.mark(0, len(text), operators, true)
	}
	if !valid {
		return s
	}
	links := flatten(parsed)
	for _, link := range links {
		s.readCommand(link.Cmd)
	}
	braces := newExpander(text)
	s.HidesParent = strings.ContainsAny(text, "{*?[") && (hidesParent(parsed, braces) || braces.exhausted())
	s.Chain = s.chain(links)
	return s
}

// Literal returns a text that no shell reads, in which only ".." segments are active.
func Literal(text string) Script {
	s := Script{text: text, active: make([]bool, len(text))}
	for dot := range parentSegments(text) {
		s.active[dot] = true
	}
	return s
}

// String returns the text.
func (s Script) String() string { return s.text }

// Split returns the active bytes, and the texts before, between and after them.
func (s Script) Split() (active string, between []string) {
	var bytes []byte
	start := 0
	for i, isActive := range s.active {
		if isActive {
			bytes, between, start = append(bytes, s.text[i]), append(between, s.text[start:i]), i+1
		}
	}
	return string(bytes), append(between, s.text[start:])
}

func (s *Script) mark(start, end int, characters string, active bool) {
	for i := start; i < end; i++ {
		if strings.IndexByte(characters, s.text[i]) >= 0 {
			s.active[i] = active
		}
	}
}

// readCommand finds what is plain text in a simple command. All else stays active, so syntax that is
// not known here is never taken for text.
func (s *Script) readCommand(command syntax.Command) {
	words := wordsOf(command)
	if call, ok := command.(*syntax.CallExpr); ok {
		for _, assigned := range call.Assigns {
			if assigned.Value != nil {
				s.markText(assigned.Value.Parts)
			}
			if _, end := span(assigned); len(words) > 0 {
				s.active[end] = true // or "ls*" would cover "ls=1 rm x"
			}
		}
	}
	for i, word := range words {
		s.markText(word.Parts)
		if i > 0 {
			_, start := span(words[i-1])
			if end, _ := span(word); start < end && strings.Trim(s.text[start:end], " \t\\\n") == "" {
				s.mark(start, end, "\n", false) // the line goes on
			}
		}
	}
}

func (s *Script) markText(parts []syntax.WordPart) {
	for _, part := range parts {
		start, end := span(part)
		switch part := part.(type) {
		case *syntax.Lit:
			s.mark(start, end, operators+"()", false)
		case *syntax.SglQuoted:
			if !part.Dollar { // sh ends $'…' at another quote than bash does
				s.mark(start, end, operators+"()", false)
			}
		case *syntax.DblQuoted:
			s.markText(part.Parts)
		}
	}
}

// chain cuts the script into its links, or returns nil if there is more between them than operators.
func (s *Script) chain(links []*syntax.Stmt) (chain []Script) {
	at := 0
	joins := func(between string) bool {
		return strings.Trim(strings.ReplaceAll(between, "\\\n", ""), " \t\n;&|") == ""
	}
	for i, link := range links {
		start, end := span(link)
		if link.Semicolon.IsValid() && end == int(link.Semicolon.Offset())+1 {
			end = start + len(strings.TrimRight(s.text[start:end-1], " \t"))
		}
		if start < at || i == 0 && start > 0 || !joins(s.text[at:start]) {
			return nil
		}
		chain, at = append(chain, Script{text: s.text[start:end], active: s.active[start:end]}), end
	}
	if !joins(s.text[at:]) {
		return nil
	}
	return chain
}
