package tests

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
)

// nexusDeclaration is a body as a Nexus client sends it.
const nexusDeclaration = `{
  "configuration": {
    "tool_definitions": [{"type": "function", "function": {"name": "bash", "description": "…", "parameters": {"…": "…"}}}],
    "approval_mode": "rules",
    "approval_rules": [{"tool": "bash|start_process", "path": "command", "match": "*rm -rf /*", "verdict": "deny"}],
    "prompt_mechanism": "default",
    "prompt_template": null,
    "compaction_policy": {"mode": "kernel"},
    "lifecycle_hooks": {"stop": {"tool": "review_completion", "timeout_ms": 30000, "max_continuations": 2}},
    "default_model": "openrouter/z-ai/glm-5.3",
    "fallback_models": ["openrouter/moonshotai/kimi-k3"]
  },
  "prompt_documents": {
    "system_prompt": {"content": "You are {{agent}}.", "role": "developer"},
    "summarizer": {"content": "Keep the decisions."}
  }
}`

const someRunnerID = "019b7e2a-6c00-7000-8000-000000000001"

// fullConfiguration sets every field, and is written as REST reads it back.
const fullConfiguration = `{"tool_definitions":[{"type":"function","name":"flat","parameters":{"type":"object"}},` +
	`{"type":"function","function":{"name":"nested"},"defer_loading":true}],` +
	`"kernel_tools":["nexus.memory.read","nexus.human.ask"],` +
	`"runner_executor_public_ids":["` + someRunnerID + `"],"runner_tool_names":[],"approval_mode":"ask",` +
	`"approval_rules":[{"tool":"flat|nes*","verdict":"deny","path":"a.0","match":"*x?","reason":"No.","origin":"kernel"},{"tool":"*","verdict":"allow"}],` +
	`"prompt_mechanism":"assembly","prompt_template":{"variables":{"tone":"dry"},"blocks":[{"type":"slot","slot":"system_prompt"},` +
	`{"type":"history","budget":{"share":0.50}},{"type":"input"}]},` +
	`"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read_write"},{"name":"speaker","scope":"speaker","access":"read"}]},` +
	`"conversation_reach":"subtree",` +
	`"compaction_policy":{"mode":"delegate","tool_name":"shorten","model":"openrouter/moonshotai/kimi-k3","reasoning_enabled":false},` +
	`"lifecycle_hooks":{"turn_start":{"tool":"a","timeout_ms":1},"pre_compact":{"tool":"b","timeout_ms":300000},` +
	`"post_compact":{"tool":"c","timeout_ms":5},"stop":{"tool":"d","timeout_ms":9,"max_continuations":0}},` +
	`"default_model":"openrouter/z-ai/glm-5.3","fallback_models":["not/listed","openrouter/moonshotai/kimi-k3"]}`

const blankConfiguration = `{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,` +
	`"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,` +
	`"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":null,"fallback_models":[]}`

func declaring(fields string) string { return `{"configuration":{` + fields + `}}` }

func declaringTools(tools ...string) string {
	return declaring(`"approval_mode":"ask","tool_definitions":[` + strings.Join(tools, ",") + `]`)
}

func standingDocuments(c *ambertest.Client) gjson.Result {
	return restGet(c, "/profile/prompt_documents").Get("prompt_documents.#.[slot,role,version]")
}

func TestNexusDeclarationIsAccepted(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantAccepted(t, d.declare(wren, nexusDeclaration))

		configuration := restGet(wren, "/profile").Get("configuration")
		wantText(t, configuration.Get("tool_definitions.0.function"), `{"name":"bash","description":"…","parameters":{"…":"…"}}`)
		wantText(t, configuration.Get("approval_rules"), `[{"tool":"bash|start_process","verdict":"deny","path":"command","match":"*rm -rf /*"}]`)
		wantText(t, configuration.Get("[compaction_policy,lifecycle_hooks]"),
			`[{"mode":"kernel"},{"stop":{"tool":"review_completion","timeout_ms":30000,"max_continuations":2}}]`)
		wantText(t, configuration.Get("[default_model,fallback_models]"), `["openrouter/z-ai/glm-5.3",["openrouter/moonshotai/kimi-k3"]]`)
		wantText(t, standingDocuments(wren), `[["system_prompt","developer",1],["summarizer","system",1]]`)
		wantText(t, wren.Must(`{ viewer { changes { nodes { sequence author { handle } configurationRevision { revision } written { content } } } } }`).
			Get("viewer.changes.nodes"), `[{"sequence":1,"author":{"handle":"wren"},"configurationRevision":{"revision":1},`+
			`"written":[{"content":"You are {{agent}}."},{"content":"Keep the decisions."}]}]`)
	})
}

