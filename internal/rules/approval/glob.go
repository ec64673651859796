package approval

import (
	"strings"
	"unicode/utf8"
)

// glob is a pattern cut at its stars. Each piece has a fixed length in characters, so taking the
// leftmost place for each is always right, and matching never backtracks over a star.
type glob []piece

// piece is a run of plain characters and question marks.
type piece struct {
	text string
	wild bool
}

func compileGlob(pattern string) glob {
	var g glob
	for text := range strings.SplitSeq(pattern, "*") {
		g = append(g, piece{text: text, wild: strings.Contains(text, "?")})
	}
	return g
}

func (g glob) matches(text string) bool {
	text, ok := g[0].cutPrefix(text)
	if !ok || len(g) == 1 {
		return ok && text == ""
	}
	for _, p := range g[1 : len(g)-1] {
		if text, ok = p.cutThrough(text); !ok {
			return false
		}
	}
	return g[len(g)-1].ends(text)
}

// cutPrefix returns what follows p, if text starts with it.
func (p piece) cutPrefix(text string) (string, bool) {
	if !p.wild {
		return strings.CutPrefix(text, p.text)
	}
	for _, want := range p.text {
		got, size := utf8.DecodeRuneInString(text)
		if size == 0 || want != '?' && want != got {
			return "", false
		}
		text = text[size:]
	}
	return text, true
}

// cutThrough returns what follows the first place where text holds p.
func (p piece) cutThrough(text string) (string, bool) {
	if !p.wild {
		_, rest, found := strings.Cut(text, p.text)
		return rest, found
	}
	for start := range text {
		if rest, ok := p.cutPrefix(text[start:]); ok {
			return rest, true
		}
	}
	return "", false
}

func (p piece) ends(text string) bool {
	if !p.wild {
		return strings.HasSuffix(text, p.text)
	}
	start := len(text)
	for range p.text {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	_, ok := p.cutPrefix(text[start:])
	return ok
}
