package turns_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestWhatAQueuedDeclarationDoesNotCarryIsReadWhenItsTurnComes(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		runner := chat.App.Executor(chat.Ada, "RUNNER")
		write := func(edition string) {
			chat.PutDocument(chat.Workspace.ID, "CHARACTER", "Character "+edition)
			chat.PutDocument(chat.Ada.ID, "PERSONA", "Persona "+edition)
			chat.PutMemory(chat.Wren.ID, "note", "Memory "+edition)
			scenario.Announce(runner, `{"environment":{"cwd":"/`+edition+`"},"tools":[{"name":"`+edition+`","description":"Does it.","input_schema":{}}]}`)
		}
		running := chat.StartTurn("Go.")
		write("queued")
		carried := scenario.InlineDeclaration(`"approval_mode":"bypass","runner_executor_public_ids":["`+runner.PublicID+`"]`, "Carried")
		chat.WantInput(chat.Submit("Next.", carried, ambertest.Vars{"runner": runner.ID}), "QUEUED")
		write("started")
		chat.Complete(running, "Done.")
		write("running")

		capture := chat.ReadCapture(chat.ActiveExecution(), "entries documents { content } tools { definitions environment }")
		expect.Text(t, capture.Get("entries.0.parts.0.text"), "Carried")
		expect.Text(t, capture.Get("documents.#.content"), `["Character started","Persona started","Memory started"]`)
		expect.Text(t, capture.Get("tools.[definitions.#.route.tool_name,environment.executors.0.environment.cwd]"), `[["started"],"/started"]`)
	})
}

func TestACarriedDeclarationHasNoIdentity(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const members = "{ profiles { nodes { handle } } }"
		before := chat.App.Owner.Must(members)
		chat.PutPreset("careful", "", "You are {{agent}}.")
		chat.PutMemory(chat.Wren.ID, "note", "Wren's own.")

		for _, carried := range []ambertest.Vars{{"preset": "careful"}, scenario.InlineDeclaration("", "You are {{agent}}.")} {
			chat.WantPrompt(chat.OpenAnother().StartTurn("Go.", carried), "system: You are Wren.",
				"user: These documents are in your memory, newest first.\n\n<memory agent/note>\nWren's own.\n</memory> | Go.")
		}
		expect.Text(t, chat.App.Owner.Must(members), before.Raw)
	})
}

func TestARegenerationTakesTheCaptureOfTheCandidateThatItReplaces(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare("", "Standing.")
		first := chat.RunTurn("Go.", "First.")
		second := chat.Regenerate(first, scenario.InlineDeclaration("", "Carried."))
		chat.Complete(second, "Second.")
		chat.Cancel(chat.Regenerate(first, scenario.InlineDeclaration("", "Given up.")))

		again := chat.Regenerate(first)
		chat.WantPrompt(again, "system: Carried.", "user: Go.")
		expect.Text(t, chat.ReadCapture(again, "executions { id }").Get("executions.#.id"), `["`+second+`","`+again+`"]`)
	})
}

func TestATemplatePlacesThePersonaSkillsAndMemory(t *testing.T) {
	scenario.RunChat(t, func(_ *testing.T, chat scenario.Chat) {
		chat.RunTurn("Earlier.", "Noted.")
		chat.Declare(`"approval_mode":"bypass","kernel_tools":["nexus.skill.load"],`+scenario.WithTemplate(
			`{"type":"slot","slot":"persona"},{"type":"slot","slot":"system_prompt"},{"type":"history"},{"type":"skills"},{"type":"memory"}`, ""), "System.")
		chat.PutDocument(chat.Ada.ID, "PERSONA", "Persona.")
		chat.PutMemory(chat.ID, "note", "Memory.")
		chat.PutMemory(chat.ID, "skills/tag", "Never shown.", ambertest.Vars{"description": "Skill."})

		chat.WantPrompt(chat.StartTurn("Input."), "system: Persona. | System.", "user: Earlier.", "assistant: Noted.",
			"user: When one of these skills fits the task, load it by name with the skill tool.\n\n- tag (conversation): Skill."+
				" | These documents are in your memory, newest first.\n\n<memory conversation/note>\nMemory.\n</memory> | Input.")
	})
}
