package response_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/provider"
)

func TestUsage(t *testing.T) {
	for name, c := range map[string]struct {
		format provider.Format
		body   string
		want   model.Usage
	}{
		"unknown is not 0": {chat, chatStream("stop"), model.Usage{}},
		"0 is not unknown": {chat, `{"usage":{"prompt_tokens":0}}`, model.Usage{InputTokens: new(0)}},
		"what is no count": {
			responses, `{"usage":{"input_tokens":-1,"output_tokens":1e99,"input_tokens_details":{"cached_tokens":"3","cache_write_tokens":0.5}}}`,
			model.Usage{},
		},
		"DeepSeek's cache": {
			chat, `{"usage":{"prompt_tokens":9,"prompt_cache_hit_tokens":4}}`, model.Usage{InputTokens: new(9), CachedInputTokens: new(4)},
		},
		"OpenRouter's cache": {
			chat, `{"usage":{"prompt_tokens":9,"prompt_tokens_details":{"cached_tokens":4,"cache_write_tokens":2}}}`,
			model.Usage{InputTokens: new(9), CachedInputTokens: new(4), CacheWriteTokens: new(2)},
		},
		"Gemini's thinking": {
			chat, `{"usage":{"prompt_tokens":9,"completion_tokens":1,"total_tokens":30}}`,
			model.Usage{InputTokens: new(9), OutputTokens: new(21), ReasoningTokens: new(20)},
		},
		"running totals": {
			chat, sse(`{"usage":{"completion_tokens":1}}`, `{"usage":{"completion_tokens":2}}`) + chatStream("stop"), model.Usage{OutputTokens: new(2)},
		},
		"a failed response": {
			responses, sse(`{"type":"response.failed","response":{"error":{"message":"Oops"},"usage":{"input_tokens":7}}}`), model.Usage{InputTokens: new(7)},
		},
		"an error's own chunk":    {chat, sse(`{"error":{"message":"Oops"},"usage":{"prompt_tokens":7}}`), model.Usage{InputTokens: new(7)}},
		"a stream that broke off": {anthropic, sse(messageStart), model.Usage{InputTokens: new(5), OutputTokens: new(1)}},
		"Anthropic's cache": {
			anthropic, `{"usage":{"input_tokens":1,"cache_read_input_tokens":20,"cache_creation_input_tokens":300}}`,
			model.Usage{InputTokens: new(321), CachedInputTokens: new(20), CacheWriteTokens: new(300)},
		},
	} {
		if diff := cmp.Diff(c.want, read(t, c.format, 200, c.body).Usage); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
