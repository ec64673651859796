package declaration_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestToolSchemasKeepKeyOrderAndNumberSpelling(t *testing.T) {
	const (
		want = `{"name":"t","parameters":{"zeta":9007199254740993,"a":[1.0,1e-7,-0,1E+2],"mm":{"z":[],"y":{},"x":null,"w":"<é>"}}}`
		sent = `{ "name": "t", "parameters": { "zeta": 9007199254740993, "a": [1.0, 1e-7, -0, 1E+2],
			"mm": {"z": [ ], "y": { }, "x": null, "w": "<é>"} } }`
		literal = `{ name: "t", parameters: { zeta: 9007199254740993, a: [1.0, 1e-7, -0, 1E+2], mm: {z: [], y: {}, x: null, w: "<é>"} } }`
	)
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		replica := app.Replica()
		for way, declare := range map[string]func(*ambertest.Client) *ambertest.Response{
			"rest": func(c *ambertest.Client) *ambertest.Response {
				return scenario.REST.Declare(c, scenario.ToolsBody(sent))
			},
			"variables": func(c *ambertest.Client) *ambertest.Response {
				return scenario.GraphQL.Declare(c, scenario.ToolsBody(sent))
			},
			"literal": func(c *ambertest.Client) *ambertest.Response {
				return c.GraphQL(`mutation { declareConfiguration(input: {configuration: {approvalMode: ASK, toolDefinitions: [` + literal + `]}}) { userErrors { code } } }`)
			},
		} {
			t.Run(way, func(t *testing.T) {
				agent := app.Agent(app.Owner, way).In(t)
				expect.Accepted(t, declare(agent))
				for _, c := range []*ambertest.Client{agent, agent.On(replica)} {
					byREST := scenario.GetREST(c, "/profile").Get("configuration")
					byGraphQL := c.Must(`{ viewer { configuration { configuration { digest toolDefinitions } } } }`).Get("viewer.configuration.configuration")
					expect.Text(t, byREST.Get("tool_definitions.0"), want)
					expect.Text(t, byGraphQL.Get("toolDefinitions.0"), want)
					expect.Text(t, byGraphQL.Get("digest"), exact.Digest([]byte(byREST.Raw)))
				}
			})
		}
	})
}

func TestDamagedJSONIsRefusedAndNeverRepaired(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wren := app.Agent(app.Owner, "wren")
		send := func(prefix, tool string) []*ambertest.Response {
			return []*ambertest.Response{
				scenario.REST.Declare(wren, prefix+scenario.ToolsBody(tool)),
				wren.HTTP(http.MethodPost, "/graphql", prefix+`{"variables": {"tool": `+tool+`}, "query": "mutation($tool: JSON!) `+
					`{ declareConfiguration(input: {configuration: {approvalMode: ASK, toolDefinitions: [$tool]}}) { userErrors { code } } }"}`),
			}
		}
		wantUnmoved := scenario.WatchProfile(wren)
		for tool, cause := range map[string]string{
			`{"name":"a","name":"b"}`:                      `"name" is repeated`,
			`{"name":"a","parameters":{"k":1,"\u006b":2}}`: `"k" is repeated`,
			"{\"name\":\"caf\xe9\"}":                       "UTF-8",
			`{"name":"\ud83d"}`:                            "surrogate",
			"{\"name\":\"a\x00\"}":                         "at byte",
			`{"name":"a",}`:                                "at byte",
			strings.Repeat("[", 200_000):                   "levels deep",
		} {
			for _, response := range send("", tool) {
				expect.Contains(t, response.Want(http.StatusBadRequest).Refused("bad_request").Get("message").Str, cause)
			}
		}
		wantUnmoved(t)

		for _, response := range send("\uFEFF\r\n", "{\r\n\"name\": \"a\"\r\n}") {
			expect.Accepted(t, response)
		}
		expect.Text(t, declaredTools(wren), `[{"name":"a"}]`)
	})
}

