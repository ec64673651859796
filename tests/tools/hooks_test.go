package tools_test

import (
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

const (
	letItStand = `{"continue":false}`
	sendItBack = `{"continue":true,"feedback":"Add tests."}`

	startHook = `"turn_start":{"tool":"check","timeout_ms":60000}`
	stopHook  = `"stop":{"tool":"check","timeout_ms":60000,"max_continuations":2}`
)

func withHooks(hooks ...string) string {
	return scenario.WithBash + `,"lifecycle_hooks":{` + strings.Join(hooks, ",") + `}`
}

func TestTurnStartRunsBeforeTheModel(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(withHooks(startHook))
		turn := chat.StartTurn("Go.")
		chat.WantStatus(turn, "WAITING")
		chat.TryRecordStep(scenario.StepInput(turn, 1, `bash {}`)).Refused("execution_not_running")
		hook := chat.Serve(chat.Application, letItStand)
		expect.Text(t, hook.Get("[name,origin,callId,arguments]"),
			`["check","KERNEL",null,{"event":"turn_start","conversation_public_id":`+hook.Get("conversationPublicId").Raw+`,"output_preview":null}]`)
		expect.Text(t, chat.NextRequest(turn).Get("[messages.#.role,tools.#.function.name]"), `[["user"],["bash"]]`)
		expect.Status(t, chat.RecordCall(turn, `check {}`), "FAILED unknown_tool")
		expect.Status(t, chat.Complete(turn, "Done."), "COMPLETED")
	})
}

func TestAStopHookGetsTwoMoreRoundsAndNoThird(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(withHooks(stopHook))
		turn := chat.StartTurn("Go.")
		chat.Declare(scenario.WithBash)
		for _, draft := range []string{"One.", "Two."} {
			proposal := ambertest.Vars{"execution": turn, "answer": draft, "idempotencyKey": draft}
			expect.Text(t, chat.As(chat.Wren).Do("completeExecution", "execution { status answer }", proposal).Get("execution"), `{"status":"WAITING","answer":null}`)
			expect.Status(t, chat.Complete(turn, draft), "WAITING")
			expect.Text(t, chat.Serve(chat.Application, sendItBack).Get("arguments.[event,output_preview]"), `["stop","`+draft+`"]`)
			chat.As(chat.Wren).Do("completeExecution", "", proposal) // sent again late, it spends no round
			expect.Text(t, chat.ReadExecution(turn, "status feedback"), `{"status":"RUNNING","feedback":"Add tests."}`)
		}
		expect.Text(t, chat.NextRequest(turn).Get("messages.#.content"), `["Go.","One.","Add tests.","Two.","Add tests."]`)
		chat.Complete(turn, "Three.")
		chat.Serve(chat.Application, sendItBack)
		chat.WantStatus(turn, "FAILED stop_hook_limit")

		chat.Declare(withHooks(stopHook))
		turn = chat.OpenAnother().StartTurn("Go.")
		chat.Complete(turn, "Draft.")
		chat.Serve(chat.Application, sendItBack)
		chat.RecordCall(turn, `bash {}`)
		chat.Serve(chat.Application, `"ok"`)
		expect.Text(t, chat.NextRequest(turn).Get("messages.#.role"), `["user","assistant","user","assistant","tool"]`)
		chat.Complete(turn, "Final.")
		chat.Serve(chat.Application, letItStand)
		expect.Text(t, chat.ReadExecution(turn, "status answer feedback"), `{"status":"COMPLETED","answer":"Final.","feedback":null}`)
	})
}

func TestAHookThatCannotSayYesFailsTheTurn(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(withHooks(startHook, stopHook))
		for _, result := range []string{sendItBack, `"fine"`, `{}`, `{"continue":"no"}`} {
			turn := chat.StartTurn("Go.")
			chat.Serve(chat.Application, result)
			chat.WantStatus(turn, "FAILED hook_result_invalid")
		}
		for want, misbehave := range map[string]func(){
			"hook_result_invalid": func() { chat.Serve(chat.Application, `{"continue":true}`) },
			"hook_timed_out":      func() { chat.App.Advance(time.Minute) },
			"hook_failed": func() {
				chat.As(chat.Application).Do("finishToolCall", "", ambertest.Vars{"toolCall": chat.Claim(chat.Application).Get("0.id").Str, "failure": "Crashed."})
			},
		} {
			turn := chat.StartTurn("Go.")
			chat.Serve(chat.Application, letItStand)
			chat.Complete(turn, "Unchecked.")
			misbehave()
			expect.Text(t, chat.ReadExecution(turn, "status failure answer").Get("@values"), `["FAILED","`+want+`",null]`)
		}

		first := chat.StartTurn("Go.")
		chat.Submit("Next.")
		scenario.AnnounceNames(chat.Application, "bash")
		chat.Cancel(first)
		expect.Text(t, chat.ReadNode("Conversation", chat.ID, "turns(first: 2) { nodes { active { status failure } } }").Get("turns.nodes.#.active.@values"),
			`[["FAILED","hook_failed"],["CANCELED",null]]`)
	})
}

