package tools_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestEvaluateApprovalGivesTheWorkedVerdicts(t *testing.T) {
	cases, err := os.ReadFile("../../internal/rules/approval/testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const evaluate = `query($name: String!, $arguments: JSON, $origin: CallOrigin, $mode: ApprovalMode, $rules: [ApprovalRuleInput!]) {
			evaluateApproval(name: $name, arguments: $arguments, origin: $origin, mode: $mode, rules: $rules) { verdict rule reason } }`
		for c := range gjson.ParseBytes(cases).Values() {
			call := scenario.GraphQLInput(c.Get("{name,origin,mode,rules}").Raw)
			call["arguments"] = json.RawMessage(c.Get("arguments").Raw)
			if got := chat.Ada.Must(evaluate, call).Get("evaluateApproval.verdict").Str; got != strings.ToUpper(c.Get("verdict").Str) {
				t.Errorf("%s: got %s", c.Get("why"), got)
			}
		}

		chat.Declare(scenario.WithKernel("tools.call") + `,"approval_rules":[{"tool":"zsh","verdict":"allow"},{"tool":"bash","verdict":"deny","reason":"No."}]`)
		expect.Text(t, chat.Wren.Must(evaluate, ambertest.Vars{"name": "tool_call", "arguments": json.RawMessage(`{"name":"bash","input":{}}`)}).Get("evaluateApproval"),
			`{"verdict":"DENY","rule":1,"reason":"No."}`)
	})
}

func TestADenyRuleHoldsOnEveryWayToTheTool(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		laptop, _ := addLaptop(chat)
		tools := `"approval_mode":"bypass","kernel_tools":["nexus.tools.call","nexus.graph.delegate_task"],"tool_definitions":[` + scenario.BashTool + `,
			{"name":"Use","canonical":"nexus.tools.call","params":{"with":{"maps_to":"input"}}},
			{"type":"function","name":"remote","route":{"kind":"runner","runner_executor_public_id":"` + laptop.PublicID + `","tool_name":"bash"}}]`
		chat.Declare(tools + `,"approval_rules":[{"tool":"bash|start_process","path":"command","match":"*rm -rf /*","verdict":"deny","reason":"Never."}]`)
		parent := chat.StartTurn("Tidy up.")
		chat.Declare(tools)

		const wipe = `{"command":"cd /tmp\nsudo rm -rf /"}`
		denied := func(turn string) {
			t.Helper()
			for call := range chat.RecordStep(turn,
				`bash `+wipe, `remote `+wipe, `tool_call {"name":"bash","input":`+wipe+`}`, `Use {"name":"remote","with":`+wipe+`}`,
				`tool_call {"name":"tool_call","input":{"name":"bash","input":`+wipe+`}}`,
				`bash {"Command":"rm -rf /"}`, `bash {"command":["rm","-rf","/"]}`, `bash {"command":{"run":"anything"}}`, `bash `+scenario.Quote(wipe),
			).Values() {
				expect.Text(t, call.Get("[status,failure]"), `["DENIED","approval_denied: Never."]`)
			}
			expect.Contains(t, chat.NextRequest(turn).Get("messages.@reverse.0.content").Str, "Never.")
		}
		denied(parent)
		child := delegate(chat, parent, `{"prompt":"Do it.","wait":true}`)
		denied(child.ActiveExecution())
		denied(delegate(chat, child.ActiveExecution(), `{"prompt":"You do it.","wait":true}`).ActiveExecution())
		expect.Text(t, chat.Claim(chat.Application), "[]")
		expect.Text(t, chat.Claim(laptop), "[]")

		expect.Status(t, chat.RecordCall(chat.OpenAnother().StartTurn("Now?"), `bash `+wipe), "QUEUED") // a new turn has the new declaration
	})
}

func TestRulesOnAKernelToolHoldUnderAllItsNames(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"approval_mode":"rules","kernel_tools":["nexus.memory.write","nexus.tools.call"],
			"tool_definitions":[` + scenario.BashTool + `,{"name":"Save","canonical":"nexus.memory.write","params":{"file":{"maps_to":"path"}}}],
			"approval_rules":[{"tool":"memory_write|tool_call","verdict":"allow"},{"tool":"nexus.memory.write","path":"path","match":"speaker/*","verdict":"deny"}]`)
		turn := chat.StartTurn("Go.")
		expect.Status(t, chat.RecordCall(turn, `Save {"file":"agent/a","content":""}`), "SUCCEEDED")
		expect.Status(t, chat.RecordCall(turn, `Save {"file":"speaker/a","path":"agent/a","content":""}`), "DENIED approval_denied")
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"speaker/a","content":""}`), "DENIED approval_denied")
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"user/a","content":""}`), "FAILED memory_root_unbound")
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"agent/../speaker/a","content":""}`), "DENIED approval_denied")
		expect.Status(t, chat.RecordCall(turn, `tool_call {"name":"bash","input":{}}`), "DENIED approval_denied")
	})
}

func TestOnlyAHumanWhoManagesTheAgentDecides(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.App.Human("bob")
		chat = chat.As(bob).OpenAnother()
		turn := chat.StartTurn("Go.", ambertest.Vars{"approvalMode": "ASK"})
		calls := chat.RecordStep(turn, `bash {"n":1}`, `bash {"n":2}`, `bash {"n":3}`, `bash {"n":4}`).Array()
		expect.Text(t, chat.Ada.Must(`{ toolCalls(status: NEEDS_APPROVAL) { totalCount } }`).Get("toolCalls.totalCount"), "4")
		expect.Text(t, chat.Claim(chat.Application), "[]")
		chat.TryDecide(chat.Wren, calls[0], true).Refused("not_authorized")
		chat.TryDecide(bob, calls[0], true).Refused("not_found")
		chat.TryDecide(chat.App.Owner, calls[0], true).Refused("not_found")
		chat.TryDecide(chat.Application, calls[0], true).Refused("unauthorized")

		for range 2 {
			expect.Text(t, chat.TryDecide(chat.Ada, calls[0], true).Get("data.payload.toolCall.[status,decidedBy.handle]"), `["QUEUED","ada"]`)
			expect.Text(t, chat.TryDecide(chat.Ada, calls[1], false, ambertest.Vars{"reason": "Not today."}).Get("data.payload.toolCall.failure"), "approval_denied: Not today.")
		}
		chat.TryDecide(chat.Ada, calls[0], false).Refused("tool_call_not_open")
		chat.TryDecide(chat.Ada, calls[1], true).Refused("tool_call_not_open")
		expect.Text(t, chat.Serve(chat.Application, `"ok"`).Get("arguments"), `{"n":1}`)

		scenario.AnnounceNames(chat.Application, "check")
		expect.Status(t, chat.TryDecide(chat.Ada, calls[2], true).Get("data.payload.toolCall"), "FAILED tool_not_served")

		chat.App.Advance(23 * time.Hour)
		chat.WantStatus(turn, "WAITING")
		chat.App.Advance(time.Hour)
		chat.TryDecide(chat.Ada, calls[3], true).Refused("tool_call_not_open")
		expect.Contains(t, chat.NextRequest(turn).Raw, "Not today.", "no one approved")
		chat.WantStatus(turn, "RUNNING")
	})
}

func TestAnInputOnlyTightensTheMode(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"approval_mode":"ask","tool_definitions":[` + scenario.BashTool + `]`)
		expect.Text(t, chat.TrySubmit("Go.", ambertest.Vars{"approvalMode": "BYPASS"}).Refused("validation_failed").Get("reason"), "approval_mode_loosened")
		turn := chat.StartTurn("Go.", ambertest.Vars{"approvalMode": "RULES"})
		expect.Status(t, chat.RecordCall(turn, `bash {}`), "DENIED approval_denied")

		chat.Submit("Later.", ambertest.Vars{"approvalMode": "ASK"})
		chat.Declare(`"approval_mode":"rules","tool_definitions":[` + scenario.BashTool + `]`)
		chat.Complete(turn, "Done.")
		expect.Status(t, chat.RecordCall(chat.ActiveExecution(), `bash {}`), "DENIED approval_denied")
	})
}

