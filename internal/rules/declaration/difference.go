package declaration

import (
	"bytes"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// DifferenceKind says whether a thing was added, removed or changed.
type DifferenceKind string

// The kinds of difference.
const (
	Added   DifferenceKind = "added"
	Removed DifferenceKind = "removed"
	Changed DifferenceKind = "changed"
)

// Difference is one field, tool, rule or document that differs.
type Difference struct {
	// Path has the keys of the PUT body, with a tool's name in place of its index.
	Path []string
	Kind DifferenceKind

	before, after side
}

// side is the before or the after of a difference: a value, a document, or neither if absent or withheld.
type side struct {
	value    exact.JSON
	document *Document
}

// Document is a prompt or a memory document, as a difference shows it.
type Document struct {
	Content     string      `json:"content"`
	Role        prompt.Role `json:"role,omitzero"`
	Description *string     `json:"description,omitzero"`
}

func (s side) present() bool { return s.value != nil || s.document != nil }

// json serializes a document only now, since most readers want no more than where it differs.
func (s side) json() exact.JSON {
	if s.document != nil {
		return exact.Marshal(s.document)
	}
	return s.value
}

func (s side) text() string {
	if s.document != nil {
		return s.document.Content
	}
	return indented(s.value)
}

func (s side) size() int { return len(s.value) + len(optional.Value(s.document).Content) }

// Before returns what there was; nil if the thing was absent.
func (d Difference) Before() exact.JSON { return d.before.json() }

// After returns what there is; nil if the thing is absent.
func (d Difference) After() exact.JSON { return d.after.json() }

// Size is about the length of the longer of Before and After.
func (d Difference) Size() int { return max(d.before.size(), d.after.size()) }

// With returns the difference with other contents.
func (d Difference) With(before, after exact.JSON) Difference {
	return Difference{d.Path, d.Kind, side{value: before}, side{value: after}}
}

// Withheld returns the difference without its contents, for a viewer who may not read them.
func (d Difference) Withheld() Difference { return d.With(nil, nil) }

const contextLines = 3

// TextDiff compares a document's content, or any other value as indented JSON. It is nil if both
// sides have been withheld.
func (d Difference) TextDiff() *textdiff.Diff {
	if !d.before.present() && !d.after.present() {
		return nil
	}
	return textdiff.Compare(d.before.text(), d.after.text(), contextLines)
}

func indented(value exact.JSON) string {
	if value == nil {
		return ""
	}
	value = value.Clone()
	_ = value.Indent(jsontext.WithIndent("  ")) // it fails only on invalid JSON, which it leaves as it is
	return string(value) + "\n"
}

func between(at fault.Path, before, after side) []Difference {
	d := Difference{Path: at, Kind: Changed, before: before, after: after}
	if !before.present() {
		d.Kind = Added
	} else if !after.present() {
		d.Kind = Removed
	}
	return []Difference{d}
}

// ValueDifference compares two values byte for byte, nil being absent. It returns one difference or none.
func ValueDifference(at fault.Path, before, after exact.JSON) []Difference {
	if bytes.Equal(before, after) {
		return nil
	}
	return between(at, side{value: before}, side{value: after})
}

// DocumentDifference is ValueDifference for documents.
func DocumentDifference(at fault.Path, before, after *Document) []Difference {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	return between(at, side{document: before}, side{document: after})
}

// SlotDifference is DocumentDifference for what a slot holds.
func SlotDifference(slot prompt.Slot, before, after *prompt.Draft) []Difference {
	shown := func(draft *prompt.Draft) *Document {
		if draft == nil {
			return nil
		}
		return &Document{Content: draft.Content, Role: draft.WithDefaultRole().Role}
	}
	return DocumentDifference(fault.Path{"prompt_documents", string(slot)}, shown(before), shown(after))
}
