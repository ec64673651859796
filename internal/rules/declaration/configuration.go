// Package declaration holds what an agent declares in one write, its configuration and its own
// prompt documents: how that is read, checked, stored and compared.
package declaration

import (
	"cmp"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// Configuration is what every new turn of an agent captures. One that comes from Check or Parse is
// sealed: it must not be changed, and can be shared. The methods that answer questions about it
// need a sealed one, or the zero Configuration. Each exported field has a row in fields.go.
type Configuration struct {
	ToolDefinitions         []exact.Text
	KernelTools             []string
	RunnerExecutorPublicIDs []string
	// RunnerToolNames is nil to import all of the selected runner's tools.
	RunnerToolNames []string
	ApprovalMode    approval.Mode
	ApprovalRules   []approval.Rule
	PromptMechanism prompt.Mechanism
	PromptTemplate  exact.JSON
	// MemoryContextLimit is nil for no cap, and empty for no memory.
	MemoryContextLimit []prompt.MemoryBinding
	ConversationReach  Reach
	CompactionPolicy   *CompactionPolicy
	LifecycleHooks     *LifecycleHooks
	DefaultModel       *string
	FallbackModels     []string
	ModelOptions       exact.JSON
	// DelegationCatalog is nil to let a spawn go without a role, and empty to forbid spawning.
	DelegationCatalog []Role

	// shape holds what ReadConfiguration found wrong, for Check to report with the rest.
	shape        fault.List
	checkedTools *CheckedTools
	seal         *seal
}

// Reach is which conversations the conversation tools can see.
type Reach string

// The reaches: the whole workspace, or this conversation and its descendants.
const (
	ReachWorkspace Reach = "workspace"
	ReachSubtree   Reach = "subtree"
)

// CompactionMode is what becomes of history that no longer fits.
type CompactionMode string

// The modes: summarized by a model, summarized by a tool, or dropped.
const (
	CompactionKernel   CompactionMode = "kernel"
	CompactionDelegate CompactionMode = "delegate"
	CompactionOff      CompactionMode = "off"
)

// CompactionPolicy says who summarizes history.
type CompactionPolicy struct {
	Mode             CompactionMode `json:"mode"`
	ToolName         *string        `json:"tool_name,omitzero"`
	Model            *string        `json:"model,omitzero"`
	ReasoningEnabled *bool          `json:"reasoning_enabled,omitzero"`
	ReasoningEffort  *string        `json:"reasoning_effort,omitzero"`
}

// Event is a point in a turn at which a hook can run.
type Event string

// The events.
const (
	EventTurnStart   Event = "turn_start"
	EventPreCompact  Event = "pre_compact"
	EventPostCompact Event = "post_compact"
	EventStop        Event = "stop"
)

var events = []Event{EventTurnStart, EventPreCompact, EventPostCompact, EventStop}

// LifecycleHooks holds at most one hook for each event.
type LifecycleHooks struct {
	TurnStart   *Hook `json:"turn_start,omitzero"`
	PreCompact  *Hook `json:"pre_compact,omitzero"`
	PostCompact *Hook `json:"post_compact,omitzero"`
	Stop        *Hook `json:"stop,omitzero"`
}

// Hook is an executor's tool that Amber calls at an event.
type Hook struct {
	Tool      string `json:"tool"`
	TimeoutMs int    `json:"timeout_ms"`
	// MaxContinuations is how often a stop hook may ask for another answer. No other hook has it.
	MaxContinuations *int `json:"max_continuations,omitzero"`
}

// Hook returns the hook for an event, or nil.
func (c *Configuration) Hook(event Event) *Hook {
	switch hooks := cmp.Or(c.LifecycleHooks, &LifecycleHooks{}); event {
	case EventTurnStart:
		return hooks.TurnStart
	case EventPreCompact:
		return hooks.PreCompact
	case EventPostCompact:
		return hooks.PostCompact
	case EventStop:
		return hooks.Stop
	}
	return nil
}

// Mechanism is the prompt mechanism in effect.
func (c *Configuration) Mechanism() prompt.Mechanism {
	return cmp.Or(c.PromptMechanism, prompt.MechanismDefault)
}

// Reach is the conversation reach in effect.
func (c *Configuration) Reach() Reach { return cmp.Or(c.ConversationReach, ReachWorkspace) }

// Compaction is the compaction policy in effect.
func (c *Configuration) Compaction() CompactionPolicy {
	return *cmp.Or(c.CompactionPolicy, &CompactionPolicy{Mode: CompactionKernel})
}

// Template is the order of blocks in effect: the declared one under assembly, else the default.
func (c *Configuration) Template() *prompt.Template {
	if c.PromptMechanism != prompt.MechanismAssembly {
		return prompt.DefaultTemplate()
	}
	return c.sealed().template
}

// Models is what it says about models.
func (c *Configuration) Models() model.Declared {
	return model.Declared{Default: c.DefaultModel, Fallbacks: c.FallbackModels, Options: c.ModelOptions}
}

// Tools is the declared tools, without the imports that tool.Assemble adds.
func (c *Configuration) Tools() tool.Set { return c.sealed().tools }

// Policy is the approval rules, compiled on first use.
func (c *Configuration) Policy() *approval.Policy { return c.sealed().policy() }

// JSON is the configuration as it is stored, and as REST shows and takes it.
func (c *Configuration) JSON() exact.JSON { return c.sealed().json }

// Digest names the stored bytes.
func (c *Configuration) Digest() string { return c.sealed().digest() }
