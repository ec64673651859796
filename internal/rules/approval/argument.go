package approval

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// argument is a value in a call's arguments. It is opened only when a rule looks into it, and then
// once, however many rules do.
type argument struct {
	key      string
	value    gjson.Result
	children map[string][]*argument // by folded key or by index
	text     string
	hasText  bool
	textRead bool
}

// step is one key of a rule's path.
type step struct{ key, folded string }

func compilePath(path string) []step {
	var steps []step
	for key := range strings.SplitSeq(path, ".") {
		steps = append(steps, step{key: key, folded: fold(key)})
	}
	return steps
}

// fold gives one form to all the keys that strings.EqualFold, and so encoding/json, takes to be
// the same.
func fold(key string) string {
	return strings.Map(func(r rune) rune {
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, key)
}

// child returns the members or the element that s names in any letter case.
func (a *argument) child(s step) []*argument {
	if a.children == nil && a.value.Type == gjson.JSON {
		a.children = map[string][]*argument{}
		for name, value := range a.value.ForEach {
			key := name.Str
			if name.Type != gjson.String {
				key = strconv.Itoa(len(a.children))
			}
			folded := fold(key)
			a.children[folded] = append(a.children[folded], &argument{key: key, value: value})
		}
	}
	return a.children[s.folded]
}

// asText returns a scalar as written, or an array of scalars joined by spaces.
func (a *argument) asText() (string, bool) {
	if !a.textRead {
		a.textRead = true
		if a.value.IsArray() {
			a.text, a.hasText = joinScalars(a.value)
		} else {
			a.text, a.hasText = scalarText(a.value)
		}
	}
	return a.text, a.hasText
}

func joinScalars(array gjson.Result) (string, bool) {
	var words []string
	for element := range array.Values() {
		word, ok := scalarText(element)
		if !ok {
			return "", false
		}
		words = append(words, word)
	}
	return strings.Join(words, " "), true
}

func scalarText(value gjson.Result) (string, bool) {
	if value.Type == gjson.String {
		return value.Str, true
	}
	return value.Raw, value.Type == gjson.Number || value.IsBool()
}
