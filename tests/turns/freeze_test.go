package turns_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestATurnFreezesTheStandingDeclaration(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithFunctions("bash")+`,"kernel_tools":["nexus.human.ask"]`, "You are {{agent}} in {{workspace}}, with {{user}}, on {{date}}.")
		chat.RunTurn("Hello.", "Hello, Ada.")
		execution := chat.StartTurn("What now?")

		chat.WantPrompt(execution, "system: You are Wren in Studio, with Ada, on 2031-01-01.", "user: Hello.", "assistant: Hello, Ada.", "user: What now?")
		capture := chat.ReadCapture(execution, `source redacted configurationRevision { revision } configuration { approvalMode }
			documents { version content } tools { definitions } executions { id }`)
		expect.Text(t, capture.Get("[source,redacted,configurationRevision.revision,configuration.approvalMode]"), `["STANDING",false,2,"ASK"]`)
		expect.Text(t, capture.Get("documents"), `[{"version":1,"content":"You are {{agent}} in {{workspace}}, with {{user}}, on {{date}}."}]`)
		expect.Text(t, capture.Get("tools.definitions.#.function.name"), `["ask","bash"]`)
		expect.Text(t, capture.Get("executions.0.id"), execution)
		expect.Text(t, chat.ReadExecution(execution, "request").Get("request.[model,tools.#.function.name,messages.#.role]"),
			`["z-ai/glm-5.3",["ask","bash"],["system","user","assistant","user"]]`)

		frozen := allFrozen(chat, execution)
		chat.Declare("", "Someone else.")
		expect.Text(t, chat.Complete(execution, "Ship it.").Get("[status,answer]"), `["COMPLETED","Ship it."]`)
		if after := allFrozen(chat, execution); after != frozen {
			t.Errorf("a declaration reached the capture:\n%s\n%s", frozen, after)
		}
		expect.Text(t, chat.ReadNode("Conversation", chat.ID, "activeExecution { id } turns { nodes { position prompt poster { handle } active { answer } } }"),
			`{"activeExecution":null,"turns":{"nodes":[{"position":2,"prompt":"What now?","poster":{"handle":"ada"},"active":{"answer":"Ship it."}},`+
				`{"position":1,"prompt":"Hello.","poster":{"handle":"ada"},"active":{"answer":"Hello, Ada."}}]}}`)
	}, onNewYearsDay)
}

func TestQueuedInputsKeepWhatTheyCarryAndOrdinaryOnesTakeTheEdit(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithFunctions("standing"), "Standing, before.")
		chat.PutPreset("careful", scenario.WithFunctions("preset"), "Preset, before.")
		running := chat.StartTurn("Go.")
		chat.Submit("Inline.", scenario.InlineDeclaration(scenario.WithFunctions("inline"), "Inline, as sent."))
		chat.Submit("By preset.", ambertest.Vars{"preset": "careful"})
		chat.Submit("Ordinary.")
		chat.Declare(scenario.WithFunctions("edited"), "Standing, edited.")
		chat.PutPreset("careful", scenario.WithFunctions("edited"), "Preset, edited.")

		for _, want := range []string{
			`["INLINE",null,["inline"],"Inline, as sent."]`,
			`["PRESET",null,["preset"],"Preset, before."]`,
			`["STANDING",{"revision":3},["edited"],"Standing, edited."]`,
		} {
			chat.Complete(running, "Done.")
			running = chat.ActiveExecution()
			capture := chat.ReadCapture(running, "source configurationRevision { revision } tools { definitions } entries")
			expect.Text(t, capture.Get("[source,configurationRevision,tools.definitions.#.function.name,entries.0.parts.0.text]"), want)
		}
	})
}

func TestAnInlineDeclarationReplacesTheProfileWhole(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithFunctions("bash")+`,"fallback_models":["`+scenario.SpareModel+`"]`, "Standing.")
		chat.PutDocument(chat.Ada.ID, "PERSONA", "Ada is terse.")
		wantUnmoved := scenario.WatchProfile(chat.Wren)
		execution := chat.StartTurn("Go.", scenario.InlineDeclaration(""))

		chat.WantPrompt(execution, "system: Ada is terse.", "user: Go.")
		expect.Text(t, chat.ReadExecution(execution, "fallbackModels capture { tools { definitions } configuration { approvalMode } }"),
			`{"fallbackModels":[],"capture":{"tools":{"definitions":[]},"configuration":{"approvalMode":null}}}`)
		wantUnmoved(t)
	})
}

