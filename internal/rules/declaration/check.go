package declaration

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
)

const (
	maxRunners       = 256
	maxHookToolBytes = 128
	maxHookTimeoutMs = 300_000
	maxContinuations = 20
)

// Check returns every fault in the configuration that stands at the given path or, if there is
// none, a sealed copy in its stored form.
func (c *Configuration) Check(catalogue *model.Catalogue, at fault.Path) (*Configuration, fault.List) {
	parts, faults := c.check(catalogue, at)
	if len(faults) > 0 {
		return nil, faults
	}
	return c.normalized(parts), nil
}

// checkedParts are the parts of a configuration that checking it works out.
type checkedParts struct {
	tools    *CheckedTools
	template *prompt.Template
	roles    []Role
}

func (c *Configuration) check(catalogue *model.Catalogue, at fault.Path) (checkedParts, fault.List) {
	var faults fault.List
	tools := c.checkedTools
	if tools == nil {
		tools, faults = c.checkTools(at)
	}
	faults.Add(tool.CheckKernelTools(c.KernelTools, tools.set, at.Key("kernel_tools"))...)
	faults.Add(checkRunners(c.RunnerExecutorPublicIDs, at.Key("runner_executor_public_ids"))...)
	for i := 0; i < len(c.RunnerToolNames) && !faults.Full(); i++ {
		faults.Add(tool.CheckName(c.RunnerToolNames[i], at.Key("runner_tool_names").Index(i)))
	}
	if c.ApprovalMode != "" || c.canCallTools() {
		faults.Add(c.ApprovalMode.Check(at.Key("approval_mode")))
	}
	faults.Add(approval.Check(c.ApprovalRules, at.Key("approval_rules"))...)

	faults.Add(fault.OneOfOrNone(at.Key("prompt_mechanism"), c.PromptMechanism,
		prompt.MechanismDefault, prompt.MechanismAssembly, prompt.MechanismRaw))
	template, found := prompt.ParseTemplate(c.PromptTemplate, at.Key("prompt_template"))
	faults.Add(found...)
	if c.PromptMechanism == prompt.MechanismAssembly && template == nil && len(found) == 0 {
		faults.Add(at.Key("prompt_template").Invalid(`"prompt_template" is required when "prompt_mechanism" is assembly`))
	}
	faults.Add(checkMemoryLimit(c.MemoryContextLimit, at.Key("memory_context_limit", "bindings"))...)
	faults.Add(fault.OneOfOrNone(at.Key("conversation_reach"), c.ConversationReach, ReachWorkspace, ReachSubtree))
	if c.CompactionPolicy != nil {
		faults.Add(c.CompactionPolicy.check(catalogue, at.Key("compaction_policy"))...)
	}
	for _, event := range events {
		if hook := c.Hook(event); hook != nil {
			faults.Add(hook.check(event, at.Key("lifecycle_hooks", string(event)))...)
		}
	}

	if c.DefaultModel != nil {
		faults.Add(catalogue.Check(*c.DefaultModel, nil, at.Key("default_model"), nil))
		if route, err := catalogue.Resolve(*c.DefaultModel, nil); err == nil {
			faults.Add(c.checkOffered(tools.set, route, at.Key("tool_definitions")))
		}
	}
	faults.Add(model.CheckRefs(c.FallbackModels, at.Key("fallback_models"))...)
	faults.Add(catalogue.CheckOptions(c.ModelOptions, at.Key("model_options"))...)
	roles, found := checkRoles(c.DelegationCatalog, catalogue, at.Key("delegation_catalog"))
	faults.Add(found...)
	return checkedParts{tools, template, roles}, c.shape.Then(faults)
}

func (c *Configuration) canCallTools() bool {
	return len(c.ToolDefinitions) > 0 || len(c.KernelTools) > 0 || c.importsFromRunner() ||
		optional.Value(c.LifecycleHooks) != LifecycleHooks{}
}

func (c *Configuration) importsFromRunner() bool {
	return len(c.RunnerExecutorPublicIDs) > 0 && (c.RunnerToolNames == nil || len(c.RunnerToolNames) > 0)
}

