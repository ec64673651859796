package tests

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestEvaluateApprovalGivesTheWorkedVerdicts(t *testing.T) {
	cases, err := os.ReadFile("../internal/rules/approval/testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	runRig(t, func(t *testing.T, r rig) {
		const evaluate = `query($name: String!, $arguments: JSON, $origin: CallOrigin, $mode: ApprovalMode, $rules: [ApprovalRuleInput!]) {
			evaluateApproval(name: $name, arguments: $arguments, origin: $origin, mode: $mode, rules: $rules) { verdict rule reason } }`
		for c := range gjson.ParseBytes(cases).Values() {
			call := graphQLInput(c.Get("{name,origin,mode,rules}").Raw)
			call["arguments"] = json.RawMessage(c.Get("arguments").Raw)
			if got := r.ada.Must(evaluate, call).Get("evaluateApproval.verdict").Str; got != strings.ToUpper(c.Get("verdict").Str) {
				t.Errorf("%s: got %s", c.Get("why"), got)
			}
		}

		r.declare(withKernel("tools.call") + `,"approval_rules":[{"tool":"zsh","verdict":"allow"},{"tool":"bash","verdict":"deny","reason":"No."}]`)
		wantText(t, r.wren.Must(evaluate, ambertest.Vars{"name": "tool_call", "arguments": json.RawMessage(`{"name":"bash","input":{}}`)}).Get("evaluateApproval"),
			`{"verdict":"DENY","rule":1,"reason":"No."}`)
	})
}

func TestADenyRuleHoldsOnEveryWayToTheTool(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		laptop, _ := r.laptop()
		tools := `"approval_mode":"bypass","kernel_tools":["nexus.tools.call","nexus.graph.delegate_task"],"tool_definitions":[` + bashTool + `,
			{"name":"Use","canonical":"nexus.tools.call","params":{"with":{"maps_to":"input"}}},
			{"type":"function","name":"remote","route":{"kind":"runner","runner_executor_public_id":"` + laptop.PublicID + `","tool_name":"bash"}}]`
		r.declare(tools + `,"approval_rules":[{"tool":"bash|start_process","path":"command","match":"*rm -rf /*","verdict":"deny","reason":"Never."}]`)
		parent := r.start("Tidy up.")
		r.declare(tools)

		const wipe = `{"command":"cd /tmp\nsudo rm -rf /"}`
		denied := func(turn string) {
			t.Helper()
			for call := range r.step(turn,
				`bash `+wipe, `remote `+wipe, `tool_call {"name":"bash","input":`+wipe+`}`, `Use {"name":"remote","with":`+wipe+`}`,
				`tool_call {"name":"tool_call","input":{"name":"bash","input":`+wipe+`}}`,
				`bash {"Command":"rm -rf /"}`, `bash {"command":["rm","-rf","/"]}`, `bash {"command":{"run":"anything"}}`, `bash `+jsonText(wipe),
			).Values() {
				wantText(t, call.Get("[status,failure]"), `["DENIED","approval_denied: Never."]`)
			}
			wantMention(t, r.nextBody(turn).Get("messages.@reverse.0.content").Str, "Never.")
		}
		denied(parent)
		child := r.delegate(parent, `{"prompt":"Do it.","wait":true}`)
		denied(child.active())
		denied(r.delegate(child.active(), `{"prompt":"You do it.","wait":true}`).active())
		wantText(t, r.claim(r.hands), "[]")
		wantText(t, r.claim(laptop), "[]")

		wantOutcome(t, r.call(r.open().start("Now?"), `bash `+wipe), "QUEUED") // a new turn has the new declaration
	})
}

