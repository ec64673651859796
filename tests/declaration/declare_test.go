package declaration_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func standingDocuments(c *ambertest.Client) gjson.Result {
	return scenario.GetREST(c, "/profile/prompt_documents").Get("prompt_documents.#.[slot,role,version]")
}

func TestNexusDeclarationIsAccepted(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, scenario.NexusDeclaration))

		configuration := scenario.GetREST(wren, "/profile").Get("configuration")
		expect.Text(t, configuration.Get("tool_definitions.0.function"), `{"name":"bash","description":"…","parameters":{"…":"…"}}`)
		expect.Text(t, configuration.Get("approval_rules"), `[{"tool":"bash|start_process","verdict":"deny","path":"command","match":"*rm -rf /*"}]`)
		expect.Text(t, configuration.Get("[compaction_policy,lifecycle_hooks]"),
			`[{"mode":"kernel"},{"stop":{"tool":"review_completion","timeout_ms":30000,"max_continuations":2}}]`)
		expect.Text(t, configuration.Get("[default_model,fallback_models]"), `["openrouter/z-ai/glm-5.3",["openrouter/moonshotai/kimi-k3"]]`)
		expect.Text(t, standingDocuments(wren), `[["system_prompt","developer",1],["summarizer","system",1]]`)
		expect.Text(t, wren.Must(`{ viewer { changes { nodes { sequence author { handle } configurationRevision { revision } written { content } } } } }`).
			Get("viewer.changes.nodes"), `[{"sequence":1,"author":{"handle":"wren"},"configurationRevision":{"revision":1},`+
			`"written":[{"content":"You are {{agent}}."},{"content":"Keep the decisions."}]}]`)
	})
}

func TestEveryConfigurationFieldReadsBack(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, `{"configuration":`+scenario.FullConfiguration+`}`))
		want, err := json.Marshal(scenario.GraphQLInput(scenario.FullConfiguration))
		if err != nil {
			t.Fatal(err)
		}

		for _, c := range []*ambertest.Client{wren, wren.On(app.Replica())} { // as it was cached, and as it was stored
			expect.Text(t, scenario.GetREST(c, "/profile").Get("configuration"), scenario.FullConfiguration)
			got := c.Must(`fragment hook on Hook { tool timeoutMs maxContinuations }
				{ viewer { configuration { configuration {
					toolDefinitions kernelTools runnerExecutorPublicIds runnerToolNames approvalMode promptMechanism promptTemplate
					approvalRules { tool verdict path match reason origin } memoryContextLimit { scope access } conversationReach
					compactionPolicy { mode toolName model reasoningEnabled reasoningEffort } defaultModel fallbackModels
					lifecycleHooks { turnStart { ...hook } preCompact { ...hook } postCompact { ...hook } stop { ...hook } }
				} } } }`).Get("viewer.configuration.configuration")
			if diff := cmp.Diff(gjson.ParseBytes(want).Value(), withoutNulls(got.Value())); diff != "" {
				t.Errorf("GraphQL (-want +got):\n%s", diff)
			}
		}
	})
}

func withoutNulls(value any) any {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			withoutNulls(element)
		}
	case map[string]any:
		for key, member := range value {
			if withoutNulls(member) == nil {
				delete(value, key)
			}
		}
	}
	return value
}

func TestEmptyAndNullFieldsKeepTheirMeaning(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		for _, tc := range []struct{ field, sent, read string }{
			{"approval_rules", `[]`, `null`},
			{"tool_definitions", `null`, `[]`},
			{"fallback_models", `[]`, `[]`},
			{"runner_tool_names", `[]`, `[]`},
			{"runner_tool_names", `null`, `null`},
			{"memory_context_limit", `{"bindings":[]}`, `{"bindings":[]}`},
			{"memory_context_limit", `null`, `null`},
			{"prompt_mechanism", `"raw"`, `raw`},
			{"compaction_policy", `{"mode":"off"}`, `{"mode":"off"}`},
			{"prompt_template", `{"blocks":[{"type":"history"},{"type":"input"}]}`, `{"blocks":[{"type":"history"},{"type":"input"}]}`},
		} {
			expect.Accepted(t, api.Declare(wren, scenario.ConfigurationBody(`"`+tc.field+`":`+tc.sent)))
			expect.Text(t, scenario.GetREST(wren, "/profile").Get("configuration."+tc.field), tc.read)
		}
	})
}

