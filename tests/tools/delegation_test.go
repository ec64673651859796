package tools_test

import (
	"slices"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// delegate has an execution call delegate_task, and returns the child conversation.
func delegate(chat scenario.Chat, execution, arguments string) scenario.Chat {
	chat.T.Helper()
	chat.Succeed(execution, "delegate_task "+arguments)
	return chat.Newest()
}

func lastResult(chat scenario.Chat, execution string) string {
	chat.T.Helper()
	return chat.NextRequest(execution).Get("messages.@reverse.0.content").String()
}

func TestAWaitingDelegationGetsTheChildsAnswer(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("graph.delegate_task"), "A {{conversation_kind}} with {{user}}.")
		parent := chat.StartTurn("Private words.")
		chat.Declare("", "Changed.")
		child := delegate(chat, parent, `{"prompt":"Count.","wait":true}`)
		chat.WantStatus(parent, "WAITING")
		expect.Text(t, child.ReadNode("Conversation", child.ID, "parent { id }").Get("parent.id"), chat.ID)
		expect.Text(t, chat.NextRequest(child.ActiveExecution()).Get("messages.#.content"), `["A child with Ada.","Count."]`)
		expect.Text(t, chat.ReadExecution(child.ActiveExecution(), "capture { source } turn { poster { handle } }"), `{"capture":{"source":"INHERITED"},"turn":{"poster":{"handle":"ada"}}}`)
		call := chat.ReadExecution(parent, "toolCalls { nodes { id } }").Get("toolCalls.nodes.0")
		chat.TryFinish(chat.Wren, call, `"forged"`).Refused("not_authorized")

		chat.Complete(child.ActiveExecution(), "Three.")
		expect.Text(t, chat.ReadCall(call).Get("result"), "Three.")
		chat.WantStatus(parent, "RUNNING")

		reportFailure(chat, delegate(chat, parent, `{"prompt":"Again.","wait":true}`).ActiveExecution(), "BLOCKED")
		expect.Contains(t, lastResult(chat, parent), "delegation_failed: blocked")
		chat.Cancel(delegate(chat, parent, `{"prompt":"Again.","wait":true}`).ActiveExecution())
		expect.Contains(t, lastResult(chat, parent), "delegation_failed: canceled")
		delegate(chat, parent, `{"prompt":"Again.","wait":true}`)
		chat.App.Advance(time.Hour)
		expect.Contains(t, lastResult(chat, parent), "delegation_failed: execution_abandoned")
		chat.Complete(parent, "Done.")
		if chat.ActiveExecution() != "" {
			t.Error("an answer that was waited for came as an input too")
		}
	})
}

func TestAnAnswerNotWaitedForComesBackAsAnInput(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("graph.delegate_task"))
		selection := ambertest.Vars{"source": "EXPLICIT", "model": scenario.UsualModel, "constraint": "MODEL"}
		parent := chat.StartTurn("Go.", ambertest.Vars{"fallbackModels": []string{scenario.SpareModel}, "modelSelection": selection})
		child := delegate(chat, parent, `{"prompt":"Count."}`)
		expect.Contains(t, lastResult(chat, parent), `"status":"started"`, child.ReadNode("Conversation", child.ID, "publicId").Get("publicId").Str)
		chat.Declare(`"default_model":"` + scenario.SpareModel + `","fallback_models":["acme/other"]`)

		var waiting []string
		for range 32 {
			waiting = append(waiting, chat.Submit("Wait.").Get("id").Str)
		}
		chat.TrySubmit("Full.").Refused("input_queue_full")
		chat.Complete(child.ActiveExecution(), "Three.")
		expect.Contains(t, chat.ReadNode("Conversation", chat.ID, "queue { text }").Get("queue.32.text").Str, "Three.")
		for _, id := range waiting {
			chat.Do("withdrawInput", "", ambertest.Vars{"id": id})
		}
		chat.Complete(parent, "Started.")

		mail := chat.ActiveExecution()
		expect.Text(t, chat.ReadExecution(mail, "route { model } fallbackModels modelSelection { source constraint }").Get("@values"),
			`[{"model":"`+scenario.UsualModel+`"},["`+scenario.SpareModel+`"],{"source":"INHERITED","constraint":"MODEL"}]`)
		reportFailure(chat, mail, "UNAVAILABLE")
		chat.WantStatus(mail, "FAILED no_selectable_fallback")
	})
}

