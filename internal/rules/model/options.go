package model

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/provider"
)

// maxOptionsBytes bounds all the model options of a declaration.
const maxOptionsBytes = 64 << 10

// Options are how a model is asked to answer. Each may be left out.
type Options struct {
	ReasoningEnabled *bool      `json:"reasoning_enabled,omitzero"`
	ReasoningEffort  *string    `json:"reasoning_effort,omitzero"`
	MaxOutputTokens  *int       `json:"max_output_tokens,omitzero"`
	ProviderOptions  exact.JSON `json:"provider_options,omitzero"`
}

// over fills what o leaves out from other options, the provider's own key by key.
func (o Options) over(under Options) Options {
	return Options{
		cmp.Or(o.ReasoningEnabled, under.ReasoningEnabled), cmp.Or(o.ReasoningEffort, under.ReasoningEffort),
		cmp.Or(o.MaxOutputTokens, under.MaxOutputTokens), provider.Overlay(under.ProviderOptions, o.ProviderOptions),
	}
}

// Declared is what a declaration says about models.
type Declared struct {
	Default   *string
	Fallbacks []string
	// Options is a JSON object of Options, by provider or by full reference.
	Options exact.JSON
}

// For returns the options of one model: its reference's, and then its provider's.
func (d Declared) For(ref string) Options {
	var all map[string]Options
	if d.Options == nil || exact.Unmarshal(d.Options, &all) != nil { // only a redaction leaves what does not parse
		return Options{}
	}
	return all[ref].over(all[ProviderOf(ref)])
}

// forEach returns the options of those of some models that have any.
func (d Declared) forEach(refs []string) (byRef map[string]Options) {
	if d.Options == nil {
		return nil
	}
	byRef = map[string]Options{}
	for _, ref := range refs {
		if options := d.For(ref); !reflect.ValueOf(options).IsZero() {
			byRef[ref] = options
		}
	}
	return byRef
}

// CheckOptions returns every fault in a declaration's model options, which stand at at.
func (c *Catalogue) CheckOptions(data exact.JSON, at fault.Path) (faults fault.List) {
	if len(data) > maxOptionsBytes {
		return fault.List{at.Invalid("the model options take %d bytes; the most is %d", len(data), maxOptionsBytes)}
	}
	for key, value := range exact.Read(data, at, &faults).Members() {
		at := at.Key(key)
		o := value.Required().Object("reasoning_enabled", "reasoning_effort", "max_output_tokens", "provider_options")
		o.Get("reasoning_enabled").Bool()
		effort := o.Get("reasoning_effort").Text()
		faults.Add(cmp.Or(CheckEffort(effort, at.Key("reasoning_effort")), c.checkOptionsKey(key, effort, at)))
		faults.Add(fault.AtLeast(at.Key("max_output_tokens"), o.Get("max_output_tokens").Int(), 1))
		faults.Add(provider.CheckOptions(o.Get("provider_options").JSON(), at.Key("provider_options"))...)
	}
	return faults
}

// checkOptionsKey refuses a misspelt provider or model, whose options would never apply. One that is only turned off passes.
func (c *Catalogue) checkOptionsKey(key string, effort *string, at fault.Path) *fault.Fault {
	if !strings.Contains(key, "/") {
		if _, known := c.providers[key]; !known {
			return at.Invalid("%s is no provider of the catalogue; name one, or a model as provider/model", fault.Quote(key)).Because(UnknownProvider)
		}
		return nil
	}
	f := c.Check(key, effort, at, at.Key("reasoning_effort"))
	if f != nil && !slices.Contains([]string{UnknownProvider, UnknownModel, UnsupportedEffort}, f.Reason) {
		return nil
	}
	return f
}
