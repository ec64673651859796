package prompt

import (
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// ReadEntries reads the entries of an input under MechanismRaw, which stand at at. They hold text
// parts only, and are neither merged nor trimmed.
func ReadEntries(raw []exact.JSON, at fault.Path) ([]Entry, fault.List) {
	var faults fault.List
	hasText := false
	readPart := func(v exact.Value) Part {
		part := v.Required().Object("type", "text")
		if !v.IsObject() {
			return Part{}
		}
		kind := readOneOf(part.Get("type"), &faults, TextPart)
		text := readText(part.Get("text"), &faults)
		hasText = hasText || !isBlank(text)
		return Part{Type: kind, Text: text}
	}

	entries := make([]Entry, len(raw))
	for i, data := range raw {
		entry := exact.Read(data, at.Index(i), &faults).Required().Object("role", "parts")
		if !entry.IsObject() {
			continue
		}
		entries[i].Role = readOneOf(entry.Get("role"), &faults, System, Developer, User, Assistant)
		entries[i].Parts = exact.Each(entry.Get("parts").Required(), readPart)
		if parts := entries[i].Parts; parts != nil && len(parts) == 0 {
			entry.Get("parts").Refuse("an entry needs at least one part")
		}
	}
	if len(faults) == 0 && !hasText {
		faults.Add(at.Invalid("the raw mechanism needs at least one entry with text"))
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return entries, nil
}
