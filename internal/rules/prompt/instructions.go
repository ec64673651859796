package prompt

import (
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/optional"
)

// Instructions renders what a loop of its own can use without a turn: the system prompt, with the template's system and
// developer text that comes before the history. It names the blocks and the macros that it has to leave out.
func (t *Template) Instructions(systemPrompt *Draft, values Values) (text string, leftOut []string, err error) {
	if err := t.CheckInput(nil, values.Variables, nil).Err(); err != nil {
		return "", nil, err
	}
	m := Material{Template: t, Values: values, Slots: map[Slot]Draft{SystemPrompt: optional.Value(systemPrompt)}}
	if err := m.Check(); err != nil {
		return "", nil, err
	}
	var parts []string
	macros, historyAt := newRenderer(t, values), t.index(historyBlock)
	for i, block := range t.blocks {
		switch {
		case block.slot == SystemPrompt, i < historyAt && (block.role == System || block.role == Developer):
			source := m.source(block).Content
			if rendered := macros.render(source); !isBlank(rendered) {
				parts, leftOut = append(parts, rendered), append(leftOut, macrosOfATurn(source)...)
			}
		case slices.Contains([]blockType{slotBlock, inlineBlock, memoryBlock, skillsBlock}, block.kind):
			leftOut = append(leftOut, block.name)
		}
	}
	return strings.Join(parts, "\n\n"), collect.Distinct(leftOut), nil
}

// macrosOfATurn names the macros in a text for which only a turn has a value.
func macrosOfATurn(text string) (names []string) {
	for macro := range scan(text) {
		if macro.word == "user" || macro.word == "workspace" {
			names = append(names, "macro:"+macro.word)
		}
	}
	return names
}
