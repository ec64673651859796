package tests

import (
	"slices"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// delegate has an execution call delegate_task, and returns the child conversation.
func (r rig) delegate(execution, arguments string) talk {
	r.t.Helper()
	if call := r.call(execution, "delegate_task "+arguments); call.Get("failure").Str != "" {
		r.t.Fatalf("the delegation failed: %s", call)
	}
	child := r.talk
	child.id = r.wren.Must(`{ conversations(first: 1) { nodes { id } } }`).Get("conversations.nodes.0.id").Str
	return child
}

func (r rig) lastResult(execution string) string {
	r.t.Helper()
	return r.nextBody(execution).Get("messages.@reverse.0.content").String()
}

func TestAWaitingDelegationGetsTheChildsAnswer(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("graph.delegate_task"), "A {{conversation_kind}} with {{user}}.")
		parent := r.start("Private words.")
		r.declare("", "Changed.")
		child := r.delegate(parent, `{"prompt":"Count.","wait":true}`)
		r.wantState(parent, "WAITING")
		wantText(t, child.read("Conversation", child.id, "parent { id }").Get("parent.id"), r.id)
		wantText(t, r.nextBody(child.active()).Get("messages.#.content"), `["A child with Ada.","Count."]`)
		wantText(t, r.execution(child.active(), "capture { source } turn { poster { handle } }"), `{"capture":{"source":"INHERITED"},"turn":{"poster":{"handle":"ada"}}}`)
		call := r.execution(parent, "toolCalls { nodes { id } }").Get("toolCalls.nodes.0")
		r.tryFinish(r.wren, call, `"forged"`).Refused("not_authorized")

		r.complete(child.active(), "Three.")
		wantText(t, r.reread(call).Get("result"), "Three.")
		r.wantState(parent, "RUNNING")

		r.fail(r.delegate(parent, `{"prompt":"Again.","wait":true}`).active(), "BLOCKED")
		wantMention(t, r.lastResult(parent), "delegation_failed: blocked")
		r.cancel(r.delegate(parent, `{"prompt":"Again.","wait":true}`).active())
		wantMention(t, r.lastResult(parent), "delegation_failed: canceled")
		r.delegate(parent, `{"prompt":"Again.","wait":true}`)
		r.app.Advance(time.Hour)
		wantMention(t, r.lastResult(parent), "delegation_failed: execution_abandoned")
		r.complete(parent, "Done.")
		if r.active() != "" {
			t.Error("an answer that was waited for came as an input too")
		}
	})
}

func TestAnAnswerNotWaitedForComesBackAsAnInput(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("graph.delegate_task"))
		selection := ambertest.Vars{"source": "EXPLICIT", "model": usualModel, "constraint": "MODEL"}
		parent := r.start("Go.", ambertest.Vars{"fallbackModels": []string{spareModel}, "modelSelection": selection})
		child := r.delegate(parent, `{"prompt":"Count."}`)
		wantMention(t, r.lastResult(parent), `"status":"started"`, child.read("Conversation", child.id, "publicId").Get("publicId").Str)
		r.declare(`"default_model":"` + spareModel + `","fallback_models":["acme/other"]`)

		var waiting []string
		for range 32 {
			waiting = append(waiting, r.submit("Wait.").Get("id").Str)
		}
		r.trySubmit("Full.").Refused("input_queue_full")
		r.complete(child.active(), "Three.")
		wantMention(t, r.read("Conversation", r.id, "queue { text }").Get("queue.32.text").Str, "Three.")
		for _, id := range waiting {
			r.do("withdrawInput", "", ambertest.Vars{"id": id})
		}
		r.complete(parent, "Started.")

		mail := r.active()
		wantText(t, r.execution(mail, "route { model } fallbackModels modelSelection { source constraint }").Get("@values"),
			`[{"model":"`+usualModel+`"},["`+spareModel+`"],{"source":"INHERITED","constraint":"MODEL"}]`)
		r.fail(mail, "UNAVAILABLE")
		r.wantState(mail, "FAILED no_selectable_fallback")
	})
}

