package tools_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestStepsAndResultsGoIntoTheNextRequest(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const arguments = `{"z":1.0,"a":9007199254740993}`
		turn := chat.StartTurn("Go.")
		first := chat.NextRequest(turn).Raw
		expect.Accepted(t, chat.TryRecordStep(scenario.StepInput(turn, 1, "bash "+arguments, `zsh {}`), ambertest.Vars{"text": "Looking."}))
		expect.Text(t, chat.ReadExecution(turn, "status request"), `{"status":"WAITING","request":null}`)
		expect.Text(t, chat.Serve(chat.Application, `{"ok":1e-7}`).Get("arguments"), arguments)

		e := chat.ReadExecution(turn, `status chat: request responses: request(format: OPENAI_RESPONSES) anthropic: request(format: ANTHROPIC_MESSAGES)
			one: request(step: 1) two: request(step: 2) three: request(step: 3) steps { number text model }`)
		expect.Text(t, e.Get("[status,steps]"), `["RUNNING",[{"number":1,"text":"Looking.","model":"`+scenario.UsualModel+`"}]]`)
		expect.Text(t, e.Get("chat.messages.#.role"), `["user","assistant","tool","tool"]`)
		expect.Text(t, e.Get("chat.messages.1.tool_calls.0.function.arguments"), arguments)
		expect.Text(t, e.Get("chat.messages.2.content"), `{"ok":1e-7}`)
		expect.Contains(t, e.Get("chat.messages.3.content").Str, "Error", "unknown_tool", "zsh")
		expect.Text(t, e.Get("responses.input.#.type"), `["message","message","function_call","function_call","function_call_output","function_call_output"]`)
		expect.Text(t, e.Get("responses.input.2.arguments"), arguments)
		expect.Text(t, e.Get("anthropic.messages.#.content.#.type"), `[["text"],["text","tool_use","tool_use"],["tool_result","tool_result"]]`)
		expect.Text(t, e.Get("anthropic.messages.1.content.1.input"), arguments)
		expect.Text(t, e.Get("anthropic.messages.2.content.#.is_error"), "[true]")
		expect.Text(t, e.Get("one"), first)
		expect.Text(t, e.Get("two"), e.Get("chat").Raw)
		expect.Text(t, e.Get("three"), "null")

		chat.Complete(turn, "Done.")
		replayed := chat.NextRequest(chat.StartTurn("Next.")).Get("messages").Raw
		expect.Contains(t, replayed, strings.TrimSuffix(e.Get("chat.messages").Raw, "]")+`,{"role":"assistant","content":"Done."}`)
	})
}

func TestOneAuthorityServesAName(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		admin := chat.App.Human("root", ambertest.Vars{"role": "ADMIN"})
		own, shared := chat.App.Executor(chat.Ada, "TOOL_PROVIDER"), chat.App.Executor(admin, "TOOL_PROVIDER", servesEveryone)
		bystanders := []*ambertest.Client{
			chat.App.Executor(admin, "TOOL_PROVIDER"), chat.App.Executor(chat.Ada, "RUNNER"), chat.App.Executor(chat.App.Agent(chat.Ada, "jay"), "APPLICATION"),
		}
		inOrder := []*ambertest.Client{chat.Application, own, shared}
		for _, executor := range slices.Concat(inOrder, bystanders) {
			scenario.AnnounceNames(executor, "bash")
		}
		turn := chat.StartTurn("Go.")
		for i, first := range inOrder {
			chat.RecordCall(turn, `bash {}`)
			for _, other := range slices.Concat(inOrder[:i], inOrder[i+1:], bystanders) {
				expect.Text(t, chat.Claim(other), "[]")
			}
			chat.Serve(first, `"ok"`)
			scenario.Announce(first, `{"tools":[]}`)
		}
		expect.Status(t, chat.RecordCall(turn, `bash {}`), "FAILED tool_not_served")
		chat.WantStatus(turn, "RUNNING")
	})
}

