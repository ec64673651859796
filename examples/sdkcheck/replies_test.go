package sdkcheck

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf16"
)

type object = map[string]any

// author makes up replies, and writes each both as JSON and as a stream of random deltas.
type author struct {
	*rand.Rand
	stream  strings.Builder
	newline string
	// ascii escapes every other character, as Python's encoder does.
	ascii bool
}

func newAuthor(seed uint64) *author {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
	a.newline, a.ascii = pick(a, "\n", "\r\n"), pick(a, true, false)
	return a
}

func pick[T any](a *author, from ...T) T { return from[a.IntN(len(from))] }

func (a *author) prose() string {
	var text strings.Builder
	for range 1 + a.IntN(12) {
		text.WriteString(pick(a, "word", " ", "\n\n", "\r", `"`, `\`, "}{", "é", "日本", "😀", "\u2028", "<b>", "data: [DONE]", "\x00"))
	}
	return text.String()
}

func (a *author) arguments() string {
	return pick(a, `{}`, `{"z":1.50,"a":[{"b":null},1e3]}`, `{"text":`+a.encode(a.prose())+`}`)
}

func (a *author) count() int { return a.IntN(3) * a.IntN(50_000) }

// cut splits a text between characters. Some pieces are empty.
func (a *author) cut(text string) (pieces []string) {
	for rest := []rune(text); len(rest) > 0; {
		n := min(a.IntN(7), len(rest))
		pieces, rest = append(pieces, string(rest[:n])), rest[n:]
	}
	return pieces
}

func (a *author) encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	if !a.ascii {
		return string(data)
	}
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(string(data))) {
		if unit < 0x80 {
			escaped.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

func (a *author) lines(lines ...string) {
	if a.IntN(10) == 0 {
		a.stream.WriteString(": still here" + a.newline)
	}
	a.stream.WriteString(strings.Join(lines, a.newline) + a.newline + a.newline)
}

func (a *author) event(kind string, event object) {
	event["type"] = kind
	a.lines("event: "+kind, "data: "+a.encode(event))
}

func (a *author) chat() object {
	chunk := func(choices []object, usage object) {
		a.lines("data: " + a.encode(object{"id": "c", "object": "chat.completion.chunk", "choices": choices, "usage": usage}))
	}
	delta := func(delta object) { chunk([]object{{"index": 0, "delta": delta}}, nil) }

	message, reason := object{"role": "assistant", "content": nil}, "stop"
	delta(message)
	if a.IntN(4) > 0 {
		text := a.prose()
		message["content"] = text
		for _, piece := range a.cut(text) {
			delta(object{"content": piece})
		}
	}
	var calls []object
	var pending [][]string
	for i := range a.IntN(4) {
		id, name, arguments := fmt.Sprint("call_", a.Uint64()), pick(a, "search", "refund"), a.arguments()
		calls = append(calls, object{"id": id, "type": "function", "function": object{"name": name, "arguments": arguments}})
		message["tool_calls"], reason, pending = calls, "tool_calls", append(pending, a.cut(arguments))
		delta(object{"tool_calls": []object{{"index": i, "id": id, "type": "function", "function": object{"name": name, "arguments": ""}}}})
	}
	var order []int // in which the calls' pieces are interleaved
	for i, pieces := range pending {
		for range pieces {
			order = append(order, i)
		}
	}
	a.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	for _, i := range order {
		delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": pending[i][0]}}}})
		pending[i] = pending[i][1:]
	}
	chunk([]object{{"index": 0, "delta": object{}, "finish_reason": reason}}, nil)

	cached, reasoning := a.count(), a.count()
	input, output := cached+a.count(), reasoning+a.count()
	usage := object{
		"prompt_tokens": input, "prompt_tokens_details": object{"cached_tokens": cached}, "total_tokens": input + output,
		"completion_tokens": output, "completion_tokens_details": object{"reasoning_tokens": reasoning},
	}
	chunk([]object{}, usage)
	a.lines("data: [DONE]")
	return object{"id": "c", "choices": []object{{"index": 0, "message": message, "finish_reason": reason}}, "usage": usage}
}

func (a *author) responses() object {
	a.event("response.created", object{"response": object{"id": "r", "status": "in_progress", "output": []object{}}})
	output := []object{}
	for i := range a.IntN(6) {
		id, kind := fmt.Sprint("item_", i), pick(a, "message", "function_call", "reasoning", "web_search_call")
		item := object{"id": id, "type": kind, "status": "in_progress"}
		send := func(kind string, event object) {
			event["item_id"], event["output_index"] = id, i
			a.event("response."+kind, event)
		}
		switch kind {
		case "message":
			item["role"], item["content"] = "assistant", []object{}
			send("output_item.added", object{"item": item})
			var content []object
			for j := range 1 + a.IntN(2) {
				text := a.prose()
				content = append(content, object{"type": "output_text", "text": text})
				send("content_part.added", object{"content_index": j, "part": object{"type": "output_text", "text": ""}})
				for _, piece := range a.cut(text) {
					send("output_text.delta", object{"content_index": j, "delta": piece})
				}
			}
			item["content"] = content
		case "function_call":
			item["call_id"], item["name"], item["arguments"] = fmt.Sprint("call_", a.Uint64()), pick(a, "search", "refund"), ""
			send("output_item.added", object{"item": item})
			arguments := a.arguments()
			for _, piece := range a.cut(arguments) {
				send("function_call_arguments.delta", object{"delta": piece})
			}
			item["arguments"] = arguments
		case "reasoning":
			item["summary"], item["encrypted_content"] = []object{{"type": "summary_text", "text": a.prose()}}, "sealed"
		}
		item["status"], output = "completed", append(output, item)
		send("output_item.done", object{"item": item})
	}

	cached, written, reasoning := a.count(), a.count(), a.count()
	response := object{"id": "r", "status": "completed", "error": nil, "usage": object{
		"input_tokens": cached + written + a.count(), "input_tokens_details": object{"cached_tokens": cached, "cache_write_tokens": written},
		"output_tokens": reasoning + a.count(), "output_tokens_details": object{"reasoning_tokens": reasoning},
	}}
	response["output"] = pick(a, output, nil) // a gateway may leave it out of the last event
	a.event("response.completed", object{"response": response})
	response["output"] = output
	return response
}

func (a *author) anthropic() object {
	usage := object{"input_tokens": a.count(), "cache_read_input_tokens": a.count(), "cache_creation_input_tokens": a.count(), "output_tokens": 1}
	content, reason := []object{}, "end_turn"
	message := object{"id": "m", "type": "message", "role": "assistant", "content": content, "usage": usage}
	a.event("message_start", object{"message": message})
	for i := range a.IntN(6) {
		kind := pick(a, "text", "thinking", "redacted_thinking", "tool_use", "server_tool_use")
		block := object{"type": kind}
		start := func() { a.event("content_block_start", object{"index": i, "content_block": block}) }
		send := func(kind, key string, pieces ...string) string {
			for _, piece := range pieces {
				a.event("content_block_delta", object{"index": i, "delta": object{"type": kind + "_delta", key: piece}})
			}
			return strings.Join(pieces, "")
		}
		switch kind {
		case "text", "thinking":
			block[kind] = ""
			start()
			block[kind] = send(kind, kind, a.cut(a.prose())...)
		case "redacted_thinking":
			block["data"] = "sealed"
			start()
		default:
			block["id"], block["name"], block["input"] = fmt.Sprint("toolu_", a.Uint64()), pick(a, "search", "refund"), object{}
			start()
			if input := send("input_json", "partial_json", pick(a, []string{""}, a.cut(a.arguments()))...); input != "" {
				block["input"] = json.RawMessage(input)
			}
		}
		switch kind {
		case "thinking":
			block["signature"] = send("signature", "signature", fmt.Sprint(a.Uint64()))
		case "tool_use":
			reason = "tool_use"
		}
		content = append(content, block)
		a.event("content_block_stop", object{"index": i})
		a.event("ping", object{})
	}

	thinking := a.count()
	last := object{"output_tokens": thinking + a.count(), "output_tokens_details": object{"thinking_tokens": thinking}}
	last["input_tokens"] = pick[any](a, nil, a.count()) // a hosted tool adds to the input
	a.event("message_delta", object{"delta": object{"stop_reason": reason}, "usage": last})
	a.event("message_stop", object{})
	for key, value := range last {
		if value != nil {
			usage[key] = value
		}
	}
	message["content"], message["stop_reason"] = content, reason
	return message
}