func TestEveryConfigurationFieldReadsBack(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantAccepted(t, d.declare(wren, `{"configuration":`+fullConfiguration+`}`))
		want, err := json.Marshal(graphQLInput(fullConfiguration))
		if err != nil {
			t.Fatal(err)
		}

		for _, c := range []*ambertest.Client{wren, wren.On(app.Replica())} { // as it was cached, and as it was stored
			wantText(t, restGet(c, "/profile").Get("configuration"), fullConfiguration)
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
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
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
			wantAccepted(t, d.declare(wren, declaring(`"`+tc.field+`":`+tc.sent)))
			wantText(t, restGet(wren, "/profile").Get("configuration."+tc.field), tc.read)
		}
	})
}

func TestDeclarationReplacesEverything(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantText(t, restGet(wren, "/profile").Get("configuration"), blankConfiguration)

		const both = `,"prompt_documents":{"system_prompt":{"content":"a"},"summarizer":{"content":"b"}}`
		for _, tc := range []struct{ documents, slotsLeft string }{
			{``, `[]`},
			{`,"prompt_documents":null`, `[]`},
			{`,"prompt_documents":{}`, `[]`},
			{`,"prompt_documents":{"summarizer":{"content":"b"}}`, `["summarizer"]`},
			{`,"prompt_documents":{"system_prompt":{"content":"a"},"summarizer":null}`, `["system_prompt"]`},
		} {
			wantAccepted(t, d.declare(wren, `{"configuration":`+fullConfiguration+both+`}`))
			wantAccepted(t, d.declare(wren, `{"configuration":{}`+tc.documents+`}`))
			wantText(t, restGet(wren, "/profile").Get("configuration"), blankConfiguration)
			wantText(t, standingDocuments(wren).Get("#.0"), tc.slotsLeft)
		}
	})
}

func TestRepeatedDeclarationConvergesAndAdvancesVersions(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		digests := func() gjson.Result {
			return wren.Must(`{ viewer { configuration { configuration { digest } } promptDocuments { current { digest } } } }`)
		}
		wantAccepted(t, d.declare(wren, nexusDeclaration))
		first := digests()
		wantAccepted(t, d.declare(wren, nexusDeclaration))

		wantText(t, digests(), first.Raw)
		wantText(t, standingDocuments(wren), `[["system_prompt","developer",2],["summarizer","system",2]]`)
	})
}

