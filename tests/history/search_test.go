package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestSearchTakesTextAsTextInAnyLetterCase(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		for _, text := range []string{"100% sure", "100 percent", "snake_case", "snake-case", "ÜBER alles", "U\u0308ber Straße", `a\b 'c'`, "ΟΔΟΣ\nnext", "100% sure"} {
			wren.PutPrompt(text)
		}
		wren.DeletePrompt()
		for text, want := range map[string]string{
			"%": `[2,[9,1]]`, "0% S": `[2,[9,1]]`, "1%e": `[0,[]]`, "_": `[1,[3]]`, "e_c": `[1,[3]]`, "*": `[0,[]]`, `\`: `[1,[7]]`, "'C'": `[1,[7]]`,
			"über": `[2,[6,5]]`, "uber": `[0,[]]`, "STRASSE": `[1,[6]]`, "οδος\nn": `[1,[8]]`,
		} {
			found := wren.Must(`query($text: String!) { searchDocuments(text: $text) { totalCount nodes { version } } }`, ambertest.Vars{"text": text})
			if got := found.Get("searchDocuments.[totalCount,nodes.#.version]").Raw; got != want {
				t.Errorf("%q found %s; want %s", text, got, want)
			}
		}
		for _, text := range []string{"", "a\x00", strings.Repeat("a", 1025)} {
			wren.Refused("validation_failed", `query($text: String!) { searchDocuments(text: $text) { totalCount } }`, ambertest.Vars{"text": text})
		}
	})
}

func TestSearchFindsOnlyWhatTheViewerMayRead(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		eve, admin := scenario.NewAuthor(t, app.Human("eve")), scenario.NewAuthor(t, app.Owner)
		private, shared := app.Workspace(ada.Client).ID, app.Workspace(ada.Client, ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}).ID
		wren.PutPrompt("key prompt")
		wren.PutPrompt("key summary", ambertest.Vars{"slot": "SUMMARIZER"})
		ada.PutPrompt("key persona", ambertest.Vars{"slot": "PERSONA"})
		ada.PutPrompt("key private", ambertest.Vars{"slot": "CHARACTER", "owner": private})
		ada.PutPrompt("key shared", ambertest.Vars{"slot": "CHARACTER", "owner": shared})
		wren.Do("putMemory", "", ambertest.Vars{"root": wren.RunConversation(shared, 0), "path": "notes.md", "content": "key talk"})

		for _, test := range []struct {
			viewer       scenario.Author
			filter, want string
		}{
			{ada, "", `[6,["key talk","key shared","key private","key persona","key summary","key prompt"]]`},
			{wren, "", `[5,["key talk","key shared","key private","key summary","key prompt"]]`},
			{admin, "", `[3,["key shared","key summary","key prompt"]]`},
			{eve, "", `[1,["key shared"]]`},
			{ada, fmt.Sprintf("owner: %q", wren.ID), `[2,["key summary","key prompt"]]`},
			{ada, fmt.Sprintf("owner: %q, slot: SUMMARIZER", wren.ID), `[1,["key summary"]]`},
			{ada, "slot: CHARACTER", `[2,["key shared","key private"]]`},
			{ada, `owner: "nonsense"`, `[0,[]]`},
			{eve, fmt.Sprintf("owner: %q", wren.ID), `[0,[]]`},
			{admin, fmt.Sprintf("owner: %q", ada.ID), `[0,[]]`},
		} {
			test.viewer.WantQuery(`{ s: searchDocuments(text: "KEY" `+test.filter+`) { totalCount nodes { content } } }`, "s.[totalCount,nodes.#.content]", test.want)
		}
	})
}
