package tests

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestADryRunTellsAllAndWritesNothing(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scribes(t, app)
		ada.write("By hand.", ambertest.Vars{"owner": wren.ID})
		const denyingAll = `{"approvalMode": "RULES", "toolDefinitions": [{"type": "function", "name": "bash"}]}`

		dry := wren.declare(denyingAll, ambertest.Vars{"dryRun": true})
		wren.shows(dry, "[change,differences.#.kind,warnings.#]", `[null,["ADDED","ADDED","REMOVED"],2]`)
		if warnings := dry.Get("warnings").Raw; !strings.Contains(warnings, "bash") || !strings.Contains(warnings, "ada's edit of the system_prompt") {
			t.Errorf("the warnings are %s", warnings)
		}
		wren.sees(`{ viewer { sequence configuration { id } promptDocuments { slot } } }`, "viewer", `{"sequence":1,"configuration":null,"promptDocuments":[{"slot":"SYSTEM_PROMPT"}]}`)

		wren.shows(wren.declare(denyingAll), "[change.sequence,differences,warnings]", "[2,"+dry.Get("differences").Raw+","+dry.Get("warnings").Raw+"]")
		wren.shows(wren.declare(`{}`), "warnings", `[]`)
	})
}

func TestViewerCanWrite(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scribes(t, app)
		shared := app.Workspace(ada.Client, ambertest.Vars{"accessMode": "ACCOUNT_WIDE"}).ID
		query := `{ nodes(ids: ["` + ada.ID + `", "` + wren.ID + `", "` + shared + `"]) { ... on Owner { viewerCanWrite } } }`
		ada.sees(query, "nodes.#.viewerCanWrite", `[true,true,true]`)
		wren.sees(query, "nodes.[0.viewerCanWrite,1.viewerCanWrite]", `[false,true]`)
		scribe{app.Owner, t}.sees(query, "nodes.#.viewerCanWrite", `[false,false,true]`)
		scribe{app.Human("eve"), t}.sees(query, "nodes.#.viewerCanWrite", `[false,false,false]`)
	})
}

func TestOfWritersWhoExpectTheSameStateOneWins(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scribes(t, app)
		race := func(mutation, inputType string, input ambertest.Vars) {
			var (
				writers sync.WaitGroup
				stale   atomic.Int32
			)
			for range 8 {
				writers.Go(func() {
					if wren.attempt(mutation, inputType, "", input).Code() == "stale_object" {
						stale.Add(1)
					}
				})
			}
			if writers.Wait(); stale.Load() != 7 {
				t.Errorf("%s: %d of 8 writers were stale; want 7", mutation, stale.Load())
			}
		}
		race("declareConfiguration", "DeclareConfigurationInput", ambertest.Vars{"configuration": ambertest.Vars{}, "expectedSequence": 0})
		race("putPromptDocument", "PutPromptDocumentInput", ambertest.Vars{"slot": "SUMMARIZER", "content": "one", "expectedVersion": 0})
		race("deletePromptDocument", "DeletePromptDocumentInput", ambertest.Vars{"slot": "SUMMARIZER", "expectedVersion": 1})
		race("putPromptDocument", "PutPromptDocumentInput", ambertest.Vars{"slot": "SUMMARIZER", "content": "two", "expectedVersion": 0})
		race("restoreProfile", "RestoreProfileInput", ambertest.Vars{"sequence": 2, "expectedSequence": 4})
		race("putMemory", "PutMemoryInput", ambertest.Vars{"root": wren.ID, "path": "notes.md", "content": "", "expectedVersion": 0})
		wren.sees(`{ viewer { changes { nodes { sequence } } } }`, "viewer.changes.nodes.#.sequence", `[5,4,3,2,1]`)

		dry := ambertest.Vars{"configuration": ambertest.Vars{}, "expectedSequence": 4, "dryRun": true}
		wren.shows(wren.attempt("declareConfiguration", "DeclareConfigurationInput", "", dry).Refused("stale_object"), "field.@reverse.0", `"expectedSequence"`)
	})
}

