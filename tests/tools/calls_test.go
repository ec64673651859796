package tests

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestStepsAndResultsGoIntoTheNextRequest(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		const arguments = `{"z":1.0,"a":9007199254740993}`
		turn := r.start("Go.")
		first := r.nextBody(turn).Raw
		wantAccepted(t, r.record(stepInput(turn, 1, "bash "+arguments, `zsh {}`), ambertest.Vars{"text": "Looking."}))
		wantText(t, r.execution(turn, "status request"), `{"status":"WAITING","request":null}`)
		wantText(t, r.serve(r.hands, `{"ok":1e-7}`).Get("arguments"), arguments)

		e := r.execution(turn, `status chat: request responses: request(format: OPENAI_RESPONSES) anthropic: request(format: ANTHROPIC_MESSAGES)
			one: request(step: 1) two: request(step: 2) three: request(step: 3) steps { number text model }`)
		wantText(t, e.Get("[status,steps]"), `["RUNNING",[{"number":1,"text":"Looking.","model":"`+usualModel+`"}]]`)
		wantText(t, e.Get("chat.messages.#.role"), `["user","assistant","tool","tool"]`)
		wantText(t, e.Get("chat.messages.1.tool_calls.0.function.arguments"), arguments)
		wantText(t, e.Get("chat.messages.2.content"), `{"ok":1e-7}`)
		wantMention(t, e.Get("chat.messages.3.content").Str, "Error", "unknown_tool", "zsh")
		wantText(t, e.Get("responses.input.#.type"), `["message","message","function_call","function_call","function_call_output","function_call_output"]`)
		wantText(t, e.Get("responses.input.2.arguments"), arguments)
		wantText(t, e.Get("anthropic.messages.#.content.#.type"), `[["text"],["text","tool_use","tool_use"],["tool_result","tool_result"]]`)
		wantText(t, e.Get("anthropic.messages.1.content.1.input"), arguments)
		wantText(t, e.Get("anthropic.messages.2.content.#.is_error"), "[true]")
		wantText(t, e.Get("one"), first)
		wantText(t, e.Get("two"), e.Get("chat").Raw)
		wantText(t, e.Get("three"), "null")

		r.complete(turn, "Done.")
		replayed := r.nextBody(r.start("Next.")).Get("messages").Raw
		wantMention(t, replayed, strings.TrimSuffix(e.Get("chat.messages").Raw, "]")+`,{"role":"assistant","content":"Done."}`)
	})
}

func TestOneAuthorityServesAName(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		admin := r.app.Human("root", ambertest.Vars{"role": "ADMIN"})
		own, shared := r.app.Executor(r.ada, "TOOL_PROVIDER"), r.app.Executor(admin, "TOOL_PROVIDER", servesEveryone)
		bystanders := []*ambertest.Client{
			r.app.Executor(admin, "TOOL_PROVIDER"), r.app.Executor(r.ada, "RUNNER"), r.app.Executor(r.app.Agent(r.ada, "jay"), "APPLICATION"),
		}
		inOrder := []*ambertest.Client{r.hands, own, shared}
		for _, executor := range slices.Concat(inOrder, bystanders) {
			announceNames(executor, "bash")
		}
		turn := r.start("Go.")
		for i, first := range inOrder {
			r.call(turn, `bash {}`)
			for _, other := range slices.Concat(inOrder[:i], inOrder[i+1:], bystanders) {
				wantText(t, r.claim(other), "[]")
			}
			r.serve(first, `"ok"`)
			announceBody(first, `{"tools":[]}`)
		}
		wantOutcome(t, r.call(turn, `bash {}`), "FAILED tool_not_served")
		r.wantState(turn, "RUNNING")
	})
}

func TestAnAdminsOwnProviderComesBeforeTheirAccountWideOne(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		shared, own := r.app.Executor(r.app.Owner, "TOOL_PROVIDER", servesEveryone), r.app.Executor(r.app.Owner, "TOOL_PROVIDER")
		announceNames(shared, "bash")
		announceNames(own, "bash")
		r.wren = r.app.Agent(r.app.Owner, "jay")
		r.talk = r.by(r.app.Owner).open()
		r.declare(withBash)
		r.call(r.start("Go."), `bash {}`)
		wantText(t, r.claim(shared), "[]")
		r.serve(own, `"ok"`)
	})
}

func TestANamedAgentUsesItsDeclarersApplication(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.wren.REST(http.MethodPut, "/profile/agents/scout",
			`{"scope":"instance","description":"Looks.","configuration":{"default_model":"`+usualModel+`",`+withBash+`}}`).Want(http.StatusCreated)
		scout := r.ada.Must(`{ profile(handle: "scout") { id } }`).Get("profile.id").Str
		r.call(r.open(ambertest.Vars{"answerer": scout}).start("Go."), `bash {}`)
		wantText(t, r.serve(r.hands, `"ok"`).Get("authority"), "APPLICATION")
	})
}

