package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// expander expands braces, within a budget that keeps its work in proportion to the text.
type expander struct {
	bytesLeft int
}

func newExpander(text string) *expander { return &expander{bytesLeft: 64<<10 + 2*len(text)} }

func (e *expander) exhausted() bool { return e.bytesLeft < 0 }

// expand returns the words that the braces of a word make, for as long as the budget lasts.
func (e *expander) expand(word *syntax.Word) (words []*syntax.Word) {
	split := *word
	if e.exhausted() || !syntax.SplitBraces(&split) {
		return []*syntax.Word{word}
	}
	start, end := span(word)
	for expanded, err := range expand.BracesSeq(nil, &split) {
		if e.bytesLeft -= end - start; err != nil || e.exhausted() {
			e.bytesLeft = -1
			return append(words, word)
		}
		words = append(words, expanded)
	}
	return words
}

// unquote returns a word without its quotes and escapes. A variable stays as it is written if
// keepVariables is set. Any other substitution counts as empty, since its value is not known.
func unquote(word *syntax.Word, keepVariables bool) string {
	var text strings.Builder
	var write func(parts []syntax.WordPart, quoted bool)
	write = func(parts []syntax.WordPart, quoted bool) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				unescape(&text, part.Value, quoted)
			case *syntax.SglQuoted:
				value := part.Value
				if part.Dollar {
					value, _ = expand.Literal(nil, &syntax.Word{Parts: []syntax.WordPart{part}}) // only a substitution can fail
				}
				text.WriteString(value)
			case *syntax.DblQuoted:
				write(part.Parts, true)
			case *syntax.ParamExp:
				if keepVariables && part.Param != nil {
					text.WriteString("$" + part.Param.Value)
				}
			}
		}
	}
	write(word.Parts, false)
	return text.String()
}

func unescape(text *strings.Builder, literal string, quoted bool) {
	for {
		before, after, _ := strings.Cut(literal, `\`)
		if after == "" {
			text.WriteString(literal)
			return
		}
		text.WriteString(before)
		if quoted && !strings.ContainsAny(after[:1], "$`\"\\") {
			text.WriteByte('\\')
		}
		text.WriteByte(after[0])
		literal = after[1:]
	}
}
