package source

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// value is a JSON value that knows where it stood. The position of an object's member is that of its key.
type value struct {
	position Position
	// key and quotedKey name a member of an object.
	key       string
	quotedKey exact.JSON

	// text is a whole scalar, or the bracket that opens the children.
	text     exact.JSON
	children []*value

	// refused marks a null that stands in for something already reported.
	refused bool
	// included names the file from which the text was read.
	included string
	// origin is set for a tool, whose place in the declaration may not be where it was written.
	origin *origin
}

// origin is a file, and the path to a value within it.
type origin struct {
	file string
	path fault.Path
}

var (
	null        = exact.JSON("null")
	beginObject = exact.JSON("{")
	beginArray  = exact.JSON("[")
)

func quote(text string) exact.JSON {
	quoted, _ := jsontext.AppendQuote(nil, text) // it fails only on invalid UTF-8, which is refused earlier
	return quoted
}

func (v *value) isObject() bool { return v.text[0] == '{' }

func (v *value) isArray() bool { return v.text[0] == '[' }

func (v *value) isNull() bool { return v.text[0] == 'n' }

func (v *value) appendTo(out exact.JSON) exact.JSON {
	out = append(out, v.text...)
	for i, child := range v.children {
		if i > 0 {
			out = append(out, ',')
		}
		if v.isObject() {
			out = append(append(out, child.quotedKey...), ':')
		}
		out = child.appendTo(out)
	}
	switch {
	case v.isObject():
		return append(out, '}')
	case v.isArray():
		return append(out, ']')
	}
	return out
}

// find follows a path as far as the file has it, and says how many of its steps that was.
func (v *value) find(path fault.Path) (*value, int) {
	for reached, key := range path {
		child := v.child(key)
		if child == nil {
			return v, reached
		}
		v = child
	}
	return v, len(path)
}

func (v *value) child(key string) *value {
	i, err := strconv.Atoi(key)
	if v.isObject() {
		i = slices.IndexFunc(v.children, func(member *value) bool { return member.key == key })
	} else if err != nil {
		return nil
	}
	if i < 0 || i >= len(v.children) {
		return nil
	}
	return v.children[i]
}

// dropRepeats reports each member of the object whose key came before, and leaves it out.
func (f *File) dropRepeats(members []*value, at fault.Path) []*value {
	first := make(map[string]Position, len(members))
	return slices.DeleteFunc(members, func(member *value) bool {
		earlier, repeated := first[member.key]
		if repeated {
			f.note(member.position, at.Key(member.key), "the key %s is repeated; line %d has it already", fault.Quote(member.key), earlier.Line)
		} else {
			first[member.key] = member.position
		}
		return repeated
	})
}