func TestDeclarationReplacesEverything(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Text(t, scenario.GetREST(wren, "/profile").Get("configuration"), scenario.BlankConfiguration)

		const both = `,"prompt_documents":{"system_prompt":{"content":"a"},"summarizer":{"content":"b"}}`
		for _, tc := range []struct{ documents, slotsLeft string }{
			{``, `[]`},
			{`,"prompt_documents":null`, `[]`},
			{`,"prompt_documents":{}`, `[]`},
			{`,"prompt_documents":{"summarizer":{"content":"b"}}`, `["summarizer"]`},
			{`,"prompt_documents":{"system_prompt":{"content":"a"},"summarizer":null}`, `["system_prompt"]`},
		} {
			expect.Accepted(t, api.Declare(wren, `{"configuration":`+scenario.FullConfiguration+both+`}`))
			expect.Accepted(t, api.Declare(wren, `{"configuration":{}`+tc.documents+`}`))
			expect.Text(t, scenario.GetREST(wren, "/profile").Get("configuration"), scenario.BlankConfiguration)
			expect.Text(t, standingDocuments(wren).Get("#.0"), tc.slotsLeft)
		}
	})
}

func TestRepeatedDeclarationConvergesAndAdvancesVersions(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		digests := func() gjson.Result {
			return wren.Must(`{ viewer { configuration { configuration { digest } } promptDocuments { current { digest } } } }`)
		}
		expect.Accepted(t, api.Declare(wren, scenario.NexusDeclaration))
		first := digests()
		expect.Accepted(t, api.Declare(wren, scenario.NexusDeclaration))

		expect.Text(t, digests(), first.Raw)
		expect.Text(t, standingDocuments(wren), `[["system_prompt","developer",2],["summarizer","system",2]]`)
	})
}

