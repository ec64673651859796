package declaration

import (
	"fmt"
	"sync"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// storedForm is a configuration's JSON, the part of that which is not tools, and what it earns in warnings.
type storedForm struct {
	json     exact.JSON
	digest   func() string
	settings func() []byte
	redacted bool

	warned   sync.Once
	warnings []string
}

func newStoredForm(json exact.JSON, settings func() []byte) *storedForm {
	return &storedForm{json: json, digest: sync.OnceValue(func() string { return exact.Digest(json) }), settings: sync.OnceValue(settings)}
}

// seal is what is worked out once for a configuration that no longer changes.
type seal struct {
	*storedForm

	tools        tool.Set
	toolWarnings func() []string
	template     *prompt.Template
	policy       func() *approval.Policy
}

func newSeal(stored *storedForm, tools *CheckedTools, template *prompt.Template, rules []approval.Rule) *seal {
	return &seal{stored, tools.set, tools.warnings, template, sync.OnceValue(func() *approval.Policy { return approval.Compile(rules) })}
}

// sealed gives a configuration that was built by hand the answers it would have once checked, so
// that none of them is silently empty.
func (c *Configuration) sealed() *seal {
	if c.seal != nil {
		return c.seal
	}
	tools, _ := c.checkTools(nil)
	template, _ := prompt.ParseTemplate(c.PromptTemplate, nil)
	return newSeal(newStoredForm(c.encode(), c.encodeSettings), tools, template, c.ApprovalRules)
}

// memoryLimit is stored as {"bindings": [...]}, each binding with its scope repeated as its name.
type memoryLimit []prompt.MemoryBinding

func (l memoryLimit) MarshalJSON() ([]byte, error) {
	type named struct {
		Name prompt.MemoryScope `json:"name"`
		prompt.MemoryBinding
	}
	bindings := make([]named, len(l))
	for i, binding := range l {
		bindings[i] = named{binding.Scope, binding}
	}
	return exact.Marshal(map[string][]named{"bindings": bindings}), nil
}

func (l *memoryLimit) UnmarshalJSON(stored []byte) error {
	var limit map[string][]prompt.MemoryBinding
	err := exact.Unmarshal(stored, &limit)
	*l = limit["bindings"]
	return err
}

// encodeSettings returns the members that follow the tools in the stored JSON, each after a comma.
func (c *Configuration) encodeSettings() []byte {
	members := make([]byte, 0, 1024)
	for _, f := range settings() {
		encoded := f.encode(c)
		if encoded == nil {
			encoded = exact.JSON(f.unset)
		}
		if len(encoded) > 0 {
			members = append(append(members, `,"`+f.name+`":`...), encoded...)
		}
	}
	return members
}

func (c *Configuration) encode() exact.JSON {
	return join(c.ToolDefinitions, c.encodeSettings())
}

// join splices the tools in front of the settings, since marshalling would read them all again.
func join(tools []exact.Text, settings []byte) exact.JSON {
	const head = `{"tool_definitions":`
	joined := append(make(exact.JSON, 0, len(head)+exact.ArraySize(tools)+len(settings)+len("}")), head...)
	return append(append(exact.AppendArray(joined, tools), settings...), '}')
}

// Parse reads what Configuration.JSON wrote. It checks no rule, since what was once declared stays
// readable whatever has changed since. The result refers to stored, which must not change.
func Parse(stored exact.JSON) (*Configuration, error) {
	var members map[string]exact.JSON
	if err := exact.Unmarshal(stored, &members); err != nil {
		return nil, fmt.Errorf("read a stored configuration: %w", err)
	}
	tools, err := tool.ParseSet(members["tool_definitions"])
	if err != nil {
		return nil, fmt.Errorf("read a stored configuration: %w", err)
	}
	c := &Configuration{ToolDefinitions: tools.Definitions()}
	for _, f := range settings() {
		if member, ok := members[f.name]; ok && member.Kind() != 'n' {
			if err := exact.Unmarshal(member, f.pointer(c)); err != nil {
				return nil, fmt.Errorf("read a stored configuration's %s: %w", f.name, err)
			}
		}
	}
	template, _ := prompt.ParseTemplate(c.PromptTemplate, nil) // it was judged when it was declared
	c.seal = newSeal(newStoredForm(stored, c.encodeSettings), newCheckedTools(tools), template, c.ApprovalRules)
	return c, nil
}
