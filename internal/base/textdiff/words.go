package textdiff

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Span is a stretch of a line that either changed or did not.
type Span struct {
	Text    string
	Changed bool
}

// Spans cuts the line's text into its changed and unchanged words. An empty
// line has none. Words are compared on the first call.
func (l DiffLine) Spans() []Span {
	switch {
	case l.Text == "":
		return []Span{}
	case l.rewrite == nil:
		return []Span{{Text: l.Text, Changed: l.Kind != Context}}
	}
	l.rewrite.once.Do(l.rewrite.compare)
	return l.rewrite.spans[l.index]
}

// A rewrite is a run of removed lines and the lines that took their place. Its
// words are compared across line ends, so that a re-wrapped paragraph shows
// only the words that are new.
type rewrite struct {
	removed, added []string

	once  sync.Once
	spans [][]Span // for each line, the removed ones first
}

func (r *rewrite) compare() {
	a, b := splitWords(r.removed), splitWords(r.added)
	changedA, changedB := make([]bool, len(a)), make([]bool, len(b))
	for _, e := range align(a, b) {
		mark(changedA[e.Start:e.End])
		mark(changedB[e.ReplStart:e.ReplEnd])
	}
	r.spans = make([][]Span, 0, len(r.removed)+len(r.added))
	r.addSpans(r.removed, a, changedA)
	r.addSpans(r.added, b, changedB)
}

func mark(changed []bool) {
	for i := range changed {
		changed[i] = true
	}
}

// addSpans joins the words of each line into spans.
func (r *rewrite) addSpans(lines, words []string, changed []bool) {
	// A space between two changed words is no likeness worth showing.
	for i := 1; i < len(words)-1; i++ {
		if words[i] == " " && changed[i-1] && changed[i+1] {
			changed[i] = true
		}
	}
	i := 0
	for _, line := range lines {
		var spans []Span
		text, terminated := strings.CutSuffix(line, "\n")
		for text != "" {
			state, size := changed[i], 0
			for ; size < len(text) && changed[i] == state; i++ {
				size += len(words[i])
			}
			spans = append(spans, Span{Text: text[:size], Changed: state})
			text = text[size:]
		}
		if terminated {
			i++
		}
		r.spans = append(r.spans, spans)
	}
}

// splitWords cuts lines into words and the single characters between them. A
// line's end counts as a space.
func splitWords(lines []string) []string {
	var words []string
	for _, line := range lines {
		for line != "" && line != "\n" {
			size := len(line) - len(strings.TrimLeftFunc(line, joinsWord))
			if size == 0 {
				_, size = utf8.DecodeRuneInString(line)
			}
			words = append(words, line[:size])
			line = line[size:]
		}
		if line == "\n" {
			words = append(words, " ")
		}
	}
	return words
}

// joinsWord reports whether r forms one word with its neighbours. Chinese and
// Japanese put no space between words, so there each character stands alone.
func joinsWord(r rune) bool {
	if r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
		return false
	}
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}
