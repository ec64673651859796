package tests

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestAPresetKeepsEveryRevisionInTheFormOfADeclaration(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		const tool = `{"type":"function","name":"t","parameters":{"zeta":9007199254740993,"a":1.0}}`
		k.putPreset("careful", `"approval_mode":"ask","tool_definitions":[`+tool+`]`, "First.", "Shorten.")
		k.putPreset("careful", "", "Second.")
		k.putPreset("bold", "")

		read := k.wren.Must(`{ presets { name revision } preset(name: "careful") { latest: declaration first: declaration(revision: 1) none: declaration(revision: 3) } }`)
		wantText(t, read.Get("presets"), `[{"name":"bold","revision":1},{"name":"careful","revision":2}]`)
		wantText(t, read.Get("preset.[latest.prompt_documents.system_prompt.content,none]"), `["Second.",null]`)

		wantAccepted(t, restDoor{}.declare(k.wren, read.Get("preset.first").Raw))
		wantText(t, k.captured(k.start("Go."), "entries tools { definitions }").Get("[entries.0.parts.0.text,tools.definitions.0]"), `["First.",`+tool+`]`)
	})
}

func TestAPresetIsCheckedLikeADeclaration(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.wantNothingStored(func() {
			bad := ambertest.Vars{"name": "Not a name", "declaration": graphQLInput(talkDeclaration(`"default_model":"openrouter/none"`, "{{nobody}}"))}
			wantFaults(t, graphQLDoor{}, k.try("putPreset", "", bad), "validation_failed /declaration/configuration/default_model unknown_model",
				"prompt_document_macro_unknown /declaration/prompt_documents/system_prompt/content", "validation_failed /name")
		})
	})
}

func TestAPresetIsItsCirclesToReadAndItsAuthorsToWrite(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		name := ambertest.Vars{"name": "careful"}
		drop := func(by talk) *ambertest.Response {
			return callMutation(by.poster, "deletePreset", "NameInput", "", name)
		}
		preset := k.by(k.wren).putPreset("careful", "", "Wren's.")
		sibling, bob := k.by(k.app.Agent(k.ada, "finch")), k.by(k.app.Human("bob"))

		wantText(t, sibling.read("Preset", preset.Get("id").Str, "name"), `{"name":"careful"}`)
		sibling.try("putPreset", "", name, ambertest.Vars{"declaration": graphQLInput(talkDeclaration(""))}).Refused("not_authorized")
		drop(sibling).Refused("not_authorized")
		wantText(t, bob.read("Preset", preset.Get("id").Str, "name"), "null")
		drop(bob).Refused("not_found")
		wantText(t, bob.putPreset("careful", "", "Bob's.").Get("revision"), "1")
		wantText(t, k.putPreset("careful", "", "The steward's.").Get("[revision,author.handle]"), `[2,"wren"]`)

		running, byPreset := k.start("Busy."), ambertest.Vars{"preset": "careful", "idempotencyKey": "once"}
		queued := k.submit("Go.", byPreset)
		wantAccepted(t, drop(k))
		wantText(t, k.ada.Must(`{ presets { id } preset(name: "careful") { id } }`), `{"presets":[],"preset":null}`)
		wantText(t, k.submit("Go.", byPreset), queued.Raw)
		k.trySubmit("Go.", ambertest.Vars{"preset": "careful"}).Refused("not_found")
		k.complete(running, "Done.")
		k.wantPrompt(k.active(), "system: The steward's.", "user: Busy.", "assistant: Done.", "user: Go.")
		wantText(t, sibling.putPreset("careful", "").Get("[revision,author.handle]"), `[3,"finch"]`)
	})
}

func TestPresetsAreReadInOneBatch(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		coldRead := func(names ...string) int {
			for _, name := range names {
				k.putPreset(name, withFunctions(name), name)
			}
			k.app.Restart()
			return len(k.app.Statements(func() { k.ada.Must("{ presets { declaration author { handle } } }") }))
		}
		if one, five := coldRead("aa"), coldRead("bb", "cc", "dd", "ee"); one != five {
			t.Errorf("one preset took %d statements, and five took %d", one, five)
		}
	})
}
