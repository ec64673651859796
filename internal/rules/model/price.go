package model

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
)

const (
	tokensPerPrice = 1_000_000
	// maxPrice, a dollar a token, keeps every cost and every sum of costs finite.
	maxPrice = 1_000_000
)

// Price is what a million tokens cost, in US dollars. A model has one for each size of input that
// it charges differently, the smallest first.
type Price struct {
	// AboveInputTokens is the size of input beyond which the whole call is charged at this price.
	AboveInputTokens int     `json:"above_input_tokens,omitzero"`
	Input            float64 `json:"input"`
	Output           float64 `json:"output"`
	// CacheRead and CacheWrite are nil where such tokens cost what other input does, and Reasoning
	// where they cost what other output does.
	CacheRead  *float64 `json:"cache_read,omitzero"`
	CacheWrite *float64 `json:"cache_write,omitzero"`
	Reasoning  *float64 `json:"reasoning,omitzero"`
}

// Cost is what one call cost in US dollars. It is nil if the model has no price, or if a count
// that would change the sum is unknown or cannot be true.
func (r Route) Cost(u Usage) *float64 {
	if len(r.Prices) == 0 || u.InputTokens == nil || u.OutputTokens == nil {
		return nil
	}
	price := r.Prices[0]
	for _, tier := range r.Prices[1:] {
		if *u.InputTokens > tier.AboveInputTokens {
			price = tier
		}
	}
	input, inputKnown := charge(*u.InputTokens, price.Input, share{u.CachedInputTokens, price.CacheRead}, share{u.CacheWriteTokens, price.CacheWrite})
	output, outputKnown := charge(*u.OutputTokens, price.Output, share{u.ReasoningTokens, price.Reasoning})
	if !inputKnown || !outputKnown {
		return nil
	}
	return new((input + output) / tokensPerPrice)
}

// share is a part of a count of tokens, which may have a rate of its own.
type share struct {
	tokens *int
	rate   *float64
}

// charge sums the shares at their own rates, and the rest of the tokens at the given one.
func charge(tokens int, rate float64, shares ...share) (sum float64, known bool) {
	for _, s := range shares {
		if s.rate == nil || *s.rate == rate {
			continue
		}
		if s.tokens == nil || *s.tokens < 0 {
			return 0, false
		}
		sum += float64(*s.tokens) * *s.rate
		tokens -= *s.tokens
	}
	return sum + float64(tokens)*rate, tokens >= 0
}

// Free reports whether the model has prices, and all of them are 0.
func (m Model) Free() bool {
	return len(m.Prices) > 0 && !slices.ContainsFunc(m.Prices, func(p Price) bool {
		return slices.ContainsFunc(p.rates(), func(r rate) bool { return r.dollars != nil && *r.dollars > 0 })
	})
}

type rate struct {
	key     string
	dollars *float64
}

func (p Price) rates() []rate {
	return []rate{{"input", &p.Input}, {"output", &p.Output}, {"cache_read", p.CacheRead}, {"cache_write", p.CacheWrite}, {"reasoning", p.Reasoning}}
}

func checkPrices(prices []Price, at fault.Path) fault.List {
	var faults fault.List
	for i, price := range prices {
		at := at.Index(i)
		switch size := at.Key("above_input_tokens"); {
		case i == 0 && price.AboveInputTokens != 0:
			faults.Add(size.Invalid("the first price is for the smallest inputs, so it starts at 0 tokens"))
		case i > 0 && price.AboveInputTokens <= prices[i-1].AboveInputTokens:
			faults.Add(size.Invalid("each price must start at more tokens than the one before it"))
		}
		for _, r := range price.rates() {
			if r.dollars != nil && !(*r.dollars >= 0 && *r.dollars <= maxPrice) { // NaN fails both
				faults.Add(at.Key(r.key).Invalid("a price is from 0 to %d dollars for a million tokens, not %v", maxPrice, *r.dollars))
			}
		}
	}
	return faults
}