func TestAChainedCommandWaitsForAPerson(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithFunctions("bash") + `,"approval_rules":[{"tool":"bash","path":"command","match":"git status*","verdict":"allow"}]`)
		calls := chat.RecordStep(chat.StartTurn("Look."), `bash {"command":"git status -s"}`, `bash {"command":"git status && touch x"}`)
		expect.Text(t, calls.Get("#.status"), `["QUEUED","NEEDS_APPROVAL"]`)
		expect.Contains(t, chat.ReadNode("ToolCall", calls.Get("1.id").Str, "approval { reason }").Get("approval.reason").Str, `"plain"`)
		expect.Text(t, chat.Claim(chat.Application).Get("#.arguments.command"), `["git status -s"]`)
	})
}

func TestOnlyAnObjectReachesAnExecutor(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.")
		for call := range chat.RecordStep(turn, `bash "{\"command\":\"l"`, `bash [1]`, `bash 7`, `bash "null"`, `bash "\"{}\""`, `bash "{\"a\":1,\"a\":2}"`).Values() {
			expect.Text(t, call.Get("status"), "FAILED")
			expect.Contains(t, call.Get("failure").Str, "invalid_arguments: ")
		}
		expect.Text(t, chat.Claim(chat.Application), "[]")

		chat.RecordStep(turn, `bash ""`, `bash "{\"z\": 1.0, \"a\": \"ls\"}"`)
		calls := chat.Claim(chat.Application)
		expect.Text(t, calls.Get("#.arguments"), `[{},{"z":1.0,"a":"ls"}]`)
		for call := range calls.Values() {
			expect.Accepted(t, chat.TryFinish(chat.Application, call, `"Done."`))
		}
		expect.Text(t, chat.NextRequest(turn).Get("messages.@reverse.2.tool_calls.1.function.arguments"), `{"z":1.0,"a":"ls"}`)

		decision := chat.Wren.Must(`{ evaluateApproval(name: "bash", arguments: "{") { verdict reason } }`).Get("evaluateApproval")
		expect.Text(t, decision.Get("verdict"), "DENY")
		expect.Contains(t, decision.Get("reason").Str, "invalid_arguments")
	})
}
