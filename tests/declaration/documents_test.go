package tests

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func draftOf(content string) string { return `{"content":` + jsonText(content) + `}` }

func TestEachOwnerHoldsItsOwnSlots(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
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
			c, path := owner.c, documentsPath(owner.in)
			wantText(t, restGet(c, path), `{"prompt_documents":[]}`)
			for _, slot := range []string{"system_prompt", "summarizer", "persona", "character"} {
				if !slices.Contains(owner.slots, slot) {
					wantMention(t, d.putDocument(c, owner.in, slot, draftOf("{{bad}}")).Refused("prompt_slot_unavailable").Get("message").Str, slot)
					d.deleteDocument(c, owner.in, slot).Refused("prompt_slot_unavailable")
					c.REST(http.MethodGet, path+"/"+slot, nil).Want(422).Refused("prompt_slot_unavailable")
					continue
				}
				c.REST(http.MethodGet, path+"/"+slot, nil).Want(404).Refused("prompt_document_not_found")
				wantAccepted(t, d.putDocument(c, owner.in, slot, draftOf("é")))
				wantText(t, restGet(c, path+"/"+slot).Get("prompt_document.[slot,role,bytesize,version,content]"), `["`+slot+`","system",2,1,"é"]`)
			}

			listed := restGet(c, path).Get("prompt_documents")
			wantText(t, listed.Get("#.slot"), `["`+strings.Join(owner.slots, `","`)+`"]`)
			wantText(t, listed.Get("0.@keys"), `["slot","role","bytesize","version","written_at"]`)
			if at, err := time.Parse(time.RFC3339, listed.Get("0.written_at").Str); err != nil || app.Now().Sub(at).Abs() > time.Hour {
				t.Errorf("written_at is %v (%v), want about now", at, err)
			}
		}
	})
}

func TestDocumentContentIsKeptByteForByte(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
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
			wantAccepted(t, d.putDocument(wren, nil, "system_prompt", draftOf(content)))
			byREST := restGet(reader, "/profile/prompt_documents/system_prompt").Get("prompt_document")
			byGraphQL := reader.Must(`{ viewer { promptDocument(slot: SYSTEM_PROMPT) { current { content bytesize } } } }`).Get("viewer.promptDocument.current")
			wantText(t, byREST.Get("content"), content)
			wantText(t, byGraphQL.Get("content"), content)
			wantText(t, byREST.Get("bytesize"), fmt.Sprint(len(content)))
			wantText(t, byGraphQL.Get("bytesize"), fmt.Sprint(len(content)))
		}
	})
}

func TestOmittedRoleIsSystemOnEveryWrite(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		for i, step := range []struct{ sent, want string }{
			{`,"role":"developer"`, "developer"}, {``, "system"}, {`,"role":"user"`, "user"}, {`,"role":null`, "system"}, {`,"role":"system"`, "system"},
		} {
			wantAccepted(t, d.putDocument(app.Owner, nil, "persona", `{"content":"Same."`+step.sent+`}`))
			wantText(t, standingDocuments(app.Owner), fmt.Sprintf(`[["persona",%q,%d]]`, step.want, i+1))
		}
	})
}

func TestDocumentFaults(t *testing.T) {
	const content, role = " /prompt_document/content", " /prompt_document/role"
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantAccepted(t, d.declare(wren, nexusDeclaration))
		wantUnmoved := watchStanding(wren)
		for _, tc := range []struct {
			name, slot, draft, want, mention string
			typed                            bool // GraphQL's own types catch it
		}{
			{"one byte too many", "system_prompt", draftOf(strings.Repeat("é", 32<<10) + "x"), "prompt_document_too_large" + content, "65537", false},
			{"unknown macro", "system_prompt", draftOf("Hi {{ nickname }}"), "prompt_document_macro_unknown" + content, "{{nickname}}", false},
			{"macro in capitals", "system_prompt", draftOf("{{Agent}}"), "prompt_document_macro_unknown" + content, "{{{{Agent}}}}", false},
			{"macro in the summarizer", "summarizer", draftOf("{{agent}}"), "prompt_document_macro_unknown" + content, "{{agent}}", false},
			{"role on the summarizer", "summarizer", `{"content":"","role":"developer"}`, "prompt_document_invalid" + role, "developer", false},
			{"no content", "system_prompt", `{"role":"user"}`, "prompt_document_invalid" + content, "content", true},
			{"null content", "system_prompt", `{"content":null}`, "prompt_document_invalid" + content, "content", true},
			{"number for content", "system_prompt", `{"content":5}`, "prompt_document_invalid" + content, "content", true},
			{"unknown role", "system_prompt", `{"content":"","role":"assistant"}`, "prompt_document_invalid" + role, "role", true},
			{"misspelt key", "system_prompt", `{"content":"","rol":"user"}`, "validation_failed /prompt_document/rol", "role", true},
		} {
			t.Run(tc.name, func(t *testing.T) {
				response := d.putDocument(wren.In(t), nil, tc.slot, tc.draft)
				if tc.typed {
					wantTypeFault(t, d, response, tc.want)
				} else {
					wantFaults(t, d, response, tc.want)
				}
				if d == (restDoor{}) {
					response.Want(http.StatusUnprocessableEntity)
				}
				wantMention(t, response.Errors()[0].Get("message").Str, tc.mention)
				wantUnmoved(t)
			})
		}
	})
}

