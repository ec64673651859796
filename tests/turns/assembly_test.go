package tests

import (
	"encoding/json"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func inlineEntries(entries string) ambertest.Vars {
	return ambertest.Vars{"inline": json.RawMessage("[" + entries + "]")}
}

func TestTheDefaultOrderOfBlocks(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(`"approval_mode":"bypass","kernel_tools":["nexus.skill.load"]`, "System.", "The summarizer, which no template places.")
		k.exchange("Earlier.", "Noted.")
		k.writeSlot(k.ada.ID, "PERSONA", "Persona.", ambertest.Vars{"role": "DEVELOPER"})
		k.writeSlot(k.workspace.ID, "CHARACTER", "Character.")
		k.remember(k.id, "note", "Memory.")
		k.remember(k.id, "skills/tag", "Never shown.", ambertest.Vars{"description": "Skill."})
		execution := k.start("Input.", inlineEntries(`{"role":"USER","text":"Tail.","position":"TAIL"},{"role":"DEVELOPER","text":"Lead of {{agent}}."}`))

		k.wantPrompt(execution, "system: System. | Character.", "developer: Persona.",
			"user: These documents are in your memory, newest first.\n\n<memory conversation/note>\nMemory.\n</memory>"+
				" | When one of these skills fits the task, load it by name with the skill tool.\n\n- tag (conversation): Skill. | Earlier.",
			"assistant: Noted.", "developer: Lead of {{agent}}.", "user: Tail. | Input.")
		wantText(t, k.captured(execution, "blocks { name empty }").Get("blocks.#(empty==false)#.name"),
			`["slot:system_prompt","slot:character","slot:persona","memory","skills","history","lead","tail","input"]`)
	})
}

func TestAbsentAndBlankBlocksEmitNothing(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare("", " \r\n")
		k.writeSlot(k.ada.ID, "PERSONA", "")
		execution := k.start("Alone.")
		wantText(t, k.captured(execution, "entries").Get("entries"), `[{"role":"user","parts":[{"type":"text","text":"Alone."}]}]`)
		wantText(t, k.captured(execution, "blocks { name tokens }").Get("blocks.#(tokens>0)#.name"), `["input"]`)
	})
}

func TestEachTurnReadsItsDocumentsLive(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		bob := k.withGuest()
		k.declare("", "Agent, first.")
		k.writeSlot(k.workspace.ID, "CHARACTER", "{{workspace}}, a {{conversation_kind}}.")
		k.writeSlot(k.ada.ID, "PERSONA", "{{user}} stewards {{agent}}.")
		bob.writeSlot(bob.poster.ID, "PERSONA", "{{user}} visits.")
		opening := func(k talk, want string) string {
			t.Helper()
			execution := k.exchange("Go.", "Done.")
			if got := k.promptOf(execution)[0]; got != "system: "+want {
				t.Errorf("the turn opens with %q, want %q", got, want)
			}
			return execution
		}

		first := opening(k, "Agent, first. | Studio, a conversation. | Ada stewards Wren.")
		opening(bob, "Agent, first. | Studio, a conversation. | Bob visits.")
		opening(bob.by(k.wren), "Agent, first. | Studio, a conversation. | Ada stewards Wren.") // an agent brings its steward's persona
		elsewhere := k.open(ambertest.Vars{"workspace": k.app.Workspace(k.ada).ID})
		opening(elsewhere, "Agent, first. | Ada stewards Wren.")

		k.writeSlot(k.wren.ID, "SYSTEM_PROMPT", "Agent, second.")
		k.do("deletePromptDocument", "", ambertest.Vars{"slot": "PERSONA"})
		opening(k, "Agent, second. | Studio, a conversation.")
		opening(elsewhere, "Agent, second.")
		k.wantPrompt(first, "system: Agent, first. | Studio, a conversation. | Ada stewards Wren.", "user: Go.")
	})
}

