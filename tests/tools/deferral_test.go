package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAHiddenToolIsFoundBySearchAndJudgedLikeAShownOne(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const schema = `{"type":"object","required":["command"]}`
		chat.Declare(`"approval_mode":"ask","kernel_tools":["nexus.tools.search","nexus.tools.call"],
			"tool_definitions":[{"type":"function","name":"bash","description":"Run a command.","parameters":` + schema + `,"defer_loading":true}],
			"approval_rules":[{"tool":"tool_search|tool_call","verdict":"allow"},
				{"tool":"bash","path":"command","match":"ls","verdict":"allow"},{"tool":"bash","path":"command","match":"rm*","verdict":"deny"}]`)
		turn := chat.StartTurn("Go.")
		expect.Text(t, chat.RecordCall(turn, `tool_search {"query":"run command"}`).Get("result.tools.#.[name,parameters]"), `[["bash",`+schema+`]]`)
		expect.Text(t, chat.NextRequest(turn).Get("tools.#.function.name"), `["tool_call","tool_search"]`)

		var calls []string
		for _, arguments := range []string{`{"command":"ls"}`, `{"command":"rm a"}`, `{"command":"make"}`} {
			calls = append(calls, "bash "+arguments, `tool_call {"name":"bash","input":`+arguments+`}`)
		}
		expect.Text(t, chat.RecordStep(turn, calls...).Get("#.status"), `["QUEUED","QUEUED","DENIED","DENIED","NEEDS_APPROVAL","NEEDS_APPROVAL"]`)
		expect.Text(t, chat.Claim(chat.Application).Get("#.arguments.command"), `["ls","ls"]`)
	})
}
