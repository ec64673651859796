package database

import (
	"slices"
	"strconv"
	"strings"
)

// speller builds the statement that makes several writes.
type speller struct {
	sql  strings.Builder
	args []any
	// earlier are the writes that have been spelt. The one at index n is known as writeN.
	earlier []*Write
}

// spell returns the statement that makes writes and selects their ids. Each depends on the one
// before it, which fixes their order, and stops them all if the first finds no row.
func spell(writes []*Write) (statement string, args []any) {
	const bytesEach, argsEach = 400, 12
	s := &speller{args: make([]any, 0, argsEach*len(writes))}
	s.sql.Grow(bytesEach * len(writes))
	if len(writes) == 1 {
		writes[0].spell(s)
		return s.text(" RETURNING id").sql.String(), s.args
	}
	before := "WITH "
	for i, w := range writes {
		s.earlier = writes[:i]
		w.spell(s.text(before, "write", strconv.Itoa(i), " AS ("))
		s.text(" RETURNING id)")
		before = ", "
	}
	before = " SELECT "
	for i := range writes {
		s.text(before).idOf(i)
		before = ", "
	}
	return s.sql.String(), s.args
}

func (s *speller) text(parts ...string) *speller {
	for _, part := range parts {
		s.sql.WriteString(part)
	}
	return s
}

// value spells a parameter or, given the address of an earlier write's id, that id.
func (s *speller) value(value any) *speller {
	if i := slices.IndexFunc(s.earlier, func(w *Write) bool { return value == w.id }); i >= 0 {
		return s.idOf(i)
	}
	s.args = append(s.args, value)
	return s.text("$", strconv.Itoa(len(s.args)))
}

func (s *speller) idOf(write int) *speller {
	return s.text("(SELECT id FROM write", strconv.Itoa(write), ")")
}

// condition spells that the write before has been made.
func (s *speller) condition() *speller {
	if len(s.earlier) == 0 {
		return s.text("true")
	}
	return s.text("EXISTS (SELECT FROM write", strconv.Itoa(len(s.earlier)-1), ")")
}