func TestAnAdminsOwnProviderComesBeforeTheirAccountWideOne(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		shared, own := chat.App.Executor(chat.App.Owner, "TOOL_PROVIDER", servesEveryone), chat.App.Executor(chat.App.Owner, "TOOL_PROVIDER")
		scenario.AnnounceNames(shared, "bash")
		scenario.AnnounceNames(own, "bash")
		chat.Wren = chat.App.Agent(chat.App.Owner, "jay")
		chat = chat.As(chat.App.Owner).OpenAnother()
		chat.Declare(scenario.WithBash)
		chat.RecordCall(chat.StartTurn("Go."), `bash {}`)
		expect.Text(t, chat.Claim(shared), "[]")
		chat.Serve(own, `"ok"`)
	})
}

func TestANamedAgentUsesItsDeclarersApplication(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Wren.REST(http.MethodPut, "/profile/agents/scout",
			`{"scope":"instance","description":"Looks.","configuration":{"default_model":"`+scenario.UsualModel+`",`+scenario.WithBash+`}}`).Want(http.StatusCreated)
		scout := chat.Ada.Must(`{ profile(handle: "scout") { id } }`).Get("profile.id").Str
		chat.RecordCall(chat.OpenAnother(ambertest.Vars{"answerer": scout}).StartTurn("Go."), `bash {}`)
		expect.Text(t, chat.Serve(chat.Application, `"ok"`).Get("authority"), "APPLICATION")
	})
}

func TestACallIsJudgedByTheCapture(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		chat.Declare(`"approval_mode":"rules","tool_definitions":[{"type":"function","name":"check"}]`)
		expect.Status(t, chat.RecordCall(turn, `check {}`), "FAILED unknown_tool")
		expect.Status(t, chat.RecordCall(turn, `bash {}`), "QUEUED")
	})
}

func TestAnAliasRunsUnderItsCanonicalName(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"approval_mode":"bypass","tool_definitions":[
			{"name":"Save","canonical":"nexus.memory.write","params":{"file":{"maps_to":"path"}}},
			{"name":"Find","canonical":"nexus.memory.grep","omit":["limit"],
				"params":{"exact":{"maps_to":"ignore_case","invert":true,"description":"Mind the case."}}}]`)
		turn := chat.StartTurn("Go.")
		saved := chat.RecordCall(turn, `Save {"file":"agent/a.md","content":"One\nOne"}`)
		expect.Text(t, saved.Get("[name,resolvedName,authority,arguments]"), `["Save","nexus.memory.write","KERNEL",{"path":"agent/a.md","content":"One\nOne"}]`)
		expect.Text(t, chat.RecordCall(turn, `Find {"pattern":"one","exact":false,"limit":1}`).Get("result.matches.#"), "2")
		expect.Text(t, chat.RecordCall(turn, `Find {"pattern":"one","exact":true}`).Get("result.matches"), "[]")
		expect.Contains(t, chat.RecordCall(turn, `Save {"path":"agent/a.md","content":""}`).Get("failure").Str, "invalid_arguments", `"file"`)
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"agent/a.md","content":""}`), "FAILED unknown_tool")
		expect.Text(t, chat.NextRequest(turn).Get("messages.1.tool_calls.0.function"), `{"name":"Save","arguments":"{\"file\":\"agent/a.md\",\"content\":\"One\\nOne\"}"}`)
	})
}