func TestRulesOnAKernelToolHoldUnderAllItsNames(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(`"approval_mode":"rules","kernel_tools":["nexus.memory.write","nexus.tools.call"],
			"tool_definitions":[` + bashTool + `,{"name":"Save","canonical":"nexus.memory.write","params":{"file":{"maps_to":"path"}}}],
			"approval_rules":[{"tool":"memory_write|tool_call","verdict":"allow"},{"tool":"nexus.memory.write","path":"path","match":"speaker/*","verdict":"deny"}]`)
		turn := r.start("Go.")
		wantOutcome(t, r.call(turn, `Save {"file":"agent/a","content":""}`), "SUCCEEDED")
		wantOutcome(t, r.call(turn, `Save {"file":"speaker/a","path":"agent/a","content":""}`), "DENIED approval_denied")
		wantOutcome(t, r.call(turn, `memory_write {"path":"speaker/a","content":""}`), "DENIED approval_denied")
		wantOutcome(t, r.call(turn, `memory_write {"path":"user/a","content":""}`), "FAILED memory_root_unbound")
		wantOutcome(t, r.call(turn, `memory_write {"path":"agent/../speaker/a","content":""}`), "FAILED validation_failed")
		wantOutcome(t, r.call(turn, `tool_call {"name":"bash","input":{}}`), "DENIED approval_denied")
	})
}

func TestOnlyAHumanOfTheSideDecides(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		bob := r.app.Human("bob")
		r.talk = r.by(bob).open()
		turn := r.start("Go.", ambertest.Vars{"approvalMode": "ASK"})
		calls := r.step(turn, `bash {"n":1}`, `bash {"n":2}`, `bash {"n":3}`, `bash {"n":4}`).Array()
		wantText(t, r.ada.Must(`{ toolCalls(status: NEEDS_APPROVAL) { totalCount } }`).Get("toolCalls.totalCount"), "4")
		wantText(t, r.claim(r.hands), "[]")
		r.tryDecide(r.wren, calls[0], true).Refused("not_authorized")
		r.tryDecide(bob, calls[0], true).Refused("not_found")
		r.tryDecide(r.app.Owner, calls[0], true).Refused("not_found")
		r.tryDecide(r.hands, calls[0], true).Refused("unauthorized")

		for range 2 {
			wantText(t, r.tryDecide(r.ada, calls[0], true).Get("data.payload.toolCall.[status,decidedBy.handle]"), `["QUEUED","ada"]`)
			wantText(t, r.tryDecide(r.ada, calls[1], false, ambertest.Vars{"reason": "Not today."}).Get("data.payload.toolCall.failure"), "approval_denied: Not today.")
		}
		r.tryDecide(r.ada, calls[0], false).Refused("tool_call_not_open")
		r.tryDecide(r.ada, calls[1], true).Refused("tool_call_not_open")
		wantText(t, r.serve(r.hands, `"ok"`).Get("arguments"), `{"n":1}`)

		announceNames(r.hands, "check")
		wantOutcome(t, r.tryDecide(r.ada, calls[2], true).Get("data.payload.toolCall"), "FAILED tool_not_served")

		r.app.Advance(23 * time.Hour)
		r.wantState(turn, "WAITING")
		r.app.Advance(time.Hour)
		r.tryDecide(r.ada, calls[3], true).Refused("tool_call_not_open")
		wantMention(t, r.nextBody(turn).Raw, "Not today.", "no one approved")
		r.wantState(turn, "RUNNING")
	})
}

func TestAnInputOnlyTightensTheMode(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(`"approval_mode":"ask","tool_definitions":[` + bashTool + `]`)
		wantText(t, r.trySubmit("Go.", ambertest.Vars{"approvalMode": "BYPASS"}).Refused("validation_failed").Get("reason"), "approval_mode_loosened")
		turn := r.start("Go.", ambertest.Vars{"approvalMode": "RULES"})
		wantOutcome(t, r.call(turn, `bash {}`), "DENIED approval_denied")

		r.submit("Later.", ambertest.Vars{"approvalMode": "ASK"})
		r.declare(`"approval_mode":"rules","tool_definitions":[` + bashTool + `]`)
		r.complete(turn, "Done.")
		wantOutcome(t, r.call(r.active(), `bash {}`), "DENIED approval_denied")
	})
}
