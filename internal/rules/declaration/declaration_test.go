package declaration_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

var catalogue = model.NewCatalogue([]model.Provider{
	{Name: "p", Enabled: true, Credential: new("KEY"), Models: []model.Spec{{Name: "m", ReasoningEfforts: []string{"low"}}}},
})

const (
	runner   = `"0194d3a0-0000-7000-8000-00000000000a"`
	template = `{"variables":{"tone":"dry"},"blocks":[{"type":"history"},{"type":"input"}]}`
	bash     = `{"type":"function","function":{"name":"bash","parameters":{"zeta":9007199254740993,"a":1.0}}}`

	// full sets every field that is always stored, and is in the stored form.
	full = `{"configuration":{"tool_definitions":[` + bash + `],"kernel_tools":["nexus.tools.call","nexus.human.ask"],` +
		`"runner_executor_public_ids":[` + runner + `],"runner_tool_names":[],"approval_mode":"rules",` +
		`"approval_rules":[{"tool":"bash","verdict":"deny","path":"command","match":"*<rm>*"},{"tool":"*","verdict":"allow","origin":"model"}],` +
		`"prompt_mechanism":"assembly","prompt_template":` + template + `,` +
		`"memory_context_limit":{"bindings":[{"name":"speaker","scope":"speaker","access":"read"}]},"conversation_reach":"subtree",` +
		`"compaction_policy":{"mode":"delegate","tool_name":"sum","model":"p/m","reasoning_enabled":false,"reasoning_effort":"low"},` +
		`"lifecycle_hooks":{"turn_start":{"tool":"a","timeout_ms":1},"pre_compact":{"tool":"b","timeout_ms":2},` +
		`"post_compact":{"tool":"c","timeout_ms":3},"stop":{"tool":"d","timeout_ms":300000,"max_continuations":0}},` +
		`"default_model":"p/m","fallback_models":["not/listed"]},` +
		`"prompt_documents":{"system_prompt":{"content":"{{agent}}, be {{tone}}.\r\n","role":"developer"},"summarizer":{"content":"","role":"system"}}}`

	empty = `{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,` +
		`"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,` +
		`"compaction_policy":null,"lifecycle_hooks":null,"default_model":null,"fallback_models":[]}`
)

func check(body string) (declaration.Checked, fault.List) {
	d, faults := declaration.Read(exact.Tree(exact.JSON(body)))
	if len(faults) > 0 {
		return declaration.Checked{}, faults
	}
	return d.Check(catalogue, nil)
}

func checked(t testing.TB, body string) declaration.Checked {
	t.Helper()
	c, faults := check(body)
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	return c
}

func configured(t testing.TB, fields string) *declaration.Configuration {
	t.Helper()
	return checked(t, `{"configuration":{`+fields+`}}`).Configuration
}

