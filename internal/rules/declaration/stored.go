package declaration

import (
	"fmt"
	"slices"
	"sync"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// storedForm is a configuration's JSON, and the part of that which is not tools.
type storedForm struct {
	json     exact.JSON
	digest   func() string
	settings func() exact.JSON
}

func newStoredForm(json exact.JSON, settings func() exact.JSON) *storedForm {
	return &storedForm{json, sync.OnceValue(func() string { return exact.Digest(json) }), sync.OnceValue(settings)}
}

// seal is what is worked out once for a configuration that no longer changes.
type seal struct {
	*storedForm

	tools    tool.Set
	template *prompt.Template
	policy   func() *approval.Policy
}

func newSeal(stored *storedForm, tools tool.Set, template *prompt.Template, rules []approval.Rule) *seal {
	return &seal{stored, tools, template, sync.OnceValue(func() *approval.Policy { return approval.Compile(rules) })}
}

// sealed gives a configuration that was built by hand the answers it would have once checked, so
// that none of them is silently empty.
func (c *Configuration) sealed() *seal {
	if c.seal != nil {
		return c.seal
	}
	tools, _ := tool.Declare(c.ToolDefinitions, nil)
	template, _ := prompt.ParseTemplate(c.PromptTemplate, nil)
	return newSeal(newStoredForm(c.encode(), c.encodeSettings), tools, template, c.ApprovalRules)
}

// settings is the stored form of every field but the tools. Its bytes are under a digest, so their
// order and spelling are fixed. A pointer to a list is there to tell null from [].
type settings struct {
	KernelTools             []string          `json:"kernel_tools"`
	RunnerExecutorPublicIDs []string          `json:"runner_executor_public_ids"`
	RunnerToolNames         *[]string         `json:"runner_tool_names"`
	ApprovalMode            *approval.Mode    `json:"approval_mode"`
	ApprovalRules           *[]approval.Rule  `json:"approval_rules"`
	PromptMechanism         *prompt.Mechanism `json:"prompt_mechanism"`
	PromptTemplate          *exact.JSON       `json:"prompt_template"`
	MemoryContextLimit      *memoryLimit      `json:"memory_context_limit"`
	ConversationReach       *Reach            `json:"conversation_reach"`
	CompactionPolicy        *CompactionPolicy `json:"compaction_policy"`
	LifecycleHooks          *LifecycleHooks   `json:"lifecycle_hooks"`
	DefaultModel            *string           `json:"default_model"`
	FallbackModels          []string          `json:"fallback_models"`
}

type memoryLimit struct {
	Bindings []namedBinding `json:"bindings"`
}

type namedBinding struct {
	Name prompt.MemoryScope `json:"name"`
	prompt.MemoryBinding
}

func (c *Configuration) encodeSettings() exact.JSON {
	s := settings{
		KernelTools:             c.KernelTools,
		RunnerExecutorPublicIDs: c.RunnerExecutorPublicIDs,
		RunnerToolNames:         nullUnless(c.RunnerToolNames != nil, c.RunnerToolNames),
		ApprovalMode:            nullUnless(c.ApprovalMode != "", c.ApprovalMode),
		ApprovalRules:           nullUnless(len(c.ApprovalRules) > 0, c.ApprovalRules),
		PromptMechanism:         nullUnless(c.PromptMechanism != "", c.PromptMechanism),
		PromptTemplate:          nullUnless(len(c.PromptTemplate) > 0, c.PromptTemplate),
		MemoryContextLimit:      nullUnless(c.MemoryContextLimit != nil, memoryLimit{}),
		ConversationReach:       nullUnless(c.ConversationReach != "", c.ConversationReach),
		CompactionPolicy:        c.CompactionPolicy,
		LifecycleHooks:          c.LifecycleHooks,
		DefaultModel:            c.DefaultModel,
		FallbackModels:          c.FallbackModels,
	}
	for _, binding := range c.MemoryContextLimit {
		s.MemoryContextLimit.Bindings = append(s.MemoryContextLimit.Bindings, namedBinding{binding.Scope, binding})
	}
	return exact.Marshal(s)
}

func (c *Configuration) encode() exact.JSON {
	return join(c.ToolDefinitions, c.encodeSettings())
}

// join splices the tools in front of the settings, since marshalling would read them all again.
func join(tools []exact.JSON, settings exact.JSON) exact.JSON {
	return slices.Concat(exact.JSON(`{"tool_definitions":`), exact.Array(tools), exact.JSON(","), settings[len("{"):])
}

// Parse reads what Configuration.JSON wrote. It checks no rule, since what was once declared stays
// readable whatever has changed since. The result refers to stored, which must not change.
func Parse(stored exact.JSON) (*Configuration, error) {
	var s struct {
		ToolDefinitions exact.JSON `json:"tool_definitions"`
		settings
	}
	if err := exact.Unmarshal(stored, &s); err != nil {
		return nil, fmt.Errorf("read a stored configuration: %w", err)
	}
	tools, err := tool.ParseSet(s.ToolDefinitions)
	if err != nil {
		return nil, fmt.Errorf("read a stored configuration: %w", err)
	}
	c := &Configuration{
		ToolDefinitions:         tools.Definitions(),
		KernelTools:             s.KernelTools,
		RunnerExecutorPublicIDs: s.RunnerExecutorPublicIDs,
		RunnerToolNames:         optional.Value(s.RunnerToolNames),
		ApprovalMode:            optional.Value(s.ApprovalMode),
		ApprovalRules:           append([]approval.Rule{}, optional.Value(s.ApprovalRules)...),
		PromptMechanism:         optional.Value(s.PromptMechanism),
		PromptTemplate:          optional.Value(s.PromptTemplate),
		ConversationReach:       optional.Value(s.ConversationReach),
		CompactionPolicy:        s.CompactionPolicy,
		LifecycleHooks:          s.LifecycleHooks,
		DefaultModel:            s.DefaultModel,
		FallbackModels:          s.FallbackModels,
	}
	if s.MemoryContextLimit != nil {
		c.MemoryContextLimit = []prompt.MemoryBinding{}
		for _, binding := range s.MemoryContextLimit.Bindings {
			c.MemoryContextLimit = append(c.MemoryContextLimit, binding.MemoryBinding)
		}
	}
	template, _ := prompt.ParseTemplate(c.PromptTemplate, nil) // it was judged when it was declared
	c.seal = newSeal(newStoredForm(stored, c.encodeSettings), tools, template, c.ApprovalRules)
	return c, nil
}

func nullUnless[T any](present bool, value T) *T {
	if !present {
		return nil
	}
	return &value
}
