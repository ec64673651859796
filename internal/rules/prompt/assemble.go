package prompt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
)

// Format numbers the way in which Assemble, RoundEntries and CompactionEntries render. A capture
// stores references and is rendered at each read, so any change to their output is a new format.
// A turn of the first format has no files, no Trim and no state that is fresh, and so renders as it did.
const Format = 2

const (
	memoryBlockBytes = 16 << 10
	summaryHeading   = "This summary stands for the earlier part of the conversation:\n\n"
)

// Material is all that one prompt is made from.
type Material struct {
	// Template is nil under MechanismDefault.
	Template *Template
	Values   Values
	Slots    map[Slot]Draft
	// Memory is what PickMemory kept, newest first, and MemoryLeftOut the rest, without content.
	Memory, MemoryLeftOut []MemoryDocument
	Skills                []Skill
	// Summary is the text of the latest compaction.
	Summary string
	// History is oldest first.
	History []Turn
	// Current is the turn to answer. Its rounds are rendered apart, by RoundEntries.
	Current Turn
}

// MemoryDocument is a memory document as a turn sees it.
type MemoryDocument struct {
	Scope   MemoryScope
	Path    string
	Content string
}

// Skill is a memory document under skills/, of which a prompt shows only the name and description.
type Skill struct {
	Scope       MemoryScope
	Name        string
	Description string
}

// PickMemory divides documents, newest first, into those that the memory block holds and the rest.
// One that is too large for what is left does not keep out older, smaller ones.
func PickMemory[T any](documents []T, bytesize func(T) int) (kept, leftOut []T) {
	room := memoryBlockBytes
	for _, document := range documents {
		if size := bytesize(document); size <= room {
			kept, room = append(kept, document), room-size
		} else {
			leftOut = append(leftOut, document)
		}
	}
	return kept, leftOut
}

// Check refuses material whose macros expand beyond what Assemble renders; call it before freezing.
func (m Material) Check() error {
	template := cmp.Or(m.Template, defaultTemplate)
	macros := newRenderer(template, m.Values)
	for _, block := range template.blocks {
		macros.render(m.source(block).Content)
	}
	if macros.expanded > maxExpansion {
		return fault.New(fault.TooLarge, "the macros expand to %d bytes; the most is %d (8 MiB). Shorten a variable, or use it less often",
			macros.expanded, maxExpansion)
	}
	return nil
}

// source returns the text of a slot or inline block, and nothing for any other.
func (m *Material) source(block templateBlock) Draft {
	if block.kind == slotBlock {
		return m.Slots[block.slot].WithDefaultRole()
	}
	return Draft{Content: block.text, Role: block.role}
}

// Assemble renders every block of the template, in its order, the empty ones too.
func Assemble(m Material) []Block {
	template := cmp.Or(m.Template, defaultTemplate)
	macros := newRenderer(template, m.Values)
	size := len(template.blocks) + m.Current.mostParts()
	for i := range m.History {
		size += m.History[i].mostParts()
	}
	list := newEntryList(size)

	// History comes first, wherever it stands, because it decides whether the lead has changed and must be shown.
	lastLead := list.addHistory(template, m.Summary, m.History)
	history := list.take()

	blocks := make([]Block, len(template.blocks))
	for i, block := range template.blocks {
		switch block.kind {
		case historyBlock:
			blocks[i] = Block{Name: block.name, Entries: history}
			continue
		case slotBlock, inlineBlock:
			source := m.source(block)
			list.say(source.Role, macros.render(source.Content))
		case memoryBlock:
			list.say(User, memoryText(m.Memory, m.MemoryLeftOut))
		case skillsBlock:
			list.say(User, skillsText(m.Skills))
		case leadBlock:
			if lead := m.Current.lead(); !lead.equal(lastLead) {
				list.addLead(lead)
			}
		case tailBlock:
			list.addInline(m.Current.Inline, Tail)
		case inputBlock:
			list.addMessage(m.Current.Prompt, m.Current.Files)
		}
		blocks[i] = Block{Name: block.name, Entries: list.take()}
	}
	return blocks
}

// addHistory replays turns as the template showed them when they were current, which keeps each
// prompt a prefix of the next. It returns the last lead that it replayed.
func (l *entryList) addHistory(template *Template, summary string, turns []Turn) (last lead) {
	if !isBlank(summary) {
		l.say(User, summaryHeading+summary)
	}
	leadAt, tailAt := template.index(leadBlock), template.index(tailBlock)
	tailFirst := tailAt >= 0 && tailAt < leadAt
	for i := range turns {
		turn := &turns[i]
		if tailFirst {
			l.addInline(turn.Inline, Tail)
		}
		lead := turn.lead()
		if leadAt < 0 {
			lead.environment = nil
		}
		if !lead.empty() && !lead.equal(last) {
			l.addLead(lead)
			last = lead
		}
		if !tailFirst {
			l.addInline(turn.Inline, Tail)
		}
		l.addExchange(turn)
	}
	return last
}

func memoryText(shown, leftOut []MemoryDocument) string {
	if len(shown)+len(leftOut) == 0 {
		return ""
	}
	lines := []string{"These documents are in your memory, newest first."}
	for _, document := range shown {
		lines = append(lines, "", "<memory "+document.name()+">", document.Content, "</memory>")
	}
	if len(leftOut) > 0 {
		lines = append(lines, "", "Left out for lack of room:")
	}
	for _, document := range leftOut {
		lines = append(lines, "- "+document.name())
	}
	return strings.Join(lines, "\n")
}

func (d MemoryDocument) name() string { return string(d.Scope) + "/" + d.Path }

// skillsText lists skills by name, so that editing one's content does not move the prefix.
func skillsText(skills []Skill) string {
	if len(skills) == 0 {
		return ""
	}
	lines := make([]string, len(skills))
	for i, skill := range skills {
		lines[i] = "- " + skill.Name + " (" + string(skill.Scope) + "): " + skill.Description
	}
	slices.Sort(lines)
	return "When one of these skills fits the task, load it by name with the skill tool.\n\n" + strings.Join(lines, "\n")
}