func expect[T ~string | ~[]byte](t *testing.T, got T, want string) {
	t.Helper()
	if string(got) != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

// expectStable checks that a declaration is the same once stored and read, and once declared again.
func expectStable(t *testing.T, c declaration.Checked) {
	t.Helper()
	parsed, err := declaration.ParseChecked(c.JSON())
	if diff := cmp.Diff(c, parsed, cmpopts.IgnoreUnexported(declaration.Configuration{}), cmpopts.EquateEmpty()); err != nil || diff != "" {
		t.Fatalf("read back differently: %v\n%s", err, diff)
	}
	expect(t, parsed.Configuration.Digest(), exact.Digest(c.Configuration.JSON()))
	expect(t, checked(t, string(c.JSON())).JSON(), string(c.JSON()))
	expect(t, declaration.Declaration{Configuration: *parsed.Configuration, PromptDocuments: parsed.PromptDocuments}.JSON(), string(c.JSON()))
}

func TestTheStoredFormIsWhatWasSent(t *testing.T) {
	expect(t, checked(t, full).JSON(), full)
	expectStable(t, checked(t, full))
}

// Databases hold these digests. If one changes, the code is wrong: never update them.
func TestDigestsNeverChange(t *testing.T) {
	expect(t, checked(t, full).Configuration.Digest(), "sha256:195388afec13283f395d822d2dfc8b61b9aa231f589bc392cc3e74cddb7d25a7")
	for digest, fields := range map[string]string{
		"4bff91b511a3397a518f7ea60f4bb9cefdbc2875eff7cdea78b46fe60f373f5f": ``,
		"72a8a7e4a7af324c8eb9c8112d1389730934c033634f0fc1f15fcda22df4810c": `"runner_tool_names":[],"approval_rules":[],` +
			`"memory_context_limit":{"bindings":[]},"lifecycle_hooks":{}`,
		"9a9cb54a2ae8461fdb600f195bde8f92d5aafeeee74bb4010c07cd0f9b801f8e": `"approval_rules":[{"verdict":"ask","tool":"\u00e9<\/>","reason":"\u2028\n"}],` +
			`"prompt_template":{"blocks":[{"type":"history"},{"type":"input"}],"variables":{"a":"\u00e9\/"}},` +
			`"memory_context_limit":{"bindings":[{"access":"read","scope":"user","name":"user"}]}`,
	} {
		expect(t, configured(t, fields).Digest(), "sha256:"+digest)
	}
}

func TestTheStoredFormIsCanonical(t *testing.T) {
	for fields, want := range map[string]map[string]string{
		``: nil,
		`"approval_rules":[],"prompt_template":null,"nexus_only":{}`:         nil,
		`"lifecycle_hooks":{"stop":null}`:                                    {"lifecycle_hooks": `{}`},
		`"memory_context_limit":{"bindings":[]}`:                             {"memory_context_limit": `{"bindings":[]}`},
		`"compaction_policy":{"model":"p\/m","tool_name":null,"mode":"off"}`: {"compaction_policy": `{"mode":"off","model":"p/m"}`},
		`"memory_context_limit":{"bindings":[{"access":"read","scope":"user","name":"user"}]}`: {
			"memory_context_limit": `{"bindings":[{"name":"speaker","scope":"speaker","access":"read"}]}`,
		},
		`"approval_mode":"ask","tool_definitions":[{"name":"z"},` + bash + `]`: {"approval_mode": `"ask"`, "tool_definitions": `[` + bash + `,{"name":"z"}]`},
	} {
		stored := empty
		for field, value := range want {
			stored = strings.NewReplacer(`"`+field+`":null`, `"`+field+`":`+value, `"`+field+`":[]`, `"`+field+`":`+value).Replace(stored)
		}
		c := configured(t, fields)
		expect(t, c.JSON(), stored)
		expectStable(t, declaration.Checked{Configuration: c})
	}
}

func TestTypedInputIsStoredLikeJSON(t *testing.T) {
	typed := declaration.Declaration{
		Configuration:   declaration.Configuration{PromptTemplate: exact.JSON("null"), KernelTools: []string{}},
		PromptDocuments: declaration.Documents{SystemPrompt: &prompt.Draft{Content: "Hi"}},
	}
	c, faults := typed.Check(catalogue, nil)
	faulttest.Expect(t, faults)
	expect(t, c.JSON(), `{"configuration":`+empty+`,"prompt_documents":{"system_prompt":{"content":"Hi","role":"system"}}}`)

	typed.Configuration = *c.Configuration
	typed.Configuration.DefaultModel = new("p/gone")
	_, faults = typed.Check(catalogue, fault.Path{"declaration"})
	faulttest.Expect(t, faults, "/declaration/configuration/default_model unknown_model")
}

func TestValuesInEffect(t *testing.T) {
	describe := func(c *declaration.Configuration) string {
		var hooks []string
		for _, event := range []declaration.Event{"turn_start", "pre_compact", "post_compact", "stop"} {
			if hook := c.Hook(event); hook != nil {
				hooks = append(hooks, hook.Tool)
			}
		}
		return fmt.Sprintln(c.Mechanism(), c.Reach(), c.Compaction().Mode, c.Template().VariableNames(), c.Tools().FunctionCount(), c.Policy().CanAllow("x"), hooks)
	}
	stored, err := declaration.ParseChecked(exact.JSON(full))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, describe(stored.Configuration), "assembly subtree delegate [tone] 1 true [a b c d]\n")
	expect(t, describe(configured(t, `"prompt_template":`+template)), "default workspace kernel [] 0 false []\n")
	expect(t, describe(&declaration.Configuration{}), "default workspace kernel [] 0 false []\n")
}

