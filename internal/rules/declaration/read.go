package declaration

import (
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// ReadConfiguration reads a configuration's JSON shape. What it finds wrong is not reported through
// v but comes out of Check, at v's path, together with what the rules find.
func ReadConfiguration(v exact.Value) Configuration {
	var c Configuration
	c.read(v)
	return c
}

// read returns the object that it has read, which may have other keys too.
func (c *Configuration) read(v exact.Value, others ...string) exact.Object {
	o := v.Into(&c.shape).Object(append(collect.Map(fields, func(f field) string { return f.name }), others...)...)
	for _, f := range fields {
		f.read(c, o.Get(f.name))
	}
	return o
}

func readWord(v exact.Value) string { return v.Required().Word() }

func readMemoryLimit(v exact.Value) memoryLimit {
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
	if !v.IsObject() {
		return nil
	}
	return &CompactionPolicy{
		Mode:             CompactionMode(o.Get("mode").Word()),
		ToolName:         o.Get("tool_name").Text(),
		Model:            o.Get("model").Text(),
		ReasoningEnabled: o.Get("reasoning_enabled").Bool(),
		ReasoningEffort:  o.Get("reasoning_effort").Text(),
	}
}

func readHooks(v exact.Value) *LifecycleHooks {
	o := v.Object("turn_start", "pre_compact", "post_compact", "stop")
	if !v.IsObject() {
		return nil
	}
	return &LifecycleHooks{
		TurnStart:   readHook(o.Get("turn_start")),
		PreCompact:  readHook(o.Get("pre_compact")),
		PostCompact: readHook(o.Get("post_compact")),
		Stop:        readHook(o.Get("stop")),
	}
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