func TestAChildCanOnlyNarrowWhatItInherits(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		tools := scenario.WithKernel("graph.delegate_task", "memory.write", "memory.ls")
		chat.Declare(tools + `,"approval_rules":[{"tool":"delegate_task|memory_*","verdict":"allow"}],
			"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"}]}`)
		parent := chat.StartTurn("Go.", ambertest.Vars{
			"approvalMode": "ASK", "toolNames": []string{"bash", "delegate_task", "memory_write"},
			"modelSelection": ambertest.Vars{"source": "EXPLICIT", "model": scenario.UsualModel, "constraint": "PROVIDER"},
		})
		chat.Declare(tools)
		for arguments, word := range map[string]string{
			`{"prompt":"Go.","tools":["memory_ls"]}`: "tool_not_declared", `{"prompt":"Go.","model":"acme/none"}`: "unknown_provider", `{"prompt":" "}`: "invalid_arguments",
		} {
			expect.Status(t, chat.RecordCall(parent, "delegate_task "+arguments), "FAILED "+word)
		}
		expect.Text(t, chat.Ada.Must(`{ conversations { totalCount } }`).Get("conversations.totalCount"), "1")

		narrow := delegate(chat, parent, `{"prompt":"Go.","tools":["delegate_task"],"model":"`+scenario.SpareModel+`"}`).ActiveExecution()
		expect.Text(t, chat.ReadExecution(narrow, "route { model } modelSelection { constraint }").Get("@values"), `[{"model":"`+scenario.SpareModel+`"},{"constraint":"PROVIDER"}]`)
		expect.Status(t, chat.RecordCall(narrow, `delegate_task {"prompt":"Go.","tools":["bash"]}`), "FAILED tool_not_declared")
		expect.Status(t, chat.RecordCall(delegate(chat, narrow, `{"prompt":"Go."}`).ActiveExecution(), `bash {}`), "FAILED unknown_tool")

		const write = `memory_write {"path":"agent/a","content":""}`
		child := delegate(chat, parent, `{"prompt":"Go.","wait":true}`)
		expect.Status(t, chat.RecordCall(child.ActiveExecution(), write), "FAILED memory_read_only")
		expect.Status(t, chat.RecordCall(child.ActiveExecution(), `memory_ls {}`), "FAILED unknown_tool")
		expect.Status(t, chat.RecordCall(child.ActiveExecution(), `bash {}`), "NEEDS_APPROVAL")
		chat.Cancel(child.ActiveExecution())

		// What is posted to the child later runs under today's declaration, within the child's mode and memory.
		later := child.StartTurn("More.")
		held := chat.RecordCall(later, write)
		expect.Status(t, held, "NEEDS_APPROVAL")
		expect.Status(t, chat.TryDecide(chat.Ada, held, true).Get("data.payload.toolCall"), "FAILED memory_read_only")
		chat.Complete(later, "Not for the parent.")
		expect.Text(t, chat.ReadNode("Conversation", chat.ID, "queue { text }").Get("queue"), "[]")
	})
}

func TestAChildGetsNoToolThatItsRunnerAnnouncedLater(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		laptop, candidate := addLaptop(chat)
		chat.Declare(scenario.WithKernel("graph.delegate_task") + candidate + `,"runner_tool_names":["read","wipe"]`)
		parent := chat.StartTurn("Go.", ambertest.Vars{"runner": laptop.ID})
		scenario.Announce(laptop, `{"tools":[{"name":"read","description":"Read.","input_schema":{}},{"name":"wipe","description":"Wipe.","input_schema":{}}]}`)
		expect.Text(t, chat.NextRequest(delegate(chat, parent, `{"prompt":"Go."}`).ActiveExecution()).Get("tools.#.function.name"), `["bash","delegate_task","read"]`)

		chat.Do("removeExecutor", "", ambertest.Vars{"id": laptop.ID})
		expect.Text(t, chat.RecordCall(parent, `delegate_task {"prompt":"Go.","wait":true}`).Get("failure"), "delegation_failed: runner_not_eligible")
		chat.WantStatus(parent, "RUNNING")
	})
}

func TestAnOutsidersChildKeepsTheOutsidersRights(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("graph.delegate_task", "memory.write", "conversation.search"))
		chat.RunTurn("The key is under the mat.", "Noted.")
		chat = chat.As(chat.App.Human("bob")).OpenAnother()
		child := delegate(chat, chat.StartTurn("Go."), `{"prompt":"Go.","wait":true}`).ActiveExecution()
		expect.Status(t, chat.RecordCall(child, `memory_write {"path":"agent/a","content":""}`), "FAILED memory_read_only")
		expect.Text(t, chat.RecordCall(child, `session_search {"query":"mat"}`).Get("result.results"), "[]")
		expect.Text(t, chat.ReadExecution(child, "request capture { id }"), `{"request":null,"capture":null}`)
	})
}

func TestDelegationIsBounded(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("graph.delegate_task"))
		const waiting = `{"prompt":"Go.","wait":true}`
		top := chat.StartTurn("Go.")
		deepest := top
		for range 8 {
			deepest = delegate(chat, deepest, waiting).ActiveExecution()
		}
		expect.Status(t, chat.RecordCall(deepest, "delegate_task "+waiting), "FAILED delegation_limit")
		chat.Cancel(top)
		chat.WantStatus(deepest, "CANCELED")

		calls := chat.RecordStep(chat.StartTurn("Go."), slices.Repeat([]string{"delegate_task " + waiting}, 64)...)
		expect.Text(t, calls.Get(`#(status=="CLAIMED")#|#`), "63")
		expect.Status(t, calls.Get("63"), "FAILED delegation_limit")
		chat.Cancel(chat.ActiveExecution())
		expect.Text(t, chat.Wren.Must(`{ executions(status: RUNNING) { totalCount } }`).Get("executions.totalCount"), "0")
	})
}

func TestAnswersThatComeBackCannotDelegateForEver(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithKernel("graph.delegate_task"))
		first := chat.StartTurn("Go.")
		chat.RecordStep(first, slices.Repeat([]string{`delegate_task {"prompt":"Go."}`}, 30)...)
		child := delegate(chat, first, `{"prompt":"Go."}`) // each costs its child and its answer's turn: 63 with the first
		chat.Cancel(first)
		chat.Complete(child.ActiveExecution(), "Done.")
		expect.Status(t, chat.RecordCall(chat.ActiveExecution(), `delegate_task {"prompt":"Go."}`), "FAILED delegation_limit")
	})
}
