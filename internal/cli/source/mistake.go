package source

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/amber-graph/amber/internal/base/fault"
)

// Position is a line and a column. Both count from 1, and a column is one character.
type Position struct{ Line, Column int }

var start = Position{1, 1}

// Mistake is something wrong at a position in a file.
type Mistake struct {
	File string
	Position
	// Field is named as in the file. It is empty for a mistake in the syntax.
	Field   fault.Path
	Message string
}

// String formats the mistake as compilers do, so that an editor can jump to it.
func (m Mistake) String() string {
	return fmt.Sprintf("%s:%d:%d: %v", m.File, m.Line, m.Column, &fault.Fault{Field: m.Field, Message: m.Message})
}

// Errors is every mistake in a file and in those that it includes.
type Errors []Mistake

func (ms Errors) Error() string {
	lines := make([]string, len(ms))
	for i, m := range ms {
		lines[i] = m.String()
	}
	return strings.Join(lines, "\n")
}

// cursor turns rising byte offsets into positions, reading the text only once.
type cursor struct {
	text     []byte
	offset   int
	position Position
}

func newCursor(text []byte) *cursor { return &cursor{text: text, position: start} }

func (c *cursor) at(offset int) Position {
	for ; c.offset < min(offset, len(c.text)); c.offset++ {
		switch b := c.text[c.offset]; {
		case b == '\n':
			c.position = Position{c.position.Line + 1, 1}
		case utf8.RuneStart(b):
			c.position.Column++
		}
	}
	return c.position
}
