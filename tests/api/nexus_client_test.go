package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

// Nexus's own client raises on a key that is missing or of another type, so these tests compare whole answers.

// wantRecent returns a time as it was written, having checked that it is about now.
func wantRecent(t *testing.T, app *ambertest.App, at gjson.Result) string {
	t.Helper()
	if age := app.Now().Sub(at.Time()); age < 0 || age > 20*time.Second {
		t.Errorf("%s is %v old", at.Raw, age)
	}
	return at.Raw
}

func TestAnExecutorIsToldOfItself(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada")
		runner, other := app.Executor(ada, "RUNNER"), app.Executor(ada, "RUNNER")
		want := func(got gjson.Result, presence, seen string, epoch int) {
			t.Helper()
			expect.Text(t, got, fmt.Sprintf(`{"executor":{"public_id":%q,"kind":"runner","display_name":"runner","status":"active",`+
				`"presence":%q,"last_seen_at":%s,"credential_epoch":%d},"measured_at":%s}`,
				runner.PublicID, presence, seen, epoch, wantRecent(t, app, got.Get("measured_at"))))
		}
		want(scenario.GetREST(runner, "/executor"), "not_yet_seen", "null", 1)

		announced := runner.REST(http.MethodPut, "/executor/announcement", `{"tools":[]}`).Want(http.StatusOK).Get("@this")
		seen := wantRecent(t, app, announced.Get("executor.last_seen_at"))
		want(announced, "online", seen, 1)

		scenario.IssueToken(ada, other, nil)
		scenario.IssueToken(ada, runner, new(app.Now().Add(time.Minute)))
		app.Advance(time.Hour)
		want(scenario.GetREST(runner, "/executor"), "offline", seen, 2)
	})
}

func TestAnExecutorIsActiveWhileOneOfItsTokensWorks(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada")
		runner := app.Executor(ada, "RUNNER")
		wantStatuses := func(want string) {
			t.Helper()
			expect.Text(t, scenario.GetREST(ada, "/executors").Get("executors.#.status"), want)
		}
		token := ada.Must(`{ executors { tokens { id } } }`).Get("executors.0.tokens.0.id").Str
		app.Executor(ada, "RUNNER")
		wantStatuses(`["active","active"]`)
		expect.Accepted(t, scenario.Mutate(ada, "revokeToken", "", ambertest.Vars{"id": token}))
		wantStatuses(`["revoked","active"]`)
		scenario.IssueToken(ada, runner, new(app.Now().Add(time.Hour)))
		wantStatuses(`["active","active"]`)
		app.Advance(time.Hour)
		wantStatuses(`["revoked","active"]`)
		expect.Accepted(t, scenario.Mutate(ada, "removeExecutor", "", ambertest.Vars{"id": runner.ID}))
		wantStatuses(`["active"]`)
		ada.REST(http.MethodGet, "/executors/"+runner.PublicID, nil).Want(http.StatusNotFound)
	})
}

func TestPresenceFollowsClaimsAndSeldomWrites(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		runner, watcher := app.Executor(app.Owner, "RUNNER"), app.Owner.On(app.Replica())
		claim := func(wantStatements int) {
			t.Helper()
			statements := app.Statements(func() { expect.Accepted(t, scenario.Mutate(runner, "claimToolCalls", "", ambertest.Vars{})) })
			if len(statements) != wantStatements {
				t.Errorf("a claim ran %q, want %d statements", statements, wantStatements)
			}
		}
		wantPresence := func(want string) {
			t.Helper()
			expect.Text(t, scenario.GetREST(watcher, "/executors/"+runner.PublicID).Get("executor.presence"), want)
		}
		const reading, writing = 3, 4 // the token, the executor and its inbox; then the time too
		wantPresence("not_yet_seen")
		claim(writing)
		wantPresence("online")
		app.Restart()
		claim(reading)
		app.Advance(time.Minute)
		wantPresence("online")
		claim(writing)
		app.Advance(time.Minute)
		wantPresence("online")
		app.Advance(31 * time.Second)
		wantPresence("offline")
		claim(writing)
		wantPresence("online")

		scenario.AnnounceNames(runner, "read")
		app.SQL("UPDATE executors SET last_seen_at = NULL") // as an upgrade leaves it
		wantPresence("offline")
	})
}