func TestATemplateOrdersTheBlocksAndTakesVariables(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		template := withTemplate(`{"type":"slot","slot":"character"},{"type":"slot","slot":"system_prompt"},{"type":"history"},`+
			`{"type":"tail"},{"type":"inline","role":"developer","text":"Be {{tone}}, not {{{{tone}}}}."},{"type":"lead"}`, `"tone":"brief"`)
		k.declare(template, "{{agent}} is {{ tone }}.")
		k.writeSlot(k.workspace.ID, "CHARACTER", "Character.")
		k.writeSlot(k.ada.ID, "PERSONA", "A persona with no block.")
		k.remember(k.ada.ID, "note", "A memory with no block.")

		first := k.exchange("One.", "Done.")
		k.wantPrompt(first, "system: Character. | Wren is brief.", "developer: Be brief, not {{tone}}.", "user: One.")
		wantText(t, k.captured(first, "documents { content }").Get("documents.#.content"), `["{{agent}} is {{ tone }}.","Character."]`)

		second := k.exchange("Two.", "Done.", ambertest.Vars{"variables": []ambertest.Vars{{"name": "tone", "value": "{{user}}"}}},
			inlineEntries(`{"role":"USER","text":"Lead."},{"role":"USER","text":"Tail.","position":"TAIL"}`))
		k.wantPrompt(second, "system: Character. | Wren is {{user}}.", "user: One.", "assistant: Done.",
			"user: Tail.", "developer: Be {{user}}, not {{tone}}.", "user: Lead. | Two.")

		k.declare(`"prompt_template":{"blocks":[{"type":"history"},{"type":"input"}]},"memory_context_limit":{"bindings":[]}`, "The template is kept, unused.")
		k.wantPrompt(k.open().start("Three."), "system: The template is kept, unused. | Character. | A persona with no block.", "user: Three.")
	})
}

func TestLaterTurnsReplayTheFrozenEnvironmentAndLead(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		runner := k.app.Executor(k.ada, "RUNNER")
		announce := func(tool, directory string) {
			k.by(runner).do("announceTools", "", ambertest.Vars{
				"tools":       []ambertest.Vars{{"name": tool, "description": "Does it.", "input_schema": ambertest.Vars{"type": "object"}}},
				"environment": ambertest.Vars{"cwd": directory},
			})
		}
		announce("read", "/a")
		k.declare(`"approval_mode":"bypass","runner_executor_public_ids":["` + runner.PublicID + `"]`)
		selected, lead := ambertest.Vars{"runner": runner.ID}, inlineEntries(`{"role":"DEVELOPER","text":"Context."}`)

		first := k.exchange("One.", "1", selected, lead)
		k.exchange("Two.", "2", selected, lead)
		announce("write", "/b")
		third := k.start("Three.", selected, lead)

		const heading = "user: Your tools run in this environment:\n"
		k.wantPrompt(third, heading+`{"cwd":"/a"}`, "developer: Context.", "user: One.", "assistant: 1", "user: Two.", "assistant: 2",
			heading+`{"cwd":"/b"}`, "developer: Context.", "user: Three.")
		const tools = "tools.[definitions.#.route.tool_name,environment.executors.0.environment.cwd]"
		wantText(t, k.captured(first, "tools { definitions environment }").Get(tools), `[["read"],"/a"]`)
		wantText(t, k.captured(third, "tools { definitions environment }").Get(tools), `[["write"],"/b"]`)
	})
}

func TestRawEntriesAreFrozenAsSent(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.exchange("Before.", "Noted.")
		k.declare(`"prompt_mechanism":"raw",`+withFunctions("bash"), "Not added.")
		k.writeSlot(k.ada.ID, "PERSONA", "Not added.")
		k.remember(k.id, "note", "Not added.")
		const entries = `[{"parts":[{"text":"{{agent}} \u00e9","type":"text"}],"role":"user"},{"role":"user","parts":[{"type":"text","text":"Again."}]}]`
		raw := ambertest.Vars{"text": nil, "entries": json.RawMessage(entries), "instructions": "Obey {{user}}."}
		execution := k.exchange("", "Raw answer.", raw)

		k.app.Restart()
		wantText(t, k.captured(execution, "instructions entries documents { id }"), `{"instructions":"Obey {{user}}.","entries":`+entries+`,"documents":[]}`)
		wantText(t, k.execution(execution, "request").Get("request.[tools.#,messages.#.content]"), `[1,["Obey {{user}}.","{{agent}} é","Again."]]`)
		k.tryEstimate("", raw).Refused("estimate_unavailable_under_raw")

		after := k.start("After.", carrying(withTemplate("", "")))
		k.wantPrompt(after, "user: Before.", "assistant: Noted.", "user: Again.", "assistant: Raw answer.", "user: After.")
	})
}

func TestAVariableIsSetOnceAndToStorableText(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.declare(withTemplate("", `"tone":"dry"`))
		refused := k.trySubmit("Hello.", ambertest.Vars{"variables": []ambertest.Vars{{"name": "tone", "value": "warm"}, {"name": "tone", "value": "\x00"}}})
		wantText(t, refused.Get("data.payload.userErrors.#.field"), `[["variables","1","name"],["variables","1","value"]]`)
	})
}
