package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const (
	letItStand = `{"continue":false}`
	sendItBack = `{"continue":true,"feedback":"Add tests."}`

	startHook = `"turn_start":{"tool":"check","timeout_ms":60000}`
	stopHook  = `"stop":{"tool":"check","timeout_ms":60000,"max_continuations":2}`
)

func withHooks(hooks ...string) string {
	return withBash + `,"lifecycle_hooks":{` + strings.Join(hooks, ",") + `}`
}

func TestTurnStartRunsBeforeTheModel(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withHooks(startHook))
		turn := r.start("Go.")
		r.wantState(turn, "WAITING")
		r.record(stepInput(turn, 1, `bash {}`)).Refused("execution_not_running")
		hook := r.serve(r.hands, letItStand)
		wantText(t, hook.Get("[name,origin,callId,arguments]"),
			`["check","KERNEL",null,{"event":"turn_start","conversation_public_id":`+hook.Get("conversationPublicId").Raw+`,"output_preview":null}]`)
		wantText(t, r.nextBody(turn).Get("[messages.#.role,tools.#.function.name]"), `[["user"],["bash"]]`)
		wantOutcome(t, r.call(turn, `check {}`), "FAILED unknown_tool")
		wantOutcome(t, r.complete(turn, "Done."), "COMPLETED")
	})
}

func TestAStopHookGetsTwoMoreRoundsAndNoThird(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withHooks(stopHook))
		turn := r.start("Go.")
		r.declare(withBash)
		for _, draft := range []string{"One.", "Two."} {
			proposal := ambertest.Vars{"execution": turn, "answer": draft, "idempotencyKey": draft}
			wantText(t, r.by(r.wren).do("completeExecution", "execution { status answer }", proposal).Get("execution"), `{"status":"WAITING","answer":null}`)
			wantOutcome(t, r.complete(turn, draft), "WAITING")
			wantText(t, r.serve(r.hands, sendItBack).Get("arguments.[event,output_preview]"), `["stop","`+draft+`"]`)
			r.by(r.wren).do("completeExecution", "", proposal) // sent again late, it spends no round
			wantText(t, r.execution(turn, "status feedback"), `{"status":"RUNNING","feedback":"Add tests."}`)
		}
		wantText(t, r.nextBody(turn).Get("messages.#.content"), `["Go.","One.","Add tests.","Two.","Add tests."]`)
		r.complete(turn, "Three.")
		r.serve(r.hands, sendItBack)
		r.wantState(turn, "FAILED stop_hook_limit")

		r.declare(withHooks(stopHook))
		turn = r.open().start("Go.")
		r.complete(turn, "Draft.")
		r.serve(r.hands, sendItBack)
		r.call(turn, `bash {}`)
		r.serve(r.hands, `"ok"`)
		wantText(t, r.nextBody(turn).Get("messages.#.role"), `["user","assistant","user","assistant","tool"]`)
		r.complete(turn, "Final.")
		r.serve(r.hands, letItStand)
		wantText(t, r.execution(turn, "status answer feedback"), `{"status":"COMPLETED","answer":"Final.","feedback":null}`)
	})
}

func TestAHookThatCannotSayYesFailsTheTurn(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(withHooks(startHook, stopHook))
		for _, result := range []string{sendItBack, `"fine"`, `{}`, `{"continue":"no"}`} {
			turn := r.start("Go.")
			r.serve(r.hands, result)
			r.wantState(turn, "FAILED hook_result_invalid")
		}
		for want, misbehave := range map[string]func(){
			"hook_result_invalid": func() { r.serve(r.hands, `{"continue":true}`) },
			"hook_timed_out":      func() { r.app.Advance(time.Minute) },
			"hook_failed": func() {
				r.by(r.hands).do("finishToolCall", "", ambertest.Vars{"toolCall": r.claim(r.hands).Get("0.id").Str, "failure": "Crashed."})
			},
		} {
			turn := r.start("Go.")
			r.serve(r.hands, letItStand)
			r.complete(turn, "Unchecked.")
			misbehave()
			wantText(t, r.execution(turn, "status failure answer").Get("@values"), `["FAILED","`+want+`",null]`)
		}

		first := r.start("Go.")
		r.submit("Next.")
		announceNames(r.hands, "bash")
		r.cancel(first)
		wantText(t, r.read("Conversation", r.id, "turns(first: 2) { nodes { active { status failure } } }").Get("turns.nodes.#.active.@values"),
			`[["FAILED","hook_failed"],["CANCELED",null]]`)
	})
}

