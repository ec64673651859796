package model_test

import (
	"math"
	"testing"

	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

func TestCost(t *testing.T) {
	var (
		flat     = []model.Price{{Input: 2, Output: 8}}
		caching  = []model.Price{{Input: 4, Output: 8, CacheRead: new(0.5), CacheWrite: new(5.0)}}
		thinking = []model.Price{{Input: 2, Output: 8, Reasoning: new(3.0), CacheRead: new(2.0)}}
		tiered   = []model.Price{{Input: 1, Output: 2}, {AboveInputTokens: 1000, Input: 3, Output: 4}, {AboveInputTokens: 2000, Input: 5, Output: 6}}
	)
	usage := func(input int, cached, written, reasoning *int) model.Usage {
		return model.Usage{InputTokens: &input, OutputTokens: new(100), CachedInputTokens: cached, CacheWriteTokens: written, ReasoningTokens: reasoning}
	}
	for name, test := range map[string]struct {
		prices []model.Price
		usage  model.Usage
		want   string
	}{
		"no price":                  {nil, usage(1000, nil, nil, nil), "null"},
		"free":                      {[]model.Price{{}}, usage(1000, nil, nil, nil), "0"},
		"no input count":            {flat, model.Usage{OutputTokens: new(1)}, "null"},
		"no output count":           {flat, model.Usage{InputTokens: new(1)}, "null"},
		"no rates for the shares":   {flat, usage(1000, new(600), nil, new(50)), "0.0028"},
		"cache":                     {caching, usage(1000, new(600), new(300), nil), "0.003"},
		"cache of unknown size":     {caching, usage(1000, new(600), nil, nil), "null"},
		"more cached than was sent": {caching, usage(1000, new(600), new(401), nil), "null"},
		"reasoning":                 {thinking, usage(1000, nil, nil, new(40)), "0.0026"},
		"at a tier's edge":          {tiered, usage(1000, nil, nil, nil), "0.0012"},
		"past it":                   {tiered, usage(1001, nil, nil, nil), "0.003403"},
		"in the last tier":          {tiered, usage(3000, nil, nil, nil), "0.0156"},
	} {
		t.Run(name, func(t *testing.T) {
			expectJSON(t, stored(t, model.Route{Prices: test.prices}).Cost(test.usage), test.want)
		})
	}
}

func TestPricesAreChecked(t *testing.T) {
	faulttest.Expect(t, model.Provider{Name: "p", Models: []model.Spec{{Name: "m", Prices: []model.Price{
		{AboveInputTokens: 5, Input: -1}, {AboveInputTokens: 5, Output: math.Inf(1), CacheRead: new(math.NaN())},
	}}}}.Check(nil), "/models/0/prices/0/above_input_tokens", "/models/0/prices/0/input",
		"/models/0/prices/1/above_input_tokens", "/models/0/prices/1/output", "/models/0/prices/1/cache_read")
}