func TestACallIsJudgedByTheCapture(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		turn := r.start("Go.")
		r.declare(`"approval_mode":"rules","tool_definitions":[{"type":"function","name":"check"}]`)
		wantOutcome(t, r.call(turn, `check {}`), "FAILED unknown_tool")
		wantOutcome(t, r.call(turn, `bash {}`), "QUEUED")
	})
}

func TestAnAliasRunsUnderItsCanonicalName(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(`"approval_mode":"bypass","tool_definitions":[
			{"name":"Save","canonical":"nexus.memory.write","params":{"file":{"maps_to":"path"}}},
			{"name":"Find","canonical":"nexus.memory.grep","omit":["limit"],
				"params":{"exact":{"maps_to":"ignore_case","invert":true,"description":"Mind the case."}}}]`)
		turn := r.start("Go.")
		saved := r.call(turn, `Save {"file":"agent/a.md","content":"One\nOne"}`)
		wantText(t, saved.Get("[name,resolvedName,authority,arguments]"), `["Save","nexus.memory.write","KERNEL",{"path":"agent/a.md","content":"One\nOne"}]`)
		wantText(t, r.call(turn, `Find {"pattern":"one","exact":false,"limit":1}`).Get("result.matches.#"), "2")
		wantText(t, r.call(turn, `Find {"pattern":"one","exact":true}`).Get("result.matches"), "[]")
		wantMention(t, r.call(turn, `Save {"path":"agent/a.md","content":""}`).Get("failure").Str, "invalid_arguments", `"file"`)
		wantOutcome(t, r.call(turn, `memory_write {"path":"agent/a.md","content":""}`), "FAILED unknown_tool")
		wantText(t, r.nextBody(turn).Get("messages.1.tool_calls.0.function"), `{"name":"Save","arguments":"{\"file\":\"agent/a.md\",\"content\":\"One\\nOne\"}"}`)
	})
}

func TestLateRepeatedAndOutOfTurnReportsChangeNothing(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		turn := r.start("Go.")
		unchanged := func(reports func()) {
			t.Helper()
			const all = "status answer request attempts { outcome } steps { text } toolCalls { nodes { status result failure deadline } }"
			before := r.execution(turn, all).Raw
			reports()
			wantText(t, r.execution(turn, all), before)
		}
		complete := func(answer string) *ambertest.Response {
			return r.by(r.wren).try("completeExecution", "", ambertest.Vars{"execution": turn, "answer": answer})
		}
		step := stepInput(turn, 1, `bash {}`)
		unchanged(func() { r.record(stepInput(turn, 2, `bash {}`)).Refused("stale_object") })

		first := wantAccepted(t, r.record(step))
		call := first.Get("data.payload.step.toolCalls.0")
		unchanged(func() {
			wantText(t, r.record(step).Get("@this"), first.Body)
			r.record(stepInput(turn, 1, `bash {"other":1}`)).Refused("stale_object")
			r.record(step, ambertest.Vars{"text": "Other."}).Refused("stale_object")
			r.record(stepInput(turn, 2, `bash {}`)).Refused("execution_not_running")
			complete("Early.").Refused("execution_not_running")
			r.tryFail(turn, 1, "TRANSIENT").Refused("execution_not_running")
			r.tryFinish(r.hands, call, `"unclaimed"`).Refused("not_found")
			r.tryFinish(r.wren, call, `"unclaimed"`).Refused("not_authorized")
			r.tryDecide(r.ada, call, false).Refused("tool_call_not_open")
		})

		r.serve(r.hands, `"ok"`)
		unchanged(func() {
			wantAccepted(t, r.tryFinish(r.hands, call, `"ok"`))
			r.tryFinish(r.hands, call, `"other"`).Refused("tool_call_not_open")
			wantAccepted(t, r.record(step))
			wantText(t, r.claim(r.hands), "[]")
		})

		r.complete(turn, "Done.")
		unchanged(func() {
			wantAccepted(t, complete("Done."))
			complete("Other.").Refused("execution_not_running")
			r.record(stepInput(turn, 2, `bash {}`)).Refused("execution_not_running")
			r.tryFail(turn, 1, "REFUSED").Refused("execution_not_running")
			r.try("cancelExecution", "", ambertest.Vars{"id": turn}).Refused("execution_not_running")
		})
	})
}

func TestAMalformedStepIsRefusedWhole(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		turn := r.start("Go.")
		call := ambertest.Vars{"callId": "a", "name": "bash", "arguments": ambertest.Vars{}}
		for _, input := range []ambertest.Vars{
			stepInput(turn, 1), stepInput(turn, 0, `bash {}`), stepInput(turn, 1, `bash {}`, ` {}`), stepInput(turn, 1, "a\x00 {}"),
			stepInput(turn, 1, slices.Repeat([]string{`bash {}`}, 129)...), stepInput(turn, 1, `bash "`+strings.Repeat("x", 1<<20)+`"`),
			{"execution": turn, "number": 1, "toolCalls": []any{call, call}},
		} {
			r.record(input).Refused("validation_failed")
		}
		wantText(t, r.execution(turn, "status steps { number }"), `{"status":"RUNNING","steps":[]}`)

		// What a model garbled is the executor's to judge, and a result may hold any JSON.
		r.call(turn, `bash "{\"command\": "`)
		wantText(t, r.serve(r.hands, `"a\u0000b"`).Get("arguments"), `{"command": `)
		wantText(t, r.nextBody(turn).Get("messages.2.content"), "a\x00b")
	})
}

