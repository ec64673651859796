package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestBlameNamesTheVersionThatBroughtEachLine(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("a\nb\nc\n")
		wren.PutPrompt("a\nb\nc\n")
		ada.PutPrompt("a\nB\nB\nc\n", ambertest.Vars{"owner": wren.ID})
		wren.PutPrompt("a\nB\nB\nc\nd")
		wren.PutPrompt("")

		const blame, ranges = "blame { startLine endLine version { version author { handle } } }", "blame.#.[startLine,endLine,version.version,version.author.handle]"
		want := []string{
			1: `[[1,3,1,"wren"]]`, 2: `[[1,3,1,"wren"]]`, 3: `[[1,1,1,"wren"],[2,3,3,"ada"],[4,4,1,"wren"]]`,
			4: `[[1,1,1,"wren"],[2,3,3,"ada"],[4,4,1,"wren"],[5,5,4,"wren"]]`, 5: `[]`,
		}
		for _, number := range []int{3, 5, 1, 4, 2} { // a blame builds on whichever earlier one is known
			wren.WantQuery(scenario.SystemPromptQuery(fmt.Sprintf("version(number: %d) { %s }", number, blame)), "viewer.d.version."+ranges, want[number])
		}
		app.Restart()
		wren.WantQuery(scenario.SystemPromptQuery("versions { nodes { "+blame+" } }"), "viewer.d.versions.nodes.1."+ranges, want[4])
	})
}

const currentBlame = `current { blame { startLine endLine version { version author { handle } } uncertainUntil { version } } }`

func wantBlame(wren scenario.Author, want string) {
	wren.T.Helper()
	wren.WantQuery(scenario.SystemPromptQuery(currentBlame), "viewer.d.current.blame.#.[startLine,endLine,version.version,version.author.handle,uncertainUntil.version]", want)
}

func TestWhoeverAppendsALineDoesNotTakeOverTheLast(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		ofWren := ambertest.Vars{"owner": wren.ID}
		wren.PutPrompt("a\nb")
		ada.PutPrompt("a\nb\nc", ofWren)
		wantBlame(wren, `[[1,2,1,"wren"],[3,3,2,"ada"]]`)
		ada.PutPrompt("a\r\nb\r\nc\r\n", ofWren) // saved by another editor
		wantBlame(wren, `[[1,2,1,"wren"],[3,3,2,"ada"]]`)
		ada.PutPrompt("a\nb", ofWren)
		wantBlame(wren, `[[1,2,1,"wren"]]`)
	})
}

func TestARedactionHandsNoLineToTheNextAuthor(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("a\n")
		secret := wren.PutPrompt("a\nb\nthe key\n")
		ada.PutPrompt("a\nb\n", ambertest.Vars{"owner": wren.ID})
		ada.PutPrompt("a\nb\nc\n", ambertest.Vars{"owner": wren.ID})
		wantBlame(wren, `[[1,1,1,"wren"],[2,2,2,"wren"],[3,3,4,"ada"]]`)

		ada.Do("redactDocumentVersion", "", ambertest.Vars{"version": secret.Get("id").Str})
		const want = `[[1,1,1,"wren"],[2,2,2,"wren",3],[3,3,4,"ada"]]`
		wantBlame(wren, want)
		app.Restart()
		wantBlame(wren, want)
	})
}

// No edits are stored for a version that follows a deletion, or that has thousands of lines.
func TestBlameIsTheSameWhereEditsWereNotStored(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		ofWren := ambertest.Vars{"owner": wren.ID}
		wren.PutPrompt("a\n")
		ada.PutPrompt("a\nb\n", ofWren)
		wren.Do("deletePromptDocument", "", ambertest.Vars{"slot": "SYSTEM_PROMPT"})
		wren.PutPrompt("a\nb\nc\n")
		ada.PutPrompt("a\nb\nc\n"+strings.Repeat("-\n", 5000), ofWren)
		ada.PutPrompt("a\nb\nc\n-\n", ofWren)
		wren.PutPrompt("z\na\nb\nc\n-\n")
		wantBlame(wren, `[[1,1,6,"wren"],[2,2,1,"wren"],[3,3,2,"ada"],[4,4,3,"wren"],[5,5,4,"ada"]]`)
	})
}
