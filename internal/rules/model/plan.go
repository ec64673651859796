package model

import (
	"cmp"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/provider"
)

// SelectionMissing refuses a turn for which neither the input nor the declaration names a model.
const SelectionMissing fault.Code = "model_selection_missing"

// Attempt is a failed try, or a candidate that was skipped and why.
type Attempt struct {
	Model   string    `json:"model"`
	Outcome string    `json:"outcome"`
	Message *string   `json:"message,omitzero"`
	Skipped bool      `json:"skipped,omitzero"`
	At      time.Time `json:"at"`
}

// Plan is which models one execution uses. It is stored as JSON, and its methods return a new plan.
type Plan struct {
	Selection       Selection  `json:"selection"`
	FallbackModels  []string   `json:"fallback_models"`
	MaxOutputTokens *int       `json:"max_output_tokens,omitzero"`
	ProviderOptions exact.JSON `json:"provider_options,omitzero"`
	Route           Route      `json:"route"`
	// Declared has the declaration's options for its models. Those above are the input's own, and come first.
	Declared map[string]Options `json:"declared,omitempty"`
	// Attempts are those that stored formats 1 and 2 kept here. Later ones are in the execution's rounds.
	Attempts []Attempt `json:"attempts,omitempty"`
	// Progress belongs to Recover, and is exported only to be stored.
	Progress Progress `json:"progress"`
}

// Plan freezes a checked choice: its own model and fallbacks where it has them, else the declared.
func (c *Catalogue) Plan(choice Choice, declared Declared) (Plan, error) {
	ref := cmp.Or(choice.Model, declared.Default)
	if ref == nil {
		return Plan{}, fault.New(SelectionMissing, "no model is selected; name one in the input, or declare a default_model").
			At("model").Because(string(SelectionMissing))
	}
	if _, err := c.Resolve(*ref, choice.ReasoningEffort); err != nil {
		return Plan{}, err
	}

	selection := *cmp.Or(choice.ModelSelection, &Selection{Source: SourceDefault, Model: *ref, Constraint: ConstraintAny})
	selection.Alternatives = append([]string{}, selection.Alternatives...)
	fallbacks := choice.FallbackModels
	if fallbacks == nil {
		fallbacks = declared.Fallbacks
	}
	p := Plan{
		Selection:       selection,
		FallbackModels:  append([]string{}, fallbacks...),
		MaxOutputTokens: choice.MaxOutputTokens,
		ProviderOptions: choice.options(),
		Declared:        declared.forEach(append([]string{*ref}, fallbacks...)),
		Progress:        Progress{Identity: c.identity(selection.Model), Effort: choice.ReasoningEffort, Reasoning: choice.ReasoningEnabled},
	}
	p.Route = p.routeTo(c, *ref)
	return p, nil
}

// routeTo returns the route to one of the plan's models, with the reasoning that the input or else the declaration asks of it.
func (p Plan) routeTo(c *Catalogue, ref string) Route {
	asked := Options{ReasoningEnabled: p.Progress.Reasoning, ReasoningEffort: p.Progress.Effort}.over(p.Declared[ref])
	if len(p.Declared) == 0 { // a plan of stored format 2 has the setting only in its route
		asked.ReasoningEnabled = cmp.Or(p.Route.ReasoningEnabled, asked.ReasoningEnabled)
	}
	return c.route(ref, asked.ReasoningEffort).withReasoning(asked.ReasoningEnabled)
}

// OutputTokens is the most that the current route's model is asked to write; nil if nothing says.
func (p Plan) OutputTokens() *int { return p.outputTokensOf(p.Route.Model) }

func (p Plan) outputTokensOf(ref string) *int {
	return cmp.Or(p.MaxOutputTokens, p.Declared[ref].MaxOutputTokens)
}

// Settings returns all that the current route's model is asked with.
func (p Plan) Settings() Options {
	return Options{p.Route.ReasoningEnabled, p.Route.ReasoningEffort, p.OutputTokens(), p.Options()}
}

// TokenLimit is how many tokens a request on the current route may hold; 0 for no limit.
func (p Plan) TokenLimit() int {
	return p.Progress.Overflow.Limit(p.Route.Model, p.Route.TokenLimit(p.OutputTokens()))
}

// Room is TokenLimit by Amber's count, where the model counts otherwise.
func (p Plan) Room(last Reading) int {
	return p.Progress.Overflow.Limit(p.Route.Model, p.Route.Meter(last).Within(p.Route.TokenLimit(p.OutputTokens())))
}

// Options returns the provider options for the current route.
func (p Plan) Options() exact.JSON {
	return provider.Overlay(p.Declared[p.Route.Model].ProviderOptions, p.ownOptions())
}

// ownOptions are the input's. They were written for the first route's provider, and another would refuse or misread them.
func (p Plan) ownOptions() exact.JSON {
	if spent := p.Progress.Spent; spent != nil && ProviderOf(spent[0]) != ProviderOf(p.Route.Model) {
		return nil
	}
	return p.ProviderOptions
}

// Inherited is the choice of an input that follows from this execution: the current route, with the
// same fallbacks and constraint, and nothing left for a standing declaration to fill in.
func (p Plan) Inherited() Choice {
	selection := p.Selection
	selection.Source = SourceInherited
	return Choice{
		Model:            &p.Route.Model,
		ReasoningEnabled: p.Route.ReasoningEnabled,
		ReasoningEffort:  p.Route.ReasoningEffort,
		ModelSelection:   &selection,
		FallbackModels:   append([]string{}, p.FallbackModels...),
		MaxOutputTokens:  p.MaxOutputTokens,
		ProviderOptions:  p.ownOptions(),
	}
}
