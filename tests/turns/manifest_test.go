package turns_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// The list of a capture's documents is stored in parts once it is long.
func TestACaptureOfManyMemoryDocumentsIsWholeAndIsFoundFromEach(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		const documents = 40
		var versions, newestFirst []string
		for i := range documents {
			root, text := []string{chat.Wren.ID, chat.ID}[i%2], fmt.Sprint("Note ", i, ".")
			versions = append(versions, chat.PutMemory(root, fmt.Sprint("private-path-", i), text).Get("id").Str)
			newestFirst = slices.Insert(newestFirst, 0, text)
		}
		first := chat.RunTurn("One.", "Done.")
		request := chat.ReadExecution(first, "requestText").Get("requestText").Raw
		chat.PutMemory(chat.Wren.ID, "private-path-0", "Edited.")
		var second string
		statements := chat.App.Statements(func() { second = chat.RunTurn("Two.", "Done.") })
		if stored := strings.Count(strings.Join(statements, "\n"), "INSERT INTO contents"); stored != 2 {
			t.Errorf("the turn stored %d contents, want one part and the list of parts", stored)
		}

		chat.App.Restart()
		if again := chat.ReadExecution(first, "requestText").Get("requestText").Raw; again != request {
			t.Errorf("the request was %s, and reads back as %s", request, again)
		}
		shown := collect.Map(chat.ReadCapture(first, "documents { content }").Get("documents.#.content").Array(), gjson.Result.String)
		if shown = shown[len(shown)-documents:]; !slices.Equal(shown, newestFirst) {
			t.Errorf("the capture has %q", shown)
		}
		ranWith := func(version string) gjson.Result {
			return chat.ReadNode("DocumentVersion", version, "captures { nodes { executions { id } } }").Get("captures.nodes.#.executions.0.id")
		}
		expect.Text(t, ranWith(versions[0]), fmt.Sprintf("[%q]", first))
		expect.Text(t, ranWith(versions[1]), fmt.Sprintf("[%q,%q]", second, first))

		elsewhere := chat.OpenAnother().RunTurn("Three.", "Done.")
		chat.Do("eraseConversation", "", ambertest.Vars{"id": chat.ID})
		expect.Text(t, chat.ReadCapture(first, "redacted").Get("redacted"), "true")
		expect.Text(t, chat.ReadCapture(elsewhere, "redacted").Get("redacted"), "false")
		if rows := strings.Join(scenario.StoredRows(t, chat.App), "\n"); strings.Contains(rows, "private-path-39") || !strings.Contains(rows, "private-path-38") {
			t.Error("want the paths of the conversation's memory gone, and the agent's kept")
		}
	})
}
