package resilience

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestOneRequestWritesRedactsAndWritesAgain(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		alice := app.Human("alice")
		old := mutate(alice, "putPromptDocument", "version { id }", vars{"slot": "PERSONA", "content": "A secret"}).Get("version.id").Str
		// The redaction's selection puts the first change in the cache, where the third write may find it.
		alice.Must(`mutation($old: ID!) {
			second: putPromptDocument(input: {slot: PERSONA, content: "Second"}) { userErrors { code } }
			redactDocumentVersion(input: {version: $old}) { version { change { sequence } } userErrors { code } }
			third: putPromptDocument(input: {slot: PERSONA, content: "Third"}) { userErrors { code } }
		}`, vars{"old": old})

		viewer := alice.Must(`{ viewer { sequence promptDocument(slot: PERSONA) { versions { nodes { content } } } } }`).Get("viewer")
		if got, want := viewer.Get("[sequence,promptDocument.versions.nodes.#.content]").Raw, `[4,["Third","Second",null]]`; got != want {
			t.Errorf("the history is %s, want %s", got, want)
		}
	})
}
