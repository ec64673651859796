package model

import (
	"cmp"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/tool"
)

// Route is a model and the way to call it. It copies what the catalogue said when it was chosen,
// so that a later edit of the catalogue changes no request body and no cost.
type Route struct {
	Model            string  `json:"model"`
	Credential       *string `json:"credential,omitzero"`
	ReasoningEnabled *bool   `json:"reasoning_enabled,omitzero"`
	ReasoningEffort  *string `json:"reasoning_effort,omitzero"`
	Identity         *string `json:"identity,omitzero"`
	ContextWindow    *int    `json:"context_window,omitzero"`
	// MaxOutputTokens is the model's own output limit.
	MaxOutputTokens *int `json:"max_output_tokens,omitzero"`
	MaxInputTokens  *int `json:"max_input_tokens,omitzero"`
	// Format is empty where the catalogue named none. Read it with RequestFormat.
	Format  provider.Format `json:"format,omitzero"`
	BaseURL *string         `json:"base_url,omitzero"`

	// The rest is as in Spec.
	InputModalities  []string `json:"input_modalities,omitempty"`
	Reasoning        *bool    `json:"reasoning,omitzero"`
	ReasoningEfforts []string `json:"reasoning_efforts,omitempty"`
	ReasoningToggle  bool     `json:"reasoning_toggle,omitzero"`
	ReasoningBudget  bool     `json:"reasoning_budget,omitzero"`
	Prices           []Price  `json:"prices,omitempty"`
}

// RequestFormat is the format in which the model is called. It is never empty.
func (r Route) RequestFormat() provider.Format { return cmp.Or(r.Format, DefaultFormat) }

// Target is the model as the writer of a body in some format knows it.
func (r Route) Target(format provider.Format) provider.Target {
	return provider.Target{
		Format: cmp.Or(format, r.RequestFormat()), Model: r.Model, Identity: optional.Value(r.Identity), BaseURL: optional.Value(r.BaseURL),
		InputModalities: r.InputModalities, OutputLimit: r.MaxOutputTokens, ContextWindow: r.ContextWindow,
		Reasoning: r.Reasoning, ReasoningEfforts: r.ReasoningEfforts, ReasoningToggle: r.ReasoningToggle, ReasoningBudget: r.ReasoningBudget,
	}
}

const tooManyTools = "too_many_tools"

// CheckTools refuses more tools than the model's provider takes.
func (r Route) CheckTools(offered int) *fault.Fault {
	most := r.Target("").MaxTools()
	if most == 0 || offered <= most {
		return nil
	}
	return fault.New(fault.Invalid, `%d tools would be offered, and %s takes at most %d; set "defer_loading": true on some and list %q and %q `+
		"in kernel_tools, or offer fewer", offered, fault.Quote(r.Model), most, tool.ToolSearch, tool.ToolCall).Because(tooManyTools)
}

// FileTokens is what the model's provider counts for a file.
func (r Route) FileTokens(file media.File) int { return r.Target("").FileTokens(file) }

// withReasoning turns reasoning on or off, unless the model is known not to reason: its provider
// would refuse either setting.
func (r Route) withReasoning(enabled *bool) Route {
	if r.Reasoning == nil || *r.Reasoning {
		r.ReasoningEnabled = enabled
	}
	return r
}

// defaultReserve is the most that is set aside for an answer whose length the input does not give.
const defaultReserve = 32_768

// TokenLimit is how many tokens a request may hold: no more than the model takes, and few enough
// to leave room for the answer. It is 0 if the model has no known limit.
func (r Route) TokenLimit(maxOutputTokens *int) int {
	room := r.roomInWindow(maxOutputTokens)
	if most := r.MaxInputTokens; most != nil && *most > 0 && (room == 0 || *most < room) {
		return *most
	}
	return room
}

// roomInWindow is 0 if the window is unknown. If the answer takes all of it, it is 1, which nothing fits.
func (r Route) roomInWindow(maxOutputTokens *int) int {
	if r.ContextWindow == nil || *r.ContextWindow == 0 {
		return 0
	}
	window := *r.ContextWindow
	if maxOutputTokens != nil {
		return max(window-*maxOutputTokens, 1)
	}
	return max(window-defaultReserve, window*7/8, 1)
}

// holds reports whether the model has room for a request and for the answer that it asks for.
func (r Route) holds(requestTokens int, maxOutputTokens *int) bool {
	if most := r.MaxOutputTokens; maxOutputTokens != nil && most != nil && *most > 0 && *maxOutputTokens > *most {
		return false
	}
	limit := r.TokenLimit(maxOutputTokens)
	return limit == 0 || requestTokens <= limit
}
