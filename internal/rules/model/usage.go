package model

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
)

// Usage is what one call to a model took, or the sum of several. Nil is unknown, which is never 0.
type Usage struct {
	// InputTokens includes the cached ones, and OutputTokens those spent on reasoning.
	InputTokens       *int `json:"input_tokens,omitzero"`
	CachedInputTokens *int `json:"cached_input_tokens,omitzero"`
	// CacheWriteTokens are input tokens that were written to a cache, which some providers charge more for.
	CacheWriteTokens *int     `json:"cache_write_tokens,omitzero"`
	OutputTokens     *int     `json:"output_tokens,omitzero"`
	ReasoningTokens  *int     `json:"reasoning_tokens,omitzero"`
	LatencyMs        *int     `json:"latency_ms,omitzero"`
	CostUSD          *float64 `json:"cost_usd,omitzero"`
}

// Check returns every fault in a reported usage that stands at the given path.
func (u Usage) Check(at fault.Path) (faults fault.List) {
	for i, name := range []string{"input_tokens", "cached_input_tokens", "cache_write_tokens", "output_tokens", "reasoning_tokens", "latency_ms"} {
		faults.Add(fault.AtLeast(at.Key(name), *u.Counts()[i], 0))
	}
	if u.InputTokens != nil && optional.Value(u.CachedInputTokens)+optional.Value(u.CacheWriteTokens) > *u.InputTokens {
		faults.Add(at.Key("input_tokens").Invalid("the input tokens include those read from a cache and written to it, so they cannot be fewer"))
	}
	return faults
}

// Counts points at each figure but the cost. Statistics are stored in this order, so it must not change.
func (u *Usage) Counts() [6]**int {
	return [...]**int{&u.InputTokens, &u.CachedInputTokens, &u.CacheWriteTokens, &u.OutputTokens, &u.ReasoningTokens, &u.LatencyMs}
}

// Total adds up an execution's rounds. A figure that any reply lacks is unknown. A failed call adds
// what it reported, which is usually nothing: providers do not charge for an error.
func Total(replies, failures []Usage) (total Usage) {
	for i, count := range total.Counts() {
		*count = sum(replies, failures, func(u Usage) *int { return *u.Counts()[i] })
	}
	total.CostUSD = sum(replies, failures, func(u Usage) *float64 { return u.CostUSD })
	return total
}

func sum[N int | float64](replies, failures []Usage, figure func(Usage) *N) (total *N) {
	for i, u := range slices.Concat(replies, failures) {
		if n := figure(u); n != nil {
			total = new(optional.Value(total) + *n)
		} else if i < len(replies) {
			return nil
		}
	}
	return total
}
