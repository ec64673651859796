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
	}
	return answer(text.String(), items, "call_id", stop)
}

func responsesItem(item gjson.Result, last bool) part {
	if item.Get("type").Str != "function_call" {
		return part{json: item}
	}
	call, open := newCall(item.Get("call_id"), item.Get("name"), item.Get("arguments")), last
	if status := item.Get("status").Str; status != "" && call.Arguments != "" {
		open = status != "completed"
	}
	return part{json: item, call: call, open: open}
}