func TestRestoringAProfileIsANewChange(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, wren := scribes(t, app)
		wren.declare(`{"approvalMode": "ASK", "defaultModel": "openrouter/z-ai/glm-5.3", "toolDefinitions": [{"type": "function", "name": "a", "parameters": {"z": 1.0, "a": []}}]}`)
		wren.write("one", ambertest.Vars{"role": "DEVELOPER"})
		wren.declare(`{}`, ambertest.Vars{"promptDocuments": ambertest.Vars{"summarizer": ambertest.Vars{"content": "short"}}})
		back := ambertest.Vars{"profile": wren.ID, "sequence": 2, "message": "Back"}

		ada.shows(ada.do("restoreProfile", "change { id } differences { kind }", back, ambertest.Vars{"dryRun": true}), "[change,differences.#]", `[null,5]`)
		restored := ada.do("restoreProfile", `change { sequence message author { handle } }
			profile { configuration { revision diff(from: 1) { kind } } promptDocuments { current { version role content } } }`, back)
		ada.shows(restored, "change", `{"sequence":4,"message":"Back","author":{"handle":"ada"}}`)
		ada.shows(restored, "profile", `{"configuration":{"revision":3,"diff":[]},"promptDocuments":[{"current":{"version":2,"role":"DEVELOPER","content":"one"}}]}`)

		restore := func(s scribe, more ambertest.Vars) *ambertest.Response {
			return s.attempt("restoreProfile", "RestoreProfileInput", "", back, more)
		}
		restore(ada, ambertest.Vars{"sequence": 5}).Refused("not_found")
		restore(scribe{app.Owner, t}, nil).Refused("not_authorized")
		scribe{app.Owner, t}.do("putModelProvider", "", ambertest.Vars{"name": "openrouter", "models": []any{}})
		restore(ada, nil).Refused("validation_failed") // its model has left the catalogue
		wren.sees(`{ viewer { sequence } }`, "viewer.sequence", "4")
	})
}

func TestRestoringAVersionWritesItAgain(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		_, wren := scribes(t, app)
		restore := func(s scribe, id string, more ambertest.Vars) *ambertest.Response {
			return s.attempt("restoreDocumentVersion", "DocumentVersionRefInput", "version { version role content change { message } }", ambertest.Vars{"version": id}, more)
		}
		wren.declare(`{"promptMechanism": "ASSEMBLY", "promptTemplate": {"variables": {"tone": "dry"}, "blocks": [{"type": "history"}, {"type": "input"}]}}`)
		first := wren.write("one\r\n", ambertest.Vars{"role": "USER"}).Get("id").Str
		second := wren.write("Be {{tone}}.").Get("id").Str
		wren.declare(`{}`)

		restore(wren, first, ambertest.Vars{"expectedVersion": 2}).Refused("stale_object")
		restore(wren, second, nil).Refused("prompt_document_macro_unknown")
		restore(wren, wren.ID, nil).Refused("not_found")
		restore(scribe{app.Human("eve"), t}, first, nil).Refused("not_found")
		restore(scribe{app.Owner, t}, first, nil).Refused("not_authorized")
		wren.shows(restore(wren, first, ambertest.Vars{"expectedVersion": 0, "message": "Back"}).Get("data.payload"), "version",
			`{"version":3,"role":"USER","content":"one\r\n","change":{"message":"Back"}}`)

		note := ambertest.Vars{"root": wren.ID, "path": "notes.md"}
		remembered := wren.do("putMemory", "version { id }", note, ambertest.Vars{"content": "old"}).Get("version.id").Str
		wren.do("deleteMemory", "", note)
		wren.shows(restore(wren, remembered, nil).Get("data.payload"), "version", `{"version":2,"role":null,"content":"old","change":null}`)
	})
}
