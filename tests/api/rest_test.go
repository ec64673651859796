package api_test

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestRESTStatusesAndEnvelopes(t *testing.T) {
	const (
		configuration = "PUT /profile/configuration"
		summarizer    = "PUT /profile/prompt_documents/summarizer"
		announcement  = "PUT /executor/announcement"
	)
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada")
		wren, runner := app.Agent(ada, "wren"), app.Executor(ada, "RUNNER")
		shared := app.Workspace(app.Owner, ambertest.Vars{"accessMode": "ACCOUNT_WIDE"})
		scenario.REST.PutAgent(wren, "scout", scenario.InstanceAgent).Want(http.StatusCreated)
		wantUnmoved := scenario.WatchProfile(wren)
		for _, tc := range []struct {
			c           *ambertest.Client
			route, body string
			status      int
			code, cause string
		}{
			{wren, configuration, ``, 400, "bad_request", "empty"},
			{wren, configuration, `configuration: {}`, 400, "bad_request", "not valid JSON"},
			{wren, configuration, `{"configuration":{}} {}`, 400, "bad_request", "not valid JSON"},
			{wren, configuration, `[]`, 400, "parameter_missing", "configuration"},
			{wren, configuration, `{"approval_mode":"ask"}`, 400, "parameter_missing", "configuration"},
			{wren, configuration, `{"configuration":null}`, 400, "parameter_missing", "configuration"},
			{wren, configuration, `{"configuration":{},"prompt_documents":"x"}`, 400, "parameter_missing", "prompt_documents"},
			{wren, configuration, `{"configuration":{},"prompt_documents":{"summarizer":"x"}}`, 400, "parameter_missing", "summarizer"},
			{wren, summarizer, `{"content":"x"}`, 400, "parameter_missing", "prompt_document"},
			{wren, summarizer, `{"prompt_document":"x"}`, 400, "parameter_missing", "prompt_document"},
			{wren, summarizer, `null`, 400, "parameter_missing", "prompt_document"},
			{wren, "PUT /profile/agents/scout", `{"configuration":{}}`, 400, "parameter_missing", "scope"},
			{runner, announcement, `{}`, 400, "parameter_missing", "tools"},
			{ada, configuration, `not JSON`, 403, "not_agent", "agent"},
			{ada, "PUT /profile/agents/scout", `not JSON`, 403, "not_agent", "agent"},
			{ada, "PUT " + scenario.DocumentsPath(&shared) + "/character", `{"prompt_document":{}}`, 403, "not_authorized", "Studio"},
			{wren, "GET /profile/", ``, 404, "not_found", "/profile/"},
			{wren, "GET /workspaces/" + wren.PublicID + "/prompt_documents", ``, 404, "not_found", "workspace"},
			{wren, "PUT /profile/agents/Scout", scenario.InstanceAgent, 404, "not_found", "Scout"},
			{wren, "DELETE /profile/prompt_documents/summarizer", ``, 404, "prompt_document_not_found", "summarizer"},
			{wren, "PATCH /profile/configuration", `{}`, 405, "method_not_allowed", "PUT"},
			{wren, "PUT /profile/agents/scout", `{"create_only":true,` + scenario.InstanceAgent[1:], 409, "name_taken", "scout"},
			{wren, "PUT /profile/prompt_documents/persona", `not JSON`, 422, "prompt_slot_unavailable", "persona"},
			{wren, "PUT /profile/prompt_documents/SUMMARIZER", `{}`, 422, "prompt_slot_unavailable", "SUMMARIZER"},
			{wren, summarizer, `{"prompt_document":{"content":""},"role":"user"}`, 422, "validation_failed", `"role"`},
			{wren, configuration, scenario.ConfigurationBody(`"approval_rule":[{}]`), 422, "validation_failed", `did you mean "approval_rules"`},
			{wren, configuration, scenario.ConfigurationBody(`"memory_context_limit":{"bindings":[{"name":"a","scope":"agent","access":"read"}]}`), 422, "validation_failed", "bindings/0/name"},
			{runner, announcement, `{"tools":[{"name":"ask"}]}`, 422, "validation_failed", "reserved_namespace"},
			{runner, announcement, `{"tools":[],"environmnt":1}`, 422, "validation_failed", `did you mean "environment"`},
		} {
			t.Run(tc.code+" "+tc.cause, func(t *testing.T) {
				method, path, _ := strings.Cut(tc.route, " ")
				response := tc.c.In(t).REST(method, path, tc.body).Want(tc.status)
				expect.Contains(t, response.Refused(tc.code).Get("message").Str, tc.cause)
				expect.Contains(t, response.Header.Get("Content-Type"), "application/json")
			})
		}
		scenario.WantFaults(t, scenario.REST, scenario.REST.PutDocument(wren, nil, "system_prompt", `{"content":"{{who}}","role":5,"a/b":1}`),
			"validation_failed /prompt_document/a~1b", "prompt_document_invalid /prompt_document/role", "prompt_document_macro_unknown /prompt_document/content")
		wantUnmoved(t)
	})
}

