package response_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/provider"
)

func problem(code, message string) string {
	return fmt.Sprintf(`{"error":{"type":"invalid_request_error","code":%q,"message":%q}}`, code, message)
}

var failures = []struct {
	format provider.Format
	status int
	body   string
	kind   model.FailureKind
	says   string
}{
	{chat, 0, "", model.FailureTransient, "did not answer"},
	{chat, 0, "connection reset", model.FailureTransient, "connection reset"},
	{chat, 200, " ", model.FailureTransient, "it is empty"},
	{chat, 200, "<html>Sign in</html>", model.FailureTransient, "<html>Sign in"},
	{chat, 502, "<html>Bad\x00gateway\xff</html>", model.FailureTransient, "<html>Bad gateway\uFFFD"},
	{chat, 500, strings.Repeat("é", 1100), model.FailureTransient, "é…"},
	{chat, 503, "", model.FailureOverloaded, "status 503"},
	{chat, 200, `{"choices":[],"choices":[]}`, model.FailureTransient, "repeated"},
	{chat, 200, sse(`{"choices":[{"delta":{"content":"H"}}]}`, "[DONE]"), model.FailureTransient, "broke off"},
	{chat, 200, sse(`{"choi`) + chatStream("stop"), model.FailureTransient, "event 1 is not JSON"},
	{chat, 200, chatBody("tool_calls", toolCalls(chatCall("a", "", "{}"))), model.FailureTransient, "names no tool"},
	{chat, 200, chatBody("tool_calls", toolCalls("1")), model.FailureTransient, "not an object"},
	{chat, 200, chatStream("stop", `{"refusal":"I can"}`, `{"refusal":"not"}`), model.FailureRefused, "I cannot"},
	{chat, 200, `{"choices":[{"finish_reason":"content_filter","native_finish_reason":"refusal"}]}`, model.FailureRefused, "refusal"},
	{chat, 200, chatBody("content_filter: PROHIBITED_CONTENT", "null"), model.FailureBlocked, "PROHIBITED_CONTENT"},
	{chat, 200, chatStream("insufficient_system_resource"), model.FailureOverloaded, "insufficient"},
	{chat, 200, sse(`{"error":{"code":429,"message":"Slow"},"choices":[{"finish_reason":"error"}]}`), model.FailureOverloaded, "Slow"},
	{chat, 200, sse(`{"choices":[{"error":{"code":402,"message":"Pay"}}]}`), model.FailureUnavailable, "Pay"},
	{chat, 200, "event: error\ndata: upstream gone\n\n", model.FailureTransient, "upstream gone"},
	{chat, 429, problem("rate_limit_exceeded", "The prompt is too long for this minute"), model.FailureOverloaded, "minute"},
	{chat, 429, problem("insufficient_quota", "Check your plan"), model.FailureUnavailable, "plan"},
	{chat, 401, problem("", "Who?"), model.FailureUnavailable, "Who?"},
	{chat, 404, `{"error":"no such model"}`, model.FailureUnavailable, "no such model"},
	{chat, 308, "", model.FailureUnavailable, "308"},
	{chat, 408, "", model.FailureTransient, "408"},
	{chat, 409, "", model.FailureTransient, "409"},
	{chat, 422, `{"detail":[{"msg":"extra"}]}`, model.FailureRequestError, "extra"},
	{chat, 400, problem("string_above_max_length", "A name is too long"), model.FailureRequestError, "name"},
	{chat, 400, problem("content_filter", "Filtered"), model.FailureBlocked, "Filtered"},
	{chat, 403, problem("", "Request blocked: prompt injection patterns detected"), model.FailureBlocked, "injection"},
	{chat, 403, `{"error":{"code":403,"message":"Flagged","metadata":{"flagged_input":"x"}}}`, model.FailureBlocked, "Flagged"},
	{chat, 400, problem("context_length_exceeded", "Less"), model.FailureOverflow, "Less"},
	{chat, 400, problem("", "This model's maximum context length is 65536 tokens"), model.FailureOverflow, "65536"},
	{chat, 400, `{"error":{"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}}`, model.FailureOverflow, "error: prompt"},
	{chat, 400, `[{"error":{"code":400,"message":"The input token count (9) exceeds the maximum number of tokens allowed (8)."}}]`, model.FailureOverflow, "(9)"},
	{chat, 400, `[{"error":{"code":400,"message":"API key not valid."}}]`, model.FailureUnavailable, "API key"},

	{responses, 200, `{"status":"completed","output":[{"type":"message","content":[{"type":"refusal","refusal":"No"}]}]}`, model.FailureRefused, "No"},
	{responses, 200, `{"status":"incomplete","incomplete_details":{"reason":"content_filter"},"output":[]}`, model.FailureBlocked, "content_filter"},
	{responses, 200, `{"status":"queued","output":[]}`, model.FailureTransient, "queued"},
	{responses, 200, sse(`{"type":"response.failed","response":{"error":{"code":"server_error","message":"Oops"}}}`), model.FailureTransient, "Oops"},
	{responses, 200, sse(`{"type":"error","code":"rate_limit_exceeded","message":"Slow"}`), model.FailureOverloaded, "Slow"},
	{responses, 200, sse(problem("context_length_exceeded", "Less")), model.FailureOverflow, "Less"},
	{responses, 400, problem("invalid_prompt", "Flagged as potentially violating our usage policy"), model.FailureBlocked, "Flagged"},

	{anthropic, 529, `{"type":"error","error":{"type":"overloaded_error","message":"Busy"}}`, model.FailureOverloaded, "Busy"},
	{anthropic, 200, sse(messageStart, `{"type":"error","error":{"type":"overloaded_error","message":"Busy"}}`), model.FailureOverloaded, "Busy"},
	{anthropic, 200, sse(messageStart, problem("", "Bad")), model.FailureRequestError, "Bad"},
	{anthropic, 200, anthropicStream("end_turn", input(7, "{")), model.FailureTransient, "block 7"},
	{anthropic, 200, anthropicStream("refusal", block(0, toolUse)), model.FailureRefused, "refusal"},
	{anthropic, 200, `{"stop_reason":"refusal","stop_details":{"explanation":"Policy"},"content":[]}`, model.FailureRefused, "Policy"},
	{anthropic, 400, problem("", "prompt is too long: 213462 tokens > 200000 maximum"), model.FailureOverflow, "213462"},
	{anthropic, 413, "<html>Too large</html>", model.FailureOverflow, "Too large"},
	{anthropic, 400, problem("", "Your credit balance is too low"), model.FailureUnavailable, "credit"},
}

func TestFailures(t *testing.T) {
	for _, c := range failures {
		if got := read(t, c.format, c.status, c.body); got.Failure != c.kind || !strings.Contains(got.Message, c.says) {
			t.Errorf("%d %s\ngot %s %q, want %s %q", c.status, c.body, got.Failure, got.Message, c.kind, c.says)
		}
	}
}