func TestDiscoveryGivesBackWhatWasAnnounced(t *testing.T) {
	const documents = `[{"description":"How to release.\nRead it first.","name":"release"},{"name":"style","description":"Ünï"}]`
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada := app.Human("ada")
		wren, runner := app.Agent(ada, "wren"), app.Executor(ada, "RUNNER")
		provider := app.Executor(app.Owner, "TOOL_PROVIDER", ambertest.Vars{"accessMode": "ACCOUNT_WIDE"})
		scenario.Announce(runner, `{"tools":[{"name":"read","input_schema":{"z":1.0}},{"effect_profile":null,"name":"ls"}],`+
			`"environment":{"os":"linux"},"documents":`+documents+`}`)
		app.Restart()

		listed := scenario.GetREST(wren, "/executors?kind=runner")
		want := `{"public_id":"` + runner.PublicID + `","kind":"runner","display_name":"runner","status":"active","presence":"online",` +
			`"last_seen_at":` + wantRecent(t, app, listed.Get("executors.0.last_seen_at")) + `,"assignment_scope":"user_private",` +
			`"served_tools":[{"name":"read","input_schema":{"z":1.0},"effect_profile":{}},{"effect_profile":{},"name":"ls"}],` +
			`"served_documents":` + documents + `,"environment":{"os":"linux"}}`
		expect.Text(t, listed, `{"executors":[`+want+`],"pagination":{"next_after":null}}`)
		expect.Text(t, scenario.GetREST(wren, "/executors/"+runner.PublicID), `{"executor":`+want+`}`)
		expect.Text(t, scenario.GetREST(wren, "/executors").Get("executors.#.kind"), `["runner","tool_provider"]`)
		expect.Text(t, scenario.GetREST(wren, "/executors?kind=tool_provider").Get("executors.#.[public_id,assignment_scope,served_tools,served_documents,environment]"),
			`[["`+provider.PublicID+`","account_wide",[],[],{}]]`)

		scenario.Announce(runner, `{"tools":[],"environment":"a laptop"}`)
		expect.Text(t, scenario.GetREST(wren, "/executors").Get("executors.0.[served_documents,environment]"), `[[],null]`)

		for path, cause := range map[string]string{"/executors?kind=application": "tool_provider", "/executors?after=" + wren.ID: "next_after"} {
			expect.Contains(t, wren.REST(http.MethodGet, path, nil).Want(http.StatusBadRequest).Refused("bad_request").Get("message").Str, cause)
		}
		wren.REST(http.MethodGet, "/executors/laptop", nil).Want(http.StatusNotFound).Refused("not_found")
	})
}

func TestAnnouncedDocumentsAreChecked(t *testing.T) {
	const good = `{"name":"a","description":"A."}`
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		runner := app.Executor(app.Owner, "RUNNER")
		for documents, field := range map[string]string{
			`{"a":"A."}`:                      "",
			`["a"]`:                           "/0",
			`[null]`:                          "/0",
			`[{"name":"a"}]`:                  "/0/description",
			`[{"name":"a","description":""}]`: "/0/description",
			`[{"name":7,"description":"A."}]`: "/0/name",
			`[{"body":"x",` + good[1:] + `]`:  "/0/body",
			`[` + good + `,` + good + `]`:     "/1/name",
			`[{"name":"a","description":"` + strings.Repeat("x", 1025) + `"}]`: "/0/description",
			`[` + strings.Repeat(good+",", 1<<20/len(good)) + good + `]`:       "",
		} {
			refused := runner.REST(http.MethodPut, "/executor/announcement", `{"tools":[],"documents":`+documents+`}`)
			scenario.WantFaults(t, scenario.REST, refused, "validation_failed /documents"+field)
		}
	})
}

func TestAPageOfExecutorsIsBounded(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		var runners []string
		for i := range 112 {
			runner := app.Executor(app.Owner, "RUNNER")
			if runners = append(runners, runner.PublicID); i < 10 {
				scenario.Announce(runner, `{"tools":[{"name":"read","description":"`+strings.Repeat("x", 1_000_000)+`"}]}`)
			}
		}
		var listed []string
		var sizes []int
		for after, more := "", true; more; more = after != "" {
			page := scenario.GetREST(app.Owner, "/executors?after="+after)
			for id := range page.Get("executors.#.public_id").Values() {
				listed = append(listed, id.Str)
			}
			sizes, after = append(sizes, int(page.Get("executors.#").Int())), page.Get("pagination.next_after").Str
		}
		if !slices.Equal(listed, runners) || !slices.Equal(sizes, []int{9, 100, 3}) {
			t.Errorf("pages of %v listed %v, want %v", sizes, listed, runners)
		}
	})
}

