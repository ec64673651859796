package declaration_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAPresetKeepsEveryRevisionInTheFormOfADeclaration(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const tool = `{"type":"function","name":"t","parameters":{"zeta":9007199254740993,"a":1.0}}`
		chat.PutPreset("careful", `"approval_mode":"ask","tool_definitions":[`+tool+`]`, "First.", "Shorten.")
		chat.PutPreset("careful", "", "Second.")
		chat.PutPreset("bold", "")

		read := chat.Wren.Must(`{ presets { name revision } preset(name: "careful") { latest: declaration first: declaration(revision: 1) none: declaration(revision: 3) } }`)
		expect.Text(t, read.Get("presets"), `[{"name":"bold","revision":1},{"name":"careful","revision":2}]`)
		expect.Text(t, read.Get("preset.[latest.prompt_documents.system_prompt.content,none]"), `["Second.",null]`)

		expect.Accepted(t, scenario.REST.Declare(chat.Wren, read.Get("preset.first").Raw))
		expect.Text(t, chat.ReadCapture(chat.StartTurn("Go."), "entries tools { definitions }").Get("[entries.0.parts.0.text,tools.definitions.0]"), `["First.",`+tool+`]`)
	})
}

func TestAPresetIsCheckedLikeADeclaration(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.WantNothingStored(func() {
			bad := ambertest.Vars{"name": "Not a name", "declaration": scenario.GraphQLInput(scenario.Declaration(`"default_model":"openrouter/none"`, "{{nobody}}"))}
			scenario.WantFaults(t, scenario.GraphQL, chat.Try("putPreset", "", bad), "validation_failed /declaration/configuration/default_model unknown_model",
				"prompt_document_macro_unknown /declaration/prompt_documents/system_prompt/content", "validation_failed /name")
		})
	})
}

func TestAPersonAndTheirAgentsReadAPresetAndItsAuthorWritesIt(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		name := ambertest.Vars{"name": "careful"}
		drop := func(by scenario.Chat) *ambertest.Response {
			return scenario.Mutate(by.Caller, "deletePreset", "", name)
		}
		preset := chat.As(chat.Wren).PutPreset("careful", "", "Wren's.")
		sibling, bob := chat.As(chat.App.Agent(chat.Ada, "finch")), chat.As(chat.App.Human("bob"))

		expect.Text(t, sibling.ReadNode("Preset", preset.Get("id").Str, "name"), `{"name":"careful"}`)
		sibling.Try("putPreset", "", name, ambertest.Vars{"declaration": scenario.GraphQLInput(scenario.Declaration(""))}).Refused("not_authorized")
		drop(sibling).Refused("not_authorized")
		expect.Text(t, bob.ReadNode("Preset", preset.Get("id").Str, "name"), "null")
		drop(bob).Refused("not_found")
		expect.Text(t, bob.PutPreset("careful", "", "Bob's.").Get("revision"), "1")
		expect.Text(t, chat.PutPreset("careful", "", "The steward's.").Get("[revision,author.handle]"), `[2,"wren"]`)

		running, byPreset := chat.StartTurn("Busy."), ambertest.Vars{"preset": "careful", "idempotencyKey": "once"}
		queued := chat.Submit("Go.", byPreset)
		expect.Accepted(t, drop(chat))
		expect.Text(t, chat.Ada.Must(`{ presets { id } preset(name: "careful") { id } }`), `{"presets":[],"preset":null}`)
		expect.Text(t, chat.Submit("Go.", byPreset), queued.Raw)
		chat.TrySubmit("Go.", ambertest.Vars{"preset": "careful"}).Refused("not_found")
		chat.Complete(running, "Done.")
		chat.WantPrompt(chat.ActiveExecution(), "system: The steward's.", "user: Busy.", "assistant: Done.", "user: Go.")
		expect.Text(t, sibling.PutPreset("careful", "").Get("[revision,author.handle]"), `[3,"finch"]`)
	})
}

func TestPresetsAreReadInOneBatch(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		coldRead := func(names ...string) int {
			for _, name := range names {
				chat.PutPreset(name, scenario.WithFunctions(name), name)
			}
			chat.App.Restart()
			return len(chat.App.Statements(func() { chat.Ada.Must("{ presets { declaration author { handle } } }") }))
		}
		if one, five := coldRead("aa"), coldRead("bb", "cc", "dd", "ee"); one != five {
			t.Errorf("one preset took %d statements, and five took %d", one, five)
		}
	})
}
