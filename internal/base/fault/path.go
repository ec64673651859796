package fault

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads from the root of an input to one field of it, by REST's field names.
type Path []string

// Key returns the path to a member of the object at p.
func (p Path) Key(keys ...string) Path { return slices.Concat(p, keys) }

// Index returns the path to an element of the array at p.
func (p Path) Index(i int) Path { return p.Key(strconv.Itoa(i)) }

// Invalid returns a validation_failed fault that points at p.
func (p Path) Invalid(format string, args ...any) *Fault {
	return New(Invalid, format, args...).At(p...)
}

// Within reports whether p is outer or leads through it.
func (p Path) Within(outer Path) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

// Name is what a message calls the field at p.
func (p Path) Name() string {
	if len(p) == 0 {
		return "the body"
	}
	last := p[len(p)-1]
	if _, err := strconv.Atoi(last); err == nil {
		return "element " + last
	}
	return Quote(last)
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer writes the path as a JSON pointer (RFC 6901).
func (p Path) Pointer() string {
	var pointer strings.Builder
	for _, key := range p {
		pointer.WriteString("/" + pointerEscapes.Replace(key))
	}
	return pointer.String()
}
