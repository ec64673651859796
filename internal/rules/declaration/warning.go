package declaration

import (
	"fmt"
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// namesShown is how many tools a warning names.
const namesShown = 3

// Warnings lists what is valid in a sealed configuration, but probably not meant.
func Warnings(c *Configuration) []string {
	if c.ApprovalMode != approval.ModeRules {
		return nil
	}
	tools, err := tool.Assemble(c.Tools(), c.KernelTools, nil, nil)
	if err != nil {
		tools = c.Tools()
	}
	var (
		names  []string
		denied int
		policy = c.Policy()
	)
	for d := range tools.All() {
		// tool_call needs no rule: it is judged as the call it wraps.
		if d.Canonical == tool.ToolCall || policy.CanAllow(d.Names()...) {
			continue
		}
		if denied++; denied <= namesShown {
			names = append(names, fault.Quote(d.Name))
		}
	}
	if denied == 0 {
		return nil
	}
	list := strings.Join(names, ", ")
	if denied > namesShown {
		list += fmt.Sprintf(" and %d more", denied-namesShown)
	}
	return []string{"approval_mode is rules and no allow or ask rule names " + list + ", so every such call will be denied"}
}
