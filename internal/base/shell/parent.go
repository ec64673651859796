package shell

import (
	"iter"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// separators may stand on either side of a path's segment: in a path, in a list or in a command.
const separators = `/\ ` + "\t=:,{}()" + operators

// parentSegments yields the index of the first dot of each ".." that is a whole segment of a path,
// even if quotes or backslashes break it up.
func parentSegments(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range len(text) {
			if text[i] != '.' {
				continue
			}
			rest, twice := strings.CutPrefix(skipQuoting(text[i+1:], true), ".")
			if twice && endsSegment(skipQuoting(rest, false)) && startsSegment(strings.TrimRight(text[:i], `'"`)) && !yield(i) {
				return
			}
		}
	}
}

// skipQuoting drops the quotes and line continuations at the start of a text, and other backslashes if asked to.
func skipQuoting(text string, backslashes bool) string {
	for {
		switch {
		case strings.HasPrefix(text, "\\\n"):
			text = text[2:]
		case text != "" && (text[0] == '\'' || text[0] == '"' || backslashes && text[0] == '\\'):
			text = text[1:]
		default:
			return text
		}
	}
}

func endsSegment(after string) bool { return after == "" || strings.ContainsAny(after[:1], separators) }

// startsSegment also holds after a short option, as in "-C..".
func startsSegment(before string) bool {
	n := len(before)
	return n == 0 || strings.ContainsAny(before[n-1:], separators) || n >= 3 && before[n-3:n-1] == " -"
}

// hidesParent reports whether a word's braces, or its pattern for file names, can make a ".." segment.
func hidesParent(parsed []*syntax.Stmt, braces *expander) bool {
	for word := range every[*syntax.Word](parsed) {
		words := braces.expand(word)
		for _, expanded := range words {
			text := unquote(expanded, true)
			if len(words) > 1 && slices.Collect(parentSegments(text)) != nil ||
				isPattern(expanded) && slices.ContainsFunc(strings.Split(text, "/"), matchesParent) {
				return true
			}
		}
	}
	return false
}

func isPattern(word *syntax.Word) bool {
	return slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		literal, ok := part.(*syntax.Lit)
		return ok && strings.ContainsAny(literal.Value, "*?[")
	})
}

// matchesParent reports whether a segment is a pattern such as ".*", for which sh lists "..".
func matchesParent(segment string) bool {
	if !strings.HasPrefix(segment, ".") || segment == ".." {
		return false
	}
	// Go and the shells read a class differently, so take it to match.
	before, _, hasClass := strings.Cut(segment, "[")
	if hasClass {
		segment = before + "?*"
	}
	matches, _ := path.Match(segment, "..")
	return matches
}
