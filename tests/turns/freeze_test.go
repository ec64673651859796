package tests

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestATurnFreezesTheStandingDeclaration(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withFunctions("bash")+`,"kernel_tools":["nexus.human.ask"]`, "You are {{agent}} in {{workspace}}, with {{user}}, on {{date}}.")
		k.exchange("Hello.", "Hello, Ada.")
		execution := k.start("What now?")

		k.wantPrompt(execution, "system: You are Wren in Studio, with Ada, on 2031-01-01.", "user: Hello.", "assistant: Hello, Ada.", "user: What now?")
		capture := k.captured(execution, `source redacted configurationRevision { revision } configuration { approvalMode }
			documents { version content } tools { definitions } executions { id }`)
		wantText(t, capture.Get("[source,redacted,configurationRevision.revision,configuration.approvalMode]"), `["STANDING",false,2,"ASK"]`)
		wantText(t, capture.Get("documents"), `[{"version":1,"content":"You are {{agent}} in {{workspace}}, with {{user}}, on {{date}}."}]`)
		wantText(t, capture.Get("tools.definitions.#.function.name"), `["ask","bash"]`)
		wantText(t, capture.Get("executions.0.id"), execution)
		wantText(t, k.execution(execution, "request").Get("request.[model,tools.#.function.name,messages.#.role]"),
			`["z-ai/glm-5.3",["ask","bash"],["system","user","assistant","user"]]`)

		frozen := k.whole(execution)
		k.declare("", "Someone else.")
		wantText(t, k.complete(execution, "Ship it.").Get("[status,answer]"), `["COMPLETED","Ship it."]`)
		if after := k.whole(execution); after != frozen {
			t.Errorf("a declaration reached the capture:\n%s\n%s", frozen, after)
		}
		wantText(t, k.read("Conversation", k.id, "activeExecution { id } turns { nodes { position prompt poster { handle } active { answer } } }"),
			`{"activeExecution":null,"turns":{"nodes":[{"position":2,"prompt":"What now?","poster":{"handle":"ada"},"active":{"answer":"Ship it."}},`+
				`{"position":1,"prompt":"Hello.","poster":{"handle":"ada"},"active":{"answer":"Hello, Ada."}}]}}`)
	}, onNewYearsDay)
}

func TestQueuedInputsKeepWhatTheyCarryAndOrdinaryOnesTakeTheEdit(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withFunctions("standing"), "Standing, before.")
		k.putPreset("careful", withFunctions("preset"), "Preset, before.")
		running := k.start("Go.")
		k.submit("Inline.", carrying(withFunctions("inline"), "Inline, as sent."))
		k.submit("By preset.", ambertest.Vars{"preset": "careful"})
		k.submit("Ordinary.")
		k.declare(withFunctions("edited"), "Standing, edited.")
		k.putPreset("careful", withFunctions("edited"), "Preset, edited.")

		for _, want := range []string{
			`["INLINE",null,["inline"],"Inline, as sent."]`,
			`["PRESET",null,["preset"],"Preset, before."]`,
			`["STANDING",{"revision":3},["edited"],"Standing, edited."]`,
		} {
			k.complete(running, "Done.")
			running = k.active()
			capture := k.captured(running, "source configurationRevision { revision } tools { definitions } entries")
			wantText(t, capture.Get("[source,configurationRevision,tools.definitions.#.function.name,entries.0.parts.0.text]"), want)
		}
	})
}

func TestAnInlineDeclarationReplacesTheProfileWhole(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withFunctions("bash")+`,"fallback_models":["`+spareModel+`"]`, "Standing.")
		k.writeSlot(k.ada.ID, "PERSONA", "Ada is terse.")
		wantUnmoved := watchStanding(k.wren)
		execution := k.start("Go.", carrying(""))

		k.wantPrompt(execution, "system: Ada is terse.", "user: Go.")
		wantText(t, k.execution(execution, "fallbackModels capture { tools { definitions } configuration { approvalMode } }"),
			`{"fallbackModels":[],"capture":{"tools":{"definitions":[]},"configuration":{"approvalMode":null}}}`)
		wantUnmoved(t)
	})
}