func TestAChildCanOnlyNarrowWhatItInherits(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		tools := withKernel("graph.delegate_task", "memory.write", "memory.ls")
		r.declare(tools + `,"approval_rules":[{"tool":"delegate_task|memory_*","verdict":"allow"}],
			"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"}]}`)
		parent := r.start("Go.", ambertest.Vars{
			"approvalMode": "ASK", "toolNames": []string{"bash", "delegate_task", "memory_write"},
			"modelSelection": ambertest.Vars{"source": "EXPLICIT", "model": usualModel, "constraint": "PROVIDER"},
		})
		r.declare(tools)
		for arguments, word := range map[string]string{
			`{"prompt":"Go.","tools":["memory_ls"]}`: "tool_not_declared", `{"prompt":"Go.","model":"acme/none"}`: "unknown_provider", `{"prompt":" "}`: "invalid_arguments",
		} {
			wantOutcome(t, r.call(parent, "delegate_task "+arguments), "FAILED "+word)
		}
		wantText(t, r.ada.Must(`{ conversations { totalCount } }`).Get("conversations.totalCount"), "1")

		narrow := r.delegate(parent, `{"prompt":"Go.","tools":["delegate_task"],"model":"`+spareModel+`"}`).active()
		wantText(t, r.execution(narrow, "route { model } modelSelection { constraint }").Get("@values"), `[{"model":"`+spareModel+`"},{"constraint":"PROVIDER"}]`)
		wantOutcome(t, r.call(narrow, `delegate_task {"prompt":"Go.","tools":["bash"]}`), "FAILED tool_not_declared")
		wantOutcome(t, r.call(r.delegate(narrow, `{"prompt":"Go."}`).active(), `bash {}`), "FAILED unknown_tool")

		const write = `memory_write {"path":"agent/a","content":""}`
		child := r.delegate(parent, `{"prompt":"Go.","wait":true}`)
		wantOutcome(t, r.call(child.active(), write), "FAILED memory_read_only")
		wantOutcome(t, r.call(child.active(), `memory_ls {}`), "FAILED unknown_tool")
		wantOutcome(t, r.call(child.active(), `bash {}`), "NEEDS_APPROVAL")
		r.cancel(child.active())

		// What is posted to the child later runs under today's declaration, within the child's mode and memory.
		later := child.start("More.")
		held := r.call(later, write)
		wantOutcome(t, held, "NEEDS_APPROVAL")
		wantOutcome(t, r.tryDecide(r.ada, held, true).Get("data.payload.toolCall"), "FAILED memory_read_only")
		r.complete(later, "Not for the parent.")
		wantText(t, r.read("Conversation", r.id, "queue { text }").Get("queue"), "[]")
	})
}

func TestAChildGetsNoToolThatItsRunnerAnnouncedLater(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		laptop, candidate := r.laptop()
		r.declare(withKernel("graph.delegate_task") + candidate + `,"runner_tool_names":["read","wipe"]`)
		parent := r.start("Go.", ambertest.Vars{"runner": laptop.ID})
		announceBody(laptop, `{"tools":[{"name":"read","description":"Read.","input_schema":{}},{"name":"wipe","description":"Wipe.","input_schema":{}}]}`)
		wantText(t, r.nextBody(r.delegate(parent, `{"prompt":"Go."}`).active()).Get("tools.#.function.name"), `["bash","delegate_task","read"]`)

		r.do("removeExecutor", "", ambertest.Vars{"id": laptop.ID})
		wantText(t, r.call(parent, `delegate_task {"prompt":"Go.","wait":true}`).Get("failure"), "delegation_failed: runner_not_eligible")
		r.wantState(parent, "RUNNING")
	})
}

func TestAnOutsidersChildKeepsTheOutsidersRights(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("graph.delegate_task", "memory.write", "conversation.search"))
		r.exchange("The key is under the mat.", "Noted.")
		r.talk = r.by(r.app.Human("bob")).open()
		child := r.delegate(r.start("Go."), `{"prompt":"Go.","wait":true}`).active()
		wantOutcome(t, r.call(child, `memory_write {"path":"agent/a","content":""}`), "FAILED memory_read_only")
		wantText(t, r.call(child, `session_search {"query":"mat"}`).Get("result.results"), "[]")
		wantText(t, r.execution(child, "request capture { id }"), `{"request":null,"capture":null}`)
	})
}

func TestDelegationIsBounded(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("graph.delegate_task"))
		const waiting = `{"prompt":"Go.","wait":true}`
		top := r.start("Go.")
		deepest := top
		for range 8 {
			deepest = r.delegate(deepest, waiting).active()
		}
		wantOutcome(t, r.call(deepest, "delegate_task "+waiting), "FAILED delegation_limit")
		r.cancel(top)
		r.wantState(deepest, "CANCELED")

		calls := r.step(r.start("Go."), slices.Repeat([]string{"delegate_task " + waiting}, 64)...)
		wantText(t, calls.Get(`#(status=="CLAIMED")#|#`), "63")
		wantOutcome(t, calls.Get("63"), "FAILED delegation_limit")
		r.cancel(r.active())
		wantText(t, r.wren.Must(`{ executions(status: RUNNING) { totalCount } }`).Get("executions.totalCount"), "0")
	})
}

func TestAnswersThatComeBackCannotDelegateForEver(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withKernel("graph.delegate_task"))
		first := r.start("Go.")
		r.step(first, slices.Repeat([]string{`delegate_task {"prompt":"Go."}`}, 30)...)
		child := r.delegate(first, `{"prompt":"Go."}`) // each costs its child and its answer's turn: 63 with the first
		r.cancel(first)
		r.complete(child.active(), "Done.")
		wantOutcome(t, r.call(r.active(), `delegate_task {"prompt":"Go."}`), "FAILED delegation_limit")
	})
}
