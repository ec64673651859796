package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestALaterPostToAChildKeepsItsReach(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const search = `session_search {"query":"key"}`
		tools := scenario.WithKernel("conversation.search", "graph.delegate_task")
		chat.Declare(tools + `,"conversation_reach":"subtree"`)
		child := delegate(chat, chat.StartTurn("The parent's key."), `{"prompt":"The child's key.","wait":true}`)
		chat.Complete(child.ActiveExecution(), "Noted.")
		chat.Declare(tools)

		expect.Text(t, chat.RecordCall(child.StartTurn("Look."), search).Get("result.results.#.prompt"), `["The child's key."]`)
		expect.Text(t, chat.RecordCall(chat.OpenAnother().StartTurn("Look."), search).Get("result.results.#.prompt"), `["The child's key.","The parent's key."]`)
	})
}

func TestALaterPostToAChildHasTheMemoryThatBothLimitsAllow(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		limit := func(workspace, agent, only string) {
			binding := func(scope, access string) string {
				return `{"name":"` + scope + `","scope":"` + scope + `","access":"` + access + `"}`
			}
			chat.Declare(scenario.WithKernel("graph.delegate_task") + `,"memory_context_limit":{"bindings":[` +
				binding("workspace", workspace) + "," + binding("agent", agent) + "," + binding(only, "read_write") + `]}`)
		}
		limit("read_write", "read", "conversation")
		child := delegate(chat, chat.StartTurn("Go."), `{"prompt":"Go.","wait":true}`)
		chat.Complete(child.ActiveExecution(), "Done.")
		limit("read", "read_write", "speaker")

		expect.Text(t, chat.ReadCapture(child.StartTurn("More."), "memoryBindings { scope access }").Get("memoryBindings.#.@values"),
			`[["WORKSPACE","READ"],["AGENT","READ"]]`)
	})
}
