package prompt

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/amber-graph/amber/internal/base/fault"
)

var builtInMacros = []string{"agent", "user", "workspace", "date", "conversation_kind"}

// A piece is a plain run of a text, or a macro.
type piece struct {
	written string
	// word is "" for a plain run. A macro starts at the byte offset.
	word   string
	offset int
}

// scan cuts a text into pieces, for validation and rendering alike. An escaped macro, {{{{word}}}},
// comes as the plain run {{word}}.
func scan(whole string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for text, from := whole, 0; ; {
			skipped := strings.Index(text[from:], "{{")
			if skipped < 0 {
				yield(piece{written: text})
				return
			}
			start := from + skipped
			word, after := cutMacro(text[start:])
			if word == "" {
				from = start + 1
				continue
			}
			before, macro := text[:start], text[start:len(text)-len(after)]
			if strings.HasSuffix(before, "{{") && strings.HasPrefix(after, "}}") {
				before, word, after = before[:len(before)-2], "", after[2:]
			}
			if !yield(piece{written: before}) || !yield(piece{macro, word, len(whole) - len(text) + start}) {
				return
			}
			text, from = after, 0
		}
	}
}

// cutMacro reads the macro whose braces open text; word is "" if they open none.
func cutMacro(text string) (word, after string) {
	inner := strings.TrimLeftFunc(text[len("{{"):], unicode.IsSpace)
	end := len(inner)
	for i, r := range inner {
		// Marks count because many scripts cannot write a word without them.
		inWord := r == '_' || unicode.IsLetter(r) || i > 0 && (unicode.IsDigit(r) || unicode.IsMark(r))
		if !inWord {
			end = i
			break
		}
	}
	after, closed := strings.CutPrefix(strings.TrimLeftFunc(inner[end:], unicode.IsSpace), "}}")
	if !closed {
		return "", ""
	}
	return inner[:end], after
}

// checkMacros refuses each word outside known, once.
func checkMacros(text string, known []string, at fault.Path) fault.List {
	var faults fault.List
	var refused []string
	for macro := range scan(text) {
		word := macro.word
		if word == "" || slices.Contains(known, word) || slices.Contains(refused, word) {
			continue
		}
		advice := "this text takes no macros"
		if len(known) > 0 {
			advice = "use " + listed(known)
		}
		faults.Add(fault.New(MacroUnknown, "unknown macro %s: %s. To keep it as text, double the braces: {{{{%.200s}}}}",
			fault.Quote("{{"+word+"}}"), advice, word).At(at...).After(text[:macro.offset]))
		const mostNamed = 20 // each message lists every known word
		if refused = append(refused, word); len(refused) == mostNamed {
			break
		}
	}
	return faults
}
