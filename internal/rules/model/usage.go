package model

// Usage is what one call to a model took, or the sum of several. Nil is unknown, which is never 0.
type Usage struct {
	// InputTokens includes the cached ones, and OutputTokens those spent on reasoning.
	InputTokens       *int
	CachedInputTokens *int
	// CacheWriteTokens are input tokens that were written to a cache, which some providers charge more for.
	CacheWriteTokens *int
	OutputTokens     *int
	ReasoningTokens  *int
	LatencyMs        *int
	CostUSD          *float64
}
