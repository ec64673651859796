package scenario

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

const callFields = "id callId name resolvedName arguments origin authority status result failure conversationPublicId"

// RunToolChat is RunChat with tools: Wren has declared WithBash, and its Application serves bash,
// check and digest.
func RunToolChat(t *testing.T, test func(*testing.T, Chat)) {
	t.Helper()
	RunChat(t, func(t *testing.T, c Chat) {
		c.Application = c.App.Executor(c.Wren, "APPLICATION")
		AnnounceNames(c.Application, "bash", "check", "digest")
		c.Declare(WithBash)
		test(t, c)
	})
}

// Announce replaces an executor's announcement with a REST body.
func Announce(executor *ambertest.Client, body string) {
	executor.REST(http.MethodPut, "/executor/announcement", body).Want(http.StatusOK)
}

// AnnounceNames has an executor announce tools that have only a name.
func AnnounceNames(executor *ambertest.Client, names ...string) {
	Announce(executor, `{"tools":[{"name":"`+strings.Join(names, `"},{"name":"`)+`"}]}`)
}

// StepInput is a reply whose calls are each written as a name, a space and the arguments.
func StepInput(execution string, number int, calls ...string) ambertest.Vars {
	made := make([]ambertest.Vars, len(calls))
	for i, call := range calls {
		name, arguments, _ := strings.Cut(call, " ")
		made[i] = ambertest.Vars{"callId": fmt.Sprintf("c%d_%d", number, i), "name": name, "arguments": json.RawMessage(arguments)}
	}
	return ambertest.Vars{"execution": execution, "number": number, "toolCalls": made}
}

// TryRecordStep has the runtime send a step, and returns whatever comes back.
func (c Chat) TryRecordStep(input ambertest.Vars, fields ...ambertest.Vars) *ambertest.Response {
	c.T.Helper()
	return c.As(c.Wren).Try("recordStep", "step { toolCalls { "+callFields+" } } execution { status }", input, fields...)
}

// RecordStep records the execution's next step, and returns its calls as they were judged.
func (c Chat) RecordStep(execution string, calls ...string) gjson.Result {
	c.T.Helper()
	next := int(c.As(c.Wren).ReadExecution(execution, "steps { number }").Get("steps.#").Int()) + 1
	return expect.Accepted(c.T, c.TryRecordStep(StepInput(execution, next, calls...))).Get("data.payload.step.toolCalls")
}

// RecordCall records a step of one call, and returns that call.
func (c Chat) RecordCall(execution, call string) gjson.Result {
	c.T.Helper()
	return c.RecordStep(execution, call).Get("0")
}

// ReadCall returns a call as it now stands.
func (c Chat) ReadCall(call gjson.Result) gjson.Result {
	c.T.Helper()
	return c.As(c.Ada).ReadNode("ToolCall", call.Get("id").Str, callFields)
}

// Claim takes what is in an executor's inbox.
func (c Chat) Claim(executor *ambertest.Client, fields ...ambertest.Vars) gjson.Result {
	c.T.Helper()
	return c.As(executor).Do("claimToolCalls", "toolCalls { "+callFields+" }", ambertest.Vars{"limit": 100}, fields...).Get("toolCalls")
}

// TryFinish has a caller give a call its result, which is JSON.
func (c Chat) TryFinish(caller *ambertest.Client, call gjson.Result, result string) *ambertest.Response {
	c.T.Helper()
	return c.As(caller).Try("finishToolCall", "toolCall { status }", ambertest.Vars{"toolCall": call.Get("id").Str, "result": json.RawMessage(result)})
}

// Serve has an executor claim the one call in its inbox and give it a result. It returns the call as it was claimed.
func (c Chat) Serve(executor *ambertest.Client, result string) gjson.Result {
	c.T.Helper()
	calls := c.Claim(executor).Array()
	if len(calls) != 1 {
		c.T.Fatalf("want one call in the inbox, got %s", calls)
	}
	expect.Accepted(c.T, c.TryFinish(executor, calls[0], result))
	return calls[0]
}

// TryDecide has a caller approve or deny a call.
func (c Chat) TryDecide(caller *ambertest.Client, call gjson.Result, approve bool, fields ...ambertest.Vars) *ambertest.Response {
	c.T.Helper()
	return c.As(caller).Try("decideToolCall", "toolCall { "+callFields+" decidedBy { handle } }", ambertest.Vars{"toolCall": call.Get("id").Str, "approve": approve}, fields...)
}

// NextRequest returns the Chat Completions body that the runtime would send now.
func (c Chat) NextRequest(execution string) gjson.Result {
	c.T.Helper()
	return c.As(c.Wren).ReadExecution(execution, "request").Get("request")
}
