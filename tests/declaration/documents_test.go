package declaration_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestEachOwnerHoldsItsOwnSlots(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		ada := app.Human("ada")
		for _, owner := range []struct {
			c     *ambertest.Client
			in    *ambertest.Workspace
			slots []string
		}{
			{app.Agent(ada, "wren"), nil, []string{"system_prompt", "summarizer"}},
			{ada, nil, []string{"persona"}}, // after her agent's writes, which must not reach her
			{ada, new(app.Workspace(ada)), []string{"character"}},
		} {
			c, path := owner.c, scenario.DocumentsPath(owner.in)
			expect.Text(t, scenario.GetREST(c, path), `{"prompt_documents":[]}`)
			for _, slot := range []string{"system_prompt", "summarizer", "persona", "character"} {
				if !slices.Contains(owner.slots, slot) {
					expect.Contains(t, api.PutDocument(c, owner.in, slot, scenario.DocumentBody("{{bad}}")).Refused("prompt_slot_unavailable").Get("message").Str, slot)
					api.DeleteDocument(c, owner.in, slot).Refused("prompt_slot_unavailable")
					c.REST(http.MethodGet, path+"/"+slot, nil).Want(422).Refused("prompt_slot_unavailable")
					continue
				}
				c.REST(http.MethodGet, path+"/"+slot, nil).Want(404).Refused("prompt_document_not_found")
				expect.Accepted(t, api.PutDocument(c, owner.in, slot, scenario.DocumentBody("é")))
				expect.Text(t, scenario.GetREST(c, path+"/"+slot).Get("prompt_document.[slot,role,bytesize,version,content]"), `["`+slot+`","system",2,1,"é"]`)
			}

			listed := scenario.GetREST(c, path).Get("prompt_documents")
			expect.Text(t, listed.Get("#.slot"), `["`+strings.Join(owner.slots, `","`)+`"]`)
			expect.Text(t, listed.Get("0.@keys"), `["slot","role","bytesize","version","written_at"]`)
			if at, err := time.Parse(time.RFC3339, listed.Get("0.written_at").Str); err != nil || app.Now().Sub(at).Abs() > time.Hour {
				t.Errorf("written_at is %v (%v), want about now", at, err)
			}
		}
	})
}

func TestDocumentContentIsKeptByteForByte(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		reader := wren.On(app.Replica())
		for _, content := range []string{
			"",
			"\uFEFFline \r\nline\t\n\n",
			"é e\u0301 😀 \u2028 \x1b[0m <script>&'\"\\",
			"{{agent}} {{ user }} {{workspace}} {{date}} {{conversation_kind}}",
			`{"a":{"b":1}} {{top:0}} ${{ secrets.X }} {{{{escaped}}}}`,
			strings.Repeat("é", 32<<10),
		} {
			expect.Accepted(t, api.PutDocument(wren, nil, "system_prompt", scenario.DocumentBody(content)))
			byREST := scenario.GetREST(reader, "/profile/prompt_documents/system_prompt").Get("prompt_document")
			byGraphQL := reader.Must(`{ viewer { promptDocument(slot: SYSTEM_PROMPT) { current { content bytesize } } } }`).Get("viewer.promptDocument.current")
			expect.Text(t, byREST.Get("content"), content)
			expect.Text(t, byGraphQL.Get("content"), content)
			expect.Text(t, byREST.Get("bytesize"), fmt.Sprint(len(content)))
			expect.Text(t, byGraphQL.Get("bytesize"), fmt.Sprint(len(content)))
		}
	})
}

func TestOmittedRoleIsSystemOnEveryWrite(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		for i, step := range []struct{ sent, want string }{
			{`,"role":"developer"`, "developer"}, {``, "system"}, {`,"role":"user"`, "user"}, {`,"role":null`, "system"}, {`,"role":"system"`, "system"},
		} {
			expect.Accepted(t, api.PutDocument(app.Owner, nil, "persona", `{"content":"Same."`+step.sent+`}`))
			expect.Text(t, standingDocuments(app.Owner), fmt.Sprintf(`[["persona",%q,%d]]`, step.want, i+1))
		}
	})
}

