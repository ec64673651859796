package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/provider"
)

// The reasons why a reference cannot be run, in the order in which they are looked for.
const (
	UnknownProvider   = "unknown_provider"
	ProviderDisabled  = "provider_disabled"
	UnknownModel      = "unknown_model"
	ModelHidden       = "model_hidden"
	MissingCredential = "missing_credential"
	UnsupportedEffort = "unsupported_reasoning_effort"
)

// Model is one entry of the catalogue, as a client sees it.
type Model struct {
	Spec

	Ref      string
	Provider string
	// Format, BaseURL and ToolCalls are what holds where the Spec does not say.
	Format            provider.Format
	BaseURL           *string
	ToolCalls         bool
	Available         bool
	UnavailableReason *string
}

// Catalogue is an account's providers and their models. It never changes, so it can be shared.
type Catalogue struct {
	providers map[string]Provider
	specs     map[string]Spec // by reference
	models    []Model
}

// NewCatalogue indexes providers that have passed Check.
func NewCatalogue(providers []Provider) *Catalogue {
	c := &Catalogue{providers: map[string]Provider{}, specs: map[string]Spec{}, models: []Model{}}
	for _, p := range providers {
		c.providers[p.Name] = p
		for _, spec := range p.Models {
			ref := p.Name + "/" + spec.Name
			c.specs[ref] = spec
			m := Model{
				Spec: spec, Ref: ref, Provider: p.Name, Available: true, ToolCalls: spec.ToolCalls == nil || *spec.ToolCalls,
				Format: p.EndpointOf(spec).Format, BaseURL: p.baseURL(spec),
			}
			if reason := c.obstacle(ref); reason != "" {
				m.Available, m.UnavailableReason = false, &reason
			}
			c.models = append(c.models, m)
		}
	}
	slices.SortFunc(c.models, func(a, b Model) int { return cmp.Compare(a.Ref, b.Ref) })
	return c
}

// Models lists every model by reference, available or not. The caller must not change the list.
func (c *Catalogue) Models() []Model { return c.models }

// Providers lists every provider by name.
func (c *Catalogue) Providers() []Provider {
	return slices.SortedFunc(maps.Values(c.providers), func(a, b Provider) int { return cmp.Compare(a.Name, b.Name) })
}

// Resolve returns the route to a model that the account can run now with the given effort (nil for
// the model's default). A refusal points at "model" or "reasoning_effort".
func (c *Catalogue) Resolve(ref string, effort *string) (Route, error) {
	if f := c.Check(ref, effort, fault.Path{"model"}, fault.Path{"reasoning_effort"}); f != nil {
		return Route{}, f
	}
	return c.route(ref, effort), nil
}

// Check is Resolve for a validator, which knows where the reference and the effort stand.
func (c *Catalogue) Check(ref string, effort *string, refAt, effortAt fault.Path) *fault.Fault {
	if f := CheckRef(ref, refAt); f != nil {
		return f
	}
	if reason := c.obstacle(ref); reason != "" {
		return refAt.Invalid("%s", c.advice(ref, reason)).Because(reason)
	}
	if spec := c.specs[ref]; !spec.supports(effort) {
		mend := "leave it out"
		if len(spec.ReasoningEfforts) > 0 {
			mend += ", or choose one of " + strings.Join(spec.ReasoningEfforts, ", ")
		}
		return effortAt.Invalid("%s has no reasoning effort %s; %s", fault.Quote(ref), fault.Quote(*effort), mend).Because(UnsupportedEffort)
	}
	return nil
}

// obstacle returns the first reason why a complete reference cannot be run, or "".
func (c *Catalogue) obstacle(ref string) string {
	p, hasProvider := c.providers[ProviderOf(ref)]
	spec, hasModel := c.specs[ref]
	switch {
	case !hasProvider:
		return UnknownProvider
	case !p.Enabled:
		return ProviderDisabled
	case !hasModel:
		return UnknownModel
	case spec.Hidden:
		return ModelHidden
	case p.Credential == nil:
		return MissingCredential
	}
	return ""
}

func (c *Catalogue) advice(ref, reason string) string {
	name := ProviderOf(ref)
	subject := "the provider " + fault.Quote(name)
	switch reason {
	case UnknownProvider:
		return subject + " of " + fault.Quote(ref) + " is not in the catalogue" + suggest(name, slices.Sorted(maps.Keys(c.providers))) +
			"; an admin can add it with putModelProvider or `amber models import`"
	case ProviderDisabled:
		return subject + " is disabled; an admin can enable it with putModelProvider"
	case UnknownModel:
		return fault.Quote(ref) + " is not in the catalogue" + suggest(ref, c.availableFrom(name)) +
			"; choose a listed model, or have an admin add it with putModelProvider"
	case ModelHidden:
		return fault.Quote(ref) + " is hidden; choose a listed model, or have an admin show it with putModelProvider"
	}
	return subject + " names no credential; an admin can set the name of one with putModelProvider"
}

func (c *Catalogue) availableFrom(name string) []string {
	var refs []string
	for _, m := range c.models {
		if m.Available && m.Provider == name {
			refs = append(refs, m.Ref)
		}
	}
	return refs
}

func suggest(word string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	return " (the nearest is " + fault.Quote(exact.Nearest(word, known)) + ")"
}

// route freezes what the catalogue says of a model. An effort that the model lacks is left out.
func (c *Catalogue) route(ref string, effort *string) Route {
	p, spec := c.providers[ProviderOf(ref)], c.specs[ref]
	if !spec.supports(effort) {
		effort = nil
	}
	return Route{
		Model: ref, Identity: spec.Identity, ReasoningEffort: effort,
		Credential: p.Credential, Format: cmp.Or(spec.Format, p.Format), BaseURL: p.baseURL(spec),
		ContextWindow: spec.ContextWindow, MaxInputTokens: spec.MaxInputTokens, MaxOutputTokens: spec.MaxOutputTokens,
		Reasoning: spec.Reasoning, ReasoningEfforts: spec.ReasoningEfforts,
		ReasoningToggle: spec.ReasoningToggle, ReasoningBudget: spec.ReasoningBudget,
		InputModalities: spec.InputModalities, Prices: spec.Prices,
	}
}

// identity is what makes two references the same model. One with no identity is only itself.
func (c *Catalogue) identity(ref string) string {
	if identity := c.specs[ref].Identity; identity != nil {
		return *identity
	}
	return ref
}
