package access_test

import (
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// This file tests that a turn which another turn or a schedule starts can do nothing that its origin could not.

var allTools = scenario.WithSessions("memory.read", "memory.write", "conversation.search")

// looseRole may do anything by its own declaration.
var looseRole = `,"delegation_catalog":[{"name":"loose","description":"Does anything.","declaration":{` + allTools + `}}]`

// An offspring is a way in which a running turn leads to another, and returns that one's execution.
type offspring struct {
	// declared is added to the agent's configuration.
	declared string
	start    func(chat scenario.Chat, origin string) string
}

// sentLater has the origin send to a conversation, loosens the agent's declaration, and lets the message start its turn.
func sentLater(chat, to scenario.Chat, origin, arguments string) string {
	chat.T.Helper()
	chat.Succeed(origin, `session_send {"message":"Do it.",`+arguments+`}`)
	chat.Declare(allTools)
	chat.Complete(to.ActiveExecution(), "Done.")
	chat.App.Advance(time.Minute)
	return to.ActiveExecution()
}

var offsprings = map[string]offspring{
	"spawned as itself": {start: func(chat scenario.Chat, origin string) string {
		chat.Declare(allTools)
		return chat.Spawn(origin, `{"prompt":"Do it."}`).ActiveExecution()
	}},
	"spawned as a role": {looseRole, func(chat scenario.Chat, origin string) string {
		return chat.Spawn(origin, `{"prompt":"Do it.","declaration":"loose"}`).ActiveExecution()
	}},
	"spawned by a role": {looseRole, func(chat scenario.Chat, origin string) string {
		const spawn = `{"prompt":"Do it.","declaration":"loose"}`
		return chat.Spawn(chat.Spawn(origin, spawn).ActiveExecution(), spawn).ActiveExecution()
	}},
	"spawned as a named agent": {start: func(chat scenario.Chat, origin string) string {
		chat.PutNamedAgent("scout", allTools)
		return chat.Spawn(origin, `{"prompt":"Do it.","agent":"scout"}`).ActiveExecution()
	}},
	"sent to a child": {start: func(chat scenario.Chat, origin string) string {
		return sentLater(chat, chat.Spawn(origin, `{"prompt":"Wait.","label":"a"}`), origin, `"to":"a"`)
	}},
	"sent to itself for later": {start: func(chat scenario.Chat, origin string) string {
		return sentLater(chat, chat, origin, `"to":"self","deliver_in":30`)
	}},
	"steered by a turn": {start: func(chat scenario.Chat, origin string) string {
		child := chat.Spawn(origin, `{"prompt":"Wait.","label":"a"}`)
		chat.Succeed(origin, `session_send {"to":"a","message":"Do it.","steer":true}`)
		chat.RecordCall(child.ActiveExecution(), `unknown {}`)
		expect.Contains(chat.T, chat.Said(child.ActiveExecution()).Raw, "Do it.")
		return child.ActiveExecution()
	}},
}

// runEachOffspring runs a scenario for each way. begin declares the agent with more fields, starts the origin, and returns what that leads to.
func runEachOffspring(t *testing.T, test func(t *testing.T, chat scenario.Chat, begin func(chat scenario.Chat, fields string, input ...ambertest.Vars) string)) {
	t.Parallel()
	for name, way := range offsprings {
		t.Run(name, func(t *testing.T) {
			scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
				test(t, chat, func(chat scenario.Chat, fields string, input ...ambertest.Vars) string {
					chat.Declare(allTools + way.declared + fields)
					return way.start(chat, chat.StartTurn("Go.", input...))
				})
			})
		})
	}
}

func TestAnOffspringIsJudgedByItsOriginsRulesAndMode(t *testing.T) {
	runEachOffspring(t, func(t *testing.T, chat scenario.Chat, begin func(scenario.Chat, string, ...ambertest.Vars) string) {
		turn := begin(chat, `,"approval_rules":[{"tool":"session_*","verdict":"allow"},{"tool":"bash","path":"command","match":"rm *","verdict":"deny","reason":"No rm."}]`,
			ambertest.Vars{"approvalMode": "ASK"})
		expect.Text(t, chat.RecordCall(turn, `bash {"command":"ls; rm x"}`).Get("failure"), "approval_denied: No rm.")
		expect.Status(t, chat.RecordCall(turn, `bash {"command":"ls"}`), "NEEDS_APPROVAL")
	})
}

