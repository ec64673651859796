package declaration

import (
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// ReadConfiguration reads a configuration's JSON shape. What it finds wrong is not reported through
// v but comes out of Check, at v's path, together with what the rules find.
func ReadConfiguration(v exact.Value) Configuration {
	var shape fault.List
	o := v.Into(&shape).Object(
		"tool_definitions", "kernel_tools", "runner_executor_public_ids", "runner_tool_names", "approval_mode",
		"approval_rules", "prompt_mechanism", "prompt_template", "memory_context_limit", "conversation_reach",
		"compaction_policy", "lifecycle_hooks", "default_model", "fallback_models")
	c := Configuration{
		ToolDefinitions:         exact.Each(o.Get("tool_definitions"), exact.Value.JSON),
		KernelTools:             o.Get("kernel_tools").Words(),
		RunnerExecutorPublicIDs: o.Get("runner_executor_public_ids").Words(),
		RunnerToolNames:         o.Get("runner_tool_names").Words(),
		ApprovalMode:            exact.Enum[approval.Mode](o.Get("approval_mode")),
		ApprovalRules:           exact.Each(o.Get("approval_rules"), approval.ReadRule),
		PromptMechanism:         exact.Enum[prompt.Mechanism](o.Get("prompt_mechanism")),
		PromptTemplate:          o.Get("prompt_template").JSON(),
		MemoryContextLimit:      readMemoryLimit(o.Get("memory_context_limit")),
		ConversationReach:       exact.Enum[Reach](o.Get("conversation_reach")),
		CompactionPolicy:        readCompactionPolicy(o.Get("compaction_policy")),
		LifecycleHooks:          readHooks(o.Get("lifecycle_hooks")),
		DefaultModel:            o.Get("default_model").Text(),
		FallbackModels:          o.Get("fallback_models").Words(),
	}
	c.shape = shape
	return c
}

func readMemoryLimit(v exact.Value) []prompt.MemoryBinding {
	limit := v.Object("bindings")
	if !v.IsObject() {
		return nil
	}
	return exact.Each(limit.Get("bindings").Required(), readBinding)
}

func readBinding(v exact.Value) prompt.MemoryBinding {
	o := v.Required().Object("name", "scope", "access")
	if !v.IsObject() {
		return prompt.MemoryBinding{}
	}
	name, scope := o.Get("name").Required().Text(), prompt.MemoryScope(o.Get("scope").Required().Word())
	if name != nil && scope != "" && prompt.MemoryScope(*name).Canonical() != scope.Canonical() {
		o.Get("name").Refuse("a binding's name must be the same as its scope, %s", fault.Quote(string(scope)))
	}
	return prompt.MemoryBinding{Scope: scope, Access: prompt.MemoryAccess(o.Get("access").Required().Word())}
}

func readCompactionPolicy(v exact.Value) *CompactionPolicy {
	o := v.Object("mode", "tool_name", "model", "reasoning_enabled", "reasoning_effort")
	return nullUnless(v.IsObject(), CompactionPolicy{
		Mode:             CompactionMode(o.Get("mode").Word()),
		ToolName:         o.Get("tool_name").Text(),
		Model:            o.Get("model").Text(),
		ReasoningEnabled: o.Get("reasoning_enabled").Bool(),
		ReasoningEffort:  o.Get("reasoning_effort").Text(),
	})
}

func readHooks(v exact.Value) *LifecycleHooks {
	o := v.Object("turn_start", "pre_compact", "post_compact", "stop")
	return nullUnless(v.IsObject(), LifecycleHooks{
		TurnStart:   readHook(o.Get("turn_start")),
		PreCompact:  readHook(o.Get("pre_compact")),
		PostCompact: readHook(o.Get("post_compact")),
		Stop:        readHook(o.Get("stop")),
	})
}

func readHook(v exact.Value) *Hook {
	o := v.Object("tool", "timeout_ms", "max_continuations")
	if !v.IsObject() {
		return nil
	}
	return &Hook{
		Tool:             o.Get("tool").Word(),
		TimeoutMs:        optional.Value(o.Get("timeout_ms").Required().Int()),
		MaxContinuations: o.Get("max_continuations").Int(),
	}
}
