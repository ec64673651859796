package response

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// chatStream gathers the chunks of Chat Completions' first choice.
type chatStream struct {
	root, choice object
	message      *object

	calls    list
	byIndex  map[string]*streamedCall
	lastCall *streamedCall

	details    list
	lastDetail streamedDetail
}

func newChatStream() stream {
	s := &chatStream{byIndex: map[string]*streamedCall{}}
	s.root.list("choices").add(&s.choice)
	s.message = s.choice.child("message")
	s.message.set("role", quote("assistant"))
	s.message.set("content", raw("null"))
	return s
}

func (s *chatStream) document() *object { return &s.root }

// ended does not go by [DONE], which a gateway also sends when the provider behind it broke off.
func (s *chatStream) ended() bool {
	return s.choice.values["finish_reason"] != nil || s.choice.values["error"] != nil
}

func (s *chatStream) add(chunk gjson.Result) error {
	s.root.child("usage").updateAll(first(chunk, "usage", "x_groq.usage", "choices.0.usage"))
	for choice := range elements(chunk.Get("choices")) {
		if choice.Get("index").Int() != 0 {
			continue
		}
		for _, key := range []string{"finish_reason", "native_finish_reason", "error"} {
			s.choice.update(key, first(choice, key))
		}
		for key, value := range members(choice.Get("delta")) {
			if err := s.addMember(key, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *chatStream) addMember(key string, value gjson.Result) error {
	switch {
	case key == "tool_calls":
		return s.addEach(key, value, &s.calls, s.addCall)
	case key == "reasoning_details":
		return s.addEach(key, value, &s.details, s.addDetail)
	case key == "content" && value.IsArray(): // Mistral's, while it reasons
		s.message.extend(key, stringValue(joined(value, "text", "text")))
	case key == "content", key == "refusal", key == "reasoning", key == "reasoning_content":
		s.message.extend(key, value)
	case value.IsArray():
		s.message.list(key).addAll(value)
	default:
		s.message.update(key, value)
	}
	return nil
}

// addEach hands add the deltas of the list that the message has under key.
func (s *chatStream) addEach(key string, deltas gjson.Result, parts *list, add func(gjson.Result)) error {
	for delta := range elements(deltas) {
		s.message.set(key, parts)
		if add(delta); len(*parts) > maxParts {
			return errTooManyParts
		}
	}
	return nil
}

type streamedCall struct {
	object
	id, name  string
	arguments nesting
}

func (s *chatStream) addCall(delta gjson.Result) {
	index, function := delta.Get("index"), delta.Get("function")
	id, name, arguments := delta.Get("id").Str, function.Get("name").Str, function.Get("arguments").String()
	call := s.lastCall
	if isSet(index) {
		call = s.byIndex[index.Raw]
	}
	if call == nil || call.isFollowedBy(id, name, arguments) {
		call = &streamedCall{}
		s.calls.add(call)
	}
	s.byIndex[index.Raw], s.lastCall = call, call

	for key, value := range members(delta) {
		switch key {
		case "index":
		case "function":
			call.addFunction(value)
		default:
			call.update(key, value)
		}
	}
	call.id, call.name = cmp.Or(id, call.id), cmp.Or(name, call.name)
	call.arguments.scan(arguments)
}

// isFollowedBy reports whether a delta starts another call. Its index cannot tell, since Gemini
// gives parallel calls none or the same one, and at times no id either.
func (c *streamedCall) isFollowedBy(id, name, arguments string) bool {
	switch {
	case name == "" || c.name == "":
		return false
	case id != "" && c.id != "" && id != c.id:
		return true
	}
	return c.arguments.closed && (name != c.name || strings.HasPrefix(arguments, "{"))
}

func (c *streamedCall) addFunction(delta gjson.Result) {
	function := c.child("function")
	for key, value := range members(delta) {
		switch {
		case key == "name" && c.name != "" && value.Str == c.name: // some servers repeat it
		case key == "name", key == "arguments":
			function.extend(key, value)
		default:
			function.update(key, value)
		}
	}
}

// nesting follows JSON that comes in pieces, to tell when its outermost object has closed.
type nesting struct {
	depth                   int
	quoted, escaped, closed bool
}

func (n *nesting) scan(piece string) {
	for _, c := range piece {
		switch {
		case n.escaped:
			n.escaped = false
		case c == '"':
			n.quoted = !n.quoted
		case n.quoted:
			n.escaped = c == '\\'
		case c == '{':
			n.depth++
		case c == '}':
			n.depth--
			n.closed = n.depth == 0
		}
	}
}

// streamedDetail is one of OpenRouter's reasoning_details.
type streamedDetail struct {
	*object
	kind, index string
	signed      bool
}

// addDetail joins the fragments of a text or a summary, since a signature is of the whole. Blocks
// can share an index, so text after a signature starts another. Encrypted ones come whole.
func (s *chatStream) addDetail(delta gjson.Result) {
	kind, index := delta.Get("type").Str, delta.Get("index").Raw
	detail := &s.lastDetail
	continues := (kind == "reasoning.text" || kind == "reasoning.summary") &&
		kind == detail.kind && index == detail.index && (!detail.signed || !isSet(delta.Get("text")))
	if !continues {
		*detail = streamedDetail{object: &object{}, kind: kind, index: index}
		s.details.add(detail.object)
	}
	for key, value := range members(delta) {
		if key == "text" || key == "summary" {
			detail.extend(key, value)
		} else {
			detail.update(key, value)
		}
	}
	detail.signed = detail.signed || isSet(delta.Get("signature"))
}
