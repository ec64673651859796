package sessions_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func prompt(chat scenario.Chat) string {
	chat.T.Helper()
	return chat.Read("activeExecution { turn { prompt } }").Get("activeExecution.turn.prompt").Str
}

func TestASpawnedChildLastsAndItsAnswersComeBack(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions(), "A {{conversation_kind}}.")
		turn := chat.StartTurn("Go.")
		child := chat.Spawn(turn, `{"prompt":"Count.","label":"counter","model":"`+scenario.SpareModel+`"}`)
		expect.Text(t, chat.Said(child.ActiveExecution()), `["A child.","Count."]`)
		expect.Status(t, chat.RecordCall(turn, `session_spawn {"prompt":"Again.","label":"counter"}`), "FAILED name_taken")
		expect.Status(t, chat.RecordCall(turn, `session_spawn {"prompt":"Again.","label":"parent"}`), "FAILED invalid_arguments")
		chat.Complete(turn, "Started.")
		chat.Complete(child.ActiveExecution(), "Three.")
		expect.Contains(t, prompt(chat), `("counter") has finished`, "Three.")

		answered := chat.ActiveExecution()
		expect.Text(t, chat.Succeed(answered, `session_send {"to":"counter","message":"Now double it."}`).Get("status"), "sent")
		expect.Contains(t, chat.Said(child.ActiveExecution()).Raw, `"Count.","Three.","A message from session `, "Now double it.")
		expect.Text(t, chat.ReadExecution(child.ActiveExecution(), "route { model }").Get("route.model"), scenario.SpareModel)
		chat.Complete(child.ActiveExecution(), "Six.")
		queued := chat.Read("queue { text sender { id } }").Get("queue.0")
		expect.Contains(t, queued.Get("text").Str, "Six.")
		expect.Text(t, queued.Get("sender.id"), answered)
		scenario.WantVerified(t, chat.App)
	})
}

func TestASpawnThatWaitsGetsTheAnswerAndTheAddress(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions())
		turn := chat.StartTurn("Go.")
		call := chat.RecordCall(turn, `session_spawn {"prompt":"Count.","wait":true}`)
		child := chat.Newest()
		chat.WantStatus(turn, "WAITING")
		chat.Complete(child.ActiveExecution(), "Three.")
		address := child.Read("publicId").Get("publicId").Str
		expect.Text(t, chat.ReadCall(call).Get("result"), `{"answer":"Three.","session_id":"`+address+`"}`)
		chat.Succeed(turn, `session_send {"to":"`+address+`","message":"More."}`)
		expect.Contains(t, prompt(child), "More.")
	})
}

func TestOneStepCanSpawnSendAndAsk(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions())
		calls := chat.RecordStep(chat.StartTurn("Go."), `session_spawn {"prompt":"Count.","label":"a"}`, `session_send {"to":"a","message":"Then sum."}`,
			`session_send {"to":"a","message":"Then rest.","deliver_at":"2036-01-01T01:00:00+01:00"}`, `session_status {"to":"a"}`)
		expect.Text(t, calls.Get("3.result.{status,waiting_for,queued,timed}"), `{"status":"running","waiting_for":"model","queued":1,"timed":["2036-01-01T00:00:00Z"]}`)
	})
}

func TestANamedAgentAnswersAsItself(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions(), "Wren's own.")
		scout := chat.PutNamedAgent("scout", scenario.WithKernel("memory.write", "conversation.send"))
		turn := chat.StartTurn("Go.", vars{"model": scenario.SpareModel})
		expect.Contains(t, chat.RecordCall(turn, `session_spawn {"prompt":"Look.","agent":"spy"}`).Get("failure").Str, "not_found", `"scout"`)
		child := chat.Spawn(turn, `{"prompt":"Look.","agent":"scout"}`)
		looking := child.ActiveExecution()
		expect.Text(t, chat.Said(looking), `["You are scout.","Look."]`)
		expect.Text(t, chat.ReadExecution(looking, "route { model }").Get("route.model"), scenario.SpareModel) // it has none of its own
		chat.Succeed(looking, `memory_write {"path":"agent/trail","content":"North."}`)
		expect.Text(t, chat.ReadNode("Profile", scout, "memoryDocuments { path }").Get("memoryDocuments.#.path"), `["trail"]`)

		chat.Complete(turn, "Started.")
		chat.Succeed(looking, `session_send {"to":"parent","message":"Halfway."}`)
		expect.Text(t, chat.Said(chat.ActiveExecution()).Get("0"), "Wren's own.")
		expect.Text(t, chat.ReadExecution(chat.ActiveExecution(), "route { model }").Get("route.model"), scenario.SpareModel)

		expect.Accepted(t, scenario.REST.DeleteAgent(chat.Wren, "scout"))
		chat.WantStatus(looking, "CANCELED")
		expect.Contains(t, chat.Read("queue { text }").Raw, "failed: canceled")
		scenario.WantVerified(t, chat.App)
	})
}

