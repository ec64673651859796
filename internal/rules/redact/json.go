package redact

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// What stands for a JSON value that has gone. An object stays an object, and an array an array.
const (
	goneString = `"` + prompt.Redacted + `"`
	goneObject = `{"note":` + goneString + `}`
	goneArray  = `[]`
)

// JSON returns what is left of JSON that came from outside, such as a call's arguments. Each of its keys,
// strings and numbers is a text.
func (n *Needle) JSON(data string) string {
	if data == "" || !n.In(data) {
		return data
	}
	return n.foreign(exact.Tree(exact.JSON(data)))
}

func (n *Needle) foreign(v exact.Node) string {
	if !n.In(v.Raw) || v.Type == gjson.Null {
		return v.Raw
	}
	if v.Type != gjson.JSON {
		return goneString
	}
	left := rebuild(v, func(key exact.Node) string { return n.foreign(key) }, func(_ string, value exact.Node) string { return n.foreign(value) })
	switch { // the needle may span several values
	case !n.In(left):
		return left
	case v.IsObject():
		return goneObject
	}
	return goneArray
}

// The members of Amber's own JSON whose values came from outside, and those whose values are words of Amber's or the catalogue's.
var (
	foreignMembers = []string{"tool_definitions", "tools", "documents", "environment", "provider_options", "variables", "metadata"}
	wordMembers    = []string{
		"type", "role", "slot", "scope", "access", "position", "source", "constraint", "mode", "approval_mode", "verdict", "origin",
		"prompt_mechanism", "conversation_reach", "conversation_kind", "model_mode", "date", "model", "format", "action", "outcome", "failure", "at",
	}
)

// Record returns what is left of JSON that Amber wrote. Its keys, numbers and fixed words are no texts, so it
// keeps its shape whatever the needle is. A file that holds the needle is taken off its list.
func (n *Needle) Record(data string) string {
	if data == "" || !n.In(data) && !n.namesFile(data) {
		return data
	}
	return n.own(exact.Tree(exact.JSON(data)))
}

func (n *Needle) namesFile(data string) bool {
	for digest := range n.files {
		if strings.Contains(data, digest) {
			return true
		}
	}
	return false
}

func (n *Needle) own(v exact.Node) string {
	if v.Type == gjson.String {
		return n.foreign(v)
	}
	if v.Type != gjson.JSON {
		return v.Raw
	}
	return rebuild(v, func(key exact.Node) string { return key.Raw }, func(key string, value exact.Node) string {
		switch {
		case slices.Contains(wordMembers, key) && value.Type == gjson.String:
			return value.Raw
		case slices.Contains(foreignMembers, key) && value.Type == gjson.JSON:
			return n.foreign(value)
		case v.IsArray() && n.isLostFile(value):
			return ""
		}
		return n.own(value)
	})
}

func (n *Needle) isLostFile(v exact.Node) bool {
	digest := v.Get("digest").Str
	return digest != "" && (n.files[digest] || n.In(digest))
}

// rebuild writes an object or an array again, with what key and value make of its parts. It leaves out
// a value that comes to nothing, and a member whose key has come to equal an earlier one.
func rebuild(v exact.Node, key func(exact.Node) string, value func(key string, value exact.Node) string) string {
	var (
		parts []string
		name  *exact.Node
		seen  = map[string]bool{}
	)
	for element := range v.Elements() {
		switch {
		case v.IsArray():
			parts = append(parts, value("", element))
		case name == nil:
			name = &element
		default:
			if written := key(*name); !seen[written] {
				parts, seen[written] = append(parts, written+":"+value(name.Str, element)), true
			}
			name = nil
		}
	}
	return v.Raw[:1] + strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ",") + v.Raw[len(v.Raw)-1:]
}
