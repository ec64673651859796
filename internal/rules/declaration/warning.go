package declaration

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// Warnings lists what is lawful in the declaration, but almost surely not meant.
func (c Checked) Warnings() []string {
	return slices.Concat(Warnings(c.Configuration),
		prompt.Warnings(prompt.SystemPrompt, c.PromptDocuments.SystemPrompt),
		prompt.Warnings(prompt.Summarizer, c.PromptDocuments.Summarizer))
}

// Warnings lists the same of a sealed configuration, which may be nil. One that is declared again
// shares the list, so it must not be changed, and must follow from the configuration alone.
func Warnings(c *Configuration) []string {
	if c == nil {
		return nil
	}
	s := c.sealed()
	s.warned.Do(func() {
		s.warnings = slices.Concat(s.toolWarnings(), approvalWarnings(c), c.Template().Warnings())
	})
	return s.warnings
}

func approvalWarnings(c *Configuration) []string {
	if c.ApprovalMode != approval.ModeRules {
		return nil
	}
	tools, err := tool.Assemble(c.Tools(), c.KernelTools, nil, nil)
	if err != nil {
		tools = c.Tools()
	}
	var denied []string
	policy := c.Policy()
	for d := range tools.All() {
		// tool_call needs no rule: it is judged as the call it wraps.
		if d.Canonical != tool.ToolCall && !policy.CanAllow(d.Names()...) {
			denied = append(denied, d.Name)
		}
	}
	if denied == nil {
		return nil
	}
	return []string{"approval_mode is rules and no allow or ask rule names " + fault.QuoteSome(denied) + ", so every such call will be denied"}
}