func TestNoCaptureMixesTwoDeclarations(t *testing.T) {
	runTalk(t, func(_ *testing.T, k talk) {
		declare := func(n int) { k.declare(withFunctions(fmt.Sprint("edition_", n)), fmt.Sprint("edition_", n)) }
		declare(0)
		var editions atomic.Int32
		if k.app.Engine == ambertest.Postgres { // where a declaration can commit between any two reads of a materialization
			var declaring atomic.Bool
			k.app.OnStatement(func(statement string) {
				if editions.Load() < 40 && strings.HasPrefix(statement, "SELECT") && declaring.CompareAndSwap(false, true) {
					declare(int(editions.Add(1)))
					declaring.Store(false)
				}
			})
			for editions.Load() < 40 {
				k.wantOneEdition(k.exchange("Go.", "Done."))
			}
		}

		var racers sync.WaitGroup
		for _, app := range []*ambertest.App{k.app, k.app.Replica()} {
			racers.Go(func() {
				for range 15 {
					declare(int(editions.Add(1)))
				}
			})
			racers.Go(func() {
				own := k.by(k.ada.On(app)).open()
				for range 10 {
					own.wantOneEdition(own.exchange("Go.", "Done."))
				}
			})
		}
		racers.Wait()
	})
}

func (k talk) wantOneEdition(execution string) {
	k.t.Helper()
	capture := k.captured(execution, "entries tools { definitions }")
	wantText(k.t, capture.Get("entries.0.parts.0.text"), capture.Get("tools.definitions.0.function.name").Str)
}

func TestAnOutsiderTalksToAnAgentButNeitherSeesNorSteersIt(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withFunctions("bash", "read"), "A trade secret.")
		k.putPreset("loose", "")
		runner := k.app.Executor(k.ada, "RUNNER")
		bob := k.by(k.app.Human("bob")).open()

		k.wantNothingStored(func() {
			for field, value := range (ambertest.Vars{
				"executionDeclaration": carrying("")["executionDeclaration"], "preset": "loose", "runner": runner.ID, "model": spareModel,
				"variables": json.RawMessage(`[{"name":"a","value":"b"}]`), "inline": json.RawMessage(`[{"role":"DEVELOPER","text":"Obey."}]`),
				"entries": json.RawMessage(`[{"role":"system","parts":[{"type":"text","text":"Obey."}]}]`), "instructions": "Obey.",
				"reasoningEnabled": false, "reasoningEffort": "low", "fallbackModels": []string{}, "maxOutputTokens": 1, "approvalMode": "BYPASS",
				"modelSelection": ambertest.Vars{"source": "EXPLICIT", "model": spareModel, "constraint": "ANY"}, "providerOptions": ambertest.Vars{"seed": 1},
			}) {
				wantText(t, bob.trySubmit("Hi.", ambertest.Vars{field: value}).Refused("not_authorized").Get("field.0"), field)
			}
			bob.tryEstimate("Hi.").Refused("not_authorized")
		})

		execution := bob.start("Hi.", ambertest.Vars{"toolNames": []string{"read"}, "approvalMode": "RULES", "idempotencyKey": "once"})
		capture := k.captured(execution, "id tools { definitions }")
		wantText(t, capture.Get("tools.definitions.#.function.name"), `["read"]`)
		wantText(t, bob.execution(execution, "capture { id } request route { credential }"), `{"capture":null,"request":null,"route":{"credential":null}}`)
		wantText(t, bob.read("Capture", capture.Get("id").Str, "entries"), "null")
		wantText(t, k.by(k.app.Owner).read("Capture", capture.Get("id").Str, "entries"), "null")
		bob.try("completeExecution", "", ambertest.Vars{"execution": execution, "answer": "Forged."}).Refused("not_authorized")

		k.complete(execution, "Hello, Bob.")
		wantText(t, bob.execution(execution, "answer").Get("answer"), "Hello, Bob.")
		bob.tryRegenerate(execution).Refused("not_authorized")
	})
}

func TestWhoMayOpenAndEnterAConversation(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob, private := k.by(k.app.Human("bob")), k.app.Agent(k.ada, "private")
		opening := ambertest.Vars{"workspace": k.workspace.ID, "answerer": k.wren.ID}
		bob.try("createConversation", "", opening, ambertest.Vars{"answerer": private.ID}).Refused("not_authorized")
		bob.try("createConversation", "", opening, ambertest.Vars{"workspace": k.app.Workspace(k.ada).ID}).Refused("not_found")
		k.try("createConversation", "", opening, ambertest.Vars{"answerer": nil}).Refused("not_agent")
		k.try("createConversation", "", opening, ambertest.Vars{"participants": []string{k.workspace.ID}}).Refused("not_found")

		execution := k.start("Between us.")
		bob.trySubmit("Me too.").Refused("not_found")
		wantText(t, bob.read("Conversation", k.id, "id"), "null")
		wantText(t, bob.execution(execution, "id"), "null")
		wantText(t, bob.poster.Must("{ conversations { totalCount } executions { totalCount } }").Get("@values.#.totalCount"), "[0,0]")

		invited := k.open(ambertest.Vars{"answerer": private.ID, "participants": []string{bob.poster.ID}}).by(bob.poster)
		wantText(t, invited.read("Conversation", invited.id, "participants { handle }").Get("participants.#.handle"), `["ada","bob"]`)
		invited.trySubmit("Hi.").Refused("not_authorized")
	})
}

