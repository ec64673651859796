package provider

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

var (
	gptChat      = Target{Format: OpenAIChat, Model: "openai/gpt-5", Reasoning: new(true), ReasoningEfforts: []string{"minimal", "low", "medium", "high"}}
	gptResponses = Target{Format: OpenAIResponses, Model: "openai/gpt-5.2", Reasoning: new(true), ReasoningEfforts: []string{"none", "low", "medium", "high"}}
	oldClaude    = Target{Format: AnthropicMessages, Model: "anthropic/claude-sonnet-4-5", Reasoning: new(true), ReasoningBudget: true, OutputLimit: new(64000)}
	newClaude    = Target{Format: AnthropicMessages, Model: "anthropic/claude-fable-5-1", Reasoning: new(true), ReasoningEfforts: []string{"low", "high"}, OutputLimit: new(128000)}
	routedClaude = Target{Model: "openrouter/anthropic/claude-sonnet-4.5", Reasoning: new(true), ReasoningToggle: true, ReasoningBudget: true}
	gemini3      = Target{Model: "google/gemini-3-pro-preview"}
	deepSeekV4   = Target{Model: "deepseek/deepseek-v4-pro", Reasoning: new(true), ReasoningToggle: true, ReasoningEfforts: []string{"high", "max"}}
	mistralLarge = Target{Model: "mistral/mistral-large-latest", InputModalities: []string{"text", "image"}}
	unknownModel = Target{Model: "acme/one"}

	targets = []Target{gptChat, gptResponses, oldClaude, newClaude, routedClaude, gemini3, deepSeekV4, mistralLarge, unknownModel}
)

const thought = `{"type":"thinking","thinking":"hm","signature":"sig"}`

// wholeState is a reply that reasons, says "Looking." and calls bash under an id.
func wholeState(format Format, id string) string {
	state := `{"role":"assistant","content":"Looking.","reasoning_details":[{"type":"reasoning.encrypted","data":"sig","id":"ID"}],` +
		`"tool_calls":[{"id":"ID","type":"function","function":{"name":"bash","arguments":"{\"a\": 1}"}}]}`
	switch format {
	case AnthropicMessages:
		state = `[` + thought + `,{"type":"text","text":"Looking."},{"type":"tool_use","id":"ID","name":"bash","input":{"a":1},"caller":{"type":"direct"}}]`
	case OpenAIResponses:
		state = `[{"id":"rs_ID","type":"reasoning","summary":[],"encrypted_content":"sig"},` +
			`{"id":"msg_ID","type":"message","status":"completed","role":"assistant","phase":"commentary","content":[{"type":"output_text","annotations":[],"text":"Looking."}]},` +
			`{"id":"fc_ID","type":"function_call","status":"completed","call_id":"ID","name":"bash","arguments":"{\"a\": 1}"}]`
	default:
	}
	return strings.ReplaceAll(state, "ID", id)
}

func textPart(text string, files ...media.File) prompt.Part {
	return prompt.Part{Type: prompt.TextPart, Text: text, Files: files}
}

func statePart(by Target, state string) prompt.Part {
	return prompt.Part{Type: prompt.ProviderStatePart, Model: by.Model, State: exact.JSON(state)}
}

func staleState(by Target, state string) prompt.Part {
	part := statePart(by, state)
	part.Stale = true
	return part
}

func callPart(id, name, arguments string) prompt.Part {
	return prompt.Part{Type: prompt.ToolCallPart, CallID: id, Name: name, Arguments: exact.JSON(arguments)}
}

func user(text string, files ...media.File) prompt.Entry {
	return prompt.Entry{Role: prompt.User, Parts: []prompt.Part{textPart(text, files...)}}
}

func reply(parts ...prompt.Part) prompt.Entry {
	return prompt.Entry{Role: prompt.Assistant, Parts: parts}
}

func result(id string, files ...media.File) prompt.Entry {
	return prompt.Entry{Role: prompt.Tool, Parts: []prompt.Part{{Type: prompt.ToolResultPart, CallID: id, Text: "done", Files: files}}}
}

func wholeRound(by Target, id string, files ...media.File) []prompt.Entry {
	return []prompt.Entry{reply(statePart(by, wholeState(by.Format, id)), textPart("Looking."), callPart(id, "bash", `{"a":1}`)), result(id, files...)}
}

func png(digest string, side, size int) media.File {
	return media.File{Digest: digest, MediaType: "image/png", Width: side, Height: side, Bytes: size}
}

// readDigests gives each file its digest for data.
func readDigests(files []media.File) (map[string]string, error) {
	data := map[string]string{}
	for _, f := range files {
		data[f.Digest] = f.Digest
	}
	return data, nil
}

func request(target Target, entries ...prompt.Entry) Request {
	return Request{Entries: entries, Tools: target.Tools(offered, nil, Names{}), ReadFiles: readDigests}
}

// body fails the test unless the request makes valid JSON with no repeated key, and stays as it was.
func body(t rapid.TB, target Target, r Request) gjson.Result {
	t.Helper()
	before := fmt.Sprint(r.Entries)
	data, err := target.Body(r)
	if err != nil || !exact.JSON(data).IsValid() {
		t.Fatalf("%v: %s", err, data)
	}
	if fmt.Sprint(r.Entries) != before {
		t.Fatalf("the entries changed")
	}
	return gjson.Parse(string(data))
}

func expect(t *testing.T, name, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", name, got, want)
	}
}