func TestRESTMethods(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		for path, want := range map[string]string{
			"/profile":                          "GET, HEAD",
			"/profile/configuration":            "PUT",
			"/profile/prompt_documents/persona": "DELETE, GET, HEAD, PUT",
		} {
			if got := app.Owner.REST(http.MethodPost, path, "{}").Want(http.StatusMethodNotAllowed).Header.Get("Allow"); got != want {
				t.Errorf("%s allows %q, want %q", path, got, want)
			}
		}
		if head := app.Owner.REST(http.MethodHead, "/profile", nil).Want(http.StatusOK); head.Header.Get("ETag") != `"0"` {
			t.Errorf("HEAD gave the headers %v", head.Header)
		}
		// curl -d sends this type unless it is told otherwise.
		app.Owner.REST(http.MethodPut, "/profile/prompt_documents/persona", `{"prompt_document":{"content":"a&b=c"}}`,
			"Content-Type", "application/x-www-form-urlencoded").Want(http.StatusOK)
		scenario.REST.DeleteDocument(app.Owner, nil, "persona").Want(http.StatusNoContent)
	})
}

func TestRESTBodyTakesAtMostEightMebibytes(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	wren := app.Agent(app.Owner, "wren")
	largest := scenario.ConfigurationBody(strings.Repeat(" ", 8<<20-len(scenario.ConfigurationBody(""))))
	scenario.REST.Declare(wren, largest).Want(http.StatusOK)
	scenario.REST.Declare(wren, largest+" ").Want(http.StatusRequestEntityTooLarge).Refused("content_too_large")
	ofUnknownLength := io.MultiReader(strings.NewReader(largest + " "))
	wren.REST(http.MethodPut, "/profile/configuration", ofUnknownLength).Want(http.StatusRequestEntityTooLarge).Refused("content_too_large")
}

func TestWhatRESTReadCanBePutBack(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wren := app.Agent(app.Owner, "wren")
		for _, body := range []string{
			scenario.NexusDeclaration,
			`{"configuration":` + scenario.FullConfiguration + `}`,
			scenario.ToolsBody(`{"name":"Ask","canonical":"nexus.human.ask","omit":["multi"]}`),
			scenario.ConfigurationBody(`"memory_context_limit":{"bindings":[{"name":"user","scope":"user","access":"read"}]}`),
			`{"configuration":{"schedules":[],"skills":null,"extras":{}},"prompt_documents":{"persona":null},"context":null}`,
		} {
			answered := scenario.REST.Declare(wren, body).Want(http.StatusOK).Get("[member,credential,configuration]")
			read := scenario.GetREST(wren, "/profile")
			expect.Text(t, read.Get("[member,credential,configuration]"), answered.Raw)
			expect.Text(t, scenario.REST.Declare(wren, read.Raw).Want(http.StatusOK).Get("configuration"), read.Get("configuration").Raw)
		}
	})
}

func TestIfMatchMakesAWriteConditional(t *testing.T) {
	t.Parallel()
	for _, route := range []struct{ name, read, write, body string }{
		{"declaration", "/profile", "/profile/configuration", scenario.NexusDeclaration},
		{"document", "/profile/prompt_documents/summarizer", "/profile/prompt_documents/summarizer", `{"prompt_document":{"content":"a"}}`},
	} {
		t.Run(route.name, func(t *testing.T) {
			t.Parallel()
			ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
				wren := app.Agent(app.Owner, "wren")
				put := func(ifMatch string) *ambertest.Response {
					return wren.REST(http.MethodPut, route.write, route.body, "If-Match", ifMatch)
				}
				etag := func() string { return wren.REST(http.MethodGet, route.read, nil).Header.Get("ETag") }
				for _, step := range []struct {
					ifMatch string
					status  int
					etag    string // afterwards
				}{
					{`"0"`, 200, `"1"`},
					{`"0"`, 412, `"1"`},
					{`"2"`, 412, `"1"`},
					{`W/"1"`, 200, `"2"`},
					{`"2-gzip"`, 200, `"3"`},
					{`*`, 200, `"4"`},
					{`"1", "x,y",W/"4" , "99"`, 200, `"5"`},
					{`"1", "4"`, 412, `"5"`},
					{`"05"`, 412, `"5"`},
					{`"five"`, 412, `"5"`},
					{`"99999999999999999999"`, 412, `"5"`},
					{`5`, 400, `"5"`},
					{`"5`, 400, `"5"`},
					{`"5" "5"`, 400, `"5"`},
					{` `, 400, `"5"`},
				} {
					response := put(step.ifMatch)
					if response.Status != step.status || etag() != step.etag || step.status == 200 && response.Header.Get("ETag") != step.etag {
						t.Fatalf("If-Match %s: got %s with %v and then %s, want %d and %s", step.ifMatch, response, response.Header, etag(), step.status, step.etag)
					}
				}
				put(`"1"`).Refused("stale_object")

				var winners atomic.Int32
				var wg sync.WaitGroup
				for range 8 {
					wg.Go(func() {
						if put(`"5"`).Status == http.StatusOK {
							winners.Add(1)
						}
					})
				}
				wg.Wait()
				if winners.Load() != 1 || etag() != `"6"` {
					t.Errorf("%d writers won with one ETag, leaving %s", winners.Load(), etag())
				}
			})
		})
	}
}

