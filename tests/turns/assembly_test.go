package turns_test

import (
	"encoding/json"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func inlineEntries(entries string) ambertest.Vars {
	return ambertest.Vars{"inline": json.RawMessage("[" + entries + "]")}
}

func TestTheDefaultOrderOfBlocks(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"approval_mode":"bypass","kernel_tools":["nexus.skill.load"]`, "System.", "The summarizer, which no template places.")
		chat.RunTurn("Earlier.", "Noted.")
		chat.PutDocument(chat.Ada.ID, "PERSONA", "Persona.", ambertest.Vars{"role": "DEVELOPER"})
		chat.PutDocument(chat.Workspace.ID, "CHARACTER", "Character.")
		chat.PutMemory(chat.ID, "note", "Memory.")
		chat.PutMemory(chat.ID, "skills/tag", "Never shown.", ambertest.Vars{"description": "Skill."})
		execution := chat.StartTurn("Input.", inlineEntries(`{"role":"USER","text":"Tail.","position":"TAIL"},{"role":"DEVELOPER","text":"Lead of {{agent}}."}`))

		chat.WantPrompt(execution, "system: System. | Character.", "developer: Persona.",
			"user: These documents are in your memory, newest first.\n\n<memory conversation/note>\nMemory.\n</memory>"+
				" | When one of these skills fits the task, load it by name with the skill tool.\n\n- tag (conversation): Skill. | Earlier.",
			"assistant: Noted.", "developer: Lead of {{agent}}.", "user: Tail. | Input.")
		expect.Text(t, chat.ReadCapture(execution, "blocks { name empty }").Get("blocks.#(empty==false)#.name"),
			`["slot:system_prompt","slot:character","slot:persona","memory","skills","history","lead","tail","input"]`)
	})
}

func TestAbsentAndBlankBlocksEmitNothing(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare("", " \r\n")
		chat.PutDocument(chat.Ada.ID, "PERSONA", "")
		execution := chat.StartTurn("Alone.")
		expect.Text(t, chat.ReadCapture(execution, "entries").Get("entries"), `[{"role":"user","parts":[{"type":"text","text":"Alone."}]}]`)
		expect.Text(t, chat.ReadCapture(execution, "blocks { name tokens }").Get("blocks.#(tokens>0)#.name"), `["input"]`)
	})
}

func TestEachTurnReadsItsDocumentsLive(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bob := chat.WithGuest()
		chat.Declare("", "Agent, first.")
		chat.PutDocument(chat.Workspace.ID, "CHARACTER", "{{workspace}}, a {{conversation_kind}}.")
		chat.PutDocument(chat.Ada.ID, "PERSONA", "{{user}} stewards {{agent}}.")
		bob.PutDocument(bob.Caller.ID, "PERSONA", "{{user}} visits.")
		opening := func(chat scenario.Chat, want string) string {
			t.Helper()
			execution := chat.RunTurn("Go.", "Done.")
			if got := chat.Prompt(execution)[0]; got != "system: "+want {
				t.Errorf("the turn opens with %q, want %q", got, want)
			}
			return execution
		}

		first := opening(chat, "Agent, first. | Studio, a conversation. | Ada stewards Wren.")
		opening(bob, "Agent, first. | Studio, a conversation. | Bob visits.")
		opening(bob.As(chat.Wren), "Agent, first. | Studio, a conversation. | Ada stewards Wren.") // an agent brings its steward's persona
		elsewhere := chat.OpenAnother(ambertest.Vars{"workspace": chat.App.Workspace(chat.Ada).ID})
		opening(elsewhere, "Agent, first. | Ada stewards Wren.")

		chat.PutDocument(chat.Wren.ID, "SYSTEM_PROMPT", "Agent, second.")
		chat.Do("deletePromptDocument", "", ambertest.Vars{"slot": "PERSONA"})
		opening(chat, "Agent, second. | Studio, a conversation.")
		opening(elsewhere, "Agent, second.")
		chat.WantPrompt(first, "system: Agent, first. | Studio, a conversation. | Ada stewards Wren.", "user: Go.")
	})
}

func TestATemplateOrdersTheBlocksAndTakesVariables(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		template := scenario.WithTemplate(`{"type":"slot","slot":"character"},{"type":"slot","slot":"system_prompt"},{"type":"history"},`+
			`{"type":"tail"},{"type":"inline","role":"developer","text":"Be {{tone}}, not {{{{tone}}}}."},{"type":"lead"}`, `"tone":"brief"`)
		chat.Declare(template, "{{agent}} is {{ tone }}.")
		chat.PutDocument(chat.Workspace.ID, "CHARACTER", "Character.")
		chat.PutDocument(chat.Ada.ID, "PERSONA", "A persona with no block.")
		chat.PutMemory(chat.Ada.ID, "note", "A memory with no block.")

		first := chat.RunTurn("One.", "Done.")
		chat.WantPrompt(first, "system: Character. | Wren is brief.", "developer: Be brief, not {{tone}}.", "user: One.")
		expect.Text(t, chat.ReadCapture(first, "documents { content }").Get("documents.#.content"), `["{{agent}} is {{ tone }}.","Character."]`)

		second := chat.RunTurn("Two.", "Done.", ambertest.Vars{"variables": []ambertest.Vars{{"name": "tone", "value": "{{user}}"}}},
			inlineEntries(`{"role":"USER","text":"Lead."},{"role":"USER","text":"Tail.","position":"TAIL"}`))
		chat.WantPrompt(second, "system: Character. | Wren is {{user}}.", "user: One.", "assistant: Done.",
			"user: Tail.", "developer: Be {{user}}, not {{tone}}.", "user: Lead. | Two.")

		chat.Declare(`"prompt_template":{"blocks":[{"type":"history"},{"type":"input"}]},"memory_context_limit":{"bindings":[]}`, "The template is kept, unused.")
		chat.WantPrompt(chat.OpenAnother().StartTurn("Three."), "system: The template is kept, unused. | Character. | A persona with no block.", "user: Three.")
	})
}

func TestLaterTurnsReplayTheFrozenEnvironmentAndLead(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		runner := chat.App.Executor(chat.Ada, "RUNNER")
		announce := func(tool, directory string) {
			chat.As(runner).Do("announceTools", "", ambertest.Vars{
				"tools":       []ambertest.Vars{{"name": tool, "description": "Does it.", "input_schema": ambertest.Vars{"type": "object"}}},
				"environment": ambertest.Vars{"cwd": directory},
			})
		}
		announce("read", "/a")
		chat.Declare(`"approval_mode":"bypass","runner_executor_public_ids":["` + runner.PublicID + `"]`)
		selected, lead := ambertest.Vars{"runner": runner.ID}, inlineEntries(`{"role":"DEVELOPER","text":"Context."}`)

		first := chat.RunTurn("One.", "1", selected, lead)
		chat.RunTurn("Two.", "2", selected, lead)
		announce("write", "/b")
		third := chat.StartTurn("Three.", selected, lead)

		const heading = "user: Your tools run in this environment:\n"
		chat.WantPrompt(third, heading+`{"cwd":"/a"}`, "developer: Context.", "user: One.", "assistant: 1", "user: Two.", "assistant: 2",
			heading+`{"cwd":"/b"}`, "developer: Context.", "user: Three.")
		const tools = "tools.[definitions.#.route.tool_name,environment.executors.0.environment.cwd]"
		expect.Text(t, chat.ReadCapture(first, "tools { definitions environment }").Get(tools), `[["read"],"/a"]`)
		expect.Text(t, chat.ReadCapture(third, "tools { definitions environment }").Get(tools), `[["write"],"/b"]`)
	})
}

func TestRawEntriesAreFrozenAsSent(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.RunTurn("Before.", "Noted.")
		chat.Declare(`"prompt_mechanism":"raw",`+scenario.WithFunctions("bash"), "Not added.")
		chat.PutDocument(chat.Ada.ID, "PERSONA", "Not added.")
		chat.PutMemory(chat.ID, "note", "Not added.")
		const entries = `[{"parts":[{"text":"{{agent}} \u00e9","type":"text"}],"role":"user"},{"role":"user","parts":[{"type":"text","text":"Again."}]}]`
		raw := ambertest.Vars{"text": nil, "entries": json.RawMessage(entries), "instructions": "Obey {{user}}."}
		execution := chat.RunTurn("", "Raw answer.", raw)

		chat.App.Restart()
		expect.Text(t, chat.ReadCapture(execution, "instructions entries documents { id }"), `{"instructions":"Obey {{user}}.","entries":`+entries+`,"documents":[]}`)
		expect.Text(t, chat.ReadExecution(execution, "request").Get("request.[tools.#,messages.#.content]"), `[1,["Obey {{user}}.","{{agent}} é","Again."]]`)
		tryEstimate(chat, "", raw).Refused("estimate_unavailable_under_raw")

		after := chat.StartTurn("After.", scenario.InlineDeclaration(scenario.WithTemplate("", "")))
		chat.WantPrompt(after, "user: Before.", "assistant: Noted.", "user: Again.", "assistant: Raw answer.", "user: After.")
	})
}

func TestAVariableIsSetOnceAndToStorableText(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithTemplate("", `"tone":"dry"`))
		refused := chat.TrySubmit("Hello.", ambertest.Vars{"variables": []ambertest.Vars{{"name": "tone", "value": "warm"}, {"name": "tone", "value": "\x00"}}})
		expect.Text(t, refused.Get("data.payload.userErrors.#.field"), `[["variables","1","name"],["variables","1","value"]]`)
	})
}
