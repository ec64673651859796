package database

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns text as a search compares it: in one letter case and one Unicode form. The engines
// disagree about both, so it is done here and stored.
func Fold(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	fold := cases.Fold()
	for text != "" { // a run of ASCII at a time, which ToLower folds ten times sooner
		ascii := runLength(text, true)
		other := ascii + runLength(text[ascii:], false)
		folded.WriteString(strings.ToLower(text[:ascii]))
		folded.WriteString(fold.String(text[ascii:other]))
		text = text[other:]
	}
	return norm.NFC.String(folded.String())
}

// runLength counts the bytes at the start of text that are ASCII, or that are not.
func runLength(text string, ascii bool) (n int) {
	for n < len(text) && text[n] < utf8.RuneSelf == ascii {
		n++
	}
	return n
}