func TestLateRepeatedAndOutOfTurnReportsChangeNothing(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		unchanged := func(reports func()) {
			t.Helper()
			const all = "status answer request attempts { outcome } steps { text } toolCalls { nodes { status result failure deadline } }"
			before := chat.ReadExecution(turn, all).Raw
			reports()
			expect.Text(t, chat.ReadExecution(turn, all), before)
		}
		complete := func(answer string) *ambertest.Response {
			return chat.As(chat.Wren).Try("completeExecution", "", ambertest.Vars{"execution": turn, "answer": answer})
		}
		step := scenario.StepInput(turn, 1, `bash {}`)
		unchanged(func() { chat.TryRecordStep(scenario.StepInput(turn, 2, `bash {}`)).Refused("stale_object") })

		first := expect.Accepted(t, chat.TryRecordStep(step))
		call := first.Get("data.payload.step.toolCalls.0")
		unchanged(func() {
			expect.Text(t, chat.TryRecordStep(step).Get("@this"), first.Body)
			chat.TryRecordStep(scenario.StepInput(turn, 1, `bash {"other":1}`)).Refused("stale_object")
			chat.TryRecordStep(step, ambertest.Vars{"text": "Other."}).Refused("stale_object")
			chat.TryRecordStep(scenario.StepInput(turn, 2, `bash {}`)).Refused("execution_not_running")
			complete("Early.").Refused("execution_not_running")
			tryReportFailure(chat, turn, 1, "TRANSIENT").Refused("execution_not_running")
			chat.TryFinish(chat.Application, call, `"unclaimed"`).Refused("not_found")
			chat.TryFinish(chat.Wren, call, `"unclaimed"`).Refused("not_authorized")
			chat.TryDecide(chat.Ada, call, false).Refused("tool_call_not_open")
		})

		chat.Serve(chat.Application, `"ok"`)
		unchanged(func() {
			expect.Accepted(t, chat.TryFinish(chat.Application, call, `"ok"`))
			chat.TryFinish(chat.Application, call, `"other"`).Refused("tool_call_not_open")
			expect.Accepted(t, chat.TryRecordStep(step))
			expect.Text(t, chat.Claim(chat.Application), "[]")
		})

		chat.Complete(turn, "Done.")
		unchanged(func() {
			expect.Accepted(t, complete("Done."))
			complete("Other.").Refused("execution_not_running")
			chat.TryRecordStep(scenario.StepInput(turn, 2, `bash {}`)).Refused("execution_not_running")
			tryReportFailure(chat, turn, 1, "REFUSED").Refused("execution_not_running")
			chat.Try("cancelExecution", "", ambertest.Vars{"id": turn}).Refused("execution_not_running")
		})
	})
}

func TestAMalformedStepIsRefusedWhole(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		call := ambertest.Vars{"callId": "a", "name": "bash", "arguments": ambertest.Vars{}}
		for _, input := range []ambertest.Vars{
			scenario.StepInput(turn, 1), scenario.StepInput(turn, 0, `bash {}`), scenario.StepInput(turn, 1, `bash {}`, ` {}`), scenario.StepInput(turn, 1, "a\x00 {}"),
			scenario.StepInput(turn, 1, slices.Repeat([]string{`bash {}`}, 129)...), scenario.StepInput(turn, 1, `bash "`+strings.Repeat("x", 1<<20)+`"`),
			{"execution": turn, "number": 1, "toolCalls": []any{call, call}},
		} {
			chat.TryRecordStep(input).Refused("validation_failed")
		}
		expect.Text(t, chat.ReadExecution(turn, "status steps { number }"), `{"status":"RUNNING","steps":[]}`)

		// Arguments and a result may hold any JSON.
		chat.RecordCall(turn, `bash {"command":"\u0000"}`)
		expect.Text(t, chat.Serve(chat.Application, `"a\u0000b"`).Get("arguments.command"), "\x00")
		expect.Text(t, chat.NextRequest(turn).Get("messages.2.content"), "a\x00b")
	})
}

func TestCallsAreForTheAgentsManagersAndTheirClaimant(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.App.Human("bob")
		chat = chat.As(bob).OpenAnother()
		turn := chat.StartTurn("Go.")
		chat.Try("recordStep", "", scenario.StepInput(turn, 1, `bash {}`)).Refused("not_authorized")
		chat.As(chat.App.Owner).Try("recordStep", "", scenario.StepInput(turn, 1, `bash {}`)).Refused("not_found")
		chat.As(chat.Application).Try("recordStep", "", scenario.StepInput(turn, 1, `bash {}`)).Refused("unauthorized")

		call := chat.RecordCall(turn, `bash {"secret":1}`)
		id := call.Get("id").Str
		expect.Text(t, chat.As(chat.Application).ReadNode("ToolCall", id, "id"), "null")
		chat.Claim(chat.Application)
		expect.Text(t, chat.As(chat.Application).ReadNode("ToolCall", id, "arguments execution { id } approval { verdict }"), `{"arguments":{"secret":1},"execution":null,"approval":null}`)
		expect.Text(t, chat.As(chat.Application).ReadExecution(turn, "id"), "null")

		for _, outsider := range []*ambertest.Client{bob, chat.App.Owner, chat.App.Agent(chat.Ada, "jay"), chat.App.Executor(chat.Ada, "TOOL_PROVIDER")} {
			expect.Text(t, chat.As(outsider).ReadNode("ToolCall", id, "id"), "null")
			chat.TryFinish(outsider, call, `"forged"`).Refused("not_found")
		}
		expect.Text(t, chat.ReadExecution(turn, "status request steps { number } toolCalls { totalCount }"), `{"status":"WAITING","request":null,"steps":[],"toolCalls":{"totalCount":0}}`)
		expect.Text(t, bob.Must(`{ toolCalls { totalCount } }`).Get("toolCalls.totalCount"), "0")
		expect.Text(t, chat.Ada.Must(`{ toolCalls(status: CLAIMED) { nodes { id } } }`).Get("toolCalls.nodes.#.id"), `["`+id+`"]`)
	})
}

