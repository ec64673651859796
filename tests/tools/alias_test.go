package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAnAliasUnderTheKernelToolsNameReplacesTheImport(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"approval_mode":"bypass","kernel_tools":["nexus.memory.ls","nexus.tools.search","nexus.tools.call"],
			"tool_definitions":[{"name":"memory_ls","canonical":"nexus.memory.ls","defer_loading":true}]`)
		execution := chat.StartTurn("Look.")
		tools := chat.ReadCapture(execution, "tools { definitions offered }").Get("tools")
		expect.Text(t, tools.Get("definitions.#.function.name"), `["memory_ls","tool_call","tool_search"]`)
		expect.Text(t, tools.Get("offered.#.function.name"), `["tool_call","tool_search"]`)
		expect.Text(t, chat.RecordCall(execution, `tool_call {"name":"memory_ls","input":{}}`).Get("result"), `{"documents":[]}`)
		expect.Contains(t, chat.RecordCall(execution, `memory_ls {"depth":2}`).Get("failure").Str, `"depth" is not a parameter`)
	})
}
