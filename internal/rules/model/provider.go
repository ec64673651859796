// Package model knows which models an account can run, which one a turn starts on, and what
// follows when that one fails.
package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/provider"
)

const (
	maxProvider   = 64
	maxEffort     = 64
	maxCredential = 128
	maxModality   = 64
	// secretPrefix starts the commonest kind of key.
	secretPrefix = "sk-"
)

// CheckEffort refuses what cannot be a reasoning effort. Nil is the model's default, and passes.
func CheckEffort(effort *string, at fault.Path) *fault.Fault {
	if effort == nil {
		return nil
	}
	return checkWord(*effort, maxEffort, at)
}

func checkWord(word string, most int, at fault.Path) *fault.Fault {
	if f := fault.Text(at, word, most); f != nil {
		return f
	}
	if word != strings.TrimSpace(word) || strings.ContainsFunc(word, unicode.IsControl) {
		return at.Invalid("%s must have no control character and no space around it", at.Name())
	}
	return nil
}

// Provider is one source of models.
type Provider struct {
	Name    string `json:"name"`
	Enabled bool   `json:"enabled"`
	// Credential names a secret that the runtime holds. It is never the secret.
	Credential *string         `json:"credential,omitzero"`
	Format     provider.Format `json:"format,omitzero"`
	BaseURL    *string         `json:"base_url,omitzero"`
	Models     []Spec          `json:"models"`
}

// Spec is what the catalogue knows of one of a provider's models.
type Spec struct {
	Name   string `json:"name"`
	Hidden bool   `json:"hidden,omitzero"`
	// Identity is shared by the entries that are one model, served in several places.
	Identity         *string  `json:"identity,omitzero"`
	ContextWindow    *int     `json:"context_window,omitzero"`
	MaxOutputTokens  *int     `json:"max_output_tokens,omitzero"`
	ReasoningEfforts []string `json:"reasoning_efforts,omitempty"`
	// ToolCalls is false for a model that cannot call tools. One that does not say is taken to.
	ToolCalls *bool `json:"tool_calls,omitzero"`
	// Format and BaseURL override the provider's. An empty BaseURL says that the model has none.
	Format         provider.Format `json:"format,omitzero"`
	BaseURL        *string         `json:"base_url,omitzero"`
	MaxInputTokens *int            `json:"max_input_tokens,omitzero"`
	// InputModalities are such words as text, image and pdf. It is empty if they are unknown.
	InputModalities []string `json:"input_modalities,omitempty"`
	// Reasoning is whether the model reasons at all; nil if unknown.
	Reasoning *bool `json:"reasoning,omitzero"`
	// ReasoningToggle says that reasoning has a switch, and ReasoningBudget that it takes a number of tokens.
	ReasoningToggle bool    `json:"reasoning_toggle,omitzero"`
	ReasoningBudget bool    `json:"reasoning_budget,omitzero"`
	Prices          []Price `json:"prices,omitempty"`
}

// Check returns every fault in a provider that stands at the given path.
func (p Provider) Check(at fault.Path) fault.List {
	var faults fault.List
	if strings.Contains(p.Name, "/") {
		faults.Add(at.Key("name").Invalid("a provider's name cannot hold a slash: a reference is split at its first one"))
	} else {
		faults.Add(checkWord(p.Name, maxProvider, at.Key("name")))
	}
	if p.Credential != nil {
		faults.Add(checkCredential(*p.Credential, at.Key("credential")))
	}
	faults.Add(checkEndpoint(p.Format, p.BaseURL, at)...)
	room := maxRef - min(len([]rune(p.Name)), maxProvider) - len("/")
	seen := make(map[string]bool, len(p.Models))
	for i, spec := range p.Models {
		at := at.Key("models").Index(i)
		if seen[spec.Name] && spec.Name != "" {
			faults.Add(at.Key("name").Invalid("the model %s is listed twice", fault.Quote(spec.Name)))
		} else {
			faults.Add(checkWord(spec.Name, room, at.Key("name")))
		}
		seen[spec.Name] = true
		faults.Add(spec.check(at)...)
	}
	return faults
}

// checkCredential catches the commonest kind of key pasted in place of its name. The message does
// not repeat it.
func checkCredential(name string, at fault.Path) *fault.Fault {
	if strings.HasPrefix(name, secretPrefix) {
		return at.Invalid("this looks like a secret key; give the name under which the runtime holds it, such as OPENAI_API_KEY")
	}
	return checkWord(name, maxCredential, at)
}

func (s Spec) check(at fault.Path) fault.List {
	var faults fault.List
	if s.Identity != nil {
		faults.Add(checkWord(*s.Identity, maxRef, at.Key("identity")))
	}
	faults.Add(
		fault.AtLeast(at.Key("context_window"), s.ContextWindow, 0),
		fault.AtLeast(at.Key("max_output_tokens"), s.MaxOutputTokens, 0),
		fault.AtLeast(at.Key("max_input_tokens"), s.MaxInputTokens, 0))
	faults.Add(checkEndpoint(s.Format, s.BaseURL, at)...)
	faults.Add(checkPrices(s.Prices, at.Key("prices"))...)
	for i, modality := range s.InputModalities {
		faults.Add(checkWord(modality, maxModality, at.Key("input_modalities").Index(i)))
	}
	if s.Reasoning != nil && !*s.Reasoning && (len(s.ReasoningEfforts) > 0 || s.ReasoningToggle || s.ReasoningBudget) {
		faults.Add(at.Key("reasoning").Invalid("a model that does not reason has no reasoning efforts, toggle or budget"))
	}
	for i, effort := range s.ReasoningEfforts {
		faults.Add(CheckEffort(&effort, at.Key("reasoning_efforts").Index(i)))
	}
	return faults
}

func (s Spec) supports(effort *string) bool {
	return effort == nil || slices.Contains(s.ReasoningEfforts, *effort)
}