func TestCallsAreForTheSideAndTheirClaimant(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		bob := r.app.Human("bob")
		r.talk = r.by(bob).open()
		turn := r.start("Go.")
		r.try("recordStep", "", stepInput(turn, 1, `bash {}`)).Refused("not_authorized")
		r.by(r.app.Owner).try("recordStep", "", stepInput(turn, 1, `bash {}`)).Refused("not_found")
		r.by(r.hands).try("recordStep", "", stepInput(turn, 1, `bash {}`)).Refused("unauthorized")

		call := r.call(turn, `bash {"secret":1}`)
		id := call.Get("id").Str
		wantText(t, r.by(r.hands).read("ToolCall", id, "id"), "null")
		r.claim(r.hands)
		wantText(t, r.by(r.hands).read("ToolCall", id, "arguments execution { id } approval { verdict }"), `{"arguments":{"secret":1},"execution":null,"approval":null}`)
		wantText(t, r.by(r.hands).execution(turn, "id"), "null")

		for _, outsider := range []*ambertest.Client{bob, r.app.Owner, r.app.Agent(r.ada, "jay"), r.app.Executor(r.ada, "TOOL_PROVIDER")} {
			wantText(t, r.by(outsider).read("ToolCall", id, "id"), "null")
			r.tryFinish(outsider, call, `"forged"`).Refused("not_found")
		}
		wantText(t, r.execution(turn, "status request steps { number } toolCalls { totalCount }"), `{"status":"WAITING","request":null,"steps":[],"toolCalls":{"totalCount":0}}`)
		wantText(t, bob.Must(`{ toolCalls { totalCount } }`).Get("toolCalls.totalCount"), "0")
		wantText(t, r.ada.Must(`{ toolCalls(status: CLAIMED) { nodes { id } } }`).Get("toolCalls.nodes.#.id"), `["`+id+`"]`)
	})
}

func TestARuntimeClaimsItsOwnCallsAsItRecords(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		provider := r.app.Executor(r.ada, "TOOL_PROVIDER")
		announceNames(provider, "fetch")
		r.declare(`"approval_mode":"ask","approval_rules":[{"tool":"bash|fetch","verdict":"allow"}],
			"tool_definitions":[` + bashTool + `,{"type":"function","name":"fetch"},{"type":"function","name":"check"}]`)
		turn, claiming := r.start("Go."), ambertest.Vars{"claim": true}
		step := stepInput(turn, 1, `bash {}`, `bash {}`, `fetch {}`, `check {}`)
		calls := wantAccepted(t, r.record(step, claiming)).Get("data.payload.step.toolCalls")
		wantText(t, calls.Get("#.status"), `["CLAIMED","CLAIMED","QUEUED","NEEDS_APPROVAL"]`)
		wantText(t, r.claim(r.hands), "[]")
		wantAccepted(t, r.record(step, claiming))
		wantAccepted(t, r.tryFinish(r.wren, calls.Get("0"), `"ok"`))
		r.serve(provider, `"ok"`)
		wantAccepted(t, r.tryDecide(r.ada, calls.Get("3"), false))

		// The runtime dies. One with another token is not told that the calls are its own, and waits them out.
		r.wren = r.app.Client(issueTokenTo(r.ada, r.wren, nil).Get("data.payload.secret").Str)
		r.record(step, claiming).Refused("stale_object")
		r.tryFinish(r.wren, calls.Get("1"), `"ok"`).Refused("not_authorized")
		r.app.Advance(5 * time.Minute)
		wantOutcome(t, r.reread(calls.Get("1")), "TIMED_OUT timed_out")
		wantText(t, r.claim(r.hands), "[]")
		r.wantState(turn, "RUNNING")
	})
}

func TestProviderStateGoesBackOnlyToItsModel(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		turn := r.start("Go.", ambertest.Vars{"fallbackModels": []string{spareModel}})
		wantAccepted(t, r.record(stepInput(turn, 1, `zsh {}`), ambertest.Vars{"providerState": json.RawMessage(`{"reasoning":"signed"}`)}))
		second := r.nextBody(turn)
		wantText(t, second.Get("messages.1.reasoning"), "signed")
		r.call(turn, `zsh {}`)

		r.fail(turn, "UNAVAILABLE")
		wantText(t, r.nextBody(turn).Get("[model,messages.#.reasoning]"), `["moonshotai/kimi-k3",[]]`)
		r.call(turn, `zsh {}`)
		e := r.execution(turn, "request(step: 2) steps { model }")
		wantText(t, e.Get("request"), second.Raw)
		wantText(t, e.Get("steps.#.model"), `["`+usualModel+`","`+usualModel+`","`+spareModel+`"]`)
	})
}