func TestNULInStoredTextIsRefused(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		const nul, invalid = `"a\u0000"`, "validation_failed /configuration/"
		wren := app.Agent(app.Owner, "wren")
		wantUnmoved := scenario.WatchProfile(wren)
		for fields, want := range map[string]string{
			`"tool_definitions":[{"name":` + nul + `}]`:                                                        "tool_definitions/0/name invalid",
			`"runner_tool_names":[` + nul + `]`:                                                                "runner_tool_names/0",
			`"approval_rules":[{"tool":"a","verdict":"deny","reason":` + nul + `}]`:                            "approval_rules/0/reason",
			`"compaction_policy":{"mode":"delegate","tool_name":` + nul + `}`:                                  "compaction_policy/tool_name",
			`"lifecycle_hooks":{"turn_start":{"timeout_ms":1,"tool":` + nul + `}}`:                             "lifecycle_hooks/turn_start/tool",
			`"fallback_models":["a/\u0000"]`:                                                                   "fallback_models/0 unknown_model",
			`"prompt_template":{"variables":{"v":` + nul + `},"blocks":[{"type":"history"},{"type":"input"}]}`: "prompt_template/variables/v",
		} {
			scenario.WantFaults(t, api, api.Declare(wren, scenario.ConfigurationBody(`"approval_mode":"ask",`+fields)), invalid+want)
		}
		scenario.WantFaults(t, api, api.PutDocument(wren, nil, "summarizer", `{"content":`+nul+`}`), "prompt_document_invalid /prompt_document/content")
		scenario.WantFaults(t, api, api.PutAgent(wren, "scout", `{"scope":"steward","configuration":{},"description":`+nul+`,"display_name":`+nul+`,"system_prompt":`+nul+`}`),
			"validation_failed /description", "validation_failed /display_name", "prompt_document_invalid /system_prompt")
		wantUnmoved(t)

		// A schema is kept as JSON, where the character stays an escape.
		const escaped = `{"name":"a","parameters":{"\u0000":{"pattern":"[^\u0000]"}}}`
		expect.Accepted(t, api.Declare(wren, scenario.ToolsBody(escaped)))
		expect.Text(t, declaredTools(wren.On(app.Replica())).Get("0"), escaped)
	})
}

func TestNULInNamesAndLookupsIsHarmless(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		const nul = "a\x00"
		wren := app.Agent(app.Owner, "wren")
		for _, tc := range []struct {
			mutation, field string
			input           ambertest.Vars
		}{
			{"createHuman", "/handle", ambertest.Vars{"handle": nul}},
			{"createAgent", "/display_name", ambertest.Vars{"handle": "new", "displayName": nul}},
			{"createWorkspace", "/name", ambertest.Vars{"name": nul}},
			{"issueToken", "/label", ambertest.Vars{"holder": wren.ID, "label": nul}},
			{"registerExecutor", "/display_name", ambertest.Vars{"kind": "RUNNER", "displayName": nul}},
			{"putModelProvider", "/name", ambertest.Vars{"name": nul, "models": []any{}}},
			{"declareConfiguration", "/message", ambertest.Vars{"profile": wren.ID, "configuration": ambertest.Vars{}, "message": nul}},
		} {
			scenario.WantFaults(t, scenario.GraphQL, scenario.Mutate(app.Owner, tc.mutation, "", tc.input), "validation_failed "+tc.field)
		}
		expect.Text(t, wren.Must(`{ profile(handle: "a\u0000") { id } node(id: "\u0000") { id } preset(name: "a\u0000") { id } }`),
			`{"profile":null,"node":null,"preset":null}`)
		wren.Refused("validation_failed", `{ profiles(search: "\u0000") { totalCount } }`)
		scenario.GraphQL.DeleteAgent(wren, nul).Refused("not_found")

		for _, junk := range []string{"a%00", "%ff%fe", "a%2Fb", "%0d%0a"} {
			for path, code := range map[string]string{
				"/" + junk:                          "not_found",
				"/profile/agents/" + junk:           "not_found",
				"/profile/prompt_documents/" + junk: "prompt_slot_unavailable",
				"/workspaces/" + junk + "/prompt_documents/character": "not_found",
			} {
				for _, method := range []string{http.MethodPut, http.MethodDelete} {
					response := wren.REST(method, path, scenario.InstanceAgent)
					response.Refused(code)
					if _, err := exact.Parse([]byte(response.Body)); err != nil {
						t.Errorf("%s %s: the answer is %v", method, path, err)
					}
				}
			}
		}
	})
}