func TestDeclarationFaults(t *testing.T) {
	const (
		invalid = "validation_failed /configuration/"
		asking  = `"approval_mode":"ask",`
	)
	rule := func(rule string) string {
		return declaring(`"approval_rules":[{"tool":"a","verdict":"allow"},` + rule + `]`)
	}
	hooks := func(hooks string) string { return declaring(asking + `"lifecycle_hooks":{` + hooks + `}`) }
	documents := func(documents string) string { return `{"configuration":{},"prompt_documents":{` + documents + `}}` }
	cases := []struct {
		name, body, want string
		typed            bool // GraphQL's own types catch it
	}{
		{name: "unknown kernel tool", body: declaring(asking + `"kernel_tools":["ask"]`), want: invalid + "kernel_tools/0 unknown_kernel_tool"},
		{name: "kernel tool twice", body: declaring(asking + `"kernel_tools":["nexus.human.ask","nexus.human.ask"]`), want: invalid + "kernel_tools/1 duplicate_tool_name"},
		{name: "runner id", body: declaring(asking + `"runner_executor_public_ids":["laptop"]`), want: invalid + "runner_executor_public_ids/0"},
		{name: "runner twice", body: declaring(asking + `"runner_executor_public_ids":["` + someRunnerID + `","` + someRunnerID + `"]`), want: invalid + "runner_executor_public_ids/1"},
		{name: "runner tool name", body: declaring(`"runner_tool_names":[""]`), want: invalid + "runner_tool_names/0"},
		{name: "tool without a mode", body: declaring(`"tool_definitions":[{"name":"a"}]`), want: invalid + "approval_mode"},
		{name: "kernel tool without a mode", body: declaring(`"kernel_tools":["nexus.human.ask"]`), want: invalid + "approval_mode"},
		{name: "runner without a mode", body: declaring(`"runner_executor_public_ids":["` + someRunnerID + `"]`), want: invalid + "approval_mode"},
		{name: "hook without a mode", body: declaring(`"lifecycle_hooks":{"turn_start":{"tool":"a","timeout_ms":1}}`), want: invalid + "approval_mode"},
		{name: "approval mode", body: declaring(`"approval_mode":"never"`), want: invalid + "approval_mode", typed: true},
		{name: "verdict", body: rule(`{"tool":"a","verdict":"maybe"}`), want: invalid + "approval_rules/1/verdict", typed: true},
		{name: "match without path", body: rule(`{"tool":"a","verdict":"deny","match":"*"}`), want: invalid + "approval_rules/1/path"},
		{name: "rules too large", body: rule(`{"tool":"a","verdict":"deny","reason":"` + strings.Repeat("x", 64<<10) + `"}`), want: invalid + "approval_rules"},
		{name: "mechanism", body: declaring(`"prompt_mechanism":"custom"`), want: invalid + "prompt_mechanism", typed: true},
		{name: "assembly without a template", body: declaring(`"prompt_mechanism":"assembly"`), want: invalid + "prompt_template"},
		{name: "unused template", body: declaring(`"prompt_template":{"blocks":[{"type":"history","max_entries":201},{"type":"input"}]}`), want: invalid + "prompt_template/blocks/0/max_entries"},
		{
			name: "undeclared variable", body: declaring(`"prompt_template":{"blocks":[{"type":"inline","role":"user","text":"{{tone}}"},{"type":"history"},{"type":"input"}]}`),
			want: "prompt_document_macro_unknown /configuration/prompt_template/blocks/0/text",
		},
		{name: "memory access", body: declaring(`"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"write"}]}`), want: invalid + "memory_context_limit/bindings/0/access", typed: true},
		{
			name: "memory root twice", want: invalid + "memory_context_limit/bindings/1/scope",
			body: declaring(`"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"},{"name":"agent","scope":"agent","access":"read"}]}`),
		},
		{name: "reach", body: declaring(`"conversation_reach":"account"`), want: invalid + "conversation_reach", typed: true},
		{name: "delegate without a tool", body: declaring(`"compaction_policy":{"mode":"delegate"}`), want: invalid + "compaction_policy/tool_name"},
		{name: "compaction model", body: declaring(`"compaction_policy":{"mode":"kernel","model":"no/such"}`), want: invalid + "compaction_policy/model unknown_provider"},
		{name: "hook event", body: hooks(`"finish":{"tool":"a","timeout_ms":1}`), want: invalid + "lifecycle_hooks/finish", typed: true},
		{name: "hook timeout", body: hooks(`"turn_start":{"tool":"a","timeout_ms":300001}`), want: invalid + "lifecycle_hooks/turn_start/timeout_ms"},
		{name: "kernel hook", body: hooks(`"pre_compact":{"tool":"ask","timeout_ms":1}`), want: invalid + "lifecycle_hooks/pre_compact/tool"},
		{name: "unbounded stop hook", body: hooks(`"stop":{"tool":"a","timeout_ms":1}`), want: invalid + "lifecycle_hooks/stop/max_continuations"},
		{name: "continuations", body: hooks(`"stop":{"tool":"a","timeout_ms":1,"max_continuations":21}`), want: invalid + "lifecycle_hooks/stop/max_continuations"},
		{name: "bare default model", body: declaring(`"default_model":"glm"`), want: invalid + "default_model unknown_model"},
		{name: "number for a model", body: declaring(`"default_model":5`), want: invalid + "default_model", typed: true},
		{name: "bare fallback", body: declaring(`"fallback_models":["a/b","glm"]`), want: invalid + "fallback_models/1 unknown_model"},
		{name: "misspelt root", body: `{"configuration":{},"prompt_document":{"a":1}}`, want: "validation_failed /prompt_document", typed: true},
		{name: "misspelt field", body: declaring(`"approval_rule":[{"tool":"*","verdict":"deny"}]`), want: invalid + "approval_rule", typed: true},
		{name: "field in capitals", body: declaring(`"Default_model":"a/b"`), want: invalid + "Default_model", typed: true},
		{name: "misspelt rule key", body: rule(`{"tool":"a","verdict":"deny","pth":"a"}`), want: invalid + "approval_rules/1/pth", typed: true},
		{name: "misspelt document key", body: documents(`"system_prompt":{"content":"","rol":"user"}`), want: "validation_failed /prompt_documents/system_prompt/rol", typed: true},
		{name: "foreign slot", body: documents(`"persona":{"content":""}`), want: "prompt_slot_unavailable /prompt_documents/persona", typed: true},
		{
			name: "bad second document", body: documents(`"system_prompt":{"content":"Sound."},"summarizer":{"content":"{{agent}}"}`),
			want: "prompt_document_macro_unknown /prompt_documents/summarizer/content",
		},
	}
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wren := app.Agent(app.Owner, "wren")
		wantAccepted(t, d.declare(wren, nexusDeclaration))
		wantUnmoved := watchStanding(wren)
		for _, tc := range cases {
			t.Run(tc.name, func(t *testing.T) {
				if response := d.declare(wren.In(t), tc.body); tc.typed {
					wantTypeFault(t, d, response, tc.want)
				} else {
					wantFaults(t, d, response, tc.want)
				}
				wantUnmoved(t)
			})
		}
	})
}