func TestDocumentFaults(t *testing.T) {
	const content, role = " /prompt_document/content", " /prompt_document/role"
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, scenario.NexusDeclaration))
		wantUnmoved := scenario.WatchProfile(wren)
		for _, tc := range []struct {
			name, slot, draft, want, mention string
			typed                            bool // GraphQL's own types catch it
		}{
			{"one byte too many", "system_prompt", scenario.DocumentBody(strings.Repeat("é", 32<<10) + "x"), "prompt_document_too_large" + content, "65537", false},
			{"unknown macro", "system_prompt", scenario.DocumentBody("Hi {{ nickname }}"), "prompt_document_macro_unknown" + content, "{{nickname}}", false},
			{"macro in capitals", "system_prompt", scenario.DocumentBody("{{Agent}}"), "prompt_document_macro_unknown" + content, "{{{{Agent}}}}", false},
			{"macro in the summarizer", "summarizer", scenario.DocumentBody("{{agent}}"), "prompt_document_macro_unknown" + content, "{{agent}}", false},
			{"role on the summarizer", "summarizer", `{"content":"","role":"developer"}`, "prompt_document_invalid" + role, "developer", false},
			{"no content", "system_prompt", `{"role":"user"}`, "prompt_document_invalid" + content, "content", true},
			{"null content", "system_prompt", `{"content":null}`, "prompt_document_invalid" + content, "content", true},
			{"number for content", "system_prompt", `{"content":5}`, "prompt_document_invalid" + content, "content", true},
			{"unknown role", "system_prompt", `{"content":"","role":"assistant"}`, "prompt_document_invalid" + role, "role", true},
			{"misspelt key", "system_prompt", `{"content":"","rol":"user"}`, "validation_failed /prompt_document/rol", "role", true},
		} {
			t.Run(tc.name, func(t *testing.T) {
				response := api.PutDocument(wren.In(t), nil, tc.slot, tc.draft)
				if tc.typed {
					scenario.WantTypeFault(t, api, response, tc.want)
				} else {
					scenario.WantFaults(t, api, response, tc.want)
				}
				if api == scenario.REST {
					response.Want(http.StatusUnprocessableEntity)
				}
				expect.Contains(t, response.Errors()[0].Get("message").Str, tc.mention)
				wantUnmoved(t)
			})
		}
	})
}

func TestSystemPromptMayUseTheTemplatesVariables(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		withTone := func(configuration string) string {
			return `{"configuration":` + configuration + `,"prompt_documents":{"system_prompt":{"content":"Be {{tone}}."}}}`
		}
		api.PutDocument(wren, nil, "system_prompt", scenario.DocumentBody("{{tone}}")).Refused("prompt_document_macro_unknown")
		expect.Accepted(t, api.Declare(wren, withTone(scenario.FullConfiguration)))
		expect.Accepted(t, api.PutDocument(wren, nil, "system_prompt", scenario.DocumentBody("{{tone}}")))

		api.PutDocument(wren, nil, "summarizer", scenario.DocumentBody("{{tone}}")).Refused("prompt_document_macro_unknown")
		api.Declare(wren, withTone(strings.Replace(scenario.FullConfiguration, `"assembly"`, `"default"`, 1))).Refused("prompt_document_macro_unknown")
		expect.Text(t, scenario.GetREST(wren, "/profile").Get("configuration"), scenario.FullConfiguration)
	})
}

func TestVersionsAreNeverReused(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		ada := app.Human("ada")
		history := func() string {
			return ada.Must(`{ viewer { sequence promptDocument(slot: PERSONA) { current { version } versions { nodes { version content } } } } }`).
				Get("viewer.[sequence,promptDocument.current,promptDocument.versions.nodes.#.@values]").Raw
		}
		api.DeleteDocument(ada, nil, "persona").Refused("prompt_document_not_found")
		expect.Accepted(t, api.PutDocument(ada, nil, "persona", scenario.DocumentBody("one")))
		expect.Accepted(t, api.PutDocument(ada, nil, "persona", scenario.DocumentBody("two")))
		expect.Accepted(t, api.DeleteDocument(ada, nil, "persona"))
		api.DeleteDocument(ada, nil, "persona").Refused("prompt_document_not_found")

		ada.REST(http.MethodGet, "/profile/prompt_documents/persona", nil).Want(404).Refused("prompt_document_not_found")
		expect.Text(t, standingDocuments(ada), `[]`)
		expect.Contains(t, history(), `[3,null,[[2,"two"],[1,"one"]]]`)

		expect.Accepted(t, api.PutDocument(ada, nil, "persona", scenario.DocumentBody("three")))
		expect.Contains(t, history(), `[4,{"version":3},[[3,"three"],[2,"two"],[1,"one"]]]`)
	})
}

