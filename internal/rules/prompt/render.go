package prompt

import (
	"maps"
	"slices"
	"strings"
)

// Values are what the macros of one turn stand for.
type Values struct {
	Agent            string `json:"agent,omitzero"`
	User             string `json:"user,omitzero"`
	Workspace        string `json:"workspace,omitzero"`
	Date             string `json:"date,omitzero"`
	ConversationKind string `json:"conversation_kind,omitzero"`
	// Variables are those that the input set; the others take the template's defaults.
	Variables []Variable `json:"variables,omitempty"`
}

// maxExpansion bounds the bytes that macros put into one prompt. Without it, a document that
// repeats a long variable would turn kilobytes into gigabytes.
const maxExpansion = 8 << 20

// renderer substitutes macros. Its zero value knows no word, and only undoes escapes.
type renderer struct {
	words    map[string]string
	expanded int
}

func newRenderer(t *Template, values Values) *renderer {
	words := map[string]string{
		"agent": values.Agent, "user": values.User, "workspace": values.Workspace,
		"date": values.Date, "conversation_kind": values.ConversationKind,
	}
	maps.Copy(words, t.variables)
	for _, variable := range values.Variables {
		if _, declared := t.variables[variable.Name]; declared {
			words[variable.Name] = variable.Value
		}
	}
	return &renderer{words: words}
}

// render makes one pass over text. A macro with no value stays as it was written, where a reader
// can see what is missing; so does each one past maxExpansion.
func (r *renderer) render(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	var rendered strings.Builder
	rendered.Grow(len(text))
	for piece := range scan(text) {
		if value, known := r.words[piece.word]; known {
			if r.expanded += len(value); r.expanded <= maxExpansion {
				piece.written = value
			}
		}
		rendered.WriteString(piece.written)
	}
	return rendered.String()
}

// Preview renders a text for a slot without a turn. A built-in macro that values leave empty stays as it was written.
func (t *Template) Preview(slot Slot, text string, values Values) string {
	if slot == Summarizer {
		return SummarizerInstructions(text)
	}
	macros := newRenderer(t, values)
	maps.DeleteFunc(macros.words, func(word, value string) bool { return value == "" && slices.Contains(builtInMacros, word) })
	return macros.render(text)
}
