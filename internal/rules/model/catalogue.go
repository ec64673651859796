package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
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
	Ref               string
	Provider          string
	Identity          *string
	ContextWindow     *int
	MaxOutputTokens   *int
	ReasoningEfforts  []string
	ToolCalls         bool
	Hidden            bool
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
	for _, provider := range providers {
		c.providers[provider.Name] = provider
		for _, spec := range provider.Models {
			ref := provider.Name + "/" + spec.Name
			c.specs[ref] = spec
			m := Model{
				Ref: ref, Provider: provider.Name, Identity: spec.Identity, Hidden: spec.Hidden, Available: true,
				ContextWindow: spec.ContextWindow, MaxOutputTokens: spec.MaxOutputTokens,
				ReasoningEfforts: append([]string{}, spec.ReasoningEfforts...), ToolCalls: spec.ToolCalls == nil || *spec.ToolCalls,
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
	name, _, _ := Split(ref)
	provider, hasProvider := c.providers[name]
	spec, hasModel := c.specs[ref]
	switch {
	case !hasProvider:
		return UnknownProvider
	case !provider.Enabled:
		return ProviderDisabled
	case !hasModel:
		return UnknownModel
	case spec.Hidden:
		return ModelHidden
	case provider.Credential == nil:
		return MissingCredential
	}
	return ""
}

func (c *Catalogue) advice(ref, reason string) string {
	name, _, _ := Split(ref)
	provider := "the provider " + fault.Quote(name)
	switch reason {
	case UnknownProvider:
		return provider + " of " + fault.Quote(ref) + " is not in the catalogue" + suggest(name, slices.Sorted(maps.Keys(c.providers))) +
			"; an admin can add it with putModelProvider or `amber models import`"
	case ProviderDisabled:
		return provider + " is disabled; an admin can enable it with putModelProvider"
	case UnknownModel:
		return fault.Quote(ref) + " is not in the catalogue" + suggest(ref, c.availableFrom(name)) +
			"; choose a listed model, or have an admin add it with putModelProvider"
	case ModelHidden:
		return fault.Quote(ref) + " is hidden; choose a listed model, or have an admin show it with putModelProvider"
	}
	return provider + " names no credential; an admin can set the name of one with putModelProvider"
}

func (c *Catalogue) availableFrom(provider string) []string {
	var refs []string
	for _, m := range c.models {
		if m.Available && m.Provider == provider {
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

func (c *Catalogue) route(ref string, effort *string) Route {
	provider, _, _ := Split(ref)
	spec := c.specs[ref]
	return Route{
		Model: ref, Credential: c.providers[provider].Credential, ReasoningEffort: effort,
		Identity: spec.Identity, ContextWindow: spec.ContextWindow, MaxOutputTokens: spec.MaxOutputTokens,
	}
}

// identity is what makes two references the same model. One with no identity is only itself.
func (c *Catalogue) identity(ref string) string {
	if identity := c.specs[ref].Identity; identity != nil {
		return *identity
	}
	return ref
}
