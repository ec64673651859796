package admission

import (
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/service/account"
)

const (
	// maxText bounds an input's text, an answer, a step's text and a tool's result, in bytes.
	maxText = 1 << 20
	// MaxKey bounds an idempotency key and a provider's id for a call, in characters.
	MaxKey = 256
)

// CheckText refuses a text that is too long, or cannot be stored.
func CheckText(text *string, at ...string) *fault.Fault {
	return fault.Bytes(at, optional.Value(text), maxText)
}

// CheckKey refuses a bad idempotency key.
func CheckKey(key *string) *fault.Fault {
	if key == nil {
		return nil
	}
	return fault.Text(fault.Path{"idempotency_key"}, *key, MaxKey)
}

// CheckChoice returns the faults in a choice of model.
func CheckChoice(choice model.Choice) fault.List {
	return choice.Check(nil).Then(provider.CheckOptions(choice.ProviderOptions, fault.Path{"provider_options"}))
}

// CheckScope refuses, from a token that may only run, what would be a way to change how the agent is configured.
func CheckScope(v *account.Viewer, d *declaration.Declaration, preset *string, choice model.Choice) error {
	if v.Scope.IsFull() || d == nil && preset == nil && choice.ProviderOptions == nil {
		return nil
	}
	return v.RequireScope("an input with a declaration, a preset or provider options")
}
