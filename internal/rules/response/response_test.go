package response_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/response"
)

const (
	chat      = provider.OpenAIChat
	responses = provider.OpenAIResponses
	anthropic = provider.AnthropicMessages
)

func sse(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }

func chatBody(reason, message string) string {
	return fmt.Sprintf(`{"choices":[{"message":%s,"finish_reason":%q}]}`, message, reason)
}

func chatStream(reason string, deltas ...string) string {
	var chunks []string
	for _, delta := range deltas {
		chunks = append(chunks, `{"choices":[{"index":0,"delta":`+delta+`,"finish_reason":null}],"usage":null}`)
	}
	return sse(append(chunks, `{"choices":[{"index":0,"delta":{},"finish_reason":"`+reason+`"}]}`, "[DONE]")...)
}

func chatCall(id, name, arguments string) string {
	return fmt.Sprintf(`{"id":%q,"function":{"name":%q,"arguments":%q}}`, id, name, arguments)
}

func toolCalls(calls ...string) string { return `{"tool_calls":[` + strings.Join(calls, ",") + `]}` }

func streamedCalls(calls ...string) string {
	return `{"role":"assistant","content":null,` + toolCalls(calls...)[1:]
}

const messageStart = `{"type":"message_start","message":{"content":[],"usage":{"input_tokens":5,"output_tokens":1}}}`

func anthropicStream(reason string, events ...string) string {
	return sse(messageStart) + sse(events...) +
		sse(`{"type":"message_delta","delta":{"stop_reason":"`+reason+`"},"usage":{"output_tokens":9}}`, `{"type":"message_stop"}`)
}

func block(index int, start string) string {
	return fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, index, start)
}

func delta(index int, kind, key, piece string) string {
	return fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":{"type":"%s_delta",%q:%q}}`, index, kind, key, piece)
}

func input(index int, piece string) string { return delta(index, "input_json", "partial_json", piece) }

func answered(stop response.StopReason, text, state string) response.Response {
	return response.Response{Stop: stop, Text: text, State: exact.JSON(state)}
}

// called takes each call as its id, name and arguments.
func called(state string, calls ...[3]string) response.Response {
	want := answered(response.CalledTools, "", state)
	for _, call := range calls {
		want.Calls = append(want.Calls, response.Call{ID: call[0], Name: call[1], Arguments: call[2]})
	}
	return want
}

const (
	thought  = `{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"x"}`
	said     = `{"type":"message","id":"msg_1","phase":"final_answer","content":[{"type":"output_text","text":"Hi"}]}`
	finished = `{"type":"function_call","call_id":"a","name":"f","arguments":"{}","status":"completed"}`
	toolUse  = `{"type":"tool_use","id":"a","name":"f","input":{}}`
)