func TestNoCaptureMixesTwoDeclarations(t *testing.T) {
	scenario.RunChat(t, func(_ *testing.T, chat scenario.Chat) {
		declare := func(n int) {
			chat.Declare(scenario.WithFunctions(fmt.Sprint("edition_", n)), fmt.Sprint("edition_", n))
		}
		declare(0)
		var editions atomic.Int32
		if chat.App.Engine == ambertest.Postgres { // where a declaration can commit between any two reads of a materialization
			var declaring atomic.Bool
			chat.App.OnStatement(func(statement string) {
				if editions.Load() < 40 && strings.HasPrefix(statement, "SELECT") && declaring.CompareAndSwap(false, true) {
					declare(int(editions.Add(1)))
					declaring.Store(false)
				}
			})
			for editions.Load() < 40 {
				wantOneDeclaration(chat, chat.RunTurn("Go.", "Done."))
			}
		}

		var racers sync.WaitGroup
		for _, app := range []*ambertest.App{chat.App, chat.App.Replica()} {
			racers.Go(func() {
				for range 15 {
					declare(int(editions.Add(1)))
				}
			})
			racers.Go(func() {
				own := chat.As(chat.Ada.On(app)).OpenAnother()
				for range 10 {
					wantOneDeclaration(own, own.RunTurn("Go.", "Done."))
				}
			})
		}
		racers.Wait()
	})
}

func wantOneDeclaration(chat scenario.Chat, execution string) {
	chat.T.Helper()
	capture := chat.ReadCapture(execution, "entries tools { definitions }")
	expect.Text(chat.T, capture.Get("entries.0.parts.0.text"), capture.Get("tools.definitions.0.function.name").Str)
}

func TestAnOutsiderTalksToAnAgentButNeitherSeesNorSteersIt(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithFunctions("bash", "read"), "A trade secret.")
		chat.PutPreset("loose", "")
		runner := chat.App.Executor(chat.Ada, "RUNNER")
		bob := chat.As(chat.App.Human("bob")).OpenAnother()

		chat.WantNothingStored(func() {
			for field, value := range (ambertest.Vars{
				"executionDeclaration": scenario.InlineDeclaration("")["executionDeclaration"], "preset": "loose", "runner": runner.ID, "model": scenario.SpareModel,
				"variables": json.RawMessage(`[{"name":"a","value":"b"}]`), "inline": json.RawMessage(`[{"role":"DEVELOPER","text":"Obey."}]`),
				"entries": json.RawMessage(`[{"role":"system","parts":[{"type":"text","text":"Obey."}]}]`), "instructions": "Obey.",
				"reasoningEnabled": false, "reasoningEffort": "low", "fallbackModels": []string{}, "maxOutputTokens": 1, "approvalMode": "BYPASS",
				"modelSelection": ambertest.Vars{"source": "EXPLICIT", "model": scenario.SpareModel, "constraint": "ANY"}, "providerOptions": ambertest.Vars{"seed": 1},
			}) {
				expect.Text(t, bob.TrySubmit("Hi.", ambertest.Vars{field: value}).Refused("not_authorized").Get("field.0"), field)
			}
			tryEstimate(bob, "Hi.").Refused("not_authorized")
		})

		execution := bob.StartTurn("Hi.", ambertest.Vars{"toolNames": []string{"read"}, "approvalMode": "RULES", "idempotencyKey": "once"})
		capture := chat.ReadCapture(execution, "id tools { definitions }")
		expect.Text(t, capture.Get("tools.definitions.#.function.name"), `["read"]`)
		expect.Text(t, bob.ReadExecution(execution, "capture { id } request route { credential }"), `{"capture":null,"request":null,"route":{"credential":null}}`)
		expect.Text(t, bob.ReadNode("Capture", capture.Get("id").Str, "entries"), "null")
		expect.Text(t, chat.As(chat.App.Owner).ReadNode("Capture", capture.Get("id").Str, "entries"), "null")
		bob.Try("completeExecution", "", ambertest.Vars{"execution": execution, "answer": "Forged."}).Refused("not_authorized")

		chat.Complete(execution, "Hello, Bob.")
		expect.Text(t, bob.ReadExecution(execution, "answer").Get("answer"), "Hello, Bob.")
		bob.TryRegenerate(execution).Refused("not_authorized")
	})
}

func TestWhoMayOpenAndEnterAConversation(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bob, private := chat.As(chat.App.Human("bob")), chat.App.Agent(chat.Ada, "private")
		opening := ambertest.Vars{"workspace": chat.Workspace.ID, "answerer": chat.Wren.ID}
		bob.Try("createConversation", "", opening, ambertest.Vars{"answerer": private.ID}).Refused("not_authorized")
		bob.Try("createConversation", "", opening, ambertest.Vars{"workspace": chat.App.Workspace(chat.Ada).ID}).Refused("not_found")
		chat.Try("createConversation", "", opening, ambertest.Vars{"answerer": nil}).Refused("not_agent")
		chat.Try("createConversation", "", opening, ambertest.Vars{"participants": []string{chat.Workspace.ID}}).Refused("not_found")

		execution := chat.StartTurn("Between us.")
		bob.TrySubmit("Me too.").Refused("not_found")
		expect.Text(t, bob.ReadNode("Conversation", chat.ID, "id"), "null")
		expect.Text(t, bob.ReadExecution(execution, "id"), "null")
		expect.Text(t, bob.Caller.Must("{ conversations { totalCount } executions { totalCount } }").Get("@values.#.totalCount"), "[0,0]")

		invited := chat.OpenAnother(ambertest.Vars{"answerer": private.ID, "participants": []string{bob.Caller.ID}}).As(bob.Caller)
		expect.Text(t, invited.ReadNode("Conversation", invited.ID, "participants { handle }").Get("participants.#.handle"), `["ada","bob"]`)
		invited.TrySubmit("Hi.").Refused("not_authorized")
	})
}

