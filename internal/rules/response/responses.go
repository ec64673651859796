package response

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/rules/model"
)

func responsesReply(document gjson.Result) Response {
	stop := Finished
	switch status, reason := document.Get("status").Str, document.Get("incomplete_details.reason").Str; {
	case reason == "content_filter":
		return failed(model.FailureBlocked, stoppedFor(reason))
	case status == "incomplete":
		stop = OutputLimit
	case status != "completed" && status != "":
		return failed(model.FailureTransient, "the response has the status "+status)
	}
	output := document.Get("output")
	if !output.IsArray() {
		return unreadable(errors.New("it has no output, as one of the Responses API would"))
	}
	items, err := readParts(output, responsesItem)
	if err != nil {
		return unreadable(err)
	}

	var text, refusal strings.Builder
	for _, item := range items {
		content := item.json.Get("content")
		text.WriteString(joined(content, "output_text", "text"))
		refusal.WriteString(joined(content, "refusal", "refusal"))
	}
	if refusal.Len() > 0 {
		return failed(model.FailureRefused, refusal.String())
	}
	if stop == OutputLimit {
		items = withoutCut(items)
		// OpenAI refuses a reasoning item without the item that followed it.
		for len(items) > 0 && items[len(items)-1].json.Get("type").Str == "reasoning" {
			items = items[:len(items)-1]
		}
	}
	return answer(text.String(), items, "call_id", stop)
}

func responsesItem(item gjson.Result, last bool) part {
	if item.Get("type").Str != "function_call" {
		return part{json: item}
	}
	status := item.Get("status").Str
	call := newCall(item.Get("call_id"), item.Get("name"), item.Get("arguments"))
	if status == "" {
		return part{item, call, last}
	}
	return part{item, call, status != "completed" || last && call.Arguments == ""}
}
