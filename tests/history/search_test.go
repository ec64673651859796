package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestSearchTakesTextAsTextInAnyLetterCase(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scribes(t, app)
		for _, text := range []string{"100% sure", "100 percent", "snake_case", "snake-case", "ÜBER alles", "U\u0308ber Straße", `a\b 'c'`, "ΟΔΟΣ\nnext", "100% sure"} {
			wren.write(text)
		}
		wren.erase()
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
		ada, wren := scribes(t, app)
		eve, admin := scribe{app.Human("eve"), t}, scribe{app.Owner, t}
		private, shared := app.Workspace(ada.Client).ID, app.Workspace(ada.Client, ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}).ID
		wren.write("key prompt")
		wren.write("key summary", ambertest.Vars{"slot": "SUMMARIZER"})
		ada.write("key persona", ambertest.Vars{"slot": "PERSONA"})
		ada.write("key private", ambertest.Vars{"slot": "CHARACTER", "owner": private})
		ada.write("key shared", ambertest.Vars{"slot": "CHARACTER", "owner": shared})
		wren.do("putMemory", "", ambertest.Vars{"root": wren.converse(shared, 0), "path": "notes.md", "content": "key talk"})

		for _, test := range []struct {
			viewer       scribe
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
			test.viewer.sees(`{ s: searchDocuments(text: "KEY" `+test.filter+`) { totalCount nodes { content } } }`, "s.[totalCount,nodes.#.content]", test.want)
		}
	})
}