func TestEveryFaultIsReportedAtOnce(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		wantFaults(t, d, d.declare(app.Agent(app.Owner, "wren"), `{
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
	body := declaringTools(`{"name":"a","canonical":"nexus.human.ask","params":{"` + strings.Repeat("k", 500_000) + `":{` + strings.Join(unknown, ",") + `}}}`)
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		response := d.declare(app.Agent(app.Owner, "wren"), body)
		response.Refused("validation_failed")
		wantMention(t, response.Body, "key99")
		if len(response.Body) > len(body) {
			t.Errorf("a body of %d bytes was refused in %d", len(body), len(response.Body))
		}
	})
}

func TestOnlyAnAgentsSideDeclares(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		ada := app.Human("ada")
		wren := app.Agent(ada, "wren")
		d.declare(ada, declaring(`"default_model":"bad"`)).Refused("not_agent")

		declareFor := func(c *ambertest.Client) *ambertest.Response {
			return callMutation(c, "declareConfiguration", "DeclareConfigurationInput", "change { sequence author { handle } }",
				ambertest.Vars{"profile": wren.ID, "configuration": ambertest.Vars{}})
		}
		declareFor(app.Owner).Refused("not_authorized")
		declareFor(app.Agent(ada, "sibling")).Refused("not_authorized")
		wantText(t, declareFor(ada).Get("data.payload.change"), `{"sequence":1,"author":{"handle":"ada"}}`)
	})
}

func TestDryRunAndExpectedSequence(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		wren := app.Agent(app.Owner, "wren")
		declare := func(term string, value any) *ambertest.Response {
			input := graphQLInput(nexusDeclaration)
			input[term] = value
			return callMutation(wren, "declareConfiguration", "DeclareConfigurationInput", "change { sequence } differences { path } warnings", input)
		}
		wantUnmoved := watchStanding(wren)
		dry := wantAccepted(t, declare("dryRun", true)).Get("data.payload")
		wantText(t, dry.Get("change"), "null")
		wantMention(t, dry.Get("differences").Raw, `"bash"`, "summarizer")
		wantMention(t, dry.Get("warnings.0").Str, `"bash"`, "denied")
		wantFaults(t, graphQLDoor{}, declare("expectedSequence", 1), "stale_object /expected_sequence")
		wantUnmoved(t)

		wantText(t, declare("expectedSequence", 0).Get("data.payload.change.sequence"), "1")
	})
}

func TestParallelDeclarationsAreNeverMixed(t *testing.T) {
	throughEachDoor(t, func(t *testing.T, app *ambertest.App, d door) {
		const writers = 12
		wren := app.Agent(app.Owner, "wren")
		var wg sync.WaitGroup
		for i := range writers {
			wg.Go(func() {
				d.declare(wren, fmt.Sprintf(`{"configuration":{"fallback_models":[%[1]q]},
					"prompt_documents":{"system_prompt":{"content":%[1]q},"summarizer":{"content":%[1]q}}}`, fmt.Sprint("writer/", i))).Want(http.StatusOK)
			})
		}
		wg.Wait()

		changes := wren.Must(`{ viewer { changes { nodes { sequence written { version content }
			configurationRevision { configuration { fallbackModels } } } } } }`).Get("viewer.changes.nodes")
		wantText(t, changes.Get("#"), fmt.Sprint(writers))
		for i, change := range changes.Array() {
			writer := change.Get("configurationRevision.configuration.fallbackModels.0").Str
			wantText(t, change.Get("[sequence,written]"),
				fmt.Sprintf(`[%[1]d,[{"version":%[1]d,"content":%[2]q},{"version":%[1]d,"content":%[2]q}]]`, writers-i, writer))
		}
	})
}
