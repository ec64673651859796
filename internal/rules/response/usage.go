package response

import (
	"cmp"
	"math"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/rules/model"
)

func chatUsage(usage gjson.Result) model.Usage {
	u := model.Usage{
		InputTokens:       count(usage, "prompt_tokens"),
		CachedInputTokens: count(usage, "prompt_tokens_details.cached_tokens", "prompt_cache_hit_tokens", "cached_tokens"),
		CacheWriteTokens:  count(usage, "prompt_tokens_details.cache_write_tokens"),
		OutputTokens:      count(usage, "completion_tokens"),
		ReasoningTokens:   count(usage, "completion_tokens_details.reasoning_tokens"),
	}
	// Gemini and xAI count reasoning in the total, and not in the completion.
	if total := count(usage, "total_tokens"); total != nil && u.InputTokens != nil && u.OutputTokens != nil {
		if rest := *total - *u.InputTokens - *u.OutputTokens; rest > 0 {
			*u.OutputTokens += rest
			u.ReasoningTokens = cmp.Or(u.ReasoningTokens, &rest)
		}
	}
	return u
}

func responsesUsage(usage gjson.Result) model.Usage {
	return model.Usage{
		InputTokens:       count(usage, "input_tokens"),
		CachedInputTokens: count(usage, "input_tokens_details.cached_tokens"),
		CacheWriteTokens:  count(usage, "input_tokens_details.cache_write_tokens"),
		OutputTokens:      count(usage, "output_tokens"),
		ReasoningTokens:   count(usage, "output_tokens_details.reasoning_tokens"),
	}
}

func anthropicUsage(usage gjson.Result) model.Usage {
	u := model.Usage{
		InputTokens:       count(usage, "input_tokens"),
		CachedInputTokens: count(usage, "cache_read_input_tokens"),
		CacheWriteTokens:  count(usage, "cache_creation_input_tokens"),
		OutputTokens:      count(usage, "output_tokens"),
		ReasoningTokens:   count(usage, "output_tokens_details.thinking_tokens"),
	}
	// Anthropic's input is only what the cache had no part in.
	for _, cached := range []*int{u.CachedInputTokens, u.CacheWriteTokens} {
		if u.InputTokens != nil && cached != nil {
			u.InputTokens = asCount(float64(*u.InputTokens) + float64(*cached))
		}
	}
	return u
}

// count reads the first of the paths that is set; nil if that is no count.
func count(usage gjson.Result, paths ...string) *int {
	if value := first(usage, paths...); value.Type == gjson.Number {
		return asCount(value.Num)
	}
	return nil
}

// asCount returns nil for a number that is negative, has a fraction, or outgrows GraphQL's Int.
func asCount(n float64) *int {
	if n < 0 || n > math.MaxInt32 || n != math.Trunc(n) {
		return nil
	}
	return new(int(n))
}