// normalized returns a sealed copy that means what Parse would give for its stored form.
func (c *Configuration) normalized(parts checkedParts) *Configuration {
	n, tools, template := *c, parts.tools, parts.template
	n.ToolDefinitions, n.DelegationCatalog, n.checkedTools = tools.set.Definitions(), parts.roles, nil
	n.MemoryContextLimit = slices.Clone(c.MemoryContextLimit)
	for i, binding := range n.MemoryContextLimit {
		n.MemoryContextLimit[i].Scope = binding.Scope.Canonical()
	}
	if template == nil {
		n.PromptTemplate = nil
	}
	if n.ModelOptions.Kind() != '{' {
		n.ModelOptions = nil
	}
	n.seal = newSeal(tools.storedWith(n.encodeSettings()), tools, template, n.ApprovalRules)
	return &n
}

func checkRunners(ids []string, at fault.Path) fault.List {
	if len(ids) > maxRunners {
		return fault.List{at.Invalid("%d runners are listed; the most is %d", len(ids), maxRunners)}
	}
	var faults fault.List
	for i, id := range ids {
		if f := tool.CheckRunnerID(id, at.Index(i)); f != nil {
			faults.Add(f)
		} else if slices.Contains(ids[:i], id) {
			faults.Add(at.Index(i).Invalid("the runner %s is listed twice", id))
		}
	}
	return faults
}

func checkMemoryLimit(bindings []prompt.MemoryBinding, at fault.Path) fault.List {
	var faults fault.List
	seen := map[prompt.MemoryScope]bool{}
	for i := 0; i < len(bindings) && !faults.Full(); i++ {
		scope := bindings[i].Scope.Canonical()
		if found := bindings[i].Check(at.Index(i)); len(found) > 0 {
			faults.Add(found...)
		} else if seen[scope] {
			faults.Add(at.Index(i).Key("scope").Invalid("the scope %s is listed twice", scope))
		}
		seen[scope] = true
	}
	return faults
}

func (p *CompactionPolicy) check(catalogue *model.Catalogue, at fault.Path) fault.List {
	var faults fault.List
	faults.Add(fault.OneOf(at.Key("mode"), p.Mode, CompactionKernel, CompactionDelegate, CompactionOff))
	switch {
	case p.ToolName != nil:
		faults.Add(checkExecutorTool(*p.ToolName, at.Key("tool_name")))
	case p.Mode == CompactionDelegate:
		faults.Add(at.Key("tool_name").Invalid(`"tool_name" is required when "mode" is delegate`))
	}
	effort := p.ReasoningEffort
	if f := model.CheckEffort(effort, at.Key("reasoning_effort")); f != nil {
		faults.Add(f)
		effort = nil
	}
	if p.Model != nil {
		faults.Add(catalogue.Check(*p.Model, effort, at.Key("model"), at.Key("reasoning_effort")))
	}
	return faults
}

func (h *Hook) check(event Event, at fault.Path) fault.List {
	var faults fault.List
	if len(h.Tool) > maxHookToolBytes {
		faults.Add(at.Key("tool").Invalid(`"tool" has %d bytes; the most is %d`, len(h.Tool), maxHookToolBytes))
	} else {
		faults.Add(checkExecutorTool(h.Tool, at.Key("tool")))
	}
	faults.Add(fault.Between(at.Key("timeout_ms"), h.TimeoutMs, 1, maxHookTimeoutMs))
	switch at := at.Key("max_continuations"); {
	case event == EventStop && h.MaxContinuations == nil:
		faults.Add(at.Invalid(`a stop hook needs "max_continuations", from 0 to %d`, maxContinuations))
	case event == EventStop:
		faults.Add(fault.Between(at, *h.MaxContinuations, 0, maxContinuations))
	case h.MaxContinuations != nil:
		faults.Add(at.Invalid(`only a stop hook can have "max_continuations"`))
	}
	return faults
}

func checkExecutorTool(name string, at fault.Path) *fault.Fault {
	if tool.IsReserved(name) {
		return at.Invalid("%q is a kernel tool; name one that an executor serves", name)
	}
	return tool.CheckName(name, at)
}