func TestARuntimeClaimsItsOwnCallsAsItRecords(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		provider := chat.App.Executor(chat.Ada, "TOOL_PROVIDER")
		scenario.AnnounceNames(provider, "fetch")
		chat.Declare(`"approval_mode":"ask","approval_rules":[{"tool":"bash|fetch","verdict":"allow"}],
			"tool_definitions":[` + scenario.BashTool + `,{"type":"function","name":"fetch"},{"type":"function","name":"check"}]`)
		turn, claiming := chat.StartTurn("Go."), ambertest.Vars{"claim": true}
		step := scenario.StepInput(turn, 1, `bash {}`, `bash {}`, `fetch {}`, `check {}`)
		calls := expect.Accepted(t, chat.TryRecordStep(step, claiming)).Get("data.payload.step.toolCalls")
		expect.Text(t, calls.Get("#.status"), `["CLAIMED","CLAIMED","QUEUED","NEEDS_APPROVAL"]`)
		expect.Text(t, chat.Claim(chat.Application), "[]")
		expect.Accepted(t, chat.TryRecordStep(step, claiming))
		expect.Accepted(t, chat.TryFinish(chat.Wren, calls.Get("0"), `"ok"`))
		chat.Serve(provider, `"ok"`)
		expect.Accepted(t, chat.TryDecide(chat.Ada, calls.Get("3"), false))

		// The runtime dies. One with another token is not told that the calls are its own, and waits them out.
		chat.Wren = chat.App.Client(scenario.IssueToken(chat.Ada, chat.Wren, nil).Get("data.payload.secret").Str)
		chat.TryRecordStep(step, claiming).Refused("stale_object")
		chat.TryFinish(chat.Wren, calls.Get("1"), `"ok"`).Refused("not_authorized")
		chat.App.Advance(5 * time.Minute)
		expect.Status(t, chat.ReadCall(calls.Get("1")), "TIMED_OUT timed_out")
		expect.Text(t, chat.Claim(chat.Application), "[]")
		chat.WantStatus(turn, "RUNNING")
	})
}

func TestProviderStateGoesBackOnlyToItsModel(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.", ambertest.Vars{"fallbackModels": []string{scenario.SpareModel}})
		expect.Accepted(t, chat.TryRecordStep(scenario.StepInput(turn, 1, `zsh {}`), ambertest.Vars{"providerState": json.RawMessage(`{"reasoning":"signed"}`)}))
		second := chat.NextRequest(turn)
		expect.Text(t, second.Get("messages.1.reasoning"), "signed")
		chat.RecordCall(turn, `zsh {}`)

		reportFailure(chat, turn, "UNAVAILABLE")
		expect.Text(t, chat.NextRequest(turn).Get("[model,messages.#.reasoning]"), `["moonshotai/kimi-k3",[]]`)
		chat.RecordCall(turn, `zsh {}`)
		e := chat.ReadExecution(turn, "request(step: 2) steps { model }")
		expect.Text(t, e.Get("request"), second.Raw)
		expect.Text(t, e.Get("steps.#.model"), `["`+scenario.UsualModel+`","`+scenario.UsualModel+`","`+scenario.SpareModel+`"]`)
	})
}