func TestDeclarationFaults(t *testing.T) {
	const (
		invalid = "validation_failed /configuration/"
		asking  = `"approval_mode":"ask",`
	)
	rule := func(rule string) string {
		return scenario.ConfigurationBody(`"approval_rules":[{"tool":"a","verdict":"allow"},` + rule + `]`)
	}
	hooks := func(hooks string) string {
		return scenario.ConfigurationBody(asking + `"lifecycle_hooks":{` + hooks + `}`)
	}
	documents := func(documents string) string { return `{"configuration":{},"prompt_documents":{` + documents + `}}` }
	cases := []struct {
		name, body, want string
		typed            bool // GraphQL's own types catch it
	}{
		{name: "unknown kernel tool", body: scenario.ConfigurationBody(asking + `"kernel_tools":["ask"]`), want: invalid + "kernel_tools/0 unknown_kernel_tool"},
		{name: "kernel tool twice", body: scenario.ConfigurationBody(asking + `"kernel_tools":["nexus.human.ask","nexus.human.ask"]`), want: invalid + "kernel_tools/1 duplicate_tool_name"},
		{name: "runner id", body: scenario.ConfigurationBody(asking + `"runner_executor_public_ids":["laptop"]`), want: invalid + "runner_executor_public_ids/0"},
		{name: "runner twice", body: scenario.ConfigurationBody(asking + `"runner_executor_public_ids":["` + scenario.SomeRunnerID + `","` + scenario.SomeRunnerID + `"]`), want: invalid + "runner_executor_public_ids/1"},
		{name: "runner tool name", body: scenario.ConfigurationBody(`"runner_tool_names":[""]`), want: invalid + "runner_tool_names/0"},
		{name: "tool without a mode", body: scenario.ConfigurationBody(`"tool_definitions":[{"name":"a"}]`), want: invalid + "approval_mode"},
		{name: "kernel tool without a mode", body: scenario.ConfigurationBody(`"kernel_tools":["nexus.human.ask"]`), want: invalid + "approval_mode"},
		{name: "runner without a mode", body: scenario.ConfigurationBody(`"runner_executor_public_ids":["` + scenario.SomeRunnerID + `"]`), want: invalid + "approval_mode"},
		{name: "hook without a mode", body: scenario.ConfigurationBody(`"lifecycle_hooks":{"turn_start":{"tool":"a","timeout_ms":1}}`), want: invalid + "approval_mode"},
		{name: "approval mode", body: scenario.ConfigurationBody(`"approval_mode":"never"`), want: invalid + "approval_mode", typed: true},
		{name: "verdict", body: rule(`{"tool":"a","verdict":"maybe"}`), want: invalid + "approval_rules/1/verdict", typed: true},
		{name: "match without path", body: rule(`{"tool":"a","verdict":"deny","match":"*"}`), want: invalid + "approval_rules/1/path"},
		{name: "rules too large", body: rule(`{"tool":"a","verdict":"deny","reason":"` + strings.Repeat("x", 64<<10) + `"}`), want: invalid + "approval_rules"},
		{name: "mechanism", body: scenario.ConfigurationBody(`"prompt_mechanism":"custom"`), want: invalid + "prompt_mechanism", typed: true},
		{name: "assembly without a template", body: scenario.ConfigurationBody(`"prompt_mechanism":"assembly"`), want: invalid + "prompt_template"},
		{name: "unused template", body: scenario.ConfigurationBody(`"prompt_template":{"blocks":[{"type":"history","max_entries":201},{"type":"input"}]}`), want: invalid + "prompt_template/blocks/0/max_entries"},
		{
			name: "undeclared variable", body: scenario.ConfigurationBody(`"prompt_template":{"blocks":[{"type":"inline","role":"user","text":"{{tone}}"},{"type":"history"},{"type":"input"}]}`),
			want: "prompt_document_macro_unknown /configuration/prompt_template/blocks/0/text",
		},
		{name: "memory access", body: scenario.ConfigurationBody(`"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"write"}]}`), want: invalid + "memory_context_limit/bindings/0/access", typed: true},
		{
			name: "memory root twice", want: invalid + "memory_context_limit/bindings/1/scope",
			body: scenario.ConfigurationBody(`"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"},{"name":"agent","scope":"agent","access":"read"}]}`),
		},
		{name: "reach", body: scenario.ConfigurationBody(`"conversation_reach":"account"`), want: invalid + "conversation_reach", typed: true},
		{name: "delegate without a tool", body: scenario.ConfigurationBody(`"compaction_policy":{"mode":"delegate"}`), want: invalid + "compaction_policy/tool_name"},
		{name: "compaction model", body: scenario.ConfigurationBody(`"compaction_policy":{"mode":"kernel","model":"no/such"}`), want: invalid + "compaction_policy/model unknown_provider"},
		{name: "hook event", body: hooks(`"finish":{"tool":"a","timeout_ms":1}`), want: invalid + "lifecycle_hooks/finish", typed: true},
		{name: "hook timeout", body: hooks(`"turn_start":{"tool":"a","timeout_ms":300001}`), want: invalid + "lifecycle_hooks/turn_start/timeout_ms"},
		{name: "kernel hook", body: hooks(`"pre_compact":{"tool":"ask","timeout_ms":1}`), want: invalid + "lifecycle_hooks/pre_compact/tool"},
		{name: "unbounded stop hook", body: hooks(`"stop":{"tool":"a","timeout_ms":1}`), want: invalid + "lifecycle_hooks/stop/max_continuations"},
		{name: "continuations", body: hooks(`"stop":{"tool":"a","timeout_ms":1,"max_continuations":21}`), want: invalid + "lifecycle_hooks/stop/max_continuations"},
		{name: "bare default model", body: scenario.ConfigurationBody(`"default_model":"glm"`), want: invalid + "default_model unknown_model"},
		{name: "number for a model", body: scenario.ConfigurationBody(`"default_model":5`), want: invalid + "default_model", typed: true},
		{name: "bare fallback", body: scenario.ConfigurationBody(`"fallback_models":["a/b","glm"]`), want: invalid + "fallback_models/1 unknown_model"},
		{name: "misspelt root", body: `{"configuration":{},"prompt_document":{"a":1}}`, want: "validation_failed /prompt_document", typed: true},
		{name: "misspelt field", body: scenario.ConfigurationBody(`"approval_rule":[{"tool":"*","verdict":"deny"}]`), want: invalid + "approval_rule", typed: true},
		{name: "field in capitals", body: scenario.ConfigurationBody(`"Default_model":"a/b"`), want: invalid + "Default_model", typed: true},
		{name: "misspelt rule key", body: rule(`{"tool":"a","verdict":"deny","pth":"a"}`), want: invalid + "approval_rules/1/pth", typed: true},
		{name: "misspelt document key", body: documents(`"system_prompt":{"content":"","rol":"user"}`), want: "validation_failed /prompt_documents/system_prompt/rol", typed: true},
		{name: "foreign slot", body: documents(`"persona":{"content":""}`), want: "prompt_slot_unavailable /prompt_documents/persona", typed: true},
		{
			name: "bad second document", body: documents(`"system_prompt":{"content":"Sound."},"summarizer":{"content":"{{agent}}"}`),
			want: "prompt_document_macro_unknown /prompt_documents/summarizer/content",
		},
	}
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		wren := app.Agent(app.Owner, "wren")
		expect.Accepted(t, api.Declare(wren, scenario.NexusDeclaration))
		wantUnmoved := scenario.WatchProfile(wren)
		for _, tc := range cases {
			t.Run(tc.name, func(t *testing.T) {
				if response := api.Declare(wren.In(t), tc.body); tc.typed {
					scenario.WantTypeFault(t, api, response, tc.want)
				} else {
					scenario.WantFaults(t, api, response, tc.want)
				}
				wantUnmoved(t)
			})
		}
	})
}

