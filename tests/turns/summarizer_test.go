package turns_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestACompactionReadsItsAnswerersSummarizerAsItThenStands(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const builtIn = "Write the summary that will replace it"
		addLabModels(chat)
		chat.Declare(onSmall, "", "As declared.")
		expect.Accepted(t, scenario.REST.PutAgent(chat.Wren, "scout", `{"scope":"instance","description":"Scouts.","configuration":{`+onSmall+`}}`))
		scout := chat.Wren.Must(`{ profile(handle: "scout") { id } }`).Get("profile.id").Str
		bobs, named := chat.As(chat.App.Human("bob")).OpenAnother(), chat.OpenAnother(ambertest.Vars{"answerer": scout})
		elsewhere := chat.OpenAnother(ambertest.Vars{"workspace": chat.App.Workspace(chat.Ada).ID})
		for _, each := range []scenario.Chat{chat, bobs, named, elsewhere} {
			fillHistory(each, 8)
		}
		compact := func(in scenario.Chat) string {
			t.Helper()
			in.Submit(padded("Next", 90))
			return activeCompaction(in)
		}
		const instructions = "messages.0.content"

		expect.Accepted(t, scenario.REST.PutDocument(chat.Wren, nil, "summarizer", scenario.DocumentBody("As edited.")))
		early := compact(elsewhere)
		expect.Text(t, chat.NextRequest(compact(bobs)).Get(instructions), "As edited.")
		expect.Contains(t, chat.NextRequest(compact(named)).Get(instructions).Str, builtIn) // not its declarer's

		expect.Accepted(t, scenario.REST.DeleteDocument(chat.Wren, nil, "summarizer"))
		expect.Contains(t, chat.NextRequest(compact(chat)).Get(instructions).Str, builtIn)
		expect.Text(t, chat.NextRequest(early).Get(instructions), "As edited.")
	})
}
