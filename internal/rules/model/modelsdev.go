package model

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
)

// ReadModelsDev reads a catalogue in the format of models.dev's api.json. Every provider comes out
// enabled, with its first environment variable as its credential. Keys that Amber has no use for
// are passed over, since that format keeps growing.
func ReadModelsDev(data exact.JSON) ([]Provider, error) {
	var (
		faults    fault.List
		providers []Provider
	)
	for name, entry := range exact.Read(data, nil, &faults).Required().Members() {
		fields := entry.Open()
		provider := Provider{Name: name, Enabled: true, Models: []Spec{}}
		if env := fields.Get("env").Words(); len(env) > 0 {
			provider.Credential = &env[0]
		}
		for name, model := range fields.Get("models").Required().Members() {
			provider.Models = append(provider.Models, readModelsDevSpec(name, model.Required().Open()))
		}
		providers = append(providers, provider)
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return providers, nil
}

func readModelsDevSpec(name string, model exact.Object) Spec {
	limit := model.Get("limit").Open()
	spec := Spec{Name: name, ContextWindow: limit.Get("context").Int(), MaxOutputTokens: limit.Get("output").Int()}
	spec.ToolCalls = model.Get("tool_call").Bool()
	for _, option := range exact.Each(model.Get("reasoning_options"), exact.Value.Open) {
		if option.Get("type").Word() == "effort" {
			// A null among the values stands for the model's default, which needs no name.
			efforts := exact.Each(option.Get("values"), exact.Value.Word)
			spec.ReasoningEfforts = slices.DeleteFunc(efforts, func(effort string) bool { return effort == "" })
		}
	}
	return spec
}