func TestOtherConditionsAreHonouredOrRefused(t *testing.T) {
	const path, body = "/profile/prompt_documents/summarizer", `{"prompt_document":{"content":"a"}}`
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wren := app.Agent(app.Owner, "wren")
		wren.REST(http.MethodPut, path, body, "If-Match", "*").Want(412)
		wren.REST(http.MethodPut, path, body, "If-None-Match", "*").Want(200)

		wantUnmoved := scenario.WatchProfile(wren)
		wren.REST(http.MethodPut, path, body, "If-None-Match", "*").Want(412)
		wren.REST(http.MethodPut, path, body, "If-None-Match", `"1"`).Want(400)
		wren.REST(http.MethodDelete, path, nil, "If-Match", `"2"`).Want(412)
		wren.REST(http.MethodPut, "/profile/configuration", scenario.ConfigurationBody(""), "If-Match", `"0"`).Want(412) // a document's write is a change too
		wren.REST(http.MethodPut, "/profile/agents/scout", scenario.InstanceAgent, "If-Match", `"1"`).Want(400)
		wantUnmoved(t)

		wren.REST(http.MethodDelete, path, nil, "If-Match", `"1"`).Want(204)
		wren.REST(http.MethodPut, path, body, "If-Match", `"1"`).Want(412)
	})
}

func TestWarmRESTReadsRunOneStatement(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, scenario.REST.Declare(wren, scenario.NexusDeclaration))
		for _, path := range []string{"/profile", "/profile/prompt_documents", "/profile/prompt_documents/summarizer", "/tools", "/models"} {
			scenario.GetREST(wren, path)
			if statements := app.Statements(func() { scenario.GetREST(wren, path) }); len(statements) != 1 {
				t.Errorf("GET %s ran %q, want only the token's lookup", path, statements)
			}
		}
	})
}

func TestToolAssemblyImportsWhatARunnerAnnounced(t *testing.T) {
	const schema = `{"zeta":1.0,"a":9007199254740993}`
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada")
		wren, runner := app.Agent(ada, "wren"), app.Executor(ada, "RUNNER")
		announced := runner.REST(http.MethodPut, "/executor/announcement",
			`{"tools":[{"name":"read","description":"Reads.","input_schema":`+schema+`},{"name":"undescribed"}],"environment":{"os":"linux"}}`).Want(200)
		expect.Text(t, announced.Get("executor.[public_id,kind,display_name]"), `["`+runner.PublicID+`","runner","runner"]`)

		assemble := func(fields string) *ambertest.Response {
			return wren.REST(http.MethodPost, "/tools/assembly", "{"+fields+"}")
		}
		selected := `"default_runner_executor_public_id":"` + runner.PublicID + `"`
		configuration := `"configuration":{"approval_mode":"ask","kernel_tools":["nexus.human.ask"],"runner_executor_public_ids":["` + runner.PublicID + `"]}`
		wantUnmoved := scenario.WatchProfile(wren)
		expect.Text(t, assemble("").Want(200).Get("tool_definitions"), "[]")
		expect.Contains(t, assemble(selected).Want(422).Body, "runner_not_declared")
		scenario.WantFaults(t, scenario.REST, assemble(`"configuration":{"kernel_tool":["a"]}`), "validation_failed /configuration/kernel_tool")
		scenario.WantFaults(t, scenario.REST, assemble(`"runner":"a"`), "validation_failed /runner")
		assemble(`"configuration":[]`).Want(400).Refused("parameter_missing")
		given := assemble(selected + "," + configuration).Want(200)
		wantUnmoved(t)

		expect.Text(t, given.Get("tool_definitions.#.function.name"), `["ask","read"]`)
		expect.Text(t, given.Get("tool_definitions.1.[function.parameters,route,defer_loading]"),
			`[`+schema+`,{"kind":"runner","runner_executor_public_id":"`+runner.PublicID+`","tool_name":"read"},true]`)
		expect.Text(t, given.Get("environment.executors.#.environment"), `[{"os":"linux"}]`)

		expect.Accepted(t, scenario.REST.Declare(wren, "{"+configuration+"}"))
		expect.Text(t, assemble(selected).Want(200).Get("@this"), given.Body)
		expect.Text(t, wren.Must(`query($runner: ID) { toolAssembly(runner: $runner) { assembly { tool_definitions: definitions environment } } }`,
			ambertest.Vars{"runner": runner.ID}).Get("toolAssembly.assembly"), given.Body)
		expect.Accepted(t, scenario.REST.Declare(wren, scenario.ToolsBody(given.Get("tool_definitions.1").Raw)))
	})
}
