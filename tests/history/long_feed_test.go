package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// A page is first sought among the nearest thousand rows of the account.
func TestTheFeedIsWholeWhereOthersHaveWrittenAGreatDeal(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		busy := app.Agent(app.Owner, "busy")
		wren.PutPrompt("one")
		second := wren.PutPrompt("two").Get("id").Str
		wren.PutPrompt("three")
		const together = 10
		var many strings.Builder
		for i := range together {
			fmt.Fprintf(&many, `w%d: putPromptDocument(input: {slot: SYSTEM_PROMPT, content: "%[1]d"}) { userErrors { code } } `, i)
		}
		for range 1050 / together {
			busy.Must("mutation { " + many.String() + "}")
		}
		wren.PutPrompt("four")
		wren.PutPrompt("five")

		walk := func(size, cursor, end, more, filter string) (sequences []string) {
			for at, goOn := "null", true; goOn; {
				page := wren.Must(fmt.Sprintf(`{ changes(%s: 2, %s: %s %s) { nodes { sequence } pageInfo { %s %s } } }`, size, cursor, at, filter, end, more)).Get("changes")
				sequences, at, goOn = append(sequences, page.Get("nodes.#.sequence").Raw), page.Get("pageInfo."+end).Raw, page.Get("pageInfo."+more).Bool()
			}
			return sequences
		}
		writtenAt := wren.Must(`query($id: ID!) { node(id: $id) { ... on DocumentVersion { writtenAt } } }`, ambertest.Vars{"id": second}).Get("node.writtenAt").Raw
		for want, got := range map[string][]string{
			"[5,4] [3,2] [1]": walk("first", "after", "endCursor", "hasNextPage", ""),
			"[2,1] [4,3] [5]": walk("last", "before", "startCursor", "hasPreviousPage", ""),
			"[5,4] [3,2]":     walk("first", "after", "endCursor", "hasNextPage", "since: "+writtenAt),
			"[2,1]":           walk("first", "after", "endCursor", "hasNextPage", "until: "+writtenAt),
		} {
			if strings.Join(got, " ") != want {
				t.Errorf("got the pages %v, want %s", got, want)
			}
		}
		wren.WantQuery(`{ all: changes { totalCount } some: changes(since: `+writtenAt+`) { totalCount } }`, "[all.totalCount,some.totalCount]", "[5,4]")
		scenario.NewAuthor(t, app.Owner).WantQuery(`{ changes { totalCount } }`, "changes.totalCount", "1055")
	})
}
