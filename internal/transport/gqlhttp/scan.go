package gqlhttp

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/fault"
)

const blockQuote = `"""`

// scan reads a query's text for what gqlparser would let through: deep nesting, long names, and
// lone surrogates, which it turns into U+FFFD. Syntax errors are left to the parser. It returns
// where the hanging block strings start, in runes: those with text right after the opening quotes.
func scan(text string) (hanging map[int]bool, errs gqlerror.List) {
	hanging = map[int]bool{}
	var depth, runes, counted int
	for i := 0; i < len(text); {
		rest, length := text[i:], 1
		switch c := rest[0]; {
		case c == '#':
			length = lineLength(rest)
		case strings.HasPrefix(rest, blockQuote):
			length = blockStringLength(rest)
			if first := strings.TrimLeft(rest[len(blockQuote):], " \t"); first != "" && first[0] != '\n' && first[0] != '\r' {
				runes, counted = runes+utf8.RuneCountInString(text[counted:i]), i
				hanging[runes] = true
			}
		case c == '"':
			var whole bool
			if length, whole = stringLength(rest); !whole {
				return nil, refusal(fault.BadRequest, "the query has a lone surrogate in a string, at byte %d", i+length)
			}
		case c == '{' || c == '[' || c == '(':
			if depth++; depth > MaxNesting {
				return nil, refusal(tooComplex, "the query's brackets nest more than %d levels deep", MaxNesting)
			}
		case c == '}' || c == ']' || c == ')':
			depth--
		case startsName(c):
			for length < len(rest) && (startsName(rest[length]) || '0' <= rest[length] && rest[length] <= '9') {
				length++
			}
			if length > MaxNameBytes {
				return nil, refusal(tooComplex, "the name at byte %d of the query is longer than %d bytes", i, MaxNameBytes)
			}
		}
		if len(hanging) > MaxTokens {
			break // the parser refuses it
		}
		i += length
	}
	return hanging, nil
}

func startsName(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func lineLength(text string) int {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}

// blockStringLength measures the block string that text starts with. As in gqlparser, it ends with
// the last of a run of quotes.
func blockStringLength(text string) int {
	for i := len(blockQuote); i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], `\`+blockQuote):
			i += len(blockQuote)
		case strings.HasPrefix(text[i:], blockQuote):
			return len(text) - len(strings.TrimLeft(text[i:], `"`))
		}
	}
	return len(text)
}

// stringLength measures the string that text starts with, or stops at a lone surrogate in it.
func stringLength(text string) (length int, whole bool) {
	const escapeLength = len(`\u0000`)
	escaped := func(i int) rune {
		if i+escapeLength > len(text) || text[i:i+2] != `\u` {
			return 0
		}
		code, _ := strconv.ParseUint(text[i+2:i+escapeLength], 16, 16)
		return rune(code)
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '"':
			return i + 1, true
		case '\\':
			if first := escaped(i); utf16.IsSurrogate(first) {
				if utf16.DecodeRune(first, escaped(i+escapeLength)) == unicode.ReplacementChar {
					return i, false
				}
				i += escapeLength
			}
			i++
		}
	}
	return len(text), true
}

// unhang finishes a hanging block string. The specification leaves the first line out of the common
// indentation; gqlparser counts it, and so strips too little from the others.
func unhang(text string) string {
	first, rest, ok := strings.Cut(text, "\n")
	if !ok {
		return text
	}
	common := len(rest)
	for line := range strings.SplitSeq(rest, "\n") {
		if words := strings.TrimLeft(line, " \t"); words != "" {
			common = min(common, len(line)-len(words))
		}
	}
	var out strings.Builder
	out.WriteString(first)
	for line := range strings.SplitSeq(rest, "\n") {
		out.WriteByte('\n')
		out.WriteString(line[min(common, len(line)):])
	}
	return out.String()
}