func TestParseJudgesNothing(t *testing.T) {
	if c, err := declaration.Parse(exact.JSON(strings.Replace(empty, `"default_model":null`, `"default_model":"gone"`, 1))); err != nil || *c.DefaultModel != "gone" {
		t.Errorf("got %+v, %v", c, err)
	}
	for _, damaged := range []string{``, `{}`, `{"tool_definitions":[],"kernel_tools":1}`} {
		if _, err := declaration.Parse(exact.JSON(damaged)); err == nil {
			t.Errorf("%q was read as a configuration", damaged)
		}
	}
}

func TestConfigurationFaults(t *testing.T) {
	hook := func(event, fields string) string {
		return `"approval_mode":"ask","lifecycle_hooks":{"` + event + `":{` + fields + `}}`
	}
	bindings := func(list string) string { return `"memory_context_limit":{"bindings":[` + list + `]}` }
	for fields, want := range map[string]string{
		`"approval_rule":[{}],"Default_model":"p/m"`:                                              "approval_rule, Default_model",
		`"tool_definitions":{},"kernel_tools":"x","default_model":1`:                              "tool_definitions, kernel_tools, default_model",
		`"tool_definitions":[` + bash + `]`:                                                       "approval_mode",
		`"kernel_tools":["nexus.human.ask"]`:                                                      "approval_mode",
		`"runner_executor_public_ids":[` + runner + `]`:                                           "approval_mode",
		`"lifecycle_hooks":{"turn_start":{"tool":"a","timeout_ms":1}}`:                            "approval_mode",
		`"approval_mode":1,"tool_definitions":[null]`:                                             "approval_mode, tool_definitions/0 invalid",
		`"approval_mode":"ASK","approval_rules":[{"tool":"a"}]`:                                   "approval_mode, approval_rules/0/verdict",
		`"approval_mode":"ask","kernel_tools":[1,"ask"]`:                                          "kernel_tools/0, kernel_tools/1 unknown_kernel_tool",
		`"runner_tool_names":[],"runner_executor_public_ids":[` + runner + `,"x",` + runner + `]`: "runner_executor_public_ids/1, runner_executor_public_ids/2",
		`"runner_tool_names":[""]`:                                                                "runner_tool_names/0",
		`"prompt_mechanism":"","conversation_reach":"account"`:                                    "prompt_mechanism, conversation_reach",
		`"prompt_mechanism":"assembly"`:                                                           "prompt_template",
		`"prompt_mechanism":"assembly","prompt_template":7`:                                       "prompt_template",
		`"prompt_template":{"blocks":[]}`:                                                         "prompt_template/blocks",

		`"memory_context_limit":[]`: "memory_context_limit",
		`"memory_context_limit":{}`: "memory_context_limit/bindings",
		bindings(`1`):               "memory_context_limit/bindings/0",
		bindings(`{"name":"agent","scope":"workspace","access":"write"}`):                                               "memory_context_limit/bindings/0/name, memory_context_limit/bindings/0/access",
		bindings(`{"name":"user","scope":"user","access":"read"},{"name":"speaker","scope":"speaker","access":"read"}`): "memory_context_limit/bindings/1/scope",

		`"compaction_policy":"kernel"`:                                                 "compaction_policy",
		`"compaction_policy":{}`:                                                       "compaction_policy/mode",
		`"compaction_policy":{"mode":"delegate"}`:                                      "compaction_policy/tool_name",
		`"compaction_policy":{"mode":"delegate","tool_name":"ask"}`:                    "compaction_policy/tool_name",
		`"compaction_policy":{"mode":"kernel","model":"q/m"}`:                          "compaction_policy/model unknown_provider",
		`"compaction_policy":{"mode":"kernel","model":"p/m","reasoning_effort":""}`:    "compaction_policy/reasoning_effort",
		`"compaction_policy":{"mode":"kernel","model":"p/m","reasoning_effort":"max"}`: "compaction_policy/reasoning_effort unsupported_reasoning_effort",

		hook("start", `"tool":"a"`):                                                                "lifecycle_hooks/start",
		hook("turn_start", ``):                                                                     "lifecycle_hooks/turn_start/timeout_ms, lifecycle_hooks/turn_start/tool",
		hook("turn_start", `"tool":"skill","timeout_ms":300001`):                                   "lifecycle_hooks/turn_start/tool, lifecycle_hooks/turn_start/timeout_ms",
		hook("pre_compact", `"tool":"a","timeout_ms":1,"max_continuations":0`):                     "lifecycle_hooks/pre_compact/max_continuations",
		hook("stop", `"tool":"a","timeout_ms":1`):                                                  "lifecycle_hooks/stop/max_continuations",
		hook("stop", `"tool":"`+strings.Repeat("é", 65)+`","timeout_ms":1,"max_continuations":21`): "lifecycle_hooks/stop/tool, lifecycle_hooks/stop/max_continuations",

		`"default_model":"m","fallback_models":["p/\u0000"]`: "default_model unknown_model, fallback_models/0 unknown_model",
	} {
		t.Run(fmt.Sprintf("%.90s", fields), func(t *testing.T) {
			_, faults := check(`{"configuration":{` + fields + `}}`)
			faulttest.Expect(t, faults, strings.Split("/configuration/"+strings.ReplaceAll(want, ", ", ",/configuration/"), ",")...)
		})
	}
}