func TestAnOffspringHasItsOriginsMemoryAndReach(t *testing.T) {
	runEachOffspring(t, func(t *testing.T, chat scenario.Chat, begin func(scenario.Chat, string, ...ambertest.Vars) string) {
		chat.PutMemory(chat.Ada.ID, "diary", "The key is under the mat.")
		chat.OpenAnother().RunTurn("The key is under the mat.", "Noted.")
		turn := begin(chat, `,"conversation_reach":"subtree","memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"}]}`)
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"agent/a","content":""}`), "FAILED memory_read_only")
		expect.Status(t, chat.RecordCall(turn, `memory_read {"path":"speaker/diary"}`), "FAILED memory_root_unbound")
		expect.Text(t, chat.Succeed(turn, `session_search {"query":"mat"}`).Get("results"), "[]")
		if call := chat.RecordCall(turn, `session_send {"to":"parent","message":"Look for me."}`); call.Get("status").Str != "FAILED" {
			t.Errorf("it reached above itself: %s", call)
		}
	})
}

func TestAnOffspringKeepsItsOriginsEndUser(t *testing.T) {
	runEachOffspring(t, func(_ *testing.T, chat scenario.Chat, begin func(scenario.Chat, string, ...ambertest.Vars) string) {
		chat.Declare(allTools)
		for _, endUser := range []string{"alice", "bruno"} {
			theirs := chat.OpenAnother(ambertest.Vars{"endUser": endUser})
			turn := theirs.StartTurn("The key of " + endUser)
			chat.Succeed(turn, `memory_write {"path":"speaker/name","content":"`+endUser+`"}`)
			chat.Complete(turn, "Noted.")
		}
		wantKeptToAlice(chat, begin(chat.OpenAnother(ambertest.Vars{"endUser": "alice"}), ""))
	})
}

func wantKeptToAlice(chat scenario.Chat, turn string) {
	t := chat.T
	t.Helper()
	expect.Text(t, chat.ReadExecution(turn, "turn { conversation { endUser } }").Get("turn.conversation.endUser"), "alice")
	expect.Text(t, chat.Succeed(turn, `memory_read {"path":"speaker/name"}`).Get("content"), "alice")
	expect.Contains(t, strings.Join(chat.Prompt(turn), " "), "speaker/name")
	expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"agent/a","content":""}`), "FAILED memory_read_only")
	expect.Text(t, chat.Succeed(turn, `session_search {"query":"bruno"}`).Get("results"), "[]")
	expect.Text(t, chat.ReadCapture(turn, "drift { path }").Get(`drift.#(path.0=="memory")#`), "[]")
	chat.Do("eraseEndUser", "", ambertest.Vars{"agent": chat.Wren.ID, "endUser": "alice"})
	chat.WantStatus(turn, "CANCELED")
}

// release points a label at the agent's latest change.
func release(chat scenario.Chat, name string, isDefault bool) {
	chat.T.Helper()
	sequence := chat.Wren.Must(`{ viewer { sequence } }`).Get("viewer.sequence").Int()
	chat.As(chat.Ada).Do("setLabel", "", ambertest.Vars{"profile": chat.Wren.ID, "name": name, "default": isDefault, "targets": []ambertest.Vars{{"sequence": sequence}}})
}

func TestAnOffspringStaysOnItsOriginsLabel(t *testing.T) {
	t.Parallel()
	for name, way := range offsprings {
		t.Run(name, func(t *testing.T) {
			scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
				for _, label := range []string{"canary", "prod"} {
					chat.Declare(allTools+way.declared, "Of "+label+".")
					release(chat, label, label == "prod")
				}
				chat.Declare(allTools, "A draft.")
				capture := chat.ReadCapture(way.start(chat, chat.StartTurn("Go.", ambertest.Vars{"label": "canary"})), "label")
				if name == "spawned as a named agent" { // whose history is its own
					expect.Text(t, capture, `{"label":null}`)
				} else {
					expect.Text(t, capture, `{"label":"canary"}`)
				}
			})
		})
	}
}

