package scenario

import (
	"encoding/json"
	"strings"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const (
	// BashTool is the definition of a function named bash.
	BashTool = `{"type":"function","function":{"name":"bash","description":"Run a command."}}`
	// WithBash is the fields of a configuration that may call bash freely.
	WithBash = `"approval_mode":"bypass","tool_definitions":[` + BashTool + `]`
)

// NexusDeclaration is a body as a Nexus client sends it.
const NexusDeclaration = `{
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

// SomeRunnerID is a well-formed public id that no executor has.
const SomeRunnerID = "019b7e2a-6c00-7000-8000-000000000001"

// FullConfiguration sets every field, and is written as REST reads it back.
const FullConfiguration = `{"tool_definitions":[{"type":"function","name":"flat","parameters":{"type":"object"}},` +
	`{"type":"function","function":{"name":"nested"},"defer_loading":true}],` +
	`"kernel_tools":["nexus.memory.read","nexus.human.ask"],` +
	`"runner_executor_public_ids":["` + SomeRunnerID + `"],"runner_tool_names":[],"approval_mode":"ask",` +
	`"approval_rules":[{"tool":"a|shor*","verdict":"deny","path":"a.0","match":"*x?","reason":"No.","origin":"kernel"},{"tool":"*","verdict":"allow"}],` +
	`"prompt_mechanism":"assembly","prompt_template":{"variables":{"tone":"dry"},"blocks":[{"type":"slot","slot":"system_prompt"},` +
	`{"type":"history","budget":{"share":0.50}},{"type":"input"}]},` +
	`"memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read_write"},{"name":"speaker","scope":"speaker","access":"read"}]},` +
	`"conversation_reach":"subtree",` +
	`"compaction_policy":{"mode":"delegate","tool_name":"shorten","model":"openrouter/moonshotai/kimi-k3","reasoning_enabled":false},` +
	`"lifecycle_hooks":{"turn_start":{"tool":"a","timeout_ms":1},"pre_compact":{"tool":"b","timeout_ms":300000},` +
	`"post_compact":{"tool":"c","timeout_ms":5},"stop":{"tool":"d","timeout_ms":9,"max_continuations":0}},` +
	`"default_model":"openrouter/z-ai/glm-5.3","fallback_models":["not/listed","openrouter/moonshotai/kimi-k3"]}`

// BlankConfiguration is how REST reads back a configuration that sets no field.
const BlankConfiguration = `{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,` +
	`"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,` +
	`"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":null,"fallback_models":[]}`

// ConfigurationBody is a REST body that declares these fields of a configuration, and no documents.
func ConfigurationBody(fields string) string { return `{"configuration":{` + fields + `}}` }

// ToolsBody is a REST body that declares these tool definitions.
func ToolsBody(tools ...string) string {
	return ConfigurationBody(`"approval_mode":"ask","tool_definitions":[` + strings.Join(tools, ",") + `]`)
}

// RoutedTool is the definition of a function that a runner's tool read serves.
func RoutedTool(name, runner, schema string) string {
	return `{"type":"function","function":{"name":"` + name + `","parameters":` + schema + `},` +
		`"route":{"kind":"runner","runner_executor_public_id":"` + runner + `","tool_name":"read"}}`
}

// DocumentBody is a prompt document as a REST body has it.
func DocumentBody(content string) string { return `{"content":` + Quote(content) + `}` }

// WithFunctions is the fields of a configuration that declares functions.
func WithFunctions(names ...string) string {
	functions := make([]string, len(names))
	for i, name := range names {
		functions[i] = `{"type":"function","function":{"name":"` + name + `","parameters":{"type":"object"}}}`
	}
	return `"approval_mode":"ask","tool_definitions":[` + strings.Join(functions, ",") + `]`
}

// WithTemplate is the fields of a configuration that assembles blocks, then history if they lack it, then the input.
func WithTemplate(blocks, variables string) string {
	if !strings.Contains(blocks, `"history"`) {
		blocks = strings.TrimPrefix(blocks+`,{"type":"history"}`, ",")
	}
	return `"prompt_mechanism":"assembly","prompt_template":{"blocks":[` + blocks + `,{"type":"input"}],"variables":{` + variables + `}}`
}

// InlineDeclaration is the field of an input that brings Declaration(fields, texts...).
func InlineDeclaration(fields string, texts ...string) ambertest.Vars {
	return ambertest.Vars{"executionDeclaration": GraphQLInput(Declaration(fields, texts...))}
}

// REST bodies of a named agent, one for each scope.
const (
	InstanceAgent  = `{"scope":"instance","description":"Scouts.","configuration":{}}`
	PublishedAgent = `{"scope":"steward","description":"Scouts.","configuration":{}}`
)

// Quote returns a text as a JSON string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

// Declaration is a REST body. fields are members of the configuration, beside a default model
// unless they have one. The texts are the system prompt and then the summarizer.
func Declaration(fields string, texts ...string) string {
	if !strings.Contains(fields, `"default_model"`) {
		fields = strings.TrimSuffix(`"default_model":"`+UsualModel+`",`+fields, ",")
	}
	documents := make([]string, len(texts))
	for i, text := range texts {
		documents[i] = []string{`"system_prompt":`, `"summarizer":`}[i] + DocumentBody(text)
	}
	return `{"configuration":{` + fields + `},"prompt_documents":{` + strings.Join(documents, ",") + `}}`
}
