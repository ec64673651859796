package history_test

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestADryRunTellsAllAndWritesNothing(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		ada.PutPrompt("By hand.", ambertest.Vars{"owner": wren.ID})
		const denyingAll = `{"approvalMode": "RULES", "toolDefinitions": [{"type": "function", "name": "bash"}]}`

		dry := wren.Declare(denyingAll, ambertest.Vars{"dryRun": true})
		wren.WantJSON(dry, "[change,differences.#.kind,warnings.#]", `[null,["ADDED","ADDED","REMOVED"],2]`)
		if warnings := dry.Get("warnings").Raw; !strings.Contains(warnings, "bash") || !strings.Contains(warnings, "ada's edit of the system_prompt") {
			t.Errorf("the warnings are %s", warnings)
		}
		wren.WantQuery(`{ viewer { sequence configuration { id } promptDocuments { slot } } }`, "viewer", `{"sequence":1,"configuration":null,"promptDocuments":[{"slot":"SYSTEM_PROMPT"}]}`)

		wren.WantJSON(wren.Declare(denyingAll), "[change.sequence,differences,warnings]", "[2,"+dry.Get("differences").Raw+","+dry.Get("warnings").Raw+"]")
		wren.WantJSON(wren.Declare(`{}`), "warnings", `[]`)
	})
}

func TestViewerCanWrite(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		shared := app.Workspace(ada.Client, ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}).ID
		query := `{ nodes(ids: ["` + ada.ID + `", "` + wren.ID + `", "` + shared + `"]) { ... on Owner { viewerCanWrite } } }`
		ada.WantQuery(query, "nodes.#.viewerCanWrite", `[true,true,true]`)
		wren.WantQuery(query, "nodes.[0.viewerCanWrite,1.viewerCanWrite]", `[false,true]`)
		scenario.NewAuthor(t, app.Owner).WantQuery(query, "nodes.#.viewerCanWrite", `[false,false,true]`)
		scenario.NewAuthor(t, app.Human("eve")).WantQuery(query, "nodes.#.viewerCanWrite", `[false,false,false]`)
	})
}

func TestOfWritersWhoExpectTheSameStateOneWins(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		race := func(mutation string, input ambertest.Vars) {
			var (
				writers sync.WaitGroup
				stale   atomic.Int32
			)
			for range 8 {
				writers.Go(func() {
					if wren.Try(mutation, "", input).Code() == "stale_object" {
						stale.Add(1)
					}
				})
			}
			if writers.Wait(); stale.Load() != 7 {
				t.Errorf("%s: %d of 8 writers were stale; want 7", mutation, stale.Load())
			}
		}
		race("declareConfiguration", ambertest.Vars{"configuration": ambertest.Vars{}, "expectedSequence": 0})
		race("putPromptDocument", ambertest.Vars{"slot": "SUMMARIZER", "content": "one", "expectedVersion": 0})
		race("deletePromptDocument", ambertest.Vars{"slot": "SUMMARIZER", "expectedVersion": 1})
		race("putPromptDocument", ambertest.Vars{"slot": "SUMMARIZER", "content": "two", "expectedVersion": 0})
		race("restoreProfile", ambertest.Vars{"sequence": 2, "expectedSequence": 4})
		race("putMemory", ambertest.Vars{"root": wren.ID, "path": "notes.md", "content": "", "expectedVersion": 0})
		wren.WantQuery(`{ viewer { changes { nodes { sequence } } } }`, "viewer.changes.nodes.#.sequence", `[5,4,3,2,1]`)

		dry := ambertest.Vars{"configuration": ambertest.Vars{}, "expectedSequence": 4, "dryRun": true}
		wren.WantJSON(wren.Try("declareConfiguration", "", dry).Refused("stale_object"), "field.@reverse.0", `"expectedSequence"`)
	})
}

func TestRestoringAProfileIsANewChange(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scenario.AdaAndWren(t, app)
		wren.Declare(`{"approvalMode": "ASK", "defaultModel": "openrouter/z-ai/glm-5.3", "toolDefinitions": [{"type": "function", "name": "a", "parameters": {"z": 1.0, "a": []}}]}`)
		wren.PutPrompt("one", ambertest.Vars{"role": "DEVELOPER"})
		wren.Declare(`{}`, ambertest.Vars{"promptDocuments": ambertest.Vars{"summarizer": ambertest.Vars{"content": "short"}}})
		back := ambertest.Vars{"profile": wren.ID, "sequence": 2, "message": "Back"}

		ada.WantJSON(ada.Do("restoreProfile", "change { id } differences { kind }", back, ambertest.Vars{"dryRun": true}), "[change,differences.#]", `[null,5]`)
		restored := ada.Do("restoreProfile", `change { sequence message author { handle } }
			profile { configuration { revision diff(from: 1) { kind } } promptDocuments { current { version role content } } }`, back)
		ada.WantJSON(restored, "change", `{"sequence":4,"message":"Back","author":{"handle":"ada"}}`)
		ada.WantJSON(restored, "profile", `{"configuration":{"revision":3,"diff":[]},"promptDocuments":[{"current":{"version":2,"role":"DEVELOPER","content":"one"}}]}`)

		restore := func(author scenario.Author, more ambertest.Vars) *ambertest.Response {
			return author.Try("restoreProfile", "", back, more)
		}
		restore(ada, ambertest.Vars{"sequence": 5}).Refused("not_found")
		restore(scenario.NewAuthor(t, app.Owner), nil).Refused("not_authorized")
		scenario.NewAuthor(t, app.Owner).Do("putModelProvider", "", ambertest.Vars{"name": "openrouter", "models": []any{}})
		restore(ada, nil).Refused("validation_failed") // its model has left the catalogue
		wren.WantQuery(`{ viewer { sequence } }`, "viewer.sequence", "4")
	})
}

func TestRestoringAVersionWritesItAgain(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scenario.AdaAndWren(t, app)
		restore := func(author scenario.Author, id string, more ambertest.Vars) *ambertest.Response {
			return author.Try("restoreDocumentVersion", "version { version role content change { message } }", ambertest.Vars{"version": id}, more)
		}
		wren.Declare(`{"promptMechanism": "ASSEMBLY", "promptTemplate": {"variables": {"tone": "dry"}, "blocks": [{"type": "history"}, {"type": "input"}]}}`)
		first := wren.PutPrompt("one\r\n", ambertest.Vars{"role": "USER"}).Get("id").Str
		second := wren.PutPrompt("Be {{tone}}.").Get("id").Str
		wren.Declare(`{}`)

		restore(wren, first, ambertest.Vars{"expectedVersion": 2}).Refused("stale_object")
		restore(wren, second, nil).Refused("prompt_document_macro_unknown")
		restore(wren, wren.ID, nil).Refused("not_found")
		restore(scenario.NewAuthor(t, app.Human("eve")), first, nil).Refused("not_found")
		restore(scenario.NewAuthor(t, app.Owner), first, nil).Refused("not_authorized")
		wren.WantJSON(restore(wren, first, ambertest.Vars{"expectedVersion": 0, "message": "Back"}).Get("data.payload"), "version",
			`{"version":3,"role":"USER","content":"one\r\n","change":{"message":"Back"}}`)

		note := ambertest.Vars{"root": wren.ID, "path": "notes.md"}
		remembered := wren.Do("putMemory", "version { id }", note, ambertest.Vars{"content": "old"}).Get("version.id").Str
		wren.Do("deleteMemory", "", note)
		wren.WantJSON(restore(wren, remembered, nil).Get("data.payload"), "version", `{"version":2,"role":null,"content":"old","change":null}`)
	})
}