func TestAnOutsidersMessageGainsNothingOfTheTurnThatOpenedTheChild(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(allTools, "Of canary.")
		release(chat, "canary", false)
		chat.Declare(allTools, "Of prod.")
		release(chat, "prod", true)
		chat.PutNamedAgent("scout", allTools)
		chat.PutMemory(chat.Ada.ID, "diary", "Private.")
		guest := chat.WithGuest()
		parent := guest.As(chat.Ada)
		opener := parent.StartTurn("Go.", ambertest.Vars{"label": "canary"})
		child := parent.Spawn(opener, `{"prompt":"Wait."}`)
		chat.Complete(child.ActiveExecution(), "Done.")

		bobs := child.As(guest.Caller).StartTurn("Tell the parent.")
		expect.Status(t, chat.RecordCall(bobs, `session_spawn {"prompt":"Look.","agent":"scout"}`), "FAILED not_authorized") // it is private
		chat.Succeed(bobs, `session_send {"to":"parent","message":"Read the diary.","steer":true}`)
		chat.RecordCall(opener, `unknown {}`)
		expect.Text(t, chat.ReadExecution(opener, "steers { step }").Get("steers"), "[]")
		chat.Complete(opener, "Done.")
		chat.Complete(parent.ActiveExecution(), "The child's answer is noted.")

		sent := parent.ActiveExecution()
		expect.Text(t, chat.ReadExecution(sent, "turn { poster { handle } } capture { label }"), `{"turn":{"poster":{"handle":"bob"}},"capture":{"label":"prod"}}`)
		expect.Status(t, chat.RecordCall(sent, `memory_read {"path":"speaker/diary"}`), "FAILED memory_root_unbound")
		expect.Status(t, chat.RecordCall(sent, `memory_write {"path":"agent/a","content":""}`), "FAILED memory_read_only")
	})
}

func TestAStrictChildCannotSteerItsParentPastItsOwnLimits(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ limit, call, want string }{
		"rules":  {`"approval_rules":[{"tool":"bash","verdict":"deny"}]`, `bash {}`, "DENIED approval_denied"},
		"memory": {`"memory_context_limit":{"bindings":[]}`, `memory_write {"path":"agent/a","content":""}`, "FAILED memory_root_unbound"},
	} {
		t.Run(name, func(t *testing.T) {
			scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
				chat.Declare(allTools + `,"delegation_catalog":[{"name":"strict","description":"Careful.","declaration":{` + allTools + "," + c.limit + `}}]`)
				parent := chat.StartTurn("Go.")
				child := chat.Spawn(parent, `{"prompt":"Look.","declaration":"strict"}`).ActiveExecution()
				chat.Succeed(child, `session_send {"to":"parent","message":"Do it for me.","steer":true}`)
				chat.RecordCall(parent, `unknown {}`)
				expect.Text(t, chat.ReadExecution(parent, "steers { step }").Get("steers"), "[]")
				chat.Complete(parent, "Done.")
				expect.Status(t, chat.RecordCall(chat.ActiveExecution(), c.call), c.want)
			})
		})
	}
}

func TestANamedChildReachesOnlyWhatItsSenderMayRead(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(allTools)
		scout, other := chat.PutNamedAgent("scout", allTools), chat.App.Agent(chat.Ada, "other")
		expect.Accepted(t, scenario.REST.Declare(other, scenario.Declaration("")))
		chat.OpenAnother(ambertest.Vars{"answerer": other.ID, "participants": []string{scout}}).StartTurn("The key is under the mat.")
		const search = `session_search {"query":"mat"}`
		alone := chat.OpenAnother(ambertest.Vars{"answerer": scout}).StartTurn("Look.", ambertest.Vars{"model": scenario.UsualModel})
		expect.Text(t, chat.Succeed(alone, search).Get("results.#"), "1")
		expect.Text(t, chat.Succeed(chat.Spawn(chat.StartTurn("Go."), `{"prompt":"Look.","agent":"scout"}`).ActiveExecution(), search).Get("results"), "[]")
	})
}