func TestParallelFirstWritesGetEveryVersionOnce(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		const writers = 20
		wren := app.Agent(app.Owner, "wren")
		clients := []*ambertest.Client{wren, wren.On(app.Replica())}
		told := make([]int64, writers)
		var wg sync.WaitGroup
		for i := range writers {
			wg.Go(func() {
				written := api.PutDocument(clients[i%len(clients)], nil, "system_prompt", scenario.DocumentBody(fmt.Sprint(i)))
				told[i] = written.Get("[prompt_document.version,data.payload.version.version].0").Int()
			})
		}
		wg.Wait()

		versions := wren.Must(`{ viewer { promptDocument(slot: SYSTEM_PROMPT) { versions { nodes { version content } } } } }`).
			Get("viewer.promptDocument.versions.nodes")
		expect.Text(t, versions.Get("#"), fmt.Sprint(writers))
		for i, version := range versions.Array() {
			number := int64(writers - i)
			expect.Text(t, version, fmt.Sprintf(`{"version":%d,"content":"%d"}`, number, slices.Index(told, number)))
		}
	})
}

func TestWhoWritesAWorkspacesCharacter(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		ada, bob := app.Human("ada"), app.Human("bob")
		wren := app.Agent(ada, "wren")
		private, shared := app.Workspace(ada), app.Workspace(ada, ambertest.Vars{"accessMode": "ACCOUNT_WIDE"})
		for _, tc := range []struct {
			c       *ambertest.Client
			in      ambertest.Workspace
			refusal string
		}{
			{ada, private, ""},
			{wren, private, ""},
			{bob, private, "not_found"},
			{app.Owner, private, "not_found"},
			{ada, shared, ""},
			{app.Owner, shared, ""},
			{bob, shared, "not_authorized"},
			{wren, shared, "not_authorized"},
		} {
			written := api.PutDocument(tc.c, &tc.in, "character", scenario.DocumentBody(tc.c.Handle))
			read := tc.c.REST(http.MethodGet, scenario.DocumentsPath(&tc.in)+"/character", nil)
			if written.Code() != tc.refusal || (read.Code() == "not_found") != (tc.refusal == "not_found") {
				t.Errorf("%s wrote %s and read %s, want the refusal %q", tc.c.Handle, written, read, tc.refusal)
			}
			if tc.refusal != "" {
				api.DeleteDocument(tc.c, &tc.in, "character").Refused(tc.refusal)
			}
		}
		expect.Text(t, scenario.GetREST(ada, scenario.DocumentsPath(&private)+"/character").Get("prompt_document.[version,content]"), `[2,"wren"]`)
		expect.Text(t, scenario.GetREST(bob, scenario.DocumentsPath(&shared)+"/character").Get("prompt_document.[version,content]"), `[2,"owner"]`)
		expect.Text(t, bob.Must(`{ workspaces { totalCount nodes { id viewerCanWrite } } }`).Get("workspaces"),
			`{"totalCount":1,"nodes":[{"id":"`+shared.ID+`","viewerCanWrite":false}]}`)
		bob.REST(http.MethodGet, scenario.DocumentsPath(&private), nil).Want(404).Refused("not_found")
	})
}

func TestDocumentWriteReachesTheNextTurnAndNoEarlierOne(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		chat := scenario.NewChat(t, app)
		wantEntries := func(execution, want string) {
			t.Helper()
			expect.Text(t, chat.ReadExecution(execution, "capture { entries }").Get("capture.entries.#.[role,parts.#.text]"), want)
		}
		expect.Accepted(t, api.Declare(chat.Wren, scenario.NexusDeclaration)) // its summarizer has no place in a turn
		expect.Accepted(t, api.PutDocument(chat.Ada, nil, "persona", scenario.DocumentBody("I am {{user}}.")))
		expect.Accepted(t, api.PutDocument(chat.Ada, &chat.Workspace, "character", scenario.DocumentBody("A {{conversation_kind}} in {{workspace}}.")))
		earlier := chat.StartTurn("Hi.")

		expect.Accepted(t, api.PutDocument(chat.Wren, nil, "system_prompt", scenario.DocumentBody("Be brief.")))
		elsewhere := chat.OpenAnother(ambertest.Vars{"workspace": app.Workspace(chat.Ada).ID})
		wantEntries(elsewhere.StartTurn("Hi."), `[["system",["Be brief.","I am Ada."]],["user",["Hi."]]]`)
		wantEntries(earlier, `[["developer",["You are Wren."]],["system",["A conversation in Studio.","I am Ada."]],["user",["Hi."]]]`)
	})
}

func TestBothSlotsCanTakeTheSameNewText(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		for _, texts := range [][]string{{"One.", "Two."}, {"The same.", "The same."}, {"Two.", "One."}} {
			chat.Declare("", texts...)
			chat.App.Restart()
			got := chat.Wren.Must(`{ viewer { promptDocuments { current { content } } } }`).Get("viewer.promptDocuments.#.current.content")
			expect.Text(t, got, `["`+strings.Join(texts, `","`)+`"]`)
		}
	})
}
