package response_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/response"
)

func TestTheLargestBody(t *testing.T) {
	body := chatBody("stop", `{"content":"Hi"}`)
	body += strings.Repeat(" ", response.MaxBytes-len(body))
	if got := read(t, chat, 200, body); got.Text != "Hi" {
		t.Errorf("at the limit: %+v", got)
	}
	if got := read(t, chat, 200, body+" "); !strings.Contains(got.Message, "more than 8 MiB") {
		t.Errorf("over the limit: %+v", got)
	}
}

// A shape is a body whose middle repeats, with # standing for the number of the repetition.
var shapes = []struct {
	name               string
	format             provider.Format
	head, middle, tail string
	says               string
}{
	{"text", chat, "", sse(`{"choices":[{"delta":{"content":"word"}}]}`), chatStream("stop"), ""},
	{"arguments", chat, "", sse(`{"choices":[{"delta":` + toolCalls(chatCall("a", "f", "{{}")) + `}]}`), chatStream("stop"), ""},
	{"keys", chat, `data: {"choices":[{"delta":{`, `"#":1,`, `"":1}}]}` + "\n\n" + chatStream("stop"), ""},
	{"data lines", chat, "", "data:\r", chatStream("stop"), ""},
	{"indexes", chat, `data: {"choices":[{"delta":{"tool_calls":[`, `{"index":#},`, "{}]}}]}\n\n", "parts"},
	{"nesting", chat, "", "[", "", "levels deep"},
	{"nesting in an event", chat, "data: ", "[", "\n\n", "not JSON"},
	{"items", responses, `{"output":[`, "{},", "{}]}", "parts"},
	{"content", responses, `{"output":[{"content":[`, `{"type":"output_text","text":"a"},`, "{}]}]}", ""},
	{"input", anthropic, sse(messageStart, block(0, toolUse)), sse(input(0, "[")), sse(`{"type":"message_stop"}`), ""},
	{"blocks", anthropic, "", sse(`{"type":"content_block_start"}`), "", "parts"},
}

func repeated(head, middle, tail string, size int) string {
	var body strings.Builder
	body.WriteString(head)
	for i := 0; body.Len()+2*len(middle)+len(tail) < size; i++ {
		body.WriteString(strings.ReplaceAll(middle, "#", fmt.Sprint(i)))
	}
	return body.String() + tail
}

func TestMemoryIsInProportionToTheBody(t *testing.T) {
	for _, s := range shapes {
		body := repeated(s.head, s.middle, s.tail, 1<<20)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := response.Read(s.format, 200, body)
		runtime.ReadMemStats(&after)
		if (got.Failure == "") != (s.says == "") || !strings.Contains(got.Message, s.says) {
			t.Errorf("%s: %s %.100q, want %q", s.name, got.Failure, got.Message, s.says)
		}
		if times := int(after.TotalAlloc-before.TotalAlloc) / len(body); times > 100 {
			t.Errorf("%s: allocated %d times the body", s.name, times)
		}
	}
}
