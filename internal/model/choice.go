package model

import (
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/fault"
)

// Source records how a model came to be selected.
type Source string

// The sources of a selection.
const (
	SourceDefault   Source = "default"
	SourceInherited Source = "inherited"
	SourceExplicit  Source = "explicit"
)

// Constraint is what a fallback must have in common with the selected model.
type Constraint string

// The constraints: nothing, the catalogue identity, the provider, or both.
const (
	ConstraintAny      Constraint = "any"
	ConstraintModel    Constraint = "model"
	ConstraintProvider Constraint = "provider"
	ConstraintRoute    Constraint = "route"
)

// Selection is the intent behind a choice of model. It governs fallbacks, not the first route.
type Selection struct {
	Source     Source     `json:"source"`
	Model      string     `json:"model"`
	Constraint Constraint `json:"constraint"`
	// Alternatives are exempt from the constraint.
	Alternatives []string `json:"alternatives"`
}

// Choice is what an input says about its model. Every field may be left out.
type Choice struct {
	Model            *string    `json:"model,omitzero"`
	ReasoningEnabled *bool      `json:"reasoning_enabled,omitzero"`
	ReasoningEffort  *string    `json:"reasoning_effort,omitzero"`
	ModelSelection   *Selection `json:"model_selection,omitzero"`
	// FallbackModels is nil to take the declared list, and empty to forbid switching.
	FallbackModels  []string   `json:"fallback_models,omitzero"`
	MaxOutputTokens *int       `json:"max_output_tokens,omitzero"`
	ProviderOptions exact.JSON `json:"provider_options,omitzero"`
}

const maxOptionsBytes = 64 << 10

// frozenKeys are the parts of a request body that the capture and the route decide.
var frozenKeys = []string{"model", "messages", "input", "system", "instructions", "tools"}

// IsZero reports whether the choice says nothing.
func (c Choice) IsZero() bool {
	return c.Model == nil && c.ReasoningEnabled == nil && c.ReasoningEffort == nil && c.ModelSelection == nil &&
		c.FallbackModels == nil && c.MaxOutputTokens == nil && c.options() == nil
}

// Check returns the faults of shape in a choice whose fields stand below the given path. Whether
// its model can be run is judged later, by Plan.
func (c Choice) Check(at fault.Path) fault.List {
	var faults fault.List
	if c.Model != nil {
		faults.Add(CheckRef(*c.Model, at.Key("model")))
	}
	faults.Add(CheckEffort(c.ReasoningEffort, at.Key("reasoning_effort")))
	if c.ModelSelection != nil {
		faults.Add(c.ModelSelection.check(at.Key("model_selection"))...)
	}
	faults.Add(CheckRefs(c.FallbackModels, at.Key("fallback_models"))...)
	faults.Add(fault.AtLeast(at.Key("max_output_tokens"), c.MaxOutputTokens, 1))
	faults.Add(checkOptions(c.ProviderOptions, at.Key("provider_options"))...)
	return faults
}

func (c Choice) options() exact.JSON {
	if c.ProviderOptions.Kind() == 'n' {
		return nil
	}
	return c.ProviderOptions
}

func (s Selection) check(at fault.Path) fault.List {
	var faults fault.List
	faults.Add(
		fault.OneOf(at.Key("source"), s.Source, SourceDefault, SourceInherited, SourceExplicit),
		CheckRef(s.Model, at.Key("model")),
		fault.OneOf(at.Key("constraint"), s.Constraint, ConstraintAny, ConstraintModel, ConstraintProvider, ConstraintRoute))
	faults.Add(CheckRefs(s.Alternatives, at.Key("alternatives"))...)
	return faults
}

func checkOptions(options exact.JSON, at fault.Path) fault.List {
	if len(options) > maxOptionsBytes {
		return fault.List{at.Invalid("the provider options take %d bytes; the most is %d", len(options), maxOptionsBytes)}
	}
	var faults fault.List
	for key, member := range exact.Read(options, at, &faults).Members() {
		// In any letter case, because some servers read keys that way.
		if slices.ContainsFunc(frozenKeys, func(frozen string) bool { return strings.EqualFold(key, frozen) }) {
			member.Refuse("provider options cannot set %s: the model, the messages and the tools are frozen with the turn", fault.Quote(key))
		}
	}
	return faults
}