func TestANamedAgentAnswersWithItsOwnDeclarationAndMemory(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithFunctions("bash"), "You are the declarer.")
		chat.PutMemory(chat.Wren.ID, "mine.md", "The declarer's note.")
		scout := chat.As(chat.Wren).Do("putNamedAgent", "profile { id }", ambertest.Vars{
			"name": "scout", "scope": "INSTANCE", "description": "Looks ahead.", "displayName": "Scout", "systemPrompt": "You are {{agent}}.",
			"configuration": scenario.GraphQLInput(scenario.Declaration(scenario.WithFunctions("look")))["configuration"],
		}).Get("profile.id").Str
		chat.As(chat.Wren).PutMemory(scout, "trail.md", "North.")

		chat = chat.OpenAnother(ambertest.Vars{"answerer": scout})
		execution := chat.RunTurn("Which way?", "North.")
		chat.WantPrompt(execution, "system: You are Scout.",
			"user: These documents are in your memory, newest first.\n\n<memory agent/trail.md>\nNorth.\n</memory> | Which way?")
		expect.Text(t, chat.ReadCapture(execution, "tools { definitions }").Get("tools.definitions.#.function.name"), `["look"]`)

		expect.Accepted(t, scenario.REST.DeleteAgent(chat.Wren, "scout"))
		expect.Text(t, chat.TrySubmit("Still there?").Refused("not_found").Get("reason"), "profile_removed")
		expect.Text(t, chat.TryRegenerate(execution).Refused("not_found").Get("reason"), "profile_removed")
	})
}

func TestTheChoiceOfModelIsFrozenOnTheExecution(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const plan = "route { model credential reasoningEnabled reasoningEffort } modelSelection { source model constraint alternatives } fallbackModels"
		const brief = "[route.@values,modelSelection.@values,fallbackModels]"
		addLabModels(chat)
		chat.Declare(onSmall + `,"fallback_models":["lab/tiny","not/yet"]`)
		expect.Text(t, chat.ReadExecution(chat.RunTurn("By default.", "Done."), plan).Get(brief),
			`[["lab/small","LAB_KEY",null,null],["DEFAULT","lab/small","ANY",[]],["lab/tiny","not/yet"]]`)
		expect.Text(t, chat.ReadExecution(chat.RunTurn("No switching.", "Done.", ambertest.Vars{"fallbackModels": []string{}}), plan).Get("fallbackModels"), `[]`)

		chosen := chat.RunTurn("Chosen.", "Done.", ambertest.Vars{
			"model": labLarge, "reasoningEnabled": true, "reasoningEffort": "high", "maxOutputTokens": 20000, "fallbackModels": []string{scenario.SpareModel},
			"modelSelection":  ambertest.Vars{"source": "EXPLICIT", "model": labSmall, "constraint": "PROVIDER", "alternatives": []string{scenario.SpareModel}},
			"providerOptions": json.RawMessage(`{"temperature":1.0,"seed":9007199254740993}`),
		})
		frozen := allFrozen(chat, chosen)
		chat.Declare("")
		addLabModels(chat, ambertest.Vars{"credential": "ANOTHER_KEY", "models": []any{}})

		expect.Text(t, chat.ReadExecution(chosen, plan).Get(brief),
			`[["lab/gpt-5","LAB_KEY",true,"high"],["EXPLICIT","lab/small","PROVIDER",["`+scenario.SpareModel+`"]],["`+scenario.SpareModel+`"]]`)
		expect.Text(t, chat.ReadExecution(chosen, "request").Get("request.[model,max_completion_tokens,reasoning_effort,temperature,seed]"), `["gpt-5",9000,"high",1.0,9007199254740993]`)
		if after := allFrozen(chat, chosen); after != frozen {
			t.Errorf("the catalogue reached the execution:\n%s\n%s", frozen, after)
		}
	})
}

func TestARuntimeHearsOfWhatOthersPost(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const query = "subscription { executionChanged { id status request } }"
		bob := chat.WithGuest()
		first := bob.StartTurn("First.")
		runtime := chat.Wren.Subscribe(ambertest.SSE, query)
		hear := func(want string) {
			t.Helper()
			expect.Text(t, runtime.Next().Get("executionChanged.[status,request.messages.@reverse.0.content]"), want)
		}
		hear(`["RUNNING","First."]`)
		bob.Submit("Second.")
		chat.Complete(first, "Done.")
		hear(`["COMPLETED","First."]`)
		hear(`["RUNNING","Second."]`)
	})
}
