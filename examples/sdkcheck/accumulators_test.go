package sdkcheck

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicsse "github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
	"github.com/google/go-cmp/cmp"
	"github.com/openai/openai-go/v3"
	openaisse "github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/response"
)

const seeds = 300

// finding is what Amber and an SDK must agree on.
type finding struct {
	Text  string
	Calls []response.Call
	Usage model.Usage
}

func TestTheSDKsAndAmberReadTheSame(t *testing.T) {
	t.Run("chat", func(t *testing.T) {
		agree(t, provider.OpenAIChat, (*author).chat, "choices.0.message", accumulateChat, findInChat)
	})
	t.Run("responses", func(t *testing.T) {
		agree(t, provider.OpenAIResponses, (*author).responses, "output", accumulateResponses, findInResponses)
	})
	t.Run("anthropic", func(t *testing.T) {
		agree(t, provider.AnthropicMessages, (*author).anthropic, "content", accumulateAnthropic, findInAnthropic)
	})
}

func agree[Reply any](t *testing.T, format provider.Format, write func(*author) object, statePath string,
	accumulate func(*http.Response) (*Reply, error), find func(*Reply) finding,
) {
	texts, calls := 0, 0
	for seed := range uint64(seeds) {
		a := newAuthor(seed)
		whole, stream := a.encode(write(a)), a.stream.String()
		decoded := new(Reply)
		accumulated, err := accumulate(&http.Response{Body: io.NopCloser(strings.NewReader(stream))})
		if err = errors.Join(err, json.Unmarshal([]byte(whole), decoded)); err != nil {
			t.Fatalf("seed %d: the SDK: %v\n%s", seed, err, stream)
		}
		for body, reply := range map[string]*Reply{whole: decoded, stream: accumulated} {
			got := response.Read(format, http.StatusOK, body)
			if diff := cmp.Diff(find(reply), finding{got.Text, got.Calls, got.Usage}); diff != "" {
				t.Fatalf("seed %d: %s (-SDK +Amber)\n%s\n%s", seed, got.Message, diff, body)
			}
			if diff := cmp.Diff(gjson.Get(whole, statePath).Value(), gjson.ParseBytes(got.State).Value()); diff != "" {
				t.Fatalf("seed %d: the state (-written +Amber)\n%s\n%s", seed, diff, body)
			}
			texts, calls = texts+min(len(got.Text), 1), calls+len(got.Calls)
		}
	}
	if texts < seeds/2 || calls < seeds/2 {
		t.Errorf("only %d texts and %d calls were compared", texts, calls)
	}
}

func tokens(n int64) *int { return new(int(n)) }

func accumulateChat(body *http.Response) (*openai.ChatCompletion, error) {
	var accumulator openai.ChatCompletionAccumulator
	stream := openaisse.NewStream[openai.ChatCompletionChunk](openaisse.NewDecoder(body), nil)
	for stream.Next() {
		if !accumulator.AddChunk(stream.Current()) {
			return nil, errors.New("a chunk was refused")
		}
	}
	return &accumulator.ChatCompletion, stream.Err()
}

func findInChat(reply *openai.ChatCompletion) finding {
	message, usage := reply.Choices[0].Message, reply.Usage
	found := finding{Text: message.Content, Usage: model.Usage{
		InputTokens:       tokens(usage.PromptTokens),
		CachedInputTokens: tokens(usage.PromptTokensDetails.CachedTokens),
		OutputTokens:      tokens(usage.CompletionTokens),
		ReasoningTokens:   tokens(usage.CompletionTokensDetails.ReasoningTokens),
	}}
	for _, call := range message.ToolCalls {
		found.Calls = append(found.Calls, response.Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}
	return found
}

func accumulateResponses(body *http.Response) (*responses.Response, error) {
	var accumulator responses.ResponseAccumulator
	stream := openaisse.NewStream[responses.ResponsesServerEventUnion](openaisse.NewDecoder(body), nil)
	for stream.Next() {
		if err := accumulator.AddEvent(stream.Current()); err != nil {
			return nil, err
		}
	}
	reply, err := accumulator.ReconstructedResponse()
	return reply, errors.Join(stream.Err(), err)
}

func findInResponses(reply *responses.Response) finding {
	usage := reply.Usage
	found := finding{Text: reply.OutputText(), Usage: model.Usage{
		InputTokens:       tokens(usage.InputTokens),
		CachedInputTokens: tokens(usage.InputTokensDetails.CachedTokens),
		CacheWriteTokens:  tokens(usage.InputTokensDetails.CacheWriteTokens),
		OutputTokens:      tokens(usage.OutputTokens),
		ReasoningTokens:   tokens(usage.OutputTokensDetails.ReasoningTokens),
	}}
	for _, item := range reply.Output {
		if call, ok := item.AsAny().(responses.ResponseFunctionToolCall); ok {
			found.Calls = append(found.Calls, response.Call{ID: call.CallID, Name: call.Name, Arguments: call.Arguments})
		}
	}
	return found
}

func accumulateAnthropic(body *http.Response) (*anthropic.Message, error) {
	var message anthropic.Message
	stream := anthropicsse.NewStream[anthropic.MessageStreamEventUnion](anthropicsse.NewDecoder(body), nil)
	for stream.Next() {
		if err := message.Accumulate(stream.Current()); err != nil {
			return nil, err
		}
	}
	return &message, stream.Err()
}

func findInAnthropic(reply *anthropic.Message) finding {
	usage := reply.Usage
	found := finding{Usage: model.Usage{
		InputTokens:       tokens(usage.InputTokens + usage.CacheReadInputTokens + usage.CacheCreationInputTokens),
		CachedInputTokens: tokens(usage.CacheReadInputTokens),
		CacheWriteTokens:  tokens(usage.CacheCreationInputTokens),
		OutputTokens:      tokens(usage.OutputTokens),
		ReasoningTokens:   tokens(usage.OutputTokensDetails.ThinkingTokens),
	}}
	for _, block := range reply.Content {
		switch block := block.AsAny().(type) {
		case anthropic.TextBlock:
			found.Text += block.Text
		case anthropic.ToolUseBlock:
			found.Calls = append(found.Calls, response.Call{ID: block.ID, Name: block.Name, Arguments: string(block.Input)})
		}
	}
	return found
}
