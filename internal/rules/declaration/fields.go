package declaration

import (
	"iter"
	"reflect"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// fields drives how a configuration is read, stored, compared and exported. The stored bytes are
// under a digest and follow this order, so a new field goes last, with "" for its unset form.
var fields = []field{
	list("tool_definitions", "[]", func(c *Configuration) *[]exact.Text { return &c.ToolDefinitions }, exact.Value.Source),
	list("kernel_tools", "[]", func(c *Configuration) *[]string { return &c.KernelTools }, readWord),
	list("runner_executor_public_ids", "[]", func(c *Configuration) *[]string { return &c.RunnerExecutorPublicIDs }, readWord),
	value("runner_tool_names", "null", func(c *Configuration) *[]string { return &c.RunnerToolNames }, exact.Value.Words),
	value("approval_mode", "null", func(c *Configuration) *approval.Mode { return &c.ApprovalMode }, exact.Enum),
	list("approval_rules", "null", func(c *Configuration) *[]approval.Rule { return &c.ApprovalRules }, approval.ReadRule),
	value("prompt_mechanism", "null", func(c *Configuration) *prompt.Mechanism { return &c.PromptMechanism }, exact.Enum),
	value("prompt_template", "null", func(c *Configuration) *exact.JSON { return &c.PromptTemplate }, exact.Value.JSON),
	value("memory_context_limit", "null", func(c *Configuration) *memoryLimit { return (*memoryLimit)(&c.MemoryContextLimit) }, readMemoryLimit),
	value("conversation_reach", "null", func(c *Configuration) *Reach { return &c.ConversationReach }, exact.Enum),
	value("compaction_policy", "null", func(c *Configuration) **CompactionPolicy { return &c.CompactionPolicy }, readCompactionPolicy),
	value("lifecycle_hooks", "null", func(c *Configuration) **LifecycleHooks { return &c.LifecycleHooks }, readHooks),
	value("default_model", "null", func(c *Configuration) **string { return &c.DefaultModel }, exact.Value.Text),
	list("fallback_models", "[]", func(c *Configuration) *[]string { return &c.FallbackModels }, readWord),
	value("model_options", "", func(c *Configuration) *exact.JSON { return &c.ModelOptions }, exact.Value.JSON),
	value("delegation_catalog", "", func(c *Configuration) *[]Role { return &c.DelegationCatalog }, readRoles),
}

// settings returns every field but the tools, which are large: tool.Set stores and compares those.
func settings() []field { return fields[1:] }

type field struct {
	name    string // in REST and in the stored JSON; GraphQL has it in camel case
	unset   string // what is stored when the field is not set; "" leaves the key out
	pointer func(*Configuration) any
	read    func(*Configuration, exact.Value)
	isList  bool
}

// value is a field that is set unless it is the zero value of its type.
func value[T any](name, unset string, in func(*Configuration) *T, read func(exact.Value) T) field {
	return field{name, unset, func(c *Configuration) any { return in(c) }, func(c *Configuration, v exact.Value) { *in(c) = read(v) }, false}
}

// list is a field for which null and [] mean the same.
func list[T any](name, unset string, in func(*Configuration) *[]T, readElement func(exact.Value) T) field {
	f := value(name, unset, in, func(v exact.Value) []T { return exact.Each(v, readElement) })
	f.isList = true
	return f
}

func (f field) in(c *Configuration) reflect.Value { return reflect.ValueOf(f.pointer(c)).Elem() }

// encode returns the field's value in c, or nil if it is not set. Raw JSON that is null is not set.
func (f field) encode(c *Configuration) exact.JSON {
	if v := f.in(c); !v.IsZero() && (!f.isList || v.Len() > 0) {
		if encoded := exact.Marshal(f.pointer(c)); encoded.Kind() != 'n' {
			return encoded
		}
	}
	return nil
}

// Fields yields the REST name and the value of every field, set or not, in the stored order.
func (c *Configuration) Fields() iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for _, f := range fields {
			if !yield(f.name, f.in(c)) {
				return
			}
		}
	}
}
