package provider

import (
	"bytes"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

var anthropicReply = replyShape{callKind: "tool_use", idKey: "id", hasText: func(block item) bool { return block.kind == "text" }}

func isThinking(block item) bool {
	return block.kind == "thinking" || block.kind == "redacted_thinking"
}

func isHostedCall(block item) bool { return strings.HasSuffix(block.kind, "_tool_use") }

func isHostedResult(block item) bool { return strings.HasSuffix(block.kind, "_tool_result") }

func isHosted(block item) bool {
	return isHostedCall(block) || isHostedResult(block) || block.kind == "compaction"
}

// readAnthropicReplies gives each reply the blocks that Anthropic takes back, and drops the replies
// that have none. If prefill is set, the model can go on from any text.
func (b *builder) readAnthropicReplies(prefill bool) {
	for i := range b.messages {
		if m := &b.messages[i]; m.role == prompt.Assistant {
			m.items, _ = anthropicReply.join(slices.DeleteFunc(readItems(m.state), b.refusesBlock), m.parts)
		}
	}
	paired, binds, hasSources := b.pairHostedBlocks(), b.bindsThinking(), false
	for i := range b.messages {
		m := &b.messages[i]
		if m.role != prompt.Assistant {
			continue
		}
		kept := m.items[:0]
		for j := range m.items {
			switch block := &m.items[j]; {
			case (isHostedCall(*block) || isHostedResult(*block)) && !paired[block]:
				m.stale = true // for the thinking that follows it
				continue
			case isThinking(*block) && m.stale && binds:
				continue
			case isHostedResult(*block):
				hasSources = true
			case block.kind == "text":
				mendText(block, hasSources)
			}
			kept = append(kept, m.items[j])
		}
		for len(kept) > 0 && isThinking(kept[len(kept)-1]) { // a message may not end in thinking
			kept = kept[:len(kept)-1]
		}
		m.items = kept
		m.open = len(kept) > 0 && !m.hasCalls() && (prefill && m.state == "" || slices.ContainsFunc(kept, isHosted)) && !endsInSpace(kept[len(kept)-1])
	}
	b.messages = slices.DeleteFunc(b.messages, func(m message) bool { return m.role == prompt.Assistant && len(m.items) == 0 })
}

// refusesBlock reports whether a block of a state cannot be sent, wherever it stands.
func (b *builder) refusesBlock(block item) bool {
	switch block.kind {
	case "text":
		return !holdsText(block.fields.get("text"))
	case "thinking":
		return !isString(block.fields.get("thinking")) || b.family == claude && !holdsText(block.fields.get("signature"))
	case "redacted_thinking":
		return !holdsText(block.fields.get("data"))
	case "tool_use", "container_upload":
		return false
	}
	return !isHosted(block)
}

// pairHostedBlocks finds the hosted calls and results that may be sent. A result needs its call
// earlier in the turn. A call needs its result, unless it is in the last reply and nothing but
// results follows: then Anthropic runs it now.
func (b *builder) pairHostedBlocks() map[*item]bool {
	paired, seen, waiting := map[*item]bool{}, map[string]bool{}, map[string]*item{}
	var last *message
	for i := range b.messages {
		m := &b.messages[i]
		if m.role == prompt.User {
			clear(waiting)
		}
		for j := range m.items {
			switch block := &m.items[j]; {
			case isHostedCall(*block):
				if id := block.fields.text("id"); id != "" && !seen[id] {
					seen[id], waiting[id] = true, block
				}
			case isHostedResult(*block):
				if id := block.fields.text("tool_use_id"); waiting[id] != nil {
					paired[waiting[id]], paired[block] = true, true
					delete(waiting, id)
				}
			}
			last = m
		}
	}
	if last != nil {
		for j := range last.items {
			if block := &last.items[j]; waiting[block.fields.text("id")] == block {
				paired[block] = true
			}
		}
	}
	return paired
}

// AwaitsHostedResult reports whether a reply, as its provider gave it, begins a hosted call and does not end it.
// The provider runs that call in the next round, but only if the user says nothing first.
func AwaitsHostedResult(state exact.JSON) bool {
	if !bytes.Contains(state, []byte(`_tool_use"`)) { // as nearly all replies do not
		return false
	}
	waiting := map[string]bool{}
	for _, block := range readItems(string(state)) {
		if isHostedCall(block) {
			waiting[block.fields.text("id")] = true
		} else if isHostedResult(block) {
			delete(waiting, block.fields.text("tool_use_id"))
		}
	}
	return len(waiting) > 0
}

// mendText removes from a text block what only a response may have, and citations of sources that
// are no longer in the request.
func mendText(block *item, hasSources bool) {
	block.remove("parsed_output")
	citations := splitArray(block.fields.get("citations"))
	switch {
	case len(citations) == 0:
	case !hasSources:
		block.remove("citations")
	default:
		for i, citation := range citations {
			if fields := splitObject(citation); fields.index("file_id") >= 0 {
				citations[i] = fields.without("file_id").json()
			}
		}
		block.set("citations", array(citations))
	}
}

// endsInSpace reports whether a block is text that Anthropic refuses at the end of a request.
func endsInSpace(block item) bool {
	text := block.fields.text("text")
	if block.part != nil {
		text = block.part.Text
	}
	return text != strings.TrimRight(text, " \t\r\n")
}