var replies = []struct {
	name   string
	format provider.Format
	body   string
	want   response.Response
}{
	{
		"keys keep their order and numbers their spelling", chat,
		chatBody("stop", `{ "z": 1.50, "content": "Hi", "refusal": null, "tool_calls": [] }`),
		answered(response.Finished, "Hi", `{"z":1.50,"content":"Hi","refusal":null}`),
	},
	{
		"content in parts", chat, chatBody("stop", `{"content":[{"type":"thinking"},{"type":"text","text":"Hi"}]}`),
		answered(response.Finished, "Hi", `{"content":[{"type":"thinking"},{"type":"text","text":"Hi"}]}`),
	},
	{
		"half a character at the limit", chat, chatBody("length", `{"content":"a\ud83d"}`),
		answered(response.OutputLimit, "a\uFFFD", "{\"content\":\"a\uFFFD\"}"),
	},
	{
		"a character split between chunks", chat, chatStream("stop", `{"content":"\ud83d"}`, `{"content":"\ude00"}`),
		answered(response.Finished, "😀", `{"role":"assistant","content":"\ud83d\ude00"}`),
	},
	{
		"shared and missing ids", chat,
		chatBody("tool_calls", toolCalls(chatCall("call_2", "f", ""), chatCall("call_2", "g", "{"), chatCall("", "h", "{}"), chatCall("call_1", "i", "{}"))),
		called(toolCalls(chatCall("call_2", "f", ""), chatCall("call_3", "g", "{"), chatCall("call_4", "h", "{}"), chatCall("call_1", "i", "{}")),
			[3]string{"call_2", "f", ""}, [3]string{"call_3", "g", "{"}, [3]string{"call_4", "h", "{}"}, [3]string{"call_1", "i", "{}"}),
	},
	{
		"a whole call before a cut one", chat, chatBody("length", toolCalls(chatCall("a", "f", "{}"), chatCall("b", "g", `{"x`))),
		called(toolCalls(chatCall("a", "f", "{}")), [3]string{"a", "f", "{}"}),
	},
	{
		"a cut call that a gateway closed", chat,
		`{"choices":[{"finish_reason":"tool_calls","native_finish_reason":"max_tokens","message":{"content":"So","tool_calls":[` + chatCall("a", "f", "{}") + `]}}]}`,
		answered(response.OutputLimit, "So", `{"content":"So"}`),
	},
	{
		"DeepSeek's reasoning", chat,
		chatStream("stop", `{"content":null,"reasoning_content":"h"}`, `{"reasoning_content":"m"}`, `{"content":"Hi","reasoning_content":null}`),
		answered(response.Finished, "Hi", `{"role":"assistant","content":"Hi","reasoning_content":"hm"}`),
	},
	{
		"OpenRouter's reasoning", chat,
		chatStream("stop",
			`{"reasoning_details":[{"type":"reasoning.text","text":"h","signature":"","index":0}],"annotations":[1]}`,
			`{"reasoning_details":[{"type":"reasoning.text","text":"m","index":0}],"annotations":[]}`,
			`{"reasoning_details":[{"type":"reasoning.text","signature":"s","index":0}],"annotations":[2,3]}`,
			`{"reasoning_details":[{"type":"reasoning.text","text":"so","index":0}]}`,
			`{"reasoning_details":[{"type":"reasoning.encrypted","data":"a"},{"type":"reasoning.encrypted","data":"b"}]}`),
		answered(response.Finished, "", `{"role":"assistant","content":null,"reasoning_details":[`+
			`{"type":"reasoning.text","text":"hm","signature":"s","index":0},{"type":"reasoning.text","text":"so","index":0},`+
			`{"type":"reasoning.encrypted","data":"a"},{"type":"reasoning.encrypted","data":"b"}],"annotations":[1,2,3]}`),
	},
	{
		"Gemini's calls, without index or id", chat,
		chatStream("stop", toolCalls(chatCall("", "f", `{"a":"\"}"}`)), toolCalls(`{"extra_content":{"google":{"thought_signature":"s"}}}`), toolCalls(chatCall("", "f", "{}"))),
		called(streamedCalls(strings.TrimSuffix(chatCall("call_1", "f", `{"a":"\"}"}`), "}")+`,"extra_content":{"google":{"thought_signature":"s"}}}`, chatCall("call_2", "f", "{}")),
			[3]string{"call_1", "f", `{"a":"\"}"}`}, [3]string{"call_2", "f", "{}"}),
	},
	{
		"calls at one huge index", chat,
		chatStream("tool_calls", toolCalls(`{"index":9999999999999,"id":"a","function":{"name":"f","arguments":""}}`, `{"index":9999999999999,"id":"b","function":{"name":"f","arguments":{}}}`)),
		called(streamedCalls(chatCall("a", "f", ""), `{"id":"b","function":{"name":"f","arguments":{}}}`), [3]string{"a", "f", ""}, [3]string{"b", "f", "{}"}),
	},
	{
		"a name and an id in every chunk", chat,
		chatStream("tool_calls", toolCalls(chatCall("a", "f", `{"x":"}`)), toolCalls(chatCall("a", "f", `{"}`)), toolCalls(chatCall("a", "f", ""))),
		called(streamedCalls(chatCall("a", "f", `{"x":"}{"}`)), [3]string{"a", "f", `{"x":"}{"}`}),
	},
	{
		"only the first choice", chat,
		sse(`{"choices":[{"index":1,"delta":{"content":"No"}},{"index":0,"delta":{"content":[{"type":"text","text":"Hi"}]},"finish_reason":"stop"}]}`),
		answered(response.Finished, "Hi", `{"role":"assistant","content":"Hi"}`),
	},

	{
		"an answer", responses, `{"status":"completed","error":null,"output":[` + thought + `,` + said + `]}`,
		answered(response.Finished, "Hi", `[`+thought+`,`+said+`]`),
	},
	{
		"a shared id", responses, sse(`{"type":"response.completed","response":{"output":[` + finished + `,` + finished + `]}}`),
		called(`[`+finished+`,`+strings.Replace(finished, `"a"`, `"call_1"`, 1)+`]`, [3]string{"a", "f", "{}"}, [3]string{"call_1", "f", "{}"}),
	},
	{
		"a cut call takes its reasoning along", responses,
		`{"status":"incomplete","output":[` + said + `,` + thought + `,` + strings.Replace(finished, "completed", "incomplete", 1) + `]}`,
		answered(response.OutputLimit, "Hi", `[`+said+`]`),
	},
	{
		"a call that was finished before the limit", responses, `{"status":"incomplete","output":[` + finished + `]}`,
		called(`[`+finished+`]`, [3]string{"a", "f", "{}"}),
	},
	{
		"a last event without the output", responses,
		sse(`{"type":"response.output_item.done","output_index":9999999999,"item":`+said+`}`,
			`{"type":"response.output_item.done","output_index":0,"item":`+thought+`}`,
			`{"type":"response.completed","response":{"status":"completed","output":[]}}`),
		answered(response.Finished, "Hi", `[`+thought+`,`+said+`]`),
	},

	{"nothing to say", anthropic, `{"content":[],"stop_reason":"end_turn"}`, answered(response.Finished, "", `[]`)},
	{
		"thinking and citations", anthropic,
		anthropicStream("end_turn", block(0, `{"type":"thinking","thinking":""}`), delta(0, "thinking", "thinking", "h"), `{"type":"ping"}`,
			delta(0, "thinking", "thinking", "m"), delta(0, "signature", "signature", "s"),
			block(1, `{"type":"text","text":"H","citations":null}`), delta(1, "text", "text", "i"), delta(1, "future", "text", "!"),
			`{"type":"content_block_delta","index":1,"delta":{"type":"citations_delta","citation":{"url":"u"}}}`),
		answered(response.Finished, "Hi", `[{"type":"thinking","thinking":"hm","signature":"s"},{"type":"text","text":"Hi","citations":[{"url":"u"}]}]`),
	},
	{
		"an input as it was written", anthropic, anthropicStream("tool_use", block(0, toolUse), input(0, `{"z": 1.`), input(0, `0, "a": 2}`)),
		called(`[{"type":"tool_use","id":"a","name":"f","input":{"z":1.0,"a":2}}]`, [3]string{"a", "f", `{"z": 1.0, "a": 2}`}),
	},
	{
		"no input", anthropic, anthropicStream("tool_use", block(0, toolUse), input(0, "")),
		called(`[`+toolUse+`]`, [3]string{"a", "f", `{}`}),
	},
	{
		"a broken input", anthropic, anthropicStream("tool_use", block(0, toolUse), input(0, `{"a":1},{}`)),
		called(`[`+toolUse+`]`, [3]string{"a", "f", `{"a":1},{}`}),
	},
	{
		"a cut call takes its thinking along", anthropic, `{"content":[{"type":"text","text":"So"},{"type":"thinking","signature":"s"},` + toolUse + `],"stop_reason":"max_tokens"}`,
		answered(response.OutputLimit, "So", `[{"type":"text","text":"So"}]`),
	},
	{
		"thinking cut before its signature", anthropic,
		anthropicStream("model_context_window_exceeded", block(0, `{"type":"thinking","thinking":"h","signature":""}`)),
		answered(response.OutputLimit, "", `[]`),
	},
	{
		"a hosted tool pauses", anthropic,
		anthropicStream("pause_turn", block(0, `{"type":"server_tool_use","id":"s","name":"web_search","input":{}}`), input(0, `{"query": "q"}`)),
		answered(response.Paused, "", `[{"type":"server_tool_use","id":"s","name":"web_search","input":{"query":"q"}}]`),
	},
}

