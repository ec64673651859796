package prompt

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/media"
)

// Entry is one message of a prompt, in a form that belongs to no provider.
type Entry struct {
	Role  Role   `json:"role"`
	Parts []Part `json:"parts"`
}

// PartType says which fields of a Part are set.
type PartType string

// Calls and provider state stand in Assistant entries, results in Tool entries.
const (
	TextPart          PartType = "text"
	ToolCallPart      PartType = "tool_call"
	ToolResultPart    PartType = "tool_result"
	ProviderStatePart PartType = "provider_state"
)

// Part is one piece of an entry.
type Part struct {
	Type PartType `json:"type"`
	// CallID pairs a call with its result.
	CallID    string     `json:"call_id,omitzero"`
	Name      string     `json:"name,omitzero"`
	Arguments exact.JSON `json:"arguments,omitzero"`
	// Text is a text, or a call's result.
	Text string `json:"text,omitzero"`
	// Files follow a result, or a user's text, which may then be empty.
	Files []media.File `json:"files,omitempty"`
	// Model made the call or the State.
	Model string     `json:"model,omitzero"`
	State exact.JSON `json:"state,omitzero"`
	// Failed marks a result that says why the call gave none.
	Failed bool `json:"is_error,omitzero"`
	// Stale marks State whose model may have been shown something other than what now precedes it.
	Stale bool `json:"stale,omitzero"`
	// Repeated is how many bytes of State only repeat the parts that follow it.
	Repeated int `json:"-"`
}

// Block is what one block of a template came to. Its Name is its type, or slot:persona, inline:2.
type Block struct {
	Name    string
	Entries []Entry
}

// Empty reports whether the block shows the model nothing.
func (b Block) Empty() bool { return len(b.Entries) == 0 }

// Entries joins blocks into a prompt, in which neighbours with the same role are one entry. The
// result shares parts with the blocks and leaves them unchanged.
func Entries(blocks []Block) []Entry {
	size := 0
	for _, block := range blocks {
		size += len(block.Entries)
	}
	entries := make([]Entry, 0, size)
	for _, block := range blocks {
		for _, entry := range block.Entries {
			if last := len(entries) - 1; last >= 0 && entries[last].Role == entry.Role {
				entries[last].Parts = append(entries[last].Parts, entry.Parts...)
			} else {
				entries = append(entries, Entry{Role: entry.Role, Parts: slices.Clip(entry.Parts)})
			}
		}
	}
	return entries
}

// entryList builds entries whose parts share one array, so that a long history costs two allocations.
type entryList struct {
	entries []Entry
	parts   []Part
	closed  int // how many parts belong to an entry already
}

// newEntryList returns a list with room for so many parts.
func newEntryList(parts int) entryList {
	return entryList{entries: make([]Entry, 0, parts), parts: make([]Part, 0, parts)}
}

func (l *entryList) add(part Part) { l.parts = append(l.parts, part) }

func (l *entryList) addText(text string) {
	if !isBlank(text) {
		l.add(Part{Type: TextPart, Text: text})
	}
}

// close makes an entry of the parts added since the last one, if there are any.
func (l *entryList) close(role Role) {
	if l.closed < len(l.parts) {
		l.entries = append(l.entries, Entry{Role: role, Parts: slices.Clip(l.parts[l.closed:])})
		l.closed = len(l.parts)
	}
}

// say adds an entry of one text, unless that is blank.
func (l *entryList) say(role Role, text string) {
	l.addText(text)
	l.close(role)
}

// take returns the entries made since it was last called.
func (l *entryList) take() []Entry {
	taken := slices.Clip(l.entries)
	l.entries = l.entries[len(l.entries):]
	return taken
}

// Continues reports whether one prompt begins with all that another says.
func Continues(prompt, earlier []Entry) bool {
	type said struct {
		role Role
		Part
	}
	flatten := func(entries []Entry) (parts []said) {
		for _, entry := range entries {
			for _, part := range entry.Parts {
				parts = append(parts, said{entry.Role, part})
			}
		}
		return parts
	}
	now, then := flatten(prompt), flatten(earlier)
	return len(then) <= len(now) && slices.EqualFunc(then, now[:len(then)], func(a, b said) bool {
		return a.role == b.role && a.Type == b.Type && a.Text == b.Text && slices.Equal(a.Files, b.Files)
	})
}