func TestOnlyOnesOwnLineCanBeAddressed(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions())
		turn := chat.StartTurn("Go.")
		sibling, child := chat.Spawn(turn, `{"prompt":"One.","label":"one"}`), chat.Spawn(turn, `{"prompt":"Two."}`)
		grandchild := chat.Spawn(child.ActiveExecution(), `{"prompt":"Three."}`)
		status := func(from scenario.Chat, to string) gjson.Result {
			return chat.RecordCall(from.ActiveExecution(), `session_status {"to":"`+to+`"}`)
		}
		address := func(c scenario.Chat) string { return c.Read("publicId").Get("publicId").Str }
		for _, to := range []string{"self", "parent", address(chat), address(child), address(grandchild)} {
			expect.Status(t, status(child, to), "SUCCEEDED")
		}
		for _, to := range []string{"one", address(sibling), address(chat.OpenAnother()), ""} {
			expect.Status(t, status(child, to), "FAILED not_found")
		}
		expect.Status(t, status(chat, address(grandchild)), "SUCCEEDED")
		expect.Status(t, status(grandchild, address(chat)), "FAILED not_found")
		expect.Status(t, status(chat, "parent"), "FAILED not_found")
		for _, to := range []string{"self", "parent"} {
			expect.Status(t, chat.RecordCall(child.ActiveExecution(), `session_cancel {"to":"`+to+`"}`), "FAILED not_authorized")
		}
	})
}

func TestCancelingLeavesAChildUsable(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions() + `,"approval_rules":[]`)
		turn := chat.StartTurn("Go.")
		child := chat.Spawn(turn, `{"prompt":"Count.","label":"a"}`)
		counting := child.ActiveExecution()
		chat.RecordCall(counting, `bash {}`)
		chat.RecordStep(turn, `session_send {"to":"a","message":"More."}`, `session_send {"to":"a","message":"Later.","deliver_in":60}`)
		expect.Text(t, chat.Succeed(turn, `session_status {"to":"a"}`).Get("waiting_for"), "tool")
		expect.Text(t, chat.Succeed(turn, `session_cancel {"to":"a"}`).Get("{canceled,withdrawn}"), `{"canceled":true,"withdrawn":2}`)
		chat.WantStatus(counting, "CANCELED")
		expect.Text(t, chat.Succeed(turn, `session_status {"to":"a"}`).Get("{status,queued,timed}"), `{"status":"idle","queued":0,"timed":[]}`)
		expect.Text(t, chat.Read("queue { text }").Get("queue"), "[]") // it knows what it has stopped
		chat.Succeed(turn, `session_send {"to":"a","message":"Start over."}`)
		expect.Contains(t, prompt(child), "Start over.")
	})
}