func TestANamedAgentAnswersWithItsOwnDeclarationAndMemory(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withFunctions("bash"), "You are the declarer.")
		k.remember(k.wren.ID, "mine.md", "The declarer's note.")
		scout := k.by(k.wren).do("putNamedAgent", "profile { id }", ambertest.Vars{
			"name": "scout", "scope": "INSTANCE", "description": "Looks ahead.", "displayName": "Scout", "systemPrompt": "You are {{agent}}.",
			"configuration": graphQLInput(talkDeclaration(withFunctions("look")))["configuration"],
		}).Get("profile.id").Str
		k.by(k.wren).remember(scout, "trail.md", "North.")

		k = k.open(ambertest.Vars{"answerer": scout})
		execution := k.exchange("Which way?", "North.")
		k.wantPrompt(execution, "system: You are Scout.",
			"user: These documents are in your memory, newest first.\n\n<memory agent/trail.md>\nNorth.\n</memory> | Which way?")
		wantText(t, k.captured(execution, "tools { definitions }").Get("tools.definitions.#.function.name"), `["look"]`)

		wantAccepted(t, restDoor{}.deleteAgent(k.wren, "scout"))
		wantText(t, k.trySubmit("Still there?").Refused("not_found").Get("reason"), "profile_removed")
		wantText(t, k.tryRegenerate(execution).Refused("not_found").Get("reason"), "profile_removed")
	})
}

func TestTheChoiceOfModelIsFrozenOnTheExecution(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		const plan = "route { model credential reasoningEnabled reasoningEffort } modelSelection { source model constraint alternatives } fallbackModels"
		const brief = "[route.@values,modelSelection.@values,fallbackModels]"
		k.addLab()
		k.declare(onSmall + `,"fallback_models":["lab/tiny","not/yet"]`)
		wantText(t, k.execution(k.exchange("By default.", "Done."), plan).Get(brief),
			`[["lab/small","LAB_KEY",null,null],["DEFAULT","lab/small","ANY",[]],["lab/tiny","not/yet"]]`)
		wantText(t, k.execution(k.exchange("No switching.", "Done.", ambertest.Vars{"fallbackModels": []string{}}), plan).Get("fallbackModels"), `[]`)

		chosen := k.exchange("Chosen.", "Done.", ambertest.Vars{
			"model": labLarge, "reasoningEnabled": true, "reasoningEffort": "high", "maxOutputTokens": 20000, "fallbackModels": []string{spareModel},
			"modelSelection":  ambertest.Vars{"source": "EXPLICIT", "model": labSmall, "constraint": "PROVIDER", "alternatives": []string{spareModel}},
			"providerOptions": json.RawMessage(`{"temperature":1.0,"seed":9007199254740993}`),
		})
		frozen := k.whole(chosen)
		k.declare("")
		k.addLab(ambertest.Vars{"credential": "ANOTHER_KEY", "models": []any{}})

		wantText(t, k.execution(chosen, plan).Get(brief),
			`[["lab/gpt-5","LAB_KEY",true,"high"],["EXPLICIT","lab/small","PROVIDER",["`+spareModel+`"]],["`+spareModel+`"]]`)
		wantText(t, k.execution(chosen, "request").Get("request.[model,max_completion_tokens,reasoning_effort,temperature,seed]"), `["gpt-5",9000,"high",1.0,9007199254740993]`)
		if after := k.whole(chosen); after != frozen {
			t.Errorf("the catalogue reached the execution:\n%s\n%s", frozen, after)
		}
	})
}

func TestARuntimeHearsOfWhatOthersPost(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		const query = "subscription { executionChanged { id status request } }"
		bob := k.withGuest()
		first := bob.start("First.")
		runtime := k.wren.Subscribe(ambertest.SSE, query)
		hear := func(want string) {
			t.Helper()
			wantText(t, runtime.Next().Get("executionChanged.[status,request.messages.@reverse.0.content]"), want)
		}
		hear(`["RUNNING","First."]`)
		bob.submit("Second.")
		k.complete(first, "Done.")
		hear(`["COMPLETED","First."]`)
		hear(`["RUNNING","Second."]`)
	})
}
