package approval

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/shell"
)

// restriction is a deny or an ask rule. Its author cannot think of every way to write a value, so it
// matches if any reading of the value does, and when in doubt.
type restriction struct {
	matcher

	// needs is a text that whatever matches must hold.
	needs string
}

func newRestriction(index int, rule Rule) restriction {
	r := restriction{matcher: newMatcher(index, rule)}
	if r.match != nil {
		for plain := range strings.FieldsFuncSeq(*rule.Match, func(c rune) bool { return c == '*' || c == '?' }) {
			if len(plain) > len(r.needs) {
				r.needs = plain
			}
		}
	}
	return r
}

func (r *restriction) matches(call *openedCall) bool {
	if !r.names(call.name) {
		return false
	}
	if r.path == nil || !call.arguments.value.IsObject() {
		return true
	}
	found := call.at(&r.matcher)
	if r.match == nil {
		return found.exists
	}
	readings := found.readings(r.Plain, r.isCommand)
	return readings.doubtful || strings.Contains(readings.joined, r.needs) && slices.ContainsFunc(readings.texts, r.match.matches)
}

// readings are the ways to read what a path leads to.
type readings struct {
	texts []string
	// joined is all the texts in one, so that a single search rules out most rules.
	joined string
	// doubtful is set if there may be more: a value has no text, or a command has too many forms.
	doubtful bool
}

func (f *found) readings(plain, isCommand bool) *readings {
	kept := &f.shellReadings
	if plain {
		kept = &f.plainReadings
	}
	if *kept == nil {
		r := new(readings)
		for _, value := range f.values {
			texts, ok := value.texts()
			if value.value.IsArray() {
				texts = append(texts, strings.Join(texts, " "))
			}
			r.doubtful = r.doubtful || !ok && value.value.Type != gjson.Null
			r.texts = append(r.texts, texts...)
		}
		if !plain {
			r.addCommandsAndPaths(isCommand)
		}
		slices.Sort(r.texts)
		r.texts = slices.Compact(r.texts)
		r.joined, *kept = strings.Join(r.texts, "\n"), r
	}
	return *kept
}

func (r *readings) addCommandsAndPaths(isCommand bool) {
	for _, text := range r.texts {
		if text == "" {
			continue
		}
		commands, complete := shell.Commands(text)
		r.doubtful = r.doubtful || isCommand && !complete
		r.texts = append(append(r.texts, commands...), path.Clean(text), path.Clean(strings.ReplaceAll(text, `\`, "/")))
	}
}
