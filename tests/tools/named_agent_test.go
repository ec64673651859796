package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// putScout declares Wren's named agent, and returns the field of a conversation that it answers.
func putScout(chat scenario.Chat, fields string) ambertest.Vars {
	chat.T.Helper()
	return ambertest.Vars{"answerer": chat.PutNamedAgent("scout", `"default_model":"`+scenario.UsualModel+`",`+fields)}
}

func TestANamedAgentCallsOnlyTheApplicationsToolsThatItDeclares(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.OpenAnother(putScout(chat, `"approval_mode":"bypass","tool_definitions":[{"name":"check"}]`)).StartTurn("Go.")
		expect.Status(t, chat.RecordCall(turn, `bash {}`), "FAILED unknown_tool") // which its declarer may call
		chat.RecordCall(turn, `check {}`)
		expect.Text(t, chat.Serve(chat.Application, `"ok"`).Get("name"), "check")
	})
}

func TestWhatANamedAgentRemembersIsItsOwnAndOutlastsItsDeclaration(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const read = `memory_read {"path":"agent/trail"}`
		chat.Declare(scenario.WithKernel("memory.read"))
		turn := chat.OpenAnother(putScout(chat, scenario.WithKernel("memory.write"))).StartTurn("Go.")
		expect.Status(t, chat.RecordCall(turn, `memory_write {"path":"agent/trail","content":"North."}`), "SUCCEEDED")
		chat.Complete(turn, "Noted.")

		later := chat.OpenAnother(putScout(chat, scenario.WithKernel("memory.read"))).StartTurn("Which way?")
		expect.Text(t, chat.RecordCall(later, read).Get("result.content"), "North.")
		expect.Status(t, chat.RecordCall(chat.StartTurn("Which way?"), read), "FAILED not_found")
	})
}
