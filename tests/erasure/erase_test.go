package erasure_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestErasureLeavesCountsAndNoText(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		leaky := leakEveryWay(chat)
		digests := storedDigests(chat, "inputs", "executions", "steps", "rounds", "captures", "tool_calls", "versions", "schedules")
		counts := func() string {
			return chat.Ada.Must(`{ executions(first: 20) { nodes { status route { model } attempts { outcome } usage { inputTokens outputTokens }
				steps { number } toolCalls { nodes { status } } turn { position } steers { step } } } }`).Raw
		}
		other := chat.RunTurn("Hello.", "Hi.")
		before, readers := counts(), []*ambertest.Client{chat.Ada, chat.Ada.On(chat.App.Replica())}
		for _, reader := range readers {
			expect.Contains(t, everything(reader), secret, secretFile)
		}

		erase(leaky)
		wantStored(chat, false, append(digests, trace, secretFile, "Trying", "plain.zip")...)
		for _, reader := range readers {
			if seen := everything(reader); strings.Contains(seen, trace) {
				t.Errorf("it is still served: %.300s", seen[max(strings.Index(seen, trace)-200, 0):])
			}
		}
		if after := counts(); after != before {
			t.Errorf("counts and usage have changed:\n%s\n%s", before, after)
		}
		wantRedacted(chat, false, other)
		wantErased(chat, false)
		scenario.WantVerified(t, chat.App)

		erasedAt := leaky.ReadNode("Conversation", leaky.ID, "erasedAt memoryDocuments { id }")
		expect.Text(t, erasedAt.Get("memoryDocuments"), "[]")
		erase(leaky)
		expect.Text(t, leaky.ReadNode("Conversation", leaky.ID, "erasedAt memoryDocuments { id }"), erasedAt.Raw)
	})
}

func TestErasureEndsWhatRunsAndTakesNothingMore(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(scenario.WithBash + "," + kernel)
		turn := chat.StartTurn(secret)
		child := delegate(chat, turn, secret, false)
		task := child.ActiveExecution()
		grandchild := delegate(child, task, secret, true)
		subtask := grandchild.ActiveExecution()
		chat.RecordCall(turn, `bash {"command":"`+secret+`"}`)
		call, queued := chat.Claim(chat.Application).Get("0"), chat.Submit(secret)

		erase(chat.As(chat.Wren))
		for _, execution := range []string{turn, task, subtask} {
			chat.WantStatus(execution, "CANCELED")
		}
		chat.WantInput(queued, "WITHDRAWN")
		chat.WantNothingStored(func() {
			chat.TryFinish(chat.Application, call, `"`+secret+`"`).Refused("tool_call_not_open")
			chat.TryRegenerate(turn).Refused("conversation_erased")
			for _, each := range []scenario.Chat{chat, child, grandchild} {
				wantErased(each, true)
				expect.Text(t, each.ReadNode("Conversation", each.ID, "activeExecution { id } queue { id }"), `{"activeExecution":null,"queue":[]}`)
				each.TrySubmit(secret, attached(secretFile)).Refused("conversation_erased")
				each.Try("putMemory", "", vars{"root": each.ID, "path": "key", "content": secret}).Refused("conversation_erased")
			}
		})
		wantStored(chat, false, trace)
		scenario.WantVerified(t, chat.App)
	})
}

func TestErasingAChildLeavesItsParent(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		turn := chat.StartTurn("Go.", scenario.InlineDeclaration(scenario.WithBash+","+kernel, "Brought."))
		erase(delegate(chat, turn, "Count.", true))
		wantErased(chat, false)
		expect.Contains(t, chat.NextRequest(turn).Raw, "Brought.", "delegation_failed: canceled")
		scenario.WantVerified(t, chat.App)
	})
}