func TestAWakeUpRunsOnTheDeclarationOfItsDay(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions(), "Old.")
		turn := chat.StartTurn("Remind me.")
		for arguments, word := range map[string]string{
			`"deliver_at":"tomorrow"`: "invalid_arguments", `"deliver_at":"2036-01-01T00:00:00Z","deliver_in":5`: "invalid_arguments",
			`"deliver_at":"2020-01-01T00:00:00Z"`: "deliver_at_in_past", `"deliver_in":2000000000`: "deliver_at_too_far",
		} {
			expect.Status(t, chat.RecordCall(turn, `session_send {"to":"self","message":"Tea.",`+arguments+`}`), "FAILED "+word)
		}
		expect.Text(t, chat.Succeed(turn, `session_send {"to":"self","message":"Tea.","deliver_in":7200}`).Get("status"), "timed")
		chat.Complete(turn, "I will.")
		chat.Declare(scenario.WithSessions()+`,"approval_rules":[{"tool":"bash","verdict":"deny"}]`, "New.")
		chat.App.Advance(2 * time.Hour)
		expect.Contains(t, prompt(chat), "you sent to yourself", "Tea.")
		expect.Text(t, chat.Said(chat.ActiveExecution()).Get("0"), "New.")
		expect.Status(t, chat.RecordCall(chat.ActiveExecution(), `bash {}`), "DENIED approval_denied")
		chat.Complete(chat.ActiveExecution(), "Tea.")
		if chat.ActiveExecution() != "" {
			t.Error("the answer to a wake-up came back as an input")
		}
	})
}

func TestAMessageKeepsADeclarationThatItsPosterBrought(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions(), "Standing.")
		turn := chat.StartTurn("Go.")
		child := chat.Spawn(turn, `{"prompt":"Count."}`)
		chat.Cancel(child.ActiveExecution())
		chat.Cancel(turn)
		chat.Cancel(chat.ActiveExecution())
		chat.Succeed(child.StartTurn("Tell them.", scenario.InlineDeclaration(scenario.WithSessions(), "Brought.")), `session_send {"to":"parent","message":"Hello."}`)
		chat.Do("eraseConversation", "", vars{"id": child.ID})
		expect.Text(t, chat.Said(chat.ActiveExecution()).Get("0"), "Brought.")
	})
}

func TestAnAgentsSteerJoinsAChildAndIsAnsweredOnce(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions() + `,"approval_rules":[{"tool":"check","verdict":"deny"}]`)
		turn := chat.StartTurn("Go.")
		child := chat.Spawn(turn, `{"prompt":"Count.","label":"a"}`)
		steered := func(execution string) {
			t.Helper()
			chat.Succeed(turn, `session_send {"to":"a","message":"Skip the odd ones.","steer":true}`)
			chat.RecordCall(execution, `unknown {}`)
			expect.Contains(t, chat.Said(execution).Get("@reverse.0").Str, "Skip the odd ones.")
			chat.Complete(execution, "Two.")
		}
		steered(child.ActiveExecution())
		expect.Text(t, chat.Read("queue { id }").Get("queue.#"), "1")
		steered(child.StartTurn("A person's turn, whose answer would not come back by itself."))
		expect.Text(t, chat.Read("queue { id }").Get("queue.#"), "2")
	})
}

func TestTwoAgentsThatKeepSendingStopAtTheLimit(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions())
		chat.PutNamedAgent("scout", scenario.WithSessions())
		turn := chat.StartTurn("Go.")
		child := chat.Spawn(turn, `{"prompt":"Talk.","agent":"scout","label":"scout"}`)
		chat.Complete(turn, "Started.")
		refused := 0
		for busy := true; busy; {
			busy = false
			for to, from := range map[string]scenario.Chat{"scout": chat, "parent": child} {
				if running := from.ActiveExecution(); running != "" {
					call := chat.RecordCall(running, `session_send {"to":"`+to+`","message":"And you?"}`)
					if strings.HasPrefix(call.Get("failure").Str, "delegation_limit") {
						refused++
					}
					chat.Complete(running, "Sent.")
					busy = true
				}
			}
		}
		if count := chat.Ada.Must(`{ executions { totalCount } }`).Get("executions.totalCount").Int(); count < 63 || count > 64 || refused == 0 {
			t.Errorf("they ran %d executions and were refused %d times", count, refused)
		}
	})
}

func TestAnAgentCannotWakeItselfForEver(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithSessions())
		const again = `session_send {"to":"self","message":"Again.","deliver_in":600}`
		chat.StartTurn("Go.")
		for range 63 {
			turn := chat.ActiveExecution()
			chat.Succeed(turn, again)
			chat.Complete(turn, "Later.")
			chat.App.Advance(10 * time.Minute)
		}
		expect.Status(t, chat.RecordCall(chat.ActiveExecution(), again), "FAILED delegation_limit")
	})
}