func TestHooksAnswerToKernelRulesAndCancellingSkipsThem(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		rule := func(origin, verdict string) {
			chat.Declare(withHooks(stopHook) + `,"approval_rules":[{"tool":"check","origin":"` + origin + `","verdict":"` + verdict + `"}]`)
		}
		rule("model", "deny")
		turn := chat.StartTurn("Go.", ambertest.Vars{"approvalMode": "RULES", "toolNames": []string{}})
		chat.Complete(turn, "Done.")
		chat.Serve(chat.Application, letItStand)
		chat.WantStatus(turn, "COMPLETED")

		rule("kernel", "deny")
		expect.Status(t, chat.Complete(chat.StartTurn("Go."), "Done."), "FAILED hook_failed")

		rule("kernel", "ask")
		turn = chat.RunTurn("Go.", "Done.")
		expect.Accepted(t, chat.TryDecide(chat.Ada, chat.ReadExecution(turn, "toolCalls { nodes { id } }").Get("toolCalls.nodes.0"), true))
		chat.Serve(chat.Application, letItStand)
		chat.WantStatus(turn, "COMPLETED")

		turn = chat.StartTurn("Go.")
		chat.Cancel(turn)
		expect.Text(t, chat.ReadExecution(turn, "status toolCalls { totalCount }").Get("@values"), `["CANCELED",{"totalCount":0}]`)
	})
}

// overflowWindow fills a small model's window, declares fields, and posts an input that must wait for a
// compaction. It returns the compaction's execution.
func overflowWindow(chat scenario.Chat, fields string) string {
	chat.T.Helper()
	expect.Accepted(chat.T, scenario.PutModelProvider(chat.App.Owner, `{"name":"tiny","credential":"KEY","models":[{"name":"m","context_window":2000}]}`))
	chat.Declare(scenario.WithBash)
	for range 4 {
		chat.RunTurn("Tell me.", strings.Repeat("long ", 500))
	}
	chat.Declare(`"default_model":"tiny/m",`+fields, "You are Wren.", "Never read under delegate.")
	expect.Text(chat.T, chat.Submit("And now?").Get("state"), "QUEUED")
	return chat.ActiveExecution()
}

const compactHooks = `"pre_compact":{"tool":"check","timeout_ms":60000},"post_compact":{"tool":"check","timeout_ms":60000}`

func TestHooksSurroundACompaction(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		compaction := overflowWindow(chat, withHooks(startHook, stopHook, compactHooks))
		expect.Text(t, chat.Serve(chat.Application, letItStand).Get("arguments.event"), "pre_compact")
		expect.Status(t, chat.Complete(compaction, "It was long."), "WAITING")
		expect.Text(t, chat.Serve(chat.Application, letItStand).Get("arguments.[event,output_preview]"), `["post_compact","It was long."]`)
		expect.Text(t, chat.ReadExecution(compaction, "status toolCalls { totalCount }").Get("@values"), `["COMPLETED",{"totalCount":2}]`)
		expect.Text(t, chat.Serve(chat.Application, letItStand).Get("arguments.event"), "turn_start")
		expect.Contains(t, chat.NextRequest(chat.ActiveExecution()).Raw, "It was long.", "And now?")
	})
}

const byDelegate = `,"compaction_policy":{"mode":"delegate","tool_name":"digest"}`

func TestADelegateWritesTheSummary(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		compaction := overflowWindow(chat, withHooks(compactHooks)+byDelegate)
		chat.Serve(chat.Application, letItStand)
		chat.As(chat.Wren).Try("completeExecution", "", ambertest.Vars{"execution": compaction, "answer": "Mine."}).Refused("execution_not_running")
		call := chat.Serve(chat.Application, `{"summary":"It was long."}`)
		expect.Text(t, call.Get("[name,origin,arguments.event]"), `["digest","KERNEL","compact"]`)
		expect.Contains(t, call.Get("arguments.entries").Raw, "Tell me.", "long long")
		if seen := call.Raw + chat.ReadExecution(compaction, "capture { instructions }").Raw; strings.Contains(seen, "Never read") {
			t.Errorf("the summarizer was read: %s", seen)
		}
		expect.Text(t, chat.Serve(chat.Application, letItStand).Get("arguments.event"), "post_compact")
		expect.Contains(t, chat.NextRequest(chat.ActiveExecution()).Raw, "It was long.", "And now?")
	})
}

func TestAFailedDelegateLeavesHistoryToBeDropped(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		for result, want := range map[string]string{`" "`: "empty_summary", `[1]`: "hook_result_invalid"} {
			chat = chat.OpenAnother()
			compaction := overflowWindow(chat, scenario.WithBash+byDelegate)
			chat.Serve(chat.Application, result)
			chat.WantStatus(compaction, "FAILED "+want)
			reply := chat.ReadExecution(chat.ActiveExecution(), "status turn { prompt } capture { historySkipped }")
			if reply.Get("turn.prompt").Str != "And now?" || reply.Get("capture.historySkipped").Int() == 0 {
				t.Errorf("want the input to run on less history, got %s", reply)
			}
		}
	})
}
