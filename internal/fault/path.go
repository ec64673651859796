package fault

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads from the root of an input to one field of it, in the REST spelling.
type Path []string

// Key returns the path to a member of the object at p.
func (p Path) Key(keys ...string) Path { return slices.Concat(p, keys) }

// Index returns the path to an element of the array at p.
func (p Path) Index(i int) Path { return p.Key(strconv.Itoa(i)) }

// Invalid returns a validation_failed fault that points at p.
func (p Path) Invalid(format string, args ...any) *Fault {
	return New(Invalid, format, args...).At(p...)
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer spells the path as a JSON pointer (RFC 6901).
func (p Path) Pointer() string {
	var pointer strings.Builder
	for _, key := range p {
		pointer.WriteString("/" + pointerEscapes.Replace(key))
	}
	return pointer.String()
}