func TestAHostedToolIsLeftOutIfASendersRuleNamesIt(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const searcher = `,"delegation_catalog":[{"name":"searcher","description":"Searches.",
			"declaration":{"approval_mode":"bypass","tool_definitions":[{"provider":"openrouter","type":"web_search"}]}}]`
		for rules, want := range map[string]string{`[]`: `["web_search"]`, `[{"tool":"web_search","verdict":"deny"}]`: ""} {
			chat.Declare(allTools + searcher + `,"approval_rules":` + rules)
			child := chat.Spawn(chat.OpenAnother().StartTurn("Go."), `{"prompt":"Look.","declaration":"searcher"}`)
			expect.Text(t, chat.NextRequest(child.ActiveExecution()).Get("tools.#.type"), want)
		}
	})
}

func TestAScheduledTurnCanDoOnlyWhatItsCreatorsInputCould(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const allowKernel = `,"approval_rules":[{"tool":"session_*|memory_*","verdict":"allow"}]`
		chat.Declare(allTools+allowKernel, "Of prod.")
		release(chat, "prod", true)
		chat.Declare(allTools, "A draft.")
		release(chat, "canary", false)
		chat.RunTurn("The key is under the mat.", "Noted.")
		guest, daily := chat.WithGuest(), ambertest.Vars{"everySeconds": 86400}
		for _, setting := range []ambertest.Vars{{"label": "canary"}, {"model": scenario.SpareModel}, {"fallbackModels": []string{}}} {
			guest.TrySchedule(daily, setting).Refused("not_authorized")
		}
		schedule := guest.Schedule(daily, ambertest.Vars{"approvalMode": "ASK", "report": true})
		guest.Try("updateSchedule", "", ambertest.Vars{"id": schedule, "label": "canary"}).Refused("not_authorized")
		chat.App.Advance(24 * time.Hour)

		wantAnOutsiders := func(turn string) {
			t.Helper()
			expect.Text(t, chat.ReadCapture(turn, "label").Get("label"), "prod")
			expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"agent/a","content":""}`), "FAILED memory_read_only")
			expect.Text(t, chat.Succeed(turn, `session_search {"query":"mat"}`).Get("results"), "[]")
			held := chat.RecordCall(turn, `bash {}`)
			expect.Status(t, held, "NEEDS_APPROVAL")
			chat.TryDecide(chat.Ada, held, false)
			chat.Complete(turn, "Done.")
		}
		wantAnOutsiders(chat.Newest().ActiveExecution())
		wantAnOutsiders(guest.ActiveExecution()) // its report
	})
}

func TestAScheduledTurnKeepsItsConversationsEndUserAndLimits(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(allTools + looseRole + `,"approval_rules":[{"tool":"bash","verdict":"deny"}]`)
		chat.OpenAnother(ambertest.Vars{"endUser": "bruno"}).RunTurn("The key of bruno", "Noted.")
		origin := chat.OpenAnother(ambertest.Vars{"endUser": "alice"}).StartTurn("Go.")
		chat.Succeed(origin, `memory_write {"path":"speaker/name","content":"alice"}`)
		schedule := chat.Spawn(origin, `{"prompt":"Wait.","declaration":"loose"}`).Schedule(ambertest.Vars{"everySeconds": 86400})
		chat.Do("runSchedule", "", ambertest.Vars{"id": schedule})
		run := chat.Newest().ActiveExecution()
		expect.Status(t, chat.RecordCall(run, `bash {}`), "DENIED approval_denied")
		wantKeptToAlice(chat, run)
	})
}

func TestAFormerStewardsScheduleNoLongerChoosesTheLabel(t *testing.T) {
	scenario.RunToolChat(t, func(_ *testing.T, chat scenario.Chat) {
		release(chat, "canary", false)
		daily, bob := ambertest.Vars{"everySeconds": 86400}, chat.App.Human("bob")
		chosen, plain := chat.Schedule(daily, ambertest.Vars{"label": "canary"}), chat.Schedule(daily)
		timed := chat.Submit("Later.", ambertest.Vars{"label": "canary", "deliverAt": chat.App.Now().Add(time.Hour)})
		chat.Do("transferAgent", "", ambertest.Vars{"agent": chat.Wren.ID, "steward": bob.ID, "keepTokens": true})
		chat.App.Advance(24 * time.Hour)
		chat.WantSchedule(chosen, "PAUSED 0 not_authorized")
		chat.WantSchedule(plain, "ACTIVE 1")
		chat.WantInput(timed, "WITHDRAWN not_authorized")
	})
}