func TestReplies(t *testing.T) {
	for _, c := range replies {
		t.Run(string(c.format)+"/"+c.name, func(t *testing.T) {
			got := read(t, c.format, 200, c.body)
			got.Usage = c.want.Usage
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("%s\nstate: %s", diff, got.State)
			}
		})
	}
}

func TestHowABodyIsWrittenMakesNoDifference(t *testing.T) {
	rewrites := map[string]func(string) string{
		"a byte-order mark": func(s string) string { return "\uFEFF" + s },
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"CR":                strings.NewReplacer("\n", "\r").Replace,
		"comments":          strings.NewReplacer("data: ", ": busy\n\nevent: ping\ndata: beat\n\nid: 1\nretry: 5\ndata: ").Replace,
		"no space":          strings.NewReplacer("data: ", "data:").Replace,
		"multi-line data":   strings.NewReplacer("data: {", "data: {\r\n: between\r\ndata\r\ndata: ").Replace,
		"trimmed":           strings.TrimSpace,
		"padded":            func(s string) string { return "\n\n" + s + "\n " },
	}
	for name, rewrite := range rewrites {
		for _, c := range replies {
			if diff := cmp.Diff(read(t, c.format, 200, c.body), read(t, c.format, 200, rewrite(c.body))); diff != "" {
				t.Errorf("%s, %s: %s", name, c.name, diff)
			}
		}
	}
}

func TestABodyThatBrokeOffIsNeverAShorterReply(t *testing.T) {
	for _, c := range replies {
		whole := read(t, c.format, 200, c.body)
		for end := range len(c.body) {
			if got := read(t, c.format, 200, c.body[:end]); got.Failure != "transient" && !cmp.Equal(got, whole) {
				t.Fatalf("%s, cut to %q: %+v", c.name, c.body[:end], got)
			}
		}
	}
}

func TestAReplyInAnotherFormatIsUnreadable(t *testing.T) {
	for _, c := range replies {
		for format := range idsInState {
			if got := read(t, format, 200, c.body); format != c.format && got.Failure != "transient" {
				t.Errorf("%s, read as %s: %+v", c.name, format, got)
			}
		}
	}
}
