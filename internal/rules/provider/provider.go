// Package provider writes the body that a runtime sends to a model's provider.
//
// # Stable prefixes
//
// A body is the model, the settings, the tools, the system text and then the messages, and an entry
// is written the same way whatever follows it. So each body repeats the one before up to the end of
// its messages, which is what a provider's prompt cache needs.
//
// # Provider state
//
// A step's provider state is the reasoning that its model wants back. It goes only to the model
// that made it, and only the pieces below do, so a runtime may record the reply whole:
//
//   - OpenAIChat: the assistant message, an object. Its reasoning, reasoning_content and
//     reasoning_details are replayed, and the extra_content of each of its tool_calls.
//   - OpenAIResponses: the output, an array. Its items of type reasoning are replayed.
//   - AnthropicMessages: the content, an array. Its thinking and redacted_thinking blocks are
//     replayed until they are stale, as those of an earlier turn are: Anthropic can refuse a block
//     once anything before it has changed.
package provider

import (
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// Format is a provider's kind of request body.
type Format string

// The formats: OpenAI's Chat Completions and Responses, and Anthropic's Messages.
const (
	OpenAIChat        Format = "openai_chat"
	OpenAIResponses   Format = "openai_responses"
	AnthropicMessages Format = "anthropic_messages"
)

// Request is one round of a turn, in no provider's form. A nil setting is the model's default.
type Request struct {
	// Model is the whole provider/model reference.
	Model        string
	Instructions string
	Entries      []prompt.Entry
	// Tools is what Tools returned for the same format.
	Tools            exact.JSON
	ReasoningEnabled *bool
	ReasoningEffort  *string
	MaxOutputTokens  *int
	// ModelOutputLimit is the most that the model can write. It caps MaxOutputTokens.
	ModelOutputLimit *int
	// Options is an object that is merged over the settings; see CheckOptions.
	Options exact.JSON
}

// Body writes the request in a format. Any format but the other two is OpenAIChat.
func Body(format Format, r Request) exact.JSON {
	w := &writer{buf: make([]byte, 0, r.sizeHint())}
	w.raw(`{"model":`).text(r.modelName())
	switch format {
	case AnthropicMessages:
		writeAnthropic(w, &r)
	case OpenAIResponses:
		writeResponses(w, &r)
	default:
		writeChat(w, &r)
	}
	return w.raw("}").buf
}

// sizeHint is a little more than most bodies need, so that the buffer is allocated once.
func (r *Request) sizeHint() int {
	const perBody, perPart = 512, 96
	text := len(r.Instructions)
	size := perBody + len(r.Model) + len(r.Tools) + len(r.Options)
	for _, entry := range r.Entries {
		for i := range entry.Parts {
			part := &entry.Parts[i]
			text += len(part.Text) + len(part.Arguments)
			size += perPart + len(part.CallID) + len(part.Name) + len(part.State)
		}
	}
	return size + text + text/8 // for escapes
}

// modelName is the provider's own name for the model.
func (r *Request) modelName() string { return r.Model[strings.IndexByte(r.Model, '/')+1:] }

func (r *Request) hasTools() bool { return len(r.Tools) > len("[]") }

// outputTokens is the limit that the input asked for, within the model's; 0 if it asked for none.
func (r *Request) outputTokens() int {
	if r.MaxOutputTokens == nil {
		return 0
	}
	return r.withinOutputLimit(*r.MaxOutputTokens)
}

func (r *Request) withinOutputLimit(tokens int) int {
	if r.ModelOutputLimit != nil && *r.ModelOutputLimit > 0 {
		return min(tokens, *r.ModelOutputLimit)
	}
	return tokens
}

// openAIEffort folds both reasoning controls into the one that OpenAI has; "" is the default.
func (r *Request) openAIEffort() string {
	switch {
	case r.ReasoningEnabled != nil && !*r.ReasoningEnabled:
		return "none"
	case r.ReasoningEffort != nil:
		return *r.ReasoningEffort
	case r.ReasoningEnabled != nil:
		return "medium" // some models do not reason unless they are given an effort
	}
	return ""
}