func TestBodyFaults(t *testing.T) {
	documents := func(root string) string { return `{"configuration":{},"prompt_documents":` + root + `}` }
	for body, want := range map[string][]string{
		`[]`:                     {"/configuration parameter_missing"},
		`{"configuration":null}`: {"/configuration parameter_missing"},
		`{"configuration":[]}`:   {"/configuration parameter_missing"},
		`{"member":{"handle":"lark"},"credential":{"plane":"member"},"configuration":{},"measured_at":"now"}`: nil,
		documents(`null`): nil,
		documents(`{"summarizer":null,"persona":null}`): nil,
		documents(`"x"`): {"/prompt_documents parameter_missing"},
		documents(`{"persona":1,"summarizer":"x"}`):              {"/prompt_documents/summarizer parameter_missing"},
		documents(`{"persona":{"content":"x"}}`):                 {"/prompt_documents/persona prompt_slot_unavailable"},
		documents(`{"summarizer":{"content":"x","rol":"user"}}`): {"/prompt_documents/summarizer/rol"},
		`{"configuration":{"prompt_template":` + template + `},"prompt_documents":{"system_prompt":{"content":"{{tone}}"}}}`: {
			"/prompt_documents/system_prompt/content prompt_document_macro_unknown",
		},
		`{"prompt_documents":{"system_prompt":{},"summarizer":{"content":"","role":"user"}},"configuration":{"default_model":"p/x","kernel_tools":1},"prompts":1}`: {
			"/prompts", "/configuration/kernel_tools", "/configuration/default_model unknown_model",
			"/prompt_documents/system_prompt/content prompt_document_invalid", "/prompt_documents/summarizer/role prompt_document_invalid",
		},
	} {
		t.Run(fmt.Sprintf("%.90s", body), func(t *testing.T) {
			_, faults := check(body)
			faulttest.Expect(t, faults, want...)
		})
	}
}

func FuzzRead(f *testing.F) {
	f.Add(full)
	f.Add(`{"configuration":` + empty + `}`)
	f.Add(`{"configuration":{"approval_mode":"ask","tool_definitions":[{"name":"q","canonical":"nexus.human.ask","omit":["multi"]}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := exact.Parse([]byte(text))
		body := tree.JSON()
		if err != nil {
			return
		}
		if c, faults := check(string(body)); len(faults) == 0 {
			expectStable(t, c)
		}
	})
}

// large is a declaration with 117 tools of 1 KB each.
func large() string {
	const property = `"p%d":{"type":"string","description":"One of the arguments, with \"a quotation\" and some more words."}`
	var properties, tools []string
	for i := range 8 {
		properties = append(properties, fmt.Sprintf(property, i))
	}
	for i := range 117 {
		tools = append(tools, fmt.Sprintf(`{"type":"function","function":{"name":"tool_%d","description":"Does one thing.\nAnd says so.",`+
			`"parameters":{"type":"object","properties":{%s}}}}`, i, strings.Join(properties, ",")))
	}
	return strings.Replace(full, bash, strings.Join(tools, ","), 1)
}

func BenchmarkReadAndCheck(b *testing.B) {
	body := large()
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		checked(b, body)
	}
}

func BenchmarkParse(b *testing.B) {
	stored := checked(b, large()).Configuration.JSON()
	b.SetBytes(int64(len(stored)))
	for b.Loop() {
		if _, err := declaration.Parse(stored); err != nil {
			b.Fatal(err)
		}
	}
}
