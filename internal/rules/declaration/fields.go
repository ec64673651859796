package declaration

import (
	"iter"
	"reflect"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// fields drives how a configuration is read, stored, compared and exported. The stored bytes are
// under a digest and follow this order, so a new field goes last and has no unsetAs.
var fields = []field{
	list("tool_definitions", func(c *Configuration) *[]exact.JSON { return &c.ToolDefinitions }, exact.Value.JSON).unsetAs("[]"),
	list("kernel_tools", func(c *Configuration) *[]string { return &c.KernelTools }, readWord).unsetAs("[]"),
	list("runner_executor_public_ids", func(c *Configuration) *[]string { return &c.RunnerExecutorPublicIDs }, readWord).unsetAs("[]"),
	value("runner_tool_names", func(c *Configuration) *[]string { return &c.RunnerToolNames }, exact.Value.Words).unsetAs("null"),
	value("approval_mode", func(c *Configuration) *approval.Mode { return &c.ApprovalMode }, exact.Enum).unsetAs("null"),
	list("approval_rules", func(c *Configuration) *[]approval.Rule { return &c.ApprovalRules }, approval.ReadRule).unsetAs("null").comparedBy(ruleDifferences),
	value("prompt_mechanism", func(c *Configuration) *prompt.Mechanism { return &c.PromptMechanism }, exact.Enum).unsetAs("null"),
	value("prompt_template", func(c *Configuration) *exact.JSON { return &c.PromptTemplate }, exact.Value.JSON).unsetAs("null"),
	value("memory_context_limit", func(c *Configuration) *memoryLimit { return (*memoryLimit)(&c.MemoryContextLimit) }, readMemoryLimit).unsetAs("null"),
	value("conversation_reach", func(c *Configuration) *Reach { return &c.ConversationReach }, exact.Enum).unsetAs("null"),
	value("compaction_policy", func(c *Configuration) **CompactionPolicy { return &c.CompactionPolicy }, readCompactionPolicy).unsetAs("null"),
	value("lifecycle_hooks", func(c *Configuration) **LifecycleHooks { return &c.LifecycleHooks }, readHooks).unsetAs("null"),
	value("default_model", func(c *Configuration) **string { return &c.DefaultModel }, exact.Value.Text).unsetAs("null"),
	list("fallback_models", func(c *Configuration) *[]string { return &c.FallbackModels }, readWord).unsetAs("[]"),
}

// settings returns every field but the tools, which are large: tool.Set stores and compares those.
func settings() []field { return fields[1:] }

// field is one row of the table.
type field struct {
	// name is the key in REST and in the stored JSON. GraphQL has it in camel case.
	name      string
	pointer   func(*Configuration) any
	read      func(*Configuration, exact.Value)
	isSet     func(*Configuration) bool
	normalize func(*Configuration)
	// unset is stored when the field is not set. If it is empty, the key is left out.
	unset string
	// compare, if there is one, breaks a difference in the field down into smaller ones.
	compare func(at fault.Path, before, after *Configuration) []Difference
}

// value is a field that is set unless it is the zero value of its type.
func value[T any](name string, in func(*Configuration) *T, read func(exact.Value) T) field {
	return field{
		name:      name,
		pointer:   func(c *Configuration) any { return in(c) },
		read:      func(c *Configuration, v exact.Value) { *in(c) = read(v) },
		isSet:     func(c *Configuration) bool { return !reflect.ValueOf(in(c)).Elem().IsZero() },
		normalize: func(*Configuration) {},
	}
}

// list is a field for which null and [] mean the same. It is never nil in a sealed configuration.
func list[T any](name string, in func(*Configuration) *[]T, readElement func(exact.Value) T) field {
	f := value(name, in, func(v exact.Value) []T { return exact.Each(v, readElement) })
	f.isSet = func(c *Configuration) bool { return len(*in(c)) > 0 }
	f.normalize = func(c *Configuration) { *in(c) = append([]T{}, *in(c)...) }
	return f
}

func (f field) unsetAs(stored string) field {
	f.unset = stored
	return f
}

func (f field) comparedBy(compare func(at fault.Path, before, after *Configuration) []Difference) field {
	f.compare = compare
	return f
}

// encode returns the field's value in c, or nil if it is not set. Raw JSON that is null is not set.
func (f field) encode(c *Configuration) exact.JSON {
	if f.isSet(c) {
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
			if !yield(f.name, reflect.ValueOf(f.pointer(c)).Elem()) {
				return
			}
		}
	}
}
