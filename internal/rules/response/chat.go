package response

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/rules/model"
)

// chatFailures are the reasons to finish that leave no reply.
var chatFailures = map[string]model.FailureKind{
	"content_filter":               model.FailureBlocked,
	"refusal":                      model.FailureRefused,    // Claude through OpenRouter
	"error":                        model.FailureTransient,  // OpenRouter
	"insufficient_system_resource": model.FailureOverloaded, // DeepSeek
	"function_call_filter":         model.FailureTransient,  // Gemini, of a call that it could not parse
	"malformed_function_call":      model.FailureTransient,  // the same through OpenRouter
}

func chatReply(document gjson.Result) Response {
	choice := document.Get("choices.0")
	message := choice.Get("message")
	switch refusal := message.Get("refusal").Str; {
	case isSet(choice.Get("error")):
		return rejected(statusOK, choice, "")
	case refusal != "":
		return failed(model.FailureRefused, refusal)
	}

	// OpenRouter's own reason can hide the model's, as "tool_calls" does a call that was cut.
	stop := Finished
	for _, key := range []string{"native_finish_reason", "finish_reason"} {
		reason := choice.Get(key).Str
		word, _, _ := strings.Cut(strings.ToLower(reason), ":") // Gemini adds a detail
		if kind := chatFailures[word]; kind != "" {
			return failed(kind, stoppedFor(reason))
		}
		switch word {
		case "length", "model_length", "max_tokens", "max_output_tokens", "model_context_window_exceeded":
			stop = OutputLimit
		}
	}
	if !message.IsObject() {
		return unreadable(errors.New("it has no message, as one of Chat Completions would"))
	}

	calls, err := readParts(message.Get("tool_calls"), chatCall)
	if err != nil {
		return unreadable(err)
	}
	if stop == OutputLimit {
		calls = withoutCut(calls)
	}
	content := message.Get("content")
	response := answer(cmp.Or(content.Str, joined(content, "text", "text")), calls, "id", stop)
	if response.Failure != "" {
		return response
	}
	state := objectOf(message)
	if len(calls) > 0 {
		state.set("tool_calls", raw(response.State))
	} else {
		state.remove("tool_calls") // OpenAI refuses an empty list
	}
	response.State = render(state)
	return response
}

func chatCall(call gjson.Result, last bool) part {
	function := call.Get("function")
	return part{json: call, call: newCall(call.Get("id"), function.Get("name"), function.Get("arguments")), open: last}
}