func TestSystemPromptMayUseTheTemplatesVariables(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		withTone := func(configuration string) string {
			return `{"configuration":` + configuration + `,"prompt_documents":{"system_prompt":{"content":"Be {{tone}}."}}}`
		}
		d.putDocument(wren, nil, "system_prompt", draftOf("{{tone}}")).Refused("prompt_document_macro_unknown")
		wantAccepted(t, d.declare(wren, withTone(fullConfiguration)))
		wantAccepted(t, d.putDocument(wren, nil, "system_prompt", draftOf("{{tone}}")))

		d.putDocument(wren, nil, "summarizer", draftOf("{{tone}}")).Refused("prompt_document_macro_unknown")
		d.declare(wren, withTone(strings.Replace(fullConfiguration, `"assembly"`, `"default"`, 1))).Refused("prompt_document_macro_unknown")
		wantText(t, restGet(wren, "/profile").Get("configuration"), fullConfiguration)
	})
}

func TestVersionsAreNeverReused(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		ada := app.Human("ada")
		history := func() string {
			return ada.Must(`{ viewer { sequence promptDocument(slot: PERSONA) { current { version } versions { nodes { version content } } } } }`).
				Get("viewer.[sequence,promptDocument.current,promptDocument.versions.nodes.#.@values]").Raw
		}
		d.deleteDocument(ada, nil, "persona").Refused("prompt_document_not_found")
		wantAccepted(t, d.putDocument(ada, nil, "persona", draftOf("one")))
		wantAccepted(t, d.putDocument(ada, nil, "persona", draftOf("two")))
		wantAccepted(t, d.deleteDocument(ada, nil, "persona"))
		d.deleteDocument(ada, nil, "persona").Refused("prompt_document_not_found")

		ada.REST(http.MethodGet, "/profile/prompt_documents/persona", nil).Want(404).Refused("prompt_document_not_found")
		wantText(t, standingDocuments(ada), `[]`)
		wantMention(t, history(), `[3,null,[[2,"two"],[1,"one"]]]`)

		wantAccepted(t, d.putDocument(ada, nil, "persona", draftOf("three")))
		wantMention(t, history(), `[4,{"version":3},[[3,"three"],[2,"two"],[1,"one"]]]`)
	})
}

func TestParallelFirstWritesGetEveryVersionOnce(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		const writers = 20
		wren := app.Agent(app.Owner, "wren")
		clients := []*ambertest.Client{wren, wren.On(app.Replica())}
		told := make([]int64, writers)
		var wg sync.WaitGroup
		for i := range writers {
			wg.Go(func() {
				written := d.putDocument(clients[i%len(clients)], nil, "system_prompt", draftOf(fmt.Sprint(i)))
				told[i] = written.Get("[prompt_document.version,data.payload.version.version].0").Int()
			})
		}
		wg.Wait()

		versions := wren.Must(`{ viewer { promptDocument(slot: SYSTEM_PROMPT) { versions { nodes { version content } } } } }`).
			Get("viewer.promptDocument.versions.nodes")
		wantText(t, versions.Get("#"), fmt.Sprint(writers))
		for i, version := range versions.Array() {
			number := int64(writers - i)
			wantText(t, version, fmt.Sprintf(`{"version":%d,"content":"%d"}`, number, slices.Index(told, number)))
		}
	})
}

func TestWhoWritesAWorkspacesCharacter(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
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
			written := d.putDocument(tc.c, &tc.in, "character", draftOf(tc.c.Handle))
			read := tc.c.REST(http.MethodGet, documentsPath(&tc.in)+"/character", nil)
			if written.Code() != tc.refusal || (read.Code() == "not_found") != (tc.refusal == "not_found") {
				t.Errorf("%s wrote %s and read %s, want the refusal %q", tc.c.Handle, written, read, tc.refusal)
			}
			if tc.refusal != "" {
				d.deleteDocument(tc.c, &tc.in, "character").Refused(tc.refusal)
			}
		}
		wantText(t, restGet(ada, documentsPath(&private)+"/character").Get("prompt_document.[version,content]"), `[2,"wren"]`)
		wantText(t, restGet(bob, documentsPath(&shared)+"/character").Get("prompt_document.[version,content]"), `[2,"owner"]`)
		wantText(t, bob.Must(`{ workspaces { totalCount nodes { id viewerCanWrite } } }`).Get("workspaces"),
			`{"totalCount":1,"nodes":[{"id":"`+shared.ID+`","viewerCanWrite":false}]}`)
		bob.REST(http.MethodGet, documentsPath(&private), nil).Want(404).Refused("not_found")
	})
}

func TestDocumentWriteReachesTheNextTurnAndNoEarlierOne(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		k := newTalk(t, app)
		wantEntries := func(execution, want string) {
			t.Helper()
			wantText(t, k.execution(execution, "capture { entries }").Get("capture.entries.#.[role,parts.#.text]"), want)
		}
		wantAccepted(t, d.declare(k.wren, nexusDeclaration)) // its summarizer has no place in a turn
		wantAccepted(t, d.putDocument(k.ada, nil, "persona", draftOf("I am {{user}}.")))
		wantAccepted(t, d.putDocument(k.ada, &k.workspace, "character", draftOf("A {{conversation_kind}} in {{workspace}}.")))
		earlier := k.start("Hi.")

		wantAccepted(t, d.putDocument(k.wren, nil, "system_prompt", draftOf("Be brief.")))
		elsewhere := k.open(ambertest.Vars{"workspace": app.Workspace(k.ada).ID})
		wantEntries(elsewhere.start("Hi."), `[["system",["Be brief.","I am Ada."]],["user",["Hi."]]]`)
		wantEntries(earlier, `[["developer",["You are Wren."]],["system",["A conversation in Studio.","I am Ada."]],["user",["Hi."]]]`)
	})
}
