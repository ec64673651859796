package erasure

import (
	"fmt"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/redact"
)

// A treatment is what becomes of some text columns of a table.
type treatment struct {
	names []string
	// left is nil for columns in which nothing is looked for.
	left leftFunc
	// follows is set for columns that are emptied whenever their row loses a text.
	follows bool
	// notInPrompt is set for columns that no prompt shows.
	notInPrompt bool
	// unredacted and unerased say why redaction and erasure pass over them.
	unredacted, unerased string
}

type columns = []treatment

// A leftFunc returns what is left of a value that is not empty; nil for nothing.
type leftFunc func(n *redact.Needle, value string, row ent.Row) *string

// special has a form of its own, which only left knows how to edit.
func special(left leftFunc, names ...string) treatment { return treatment{names: names, left: left} }

// byValue is for columns whose value is all that left needs to see.
func byValue(left func(*redact.Needle, string) string, names []string) treatment {
	return special(func(n *redact.Needle, value string, _ ent.Row) *string { return new(left(n, value)) }, names...)
}

// text gives way to the placeholder.
func text(names ...string) treatment { return byValue((*redact.Needle).Text, names) }

// foreignJSON came from outside, and loses the keys and values that hold the needle.
func foreignJSON(names ...string) treatment { return byValue((*redact.Needle).JSON, names) }

// record is JSON that Amber wrote, and keeps its shape.
func record(names ...string) treatment { return byValue((*redact.Needle).Record, names) }

// unique is a text that must differ from its neighbours', so its placeholder has the row's id.
func unique(names ...string) treatment {
	return special(func(n *redact.Needle, value string, row ent.Row) *string {
		if n.In(value) {
			value = fmt.Sprint(prompt.Redacted, " ", ent.ID(row))
		}
		return &value
	}, names...)
}

// dropped is of no use unless it is whole.
func dropped(names ...string) treatment {
	return special(func(n *redact.Needle, value string, _ ent.Row) *string {
		if n.In(value) {
			return nil
		}
		return &value
	}, names...)
}

// state is a provider's own copy of a reply. It may have the reply's text in pieces, so it goes with that too.
func state(names ...string) treatment {
	t := dropped(names...)
	t.follows = true
	return t
}

// derived is made from its row's texts. A short one could be guessed from a digest.
func derived(names ...string) treatment { return treatment{names: names, follows: true} }

func exempt(why string, names ...string) treatment {
	return treatment{names: names, unredacted: why, unerased: why}
}

func (t treatment) erasedOnly(why string) treatment {
	t.unredacted = why
	return t
}

func (t treatment) redactedOnly(why string) treatment {
	t.unerased = why
	return t
}

func (t treatment) neverInPrompt() treatment {
	t.notInPrompt = true
	return t
}

func (t treatment) covers(n *redact.Needle) bool {
	if n == redact.Everything {
		return t.unerased == ""
	}
	return t.unredacted == ""
}

// edit takes out of a row the texts that hold the needle. It returns the columns that it changed, and whether a prompt shows any.
func edit(all columns, n *redact.Needle, row ent.Row) (changed []string, shown bool) {
	apply := func(t treatment, left leftFunc) {
		for _, name := range t.names {
			if value := get(row, name); value != "" && t.covers(n) {
				if rest := left(n, value, row); optional.Value(rest) != value {
					set(row, name, rest)
					changed, shown = append(changed, name), shown || !t.notInPrompt && t.left != nil
				}
			}
		}
	}
	for _, t := range all {
		if t.left != nil {
			apply(t, t.left)
		}
	}
	for _, t := range all {
		if t.follows && (changed != nil || n == redact.Everything) {
			apply(t, func(*redact.Needle, string, ent.Row) *string { return nil })
		}
	}
	return changed, shown
}

// get returns "" for a null, and for an enumeration, which holds no text of a user's.
func get(row ent.Row, column string) string {
	switch field := ent.Field(row, column).(type) {
	case *string:
		return *field
	case **string:
		return optional.Value(*field)
	}
	return ""
}

func set(row ent.Row, column string, value *string) {
	switch field := ent.Field(row, column).(type) {
	case *string:
		*field = optional.Value(value)
	case **string:
		*field = value
	}
}
