// Package provider writes the body that a runtime sends to a model's provider. Target.Body writes
// that of a new capture, and Format1Body that of a capture in the first rendering format.
//
// # Replies
//
// A step's provider state is the model's reply: Chat's assistant message, Responses' output or
// Anthropic's content. It goes back only to the model that made it. The parts beside it say which
// calls were made; the state adds their order among the text, and the ids, signatures and hosted
// blocks. Whatever a state lacks, or has wrong, comes from the parts.
//
// # Stable prefixes
//
// A body is the model, the settings, the tools, the system text and then the messages. Each body
// repeats the one before up to the end of its messages, which is what a prompt cache needs, unless
// files give way, a hosted call is abandoned, or Claude's thinking has to be dropped.
package provider

import (
	"strings"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/media"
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

// Target is the model that a body is written for.
type Target struct {
	Format Format
	// Model is the whole provider/model reference.
	Model string
	// Identity and BaseURL are "" if unknown.
	Identity, BaseURL string
	// InputModalities is empty if they are unknown.
	InputModalities []string
	// Reasoning is whether the model reasons at all; nil if unknown.
	Reasoning                        *bool
	ReasoningEfforts                 []string
	ReasoningToggle, ReasoningBudget bool
	// OutputLimit is the most that the model can write.
	OutputLimit *int
	// ContextWindow, if known, bounds the max_tokens that Anthropic's format requires.
	ContextWindow *int
}

// Request is one round of a turn, in no provider's form. A nil setting is the model's default.
type Request struct {
	Instructions string
	Entries      []prompt.Entry
	// Tools is what the same target's Tools returned for the same Names.
	Tools            exact.JSON
	Names            Names
	ReasoningEnabled *bool
	ReasoningEffort  *string
	MaxOutputTokens  *int
	// Options is an object that is merged over the settings; see CheckOptions.
	Options exact.JSON
	// ReadFiles returns base64 by digest. Body calls it at most once, and only for the files that it sends.
	ReadFiles func([]media.File) (map[string]string, error)
}

// Body writes a request, and leaves its entries unchanged. Any format but the other two is
// OpenAIChat. The only error is that of ReadFiles.
func (t Target) Body(r Request) (exact.Text, error) {
	b := &builder{dialect: t.dialect(), request: r, tools: r.Tools}
	b.ids = b.callIDs()
	b.splitEntries()
	b.ensureTools()
	fileBytes, err := b.attachFiles()
	if err != nil {
		return "", err
	}
	scratch := buffers.Get()
	defer buffers.Put(scratch)
	scratch.Grow(b.sizeHint() + fileBytes)
	b.buf = scratch.AvailableBuffer()
	b.raw(`{"model":`).text(t.Model[strings.IndexByte(t.Model, '/')+1:])
	switch b.Format {
	case AnthropicMessages:
		b.writeAnthropic()
	case OpenAIResponses:
		b.writeResponses()
	default:
		b.writeChat()
	}
	return exact.Text(b.raw("}").buf), nil
}

// builder is one body in the making.
type builder struct {
	writer
	dialect
	request  Request
	tools    exact.JSON
	messages []message
	ids      *callIDs
	// placeholderTool says that the tools are there only because the history has calls.
	placeholderTool bool
}

// sizeHint is a little more than most bodies need, so that the buffer is allocated once.
func (b *builder) sizeHint() int {
	const perBody, perPart = 1024, 96
	size, text := perBody+len(b.tools)+len(b.request.Options), len(b.request.Instructions)
	for i := range b.messages {
		m := &b.messages[i]
		said := 0
		for j := range m.parts {
			part := &m.parts[j]
			said += len(part.Text) + len(part.Arguments)
			size += perPart + len(part.CallID) + len(part.Name)
		}
		text += max(said, len(m.state))
	}
	return size + text + text/8 // for escapes
}

// writeHead writes all that comes between the model and the prompt.
func (b *builder) writeHead(settings object) {
	b.members(settings)
	if hasElements(b.tools) {
		b.key("tools").value(b.tools)
	}
}

// outputTokens is the limit that the input asked for, within the model's; 0 if it asked for none.
func (b *builder) outputTokens() int {
	return atMost(optional.Value(b.request.MaxOutputTokens), optional.Value(b.OutputLimit))
}

// atMost applies a limit, of which 0 is none.
func atMost(n, limit int) int {
	if limit > 0 {
		return min(n, limit)
	}
	return n
}
