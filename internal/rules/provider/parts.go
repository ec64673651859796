package provider

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// hasText reports whether a part is text worth sending. Providers refuse a blank one.
func hasText(part prompt.Part) bool { return part.Type == prompt.TextPart && !isBlank(part.Text) }

func isCall(part prompt.Part) bool { return part.Type == prompt.ToolCallPart }

// saysSomething reports whether an entry makes a message. Reasoning may not stand alone.
func saysSomething(entry prompt.Entry) bool {
	return slices.ContainsFunc(entry.Parts, func(part prompt.Part) bool {
		return hasText(part) || isCall(part) || part.Type == prompt.ToolResultPart
	})
}

// content writes an entry's texts as OpenAI takes them: null, one string, or parts of a type.
func (w *writer) content(parts []prompt.Part, partType string) *writer {
	first := slices.IndexFunc(parts, hasText)
	switch {
	case first < 0:
		return w.raw("null")
	case !slices.ContainsFunc(parts[first+1:], hasText):
		return w.text(parts[first].Text)
	}
	w.raw("[")
	for _, part := range parts {
		if hasText(part) {
			w.next().raw(`{"type":"`).raw(partType).raw(`","text":`).text(part.Text).raw("}")
		}
	}
	return w.raw("]")
}

// arguments returns a call's arguments as the object that every format requires.
func arguments(call *prompt.Part) exact.JSON {
	switch {
	case len(call.Arguments) == 0:
		return exact.JSON("{}")
	case call.Arguments[0] == '{':
		return call.Arguments
	}
	return new(writer).raw(`{"arguments":`).value(call.Arguments).raw("}").buf
}

// resultText puts a failure into words, for the formats that have no flag for it.
func resultText(result *prompt.Part) string {
	if result.Failed {
		return "Error: " + result.Text
	}
	return result.Text
}

// state returns the provider state that a part holds for the request's model, if any.
func (r *Request) state(part *prompt.Part) gjson.Result {
	if part.Type != prompt.ProviderStatePart || part.Model != r.Model {
		return gjson.Result{}
	}
	return gjson.ParseBytes(part.State)
}

// replay writes the items of a state that are of the given types. One item may stand for an array of it.
func (w *writer) replay(state gjson.Result, types ...string) {
	for _, item := range state.Array() {
		if item.IsObject() && slices.Contains(types, item.Get("type").Str) {
			w.next().raw(item.Raw)
		}
	}
}

// callIDs gives each call an id that the provider takes and that is unique in the body. History can
// hold the ids of another provider, and some models number their calls anew in every reply.
type callIDs struct {
	accepts    func(call *prompt.Part) bool
	taken      map[string]bool
	unanswered []callID
	made       int
}

type callID struct{ recorded, sent string }

func newCallIDs(accepts func(call *prompt.Part) bool) *callIDs {
	return &callIDs{accepts: accepts, taken: map[string]bool{}}
}

func (c *callIDs) forCall(call *prompt.Part) string {
	id := call.CallID
	for usable := id != "" && c.accepts(call); !usable || c.taken[id]; usable = true {
		c.made++
		id = "call_amber_" + strconv.Itoa(c.made)
	}
	c.taken[id] = true
	c.unanswered = append(c.unanswered, callID{recorded: call.CallID, sent: id})
	return id
}

func (c *callIDs) forResult(result *prompt.Part) string {
	i := slices.IndexFunc(c.unanswered, func(id callID) bool { return id.recorded == result.CallID })
	if i < 0 {
		return result.CallID
	}
	id := c.unanswered[i].sent
	c.unanswered = slices.Delete(c.unanswered, i, i+1)
	return id
}