func TestHooksAnswerToKernelRulesAndCancellingSkipsThem(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		rule := func(origin, verdict string) {
			r.declare(withHooks(stopHook) + `,"approval_rules":[{"tool":"check","origin":"` + origin + `","verdict":"` + verdict + `"}]`)
		}
		rule("model", "deny")
		turn := r.start("Go.", ambertest.Vars{"approvalMode": "RULES", "toolNames": []string{}})
		r.complete(turn, "Done.")
		r.serve(r.hands, letItStand)
		r.wantState(turn, "COMPLETED")

		rule("kernel", "deny")
		wantOutcome(t, r.complete(r.start("Go."), "Done."), "FAILED hook_failed")

		rule("kernel", "ask")
		turn = r.exchange("Go.", "Done.")
		wantAccepted(t, r.tryDecide(r.ada, r.execution(turn, "toolCalls { nodes { id } }").Get("toolCalls.nodes.0"), true))
		r.serve(r.hands, letItStand)
		r.wantState(turn, "COMPLETED")

		turn = r.start("Go.")
		r.cancel(turn)
		wantText(t, r.execution(turn, "status toolCalls { totalCount }").Get("@values"), `["CANCELED",{"totalCount":0}]`)
	})
}

// overflow fills a small model's window, declares fields, and posts an input that must wait for a
// compaction. It returns the compaction's execution.
func (r rig) overflow(fields string) string {
	r.t.Helper()
	wantAccepted(r.t, putModelProvider(r.app.Owner, `{"name":"tiny","credential":"KEY","models":[{"name":"m","context_window":2000}]}`))
	r.declare(withBash)
	for range 4 {
		r.exchange("Tell me.", strings.Repeat("long ", 500))
	}
	r.declare(`"default_model":"tiny/m",`+fields, "You are Wren.", "Never read under delegate.")
	wantText(r.t, r.submit("And now?").Get("state"), "QUEUED")
	return r.active()
}

const compactHooks = `"pre_compact":{"tool":"check","timeout_ms":60000},"post_compact":{"tool":"check","timeout_ms":60000}`

func TestHooksSurroundACompaction(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		compaction := r.overflow(withHooks(startHook, stopHook, compactHooks))
		wantText(t, r.serve(r.hands, letItStand).Get("arguments.event"), "pre_compact")
		wantOutcome(t, r.complete(compaction, "It was long."), "WAITING")
		wantText(t, r.serve(r.hands, letItStand).Get("arguments.[event,output_preview]"), `["post_compact","It was long."]`)
		wantText(t, r.execution(compaction, "status toolCalls { totalCount }").Get("@values"), `["COMPLETED",{"totalCount":2}]`)
		wantText(t, r.serve(r.hands, letItStand).Get("arguments.event"), "turn_start")
		wantMention(t, r.nextBody(r.active()).Raw, "It was long.", "And now?")
	})
}

const byDelegate = `,"compaction_policy":{"mode":"delegate","tool_name":"digest"}`

func TestADelegateWritesTheSummary(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		compaction := r.overflow(withHooks(compactHooks) + byDelegate)
		r.serve(r.hands, letItStand)
		r.by(r.wren).try("completeExecution", "", ambertest.Vars{"execution": compaction, "answer": "Mine."}).Refused("execution_not_running")
		call := r.serve(r.hands, `{"summary":"It was long."}`)
		wantText(t, call.Get("[name,origin,arguments.event]"), `["digest","KERNEL","compact"]`)
		wantMention(t, call.Get("arguments.entries").Raw, "Tell me.", "long long")
		if seen := call.Raw + r.execution(compaction, "capture { instructions }").Raw; strings.Contains(seen, "Never read") {
			t.Errorf("the summarizer was read: %s", seen)
		}
		wantText(t, r.serve(r.hands, letItStand).Get("arguments.event"), "post_compact")
		wantMention(t, r.nextBody(r.active()).Raw, "It was long.", "And now?")
	})
}

func TestAFailedDelegateLeavesHistoryToBeDropped(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		for result, want := range map[string]string{`" "`: "empty_summary", `[1]`: "hook_result_invalid"} {
			r.talk = r.open()
			compaction := r.overflow(withBash + byDelegate)
			r.serve(r.hands, result)
			r.wantState(compaction, "FAILED "+want)
			reply := r.execution(r.active(), "status turn { prompt } capture { historySkipped }")
			if reply.Get("turn.prompt").Str != "And now?" || reply.Get("capture.historySkipped").Int() == 0 {
				t.Errorf("want the input to run on less history, got %s", reply)
			}
		}
	})
}