func TestAPreviewNeedsOnlyTheToolFields(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		chat := scenario.NewChat(t, app)
		runner := app.Executor(chat.Ada, "RUNNER")
		scenario.Announce(runner, `{"tools":[{"name":"read","description":"Reads.","input_schema":{"type":"object"}}]}`)
		configuration := `"configuration":{"tool_definitions":[{"type":"function","function":{"name":"bash"}}],"kernel_tools":["nexus.human.ask"],` +
			`"runner_executor_public_ids":["` + runner.PublicID + `"],"runner_tool_names":null}`
		preview := func(fields string) *ambertest.Response {
			return chat.Wren.REST(http.MethodPost, "/tools/assembly", `{"default_runner_executor_public_id":"`+runner.PublicID+`",`+fields+`}`)
		}
		conversation := chat.ReadNode("Conversation", chat.ID, "publicId").Get("publicId").Raw
		for _, fields := range []string{configuration, configuration + `,"conversation_public_id":` + conversation} {
			expect.Text(t, preview(fields).Want(http.StatusOK).Get("tool_definitions.#.function.name"), `["ask","bash","read"]`)
		}
		scenario.WantFaults(t, scenario.REST, preview(configuration+`,"conversation_public_id":7`), "validation_failed /conversation_public_id")
		scenario.WantFaults(t, scenario.REST, preview(`"configuration":{"approval_mode":"maybe"}`), "validation_failed /configuration/approval_mode")
		scenario.WantFaults(t, scenario.REST, scenario.REST.Declare(chat.Wren, "{"+configuration+"}"), "validation_failed /configuration/approval_mode")
	})
}

func TestModelsAreListedAsNexusListsThem(t *testing.T) {
	const rest = `"workload":"text_generation","visible":true,"available":true,"unavailable_reason":null,` +
		`"capabilities":{"tool_calls":true},"pricing":{"state":"unmetered"}}`
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		expect.Accepted(t, scenario.PutModelProvider(app.Owner,
			`{"name":"acme","credential":"KEY","models":[{"name":"a","identity":"big"},{"name":"b"},{"name":"c","hidden":true}]}`))
		for _, path := range []string{"/models", "/models?workload=text_generation"} {
			expect.Text(t, scenario.GetREST(app.Owner, path).Get(`models.#(provider=="acme")#`),
				`[{"ref":"acme/a","provider":"acme","model_identity":"big",`+rest+`,{"ref":"acme/b","provider":"acme","model_identity":"acme/b",`+rest+`]`)
		}
		expect.Text(t, scenario.GetREST(app.Owner, "/models?workload=embedding"), `{"models":[]}`)
		expect.Contains(t, app.Owner.REST(http.MethodGet, "/models?workload=chat", nil).Want(http.StatusBadRequest).Body, "text_generation")
	})
}

func TestAModelThatCannotCallToolsSaysSo(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		expect.Accepted(t, scenario.PutModelProvider(app.Owner, `{"name":"acme","credential":"KEY","models":[{"name":"a","toolCalls":false},{"name":"b"}]}`))
		expect.Text(t, scenario.GetREST(app.Owner, "/models").Get(`models.#(provider=="acme")#.capabilities.tool_calls`), `[false,true]`)
		expect.Text(t, app.Owner.Must(`{ models { provider toolCalls } }`).Get(`models.#(provider=="acme")#.toolCalls`), `[false,true]`)
	})
}

func TestGraphQLHasAnExecutorsDocumentsAndPresence(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		runner := app.Executor(app.Owner, "RUNNER")
		read := func() gjson.Result {
			return app.Owner.Must(`{ executors { documents presence lastSeenAt } }`).Get("executors.0")
		}
		announce := func(document ambertest.Vars) *ambertest.Response {
			return scenario.Mutate(runner, "announceTools", "", ambertest.Vars{"tools": []string{}, "documents": []any{document}})
		}
		scenario.WantFaults(t, scenario.GraphQL, announce(ambertest.Vars{"name": "a"}), "validation_failed /documents/0/description")
		expect.Text(t, read(), `{"documents":[],"presence":"NOT_YET_SEEN","lastSeenAt":null}`)
		expect.Accepted(t, announce(ambertest.Vars{"name": "a", "description": "A."}))
		seen := read()
		expect.Text(t, seen, `{"documents":[{"description":"A.","name":"a"}],"presence":"ONLINE","lastSeenAt":`+wantRecent(t, app, seen.Get("lastSeenAt"))+`}`)
	})
}

func TestPricesAreListedAsNexusListsThem(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		expect.Accepted(t, scenario.PutModelProvider(app.Owner, `{"name":"acme","credential":"KEY","models":[
			{"name":"a","prices":[{"input":0.0000003,"output":12}]},
			{"name":"b","prices":[{"input":0,"output":0}]},
			{"name":"c","prices":[{"input":0,"output":0},{"above_input_tokens":9,"input":0,"output":0,"cache_write":1}]}]}`))
		const nothing = `"unit":"USD","input_per_mtok":"0.0","output_per_mtok":"0.0"}`
		expect.Text(t, scenario.GetREST(app.Owner, "/models").Get(`models.#(provider=="acme")#.pricing`),
			`[{"state":"priced","unit":"USD","input_per_mtok":"0.0000003","output_per_mtok":"12.0"},`+
				`{"state":"known_free_candidate",`+nothing+`,{"state":"priced",`+nothing+`]`)
	})
}
