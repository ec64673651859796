package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
)

// ReadModelsDev reads a catalogue in the format of models.dev's api.json. Every provider comes out
// enabled. Keys that Amber has no use for are passed over, since that format keeps growing.
func ReadModelsDev(data exact.JSON) ([]Provider, error) {
	var (
		faults    fault.List
		providers []Provider
	)
	for name, entry := range exact.Read(data, nil, &faults).Required().Members() {
		fields := entry.Open()
		served := sdkOf(fields)
		p := Provider{Name: name, Enabled: true, Credential: secretAmong(fields.Get("env").Words()), Models: []Spec{}}
		p.SetEndpoint(served.endpoint())
		for name, entry := range fields.Get("models").Required().Members() {
			model := entry.Required().Open()
			spec := readModelsDevSpec(name, model)
			spec.SetEndpoint(served.overriddenBy(sdkOf(model.Get("provider").Open())).endpoint(), p)
			p.Models = append(p.Models, spec)
		}
		providers = append(providers, p)
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return providers, nil
}

// secretWords mark the name of a secret, the surest first. A token comes before a secret key,
// since that is half of a pair and only signs requests.
var secretWords = []string{"API_KEY", "APIKEY", "TOKEN", "SECRET", "KEY", "PAT", "PASSWORD", "CREDENTIALS"}

// secretAmong picks the variable that holds a secret from among those for regions, accounts and
// the like. If no name tells, it is the first.
func secretAmong(env []string) *string {
	for _, word := range secretWords {
		for _, name := range env {
			if strings.Contains("_"+name+"_", "_"+word+"_") && !strings.HasSuffix(name, "_ID") {
				return &name
			}
		}
	}
	if len(env) == 0 {
		return nil
	}
	return &env[0]
}

func readModelsDevSpec(name string, model exact.Object) Spec {
	limit := model.Get("limit").Open()
	spec := Spec{
		Name:            name,
		ContextWindow:   limit.Get("context").Int(),
		MaxInputTokens:  limit.Get("input").Int(),
		MaxOutputTokens: limit.Get("output").Int(),
		InputModalities: model.Get("modalities").Open().Get("input").Words(),
		ToolCalls:       model.Get("tool_call").Bool(),
		Reasoning:       model.Get("reasoning").Bool(),
		Prices:          readModelsDevPrices(model.Get("cost").Open()),
	}
	for _, option := range exact.Each(model.Get("reasoning_options"), exact.Value.Open) {
		switch option.Get("type").Word() {
		case "toggle":
			spec.ReasoningToggle = true
		case "budget_tokens":
			spec.ReasoningBudget = true
		case "effort":
			// A null among the values stands for the model's default, which needs no name.
			efforts := exact.Each(option.Get("values"), exact.Value.Word)
			spec.ReasoningEfforts = slices.DeleteFunc(efforts, func(effort string) bool { return effort == "" })
		}
	}
	return spec
}

// readModelsDevPrices returns nothing if a part of the schedule cannot be told: no cost is better
// than a wrong one.
func readModelsDevPrices(cost exact.Object) []Price {
	var prices []Price
	complete := true
	add := func(above int, rates exact.Object) {
		input, output := rates.Get("input").Float(), rates.Get("output").Float()
		complete = complete && input != nil && output != nil
		prices = append(prices, Price{
			AboveInputTokens: above, Input: optional.Value(input), Output: optional.Value(output),
			CacheRead: rates.Get("cache_read").Float(), CacheWrite: rates.Get("cache_write").Float(), Reasoning: rates.Get("reasoning").Float(),
		})
	}
	add(0, cost)
	for _, rates := range exact.Each(cost.Get("tiers"), exact.Value.Open) {
		tier := rates.Get("tier").Open()
		size := optional.Value(tier.Get("size").Int())
		complete = complete && size > 0 && cmp.Or(tier.Get("type").Word(), "context") == "context"
		add(size, rates)
	}
	// The older form of a tier, which the file repeats beside the newer.
	if rates := cost.Get("context_over_200k"); rates.Present() && len(prices) == 1 {
		add(200_000, rates.Open())
	}
	if !complete {
		return nil
	}
	slices.SortStableFunc(prices, func(a, b Price) int { return cmp.Compare(a.AboveInputTokens, b.AboveInputTokens) })
	return prices
}
