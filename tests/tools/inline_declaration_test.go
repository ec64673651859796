package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAQueuedDeclarationBringsItsOwnRulesHooksMemoryLimitAndModels(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		running := chat.StartTurn("Go.")
		chat.Submit("Next.", scenario.InlineDeclaration(withHooks(startHook)+`,"kernel_tools":["nexus.memory.write"],
			"approval_rules":[{"tool":"bash","verdict":"deny"}],"default_model":"a/one","fallback_models":["b/one"],
			"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"}]}`))
		chat.Declare(withHooks(stopHook) + `,"fallback_models":["b/three"]`)
		chat.Complete(running, "Done.")

		turn := chat.ActiveExecution()
		expect.Text(t, chat.Serve(chat.Application, letItStand).Get("arguments.event"), "turn_start")
		expect.Status(t, chat.RecordCall(turn, `bash {}`), "DENIED approval_denied")
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"agent/a","content":""}`), "FAILED memory_read_only")
		reportFailure(chat, turn, "UNAVAILABLE")
		wantAttempts(chat, turn, "a/one unavailable")
		expect.Text(t, chat.ReadExecution(turn, "route { model }").Get("route.model"), "b/one")
		expect.Status(t, chat.Complete(turn, "Done."), "COMPLETED") // the standing stop hook would make it wait
	})
}
