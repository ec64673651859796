package model

import (
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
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

// IsZero reports whether the choice says nothing.
func (c Choice) IsZero() bool {
	return c.Model == nil && c.ReasoningEnabled == nil && c.ReasoningEffort == nil && c.ModelSelection == nil &&
		c.FallbackModels == nil && c.MaxOutputTokens == nil && c.options() == nil
}

// Check returns the faults of shape in a choice whose fields stand below the given path. Whether
// its model can be run is judged later, by Plan, and its options by package provider.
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
