package response

import (
	"cmp"
	"errors"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/rules/model"
)

func anthropicReply(message gjson.Result) Response {
	stop := Finished
	switch reason := message.Get("stop_reason").Str; reason {
	case "refusal":
		return failed(model.FailureRefused, cmp.Or(message.Get("stop_details.explanation").Str,
			joined(message.Get("content"), "text", "text"), stoppedFor(reason)))
	case "max_tokens", "model_context_window_exceeded":
		stop = OutputLimit
	case "pause_turn", "compaction":
		stop = Paused
	}
	content := message.Get("content")
	if !content.IsArray() {
		return unreadable(errors.New("it has no content, as one of Anthropic's Messages would"))
	}
	blocks, err := readParts(content, anthropicBlock)
	if err != nil {
		return unreadable(err)
	}
	if stop == OutputLimit {
		blocks = withoutCut(blocks)
	}
	return answer(joined(content, "text", "text"), blocks, "id", stop)
}

func anthropicBlock(block gjson.Result, last bool) part {
	input := block.Get("input")
	p := part{json: block, open: last && input.Exists()} // a hosted tool's call can be cut too
	if block.Get("type").Str == "tool_use" {
		p.call, p.open = newCall(block.Get("id"), block.Get("name"), input), last
	}
	if input.Type == gjson.String {
		p.json = with(block, "input", inputObject(input.Str))
	}
	return p
}

// inputObject turns an input that was streamed as text into the object that Anthropic wants back.
func inputObject(text string) raw {
	// It is read as deep as it will stand in the content, so that it cannot make that too deep.
	if content, err := parse("[[" + text + "]]"); err == nil {
		if input := content.Get("0.0"); input.IsObject() && len(input.Raw) == len(content.Raw)-len("[[]]") {
			return raw(input.Raw)
		}
	}
	return "{}"
}
