// Package prompt holds the rules for what a model is shown: prompt documents and their macros,
// templates, memory, and the assembly of all these with a conversation's history into entries.
package prompt

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// The codes by which a prompt document is refused.
const (
	SlotUnavailable  fault.Code = "prompt_slot_unavailable"
	DocumentTooLarge fault.Code = "prompt_document_too_large"
	MacroUnknown     fault.Code = "prompt_document_macro_unknown"
	DocumentInvalid  fault.Code = "prompt_document_invalid"
)

// MaxDocumentBytes bounds a prompt document, a memory document and a template.
const MaxDocumentBytes = 64 << 10

// Redacted stands in for text that has been erased.
const Redacted = "[redacted]"

// Slot names one of an owner's prompt documents.
type Slot string

// An agent holds SystemPrompt and Summarizer, a person Persona, and a workspace Character.
const (
	SystemPrompt Slot = "system_prompt"
	Summarizer   Slot = "summarizer"
	Persona      Slot = "persona"
	Character    Slot = "character"
)

// Role says in whose voice a model reads a text.
type Role string

// The roles. A document may take only the first three.
const (
	System    Role = "system"
	Developer Role = "developer"
	User      Role = "user"
	Assistant Role = "assistant"
	Tool      Role = "tool"
)

// Mechanism is the way in which a turn's prompt is put together.
type Mechanism string

// The mechanisms: Amber's own order of blocks, a template's order, or entries sent whole.
const (
	MechanismDefault  Mechanism = "default"
	MechanismAssembly Mechanism = "assembly"
	MechanismRaw      Mechanism = "raw"
)

// Draft is the content and role of a prompt document, macros unrendered.
type Draft struct {
	Content string `json:"content"`
	Role    Role   `json:"role,omitzero"`
}

// ReadDraft reads {content, role?}; nil if v is absent or no object. Check judges what it holds.
// What REST shows beside those two is passed over, so that a document can be sent back as it was read.
func ReadDraft(v exact.Value) *Draft {
	if !v.Present() {
		return nil
	}
	if !v.IsObject() {
		v.WithCode(fault.ParameterMissing).Refuse(`a prompt document must be an object, such as {"content": "…"}`)
		return nil
	}
	document := v.ObjectIgnoring([]string{"slot", "bytesize", "version", "written_at"}, "content", "role")
	draft := &Draft{Content: document.Get("content").WithCode(DocumentInvalid).Required().Word()}
	role := document.Get("role").WithCode(DocumentInvalid)
	if word := role.Text(); word != nil {
		if draft.Role = Role(*word); draft.Role == "" { // Check would take it for an omitted role
			role.Refuse("role must not be empty; leave it out to get system")
		}
	}
	return draft
}

// WithDefaultRole returns the draft as it is stored: an omitted role is System.
func (d Draft) WithDefaultRole() Draft {
	d.Role = cmp.Or(d.Role, System)
	return d
}

// Check judges the draft, which stands at at, as the content of slot. variables are the names that
// the owner's template declares; only SystemPrompt may use them.
func (d Draft) Check(slot Slot, variables []string, at fault.Path) fault.List {
	roles, words := []Role{System, Developer, User}, builtInMacros
	switch slot {
	case Summarizer:
		roles, words = []Role{System}, nil
	case SystemPrompt:
		words = slices.Concat(words, variables)
	}

	var faults fault.List
	content := at.Key("content")
	faults.Add(checkText(d.Content, DocumentInvalid, content))
	if tooLarge := checkSize(len(d.Content), DocumentTooLarge, content); tooLarge != nil {
		faults.Add(tooLarge)
	} else {
		faults.Add(checkMacros(d.Content, words, content)...)
	}
	faults.Add(checkOneOf(d.WithDefaultRole().Role, roles, DocumentInvalid, at.Key("role")))
	return faults
}

// checkText refuses what a database or a JSON encoder would not keep as it is.
func checkText(text string, code fault.Code, at fault.Path) *fault.Fault {
	if i := strings.IndexByte(text, 0); i >= 0 {
		return fault.New(code, "the text holds U+0000 at byte %d, which cannot be stored", i).At(at...)
	}
	if !utf8.ValidString(text) {
		return fault.New(code, "the text is not valid UTF-8").At(at...)
	}
	return nil
}

func checkSize(size int, code fault.Code, at fault.Path) *fault.Fault {
	if size <= MaxDocumentBytes {
		return nil
	}
	return fault.New(code, "it has %d bytes; the most is %d (64 KiB)", size, MaxDocumentBytes).At(at...)
}

func checkOneOf[T ~string](word T, allowed []T, code fault.Code, at fault.Path) *fault.Fault {
	if slices.Contains(allowed, word) {
		return nil
	}
	return fault.New(code, "%s is not allowed here; use %s", fault.Quote(string(word)), listed(allowed)).At(at...)
}

// listed joins words as "a, b or c".
func listed[T ~string](words []T) string {
	var list strings.Builder
	for i, word := range words {
		if i == len(words)-1 && i > 0 {
			list.WriteString(" or ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(string(word))
	}
	return list.String()
}
