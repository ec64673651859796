package tests

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// rig is a talk whose agent has tools. Its application, hands, serves bash, check and digest.
type rig struct {
	talk

	hands *ambertest.Client
}

const (
	bashTool = `{"type":"function","function":{"name":"bash","description":"Run a command."}}`
	// withBash are the fields of a configuration that may call bash freely.
	withBash = `"approval_mode":"bypass","tool_definitions":[` + bashTool + `]`

	callFields = "id callId name resolvedName arguments origin authority status result failure conversationPublicId"
)

// runRig runs a scenario on each engine, in a rig that has declared withBash.
func runRig(t *testing.T, scenario func(*testing.T, rig)) {
	t.Helper()
	runTalk(t, func(t *testing.T, k talk) {
		r := rig{k, k.app.Executor(k.wren, "APPLICATION")}
		announceNames(r.hands, "bash", "check", "digest")
		r.declare(withBash)
		scenario(t, r)
	})
}

// withKernel is withBash and the kernel tools with these canonical names, less their "nexus.".
func withKernel(names ...string) string {
	return withBash + `,"kernel_tools":["nexus.` + strings.Join(names, `","nexus.`) + `"]`
}

func announceBody(executor *ambertest.Client, body string) {
	executor.REST(http.MethodPut, "/executor/announcement", body).Want(http.StatusOK)
}

func announceNames(executor *ambertest.Client, names ...string) {
	announceBody(executor, `{"tools":[{"name":"`+strings.Join(names, `"},{"name":"`)+`"}]}`)
}

// stepInput is a reply whose calls are each written as a name, a space and the arguments.
func stepInput(execution string, number int, calls ...string) ambertest.Vars {
	made := make([]ambertest.Vars, len(calls))
	for i, call := range calls {
		name, arguments, _ := strings.Cut(call, " ")
		made[i] = ambertest.Vars{"callId": fmt.Sprintf("c%d_%d", number, i), "name": name, "arguments": json.RawMessage(arguments)}
	}
	return ambertest.Vars{"execution": execution, "number": number, "toolCalls": made}
}

// record has the runtime send a step, and returns whatever comes back.
func (r rig) record(input ambertest.Vars, fields ...ambertest.Vars) *ambertest.Response {
	r.t.Helper()
	return r.by(r.wren).try("recordStep", "step { toolCalls { "+callFields+" } } execution { status }", input, fields...)
}

// step records the execution's next step, and returns its calls as they were judged.
func (r rig) step(execution string, calls ...string) gjson.Result {
	r.t.Helper()
	next := int(r.by(r.wren).execution(execution, "steps { number }").Get("steps.#").Int()) + 1
	return wantAccepted(r.t, r.record(stepInput(execution, next, calls...))).Get("data.payload.step.toolCalls")
}

// call records a step of one call, and returns that call.
func (r rig) call(execution, call string) gjson.Result {
	r.t.Helper()
	return r.step(execution, call).Get("0")
}

// reread returns a call as it now stands.
func (r rig) reread(call gjson.Result) gjson.Result {
	r.t.Helper()
	return r.by(r.ada).read("ToolCall", call.Get("id").Str, callFields)
}

// claim takes what is in an executor's inbox.
func (r rig) claim(executor *ambertest.Client, fields ...ambertest.Vars) gjson.Result {
	r.t.Helper()
	return r.by(executor).do("claimToolCalls", "toolCalls { "+callFields+" }", ambertest.Vars{"limit": 100}, fields...).Get("toolCalls")
}

func (r rig) tryFinish(c *ambertest.Client, call gjson.Result, result string) *ambertest.Response {
	r.t.Helper()
	return r.by(c).try("finishToolCall", "toolCall { status }", ambertest.Vars{"toolCall": call.Get("id").Str, "result": json.RawMessage(result)})
}

// serve has an executor claim the one call in its inbox and give it a result. It returns the call as it was claimed.
func (r rig) serve(executor *ambertest.Client, result string) gjson.Result {
	r.t.Helper()
	calls := r.claim(executor).Array()
	if len(calls) != 1 {
		r.t.Fatalf("want one call in the inbox, got %s", calls)
	}
	wantAccepted(r.t, r.tryFinish(executor, calls[0], result))
	return calls[0]
}

func (r rig) tryDecide(c *ambertest.Client, call gjson.Result, approve bool, fields ...ambertest.Vars) *ambertest.Response {
	r.t.Helper()
	return r.by(c).try("decideToolCall", "toolCall { "+callFields+" decidedBy { handle } }", ambertest.Vars{"toolCall": call.Get("id").Str, "approve": approve}, fields...)
}

func (r rig) cancel(execution string) {
	r.t.Helper()
	r.do("cancelExecution", "", ambertest.Vars{"id": execution})
}

// nextBody returns the Chat Completions body that the runtime would send now.
func (r rig) nextBody(execution string) gjson.Result {
	r.t.Helper()
	return r.by(r.wren).execution(execution, "request").Get("request")
}

// wantState checks an execution's status and then, if it has one, its failure.
func (r rig) wantState(execution, want string) {
	r.t.Helper()
	wantOutcome(r.t, r.execution(execution, "status failure"), want)
}

// wantOutcome checks the status of a call or an execution and then, if it has one, the first word of its failure.
func wantOutcome(t *testing.T, of gjson.Result, want string) {
	t.Helper()
	word, _, _ := strings.Cut(of.Get("failure").Str, ":")
	if got := strings.TrimSpace(of.Get("status").Str + " " + word); got != want {
		t.Errorf("want %s, got %.1000s", want, of)
	}
}