func TestContentStaysUntilItsLastUserIsErased(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		bring := func(words string) scenario.Chat {
			opened := chat.OpenAnother()
			opened.RunTurn("Go.", "Done.", attached(fileOf(words)), scenario.InlineDeclaration(scenario.WithFunctions(words+"_tool")+","+kernel, words+" prompt"),
				vars{"providerOptions": json.RawMessage(`{"user":"` + words + ` option"}`)})
			return opened
		}
		brought := func(words string) []string {
			return []string{fileOf(words), words + "_tool", words + " prompt", words + " option"}
		}
		first, second := bring("shared"), bring("shared")
		erase(first)
		wantStored(chat, true, brought("shared")...)
		wantRedacted(chat, false, second.RunTurn("More.", "Done."))
		erase(second)
		wantStored(chat, false, brought("shared")...)
		bring("shared")
		wantStored(chat, true, brought("shared")...)

		declared := bring("declared")
		chat.Declare(scenario.WithFunctions("declared_tool")+","+kernel, "declared prompt")
		standing := chat.RunTurn("Go.", "Done.")
		erase(declared)
		wantStored(chat, false, fileOf("declared"), "declared option")
		wantRedacted(chat, false, standing, chat.StartTurn("More."))
		scenario.WantVerified(t, chat.App)
	})
}

func TestErasingIsForWhoeverManagesTheAnswerer(t *testing.T) {
	scenario.RunChat(t, func(_ *testing.T, chat scenario.Chat) {
		bob := chat.WithGuest()
		chat.WantNothingStored(func() {
			tryErase(bob).Refused("not_authorized")
			tryErase(bob.As(chat.App.Owner)).Refused("not_found")
			tryEraseEndUser(bob, chat.Wren.ID, "u").Refused("not_authorized")
			tryEraseEndUser(chat.As(chat.App.Owner), chat.Wren.ID, "u").Refused("not_authorized")
			tryEraseEndUser(chat, chat.Ada.ID, "u").Refused("not_agent")
			tryEraseEndUser(chat, chat.ID, "u").Refused("not_found")
			tryEraseEndUser(chat, chat.Wren.ID, "").Refused("validation_failed")
			tryEraseEndUser(chat, chat.Wren.ID, "\x00").Refused("validation_failed")
		})
	})
}

func tryEraseEndUser(chat scenario.Chat, agent, endUser string) *ambertest.Response {
	chat.T.Helper()
	return chat.Try("eraseEndUser", "conversationCount", vars{"agent": agent, "endUser": endUser})
}

func TestAnEndUserIsErasedWithTheirMemoryAndTheirString(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const alice = "alice@example.test"
		chat.Declare(scenario.WithBash + "," + kernel)
		expect.Accepted(t, scenario.REST.PutAgent(chat.Wren, "scout", `{"scope":"instance","description":"Scouts.","configuration":{"default_model":"`+scenario.UsualModel+`"}}`))
		scout := chat.Wren.Must(`{ viewer { namedAgents { id } } }`).Get("viewer.namedAgents.0.id").Str
		hers := []scenario.Chat{openFor(chat, chat.Wren.ID, alice, secret), openFor(chat, chat.Wren.ID, alice, ""), openFor(chat, scout, alice, secret)}
		hers[0].RunTurn(secret, secret)
		hers[2].RunTurn(secret, secret)
		hers = append(hers, delegate(hers[1], hers[1].StartTurn(secret), secret, true))
		bob := openFor(chat, chat.Wren.ID, "bob", "Bob's note.")
		his := bob.RunTurn("Bob's words.", "Done.")

		erased := interruptEach(chat, func() *ambertest.Response { return tryEraseEndUser(chat.As(chat.Wren), chat.Wren.ID, alice) })
		expect.Accepted(t, erased)
		for _, each := range hers {
			wantErased(each, true)
		}
		wantStored(chat, false, trace, alice)
		wantStored(chat, true, "Bob's note.", "Bob's words.")
		wantRedacted(chat, false, his)
		scenario.WantVerified(t, chat.App)

		expect.Text(t, tryEraseEndUser(chat, chat.Wren.ID, alice).Get("data.payload.conversationCount"), "0")
		openFor(chat, chat.Wren.ID, alice, "Afresh.").RunTurn("Hello.", "Hi.")
		expect.Accepted(t, scenario.RemoveMember(chat.Ada, chat.Wren))
		expect.Text(t, tryEraseEndUser(chat, chat.Wren.ID, alice).Get("data.payload.conversationCount"), "1")
		wantStored(chat, false, "Afresh.", alice)
	})
}

func TestAnInterruptedErasureFinishesWhenAskedAgain(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		leaky := leakEveryWay(chat)
		running := leaky.StartTurn(secret)
		expect.Accepted(t, interruptEach(chat, func() *ambertest.Response { return tryErase(leaky) }))
		chat.WantStatus(running, "CANCELED")
		wantStored(chat, false, trace, secretFile)
		scenario.WantVerified(t, chat.App)
	})
}