func TestEveryFaultIsReportedAtOnce(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		scenario.WantFaults(t, api, api.Declare(app.Agent(app.Owner, "wren"), `{
			"prompt_documents": {"summarizer": {"content": "", "role": "user"}, "system_prompt": {"content": "{{who}}"}},
			"configuration": {"default_model": "openrouter/none", "tool_definitions": [{"name": "a"}, {"name": "a"}]}}`),
			"validation_failed /configuration/tool_definitions/1 duplicate_tool_name",
			"validation_failed /configuration/approval_mode",
			"validation_failed /configuration/default_model unknown_model",
			"prompt_document_macro_unknown /prompt_documents/system_prompt/content",
			"prompt_document_invalid /prompt_documents/summarizer/role")
	})
}

func TestRefusalDoesNotRepeatALongKeyForEveryFault(t *testing.T) {
	var unknown []string
	for i := range 100 {
		unknown = append(unknown, fmt.Sprintf(`"key%d":1`, i))
	}
	body := scenario.ToolsBody(`{"name":"a","canonical":"nexus.human.ask","params":{"` + strings.Repeat("k", 500_000) + `":{` + strings.Join(unknown, ",") + `}}}`)
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		response := api.Declare(app.Agent(app.Owner, "wren"), body)
		response.Refused("validation_failed")
		expect.Contains(t, response.Body, "key99")
		if len(response.Body) > len(body) {
			t.Errorf("a body of %d bytes was refused in %d", len(body), len(response.Body))
		}
	})
}

func TestOnlyThoseWhoManageAnAgentDeclare(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		ada := app.Human("ada")
		wren := app.Agent(ada, "wren")
		api.Declare(ada, scenario.ConfigurationBody(`"default_model":"bad"`)).Refused("not_agent")

		declareFor := func(c *ambertest.Client) *ambertest.Response {
			return scenario.Mutate(c, "declareConfiguration", "change { sequence author { handle } }",
				ambertest.Vars{"profile": wren.ID, "configuration": ambertest.Vars{}})
		}
		declareFor(app.Owner).Refused("not_authorized")
		declareFor(app.Agent(ada, "sibling")).Refused("not_authorized")
		expect.Text(t, declareFor(ada).Get("data.payload.change"), `{"sequence":1,"author":{"handle":"ada"}}`)
	})
}

func TestDryRunAndExpectedSequence(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wren := app.Agent(app.Owner, "wren")
		declare := func(term string, value any) *ambertest.Response {
			input := scenario.GraphQLInput(scenario.NexusDeclaration)
			input[term] = value
			return scenario.Mutate(wren, "declareConfiguration", "change { sequence } differences { path } warnings", input)
		}
		wantUnmoved := scenario.WatchProfile(wren)
		dry := expect.Accepted(t, declare("dryRun", true)).Get("data.payload")
		expect.Text(t, dry.Get("change"), "null")
		expect.Contains(t, dry.Get("differences").Raw, `"bash"`, "summarizer")
		expect.Contains(t, dry.Get("warnings.0").Str, `"bash"`, "denied")
		scenario.WantFaults(t, scenario.GraphQL, declare("expectedSequence", 1), "stale_object /expected_sequence")
		wantUnmoved(t)

		expect.Text(t, declare("expectedSequence", 0).Get("data.payload.change.sequence"), "1")
	})
}

func TestParallelDeclarationsAreNeverMixed(t *testing.T) {
	scenario.RunOnEachAPI(t, func(t *testing.T, app *ambertest.App, api scenario.API) {
		const writers = 12
		wren := app.Agent(app.Owner, "wren")
		var wg sync.WaitGroup
		for i := range writers {
			wg.Go(func() {
				api.Declare(wren, fmt.Sprintf(`{"configuration":{"fallback_models":[%[1]q]},
					"prompt_documents":{"system_prompt":{"content":%[1]q},"summarizer":{"content":%[1]q}}}`, fmt.Sprint("writer/", i))).Want(http.StatusOK)
			})
		}
		wg.Wait()

		changes := wren.Must(`{ viewer { changes { nodes { sequence written { version content }
			configurationRevision { configuration { fallbackModels } } } } } }`).Get("viewer.changes.nodes")
		expect.Text(t, changes.Get("#"), fmt.Sprint(writers))
		for i, change := range changes.Array() {
			writer := change.Get("configurationRevision.configuration.fallbackModels.0").Str
			expect.Text(t, change.Get("[sequence,written]"),
				fmt.Sprintf(`[%[1]d,[{"version":%[1]d,"content":%[2]q},{"version":%[1]d,"content":%[2]q}]]`, writers-i, writer))
		}
	})
}
