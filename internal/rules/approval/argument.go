package approval

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// openedCall is a call being judged. Each argument is read when a rule first looks at it, and then
// once, however many rules do.
type openedCall struct {
	name      toolName
	arguments argument
	byPath    map[string]*found
}

func openCall(call Call) *openedCall {
	return &openedCall{newToolName(call.Name), argument{value: gjson.ParseBytes(call.Arguments)}, map[string]*found{}}
}

// found is what a path leads to in a call's arguments.
type found struct {
	// values has those under keys in another letter case too, since some executors would take them.
	values []*argument
	// exists is set if a value is not null.
	exists bool
	// whole is set if no step of the path, as it is written, is missing or empty.
	whole bool

	plainReadings, shellReadings *readings
	allParts                     []part
	partsRead                    bool
}

func (c *openedCall) at(rule *matcher) *found {
	f := c.byPath[*rule.Path]
	if f != nil {
		return f
	}
	f = &found{values: []*argument{&c.arguments}, whole: c.arguments.value.IsObject()}
	for _, s := range rule.path {
		var next []*argument
		for _, parent := range f.values {
			children := parent.children(s)
			f.whole = f.whole && slices.ContainsFunc(children, func(child *argument) bool { return s.key == everyItem || child.key == s.key })
			next = append(next, children...)
		}
		f.values = next
	}
	f.exists = slices.ContainsFunc(f.values, func(a *argument) bool { return a.value.Type != gjson.Null })
	c.byPath[*rule.Path] = f
	return f
}

// hasText reports whether the whole path leads to texts, or to lists of them.
func (f *found) hasText() bool {
	return f.whole && !slices.ContainsFunc(f.values, func(a *argument) bool {
		_, ok := a.texts()
		return !ok
	})
}

// step is one key of a rule's path.
type step struct{ key, folded string }

const everyItem = "*"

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

// argument is a value in a call's arguments.
type argument struct {
	key      string
	value    gjson.Result
	all      []*argument
	byFolded map[string][]*argument // by key or by index
}

// children returns the members or the items that s names, in any letter case.
func (a *argument) children(s step) []*argument {
	if a.byFolded == nil && a.value.Type == gjson.JSON {
		a.byFolded = map[string][]*argument{}
		for name, value := range a.value.ForEach {
			child := &argument{key: name.Str, value: value}
			if name.Type != gjson.String {
				child.key = strconv.Itoa(len(a.all))
			}
			folded := fold(child.key)
			a.all, a.byFolded[folded] = append(a.all, child), append(a.byFolded[folded], child)
		}
	}
	if s.key == everyItem {
		return a.all
	}
	return a.byFolded[s.folded]
}

// texts returns a scalar as it is written, or each item of a list of scalars.
func (a *argument) texts() (texts []string, ok bool) {
	items := []*argument{a}
	if a.value.IsArray() {
		items = a.children(step{key: everyItem})
	}
	for _, item := range items {
		switch value := item.value; {
		case value.Type == gjson.String:
			texts = append(texts, value.Str)
		case value.Type == gjson.Number, value.IsBool():
			texts = append(texts, value.Raw)
		default:
			return nil, false
		}
	}
	return texts, true
}
