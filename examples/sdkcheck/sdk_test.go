package sdkcheck

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/provider"
)

var sdks = map[provider.Format]struct {
	check          func(body []byte) error
	state, options string
}{
	provider.OpenAIChat: {check[openai.ChatCompletionNewParams], "", `{"temperature":0.5}`},
	provider.OpenAIResponses: {
		check[responses.ResponseNewParams],
		`[{"type":"reasoning","id":"rs_1","summary":[{"type":"summary_text","text":"hm"}],"encrypted_content":"x"}]`,
		`{"reasoning":{"summary":"auto"}}`,
	},
	provider.AnthropicMessages: {
		check[anthropic.MessageNewParams],
		`[{"type":"thinking","thinking":"hm","signature":"x"},{"type":"redacted_thinking","data":"x"}]`,
		`{"cache_control":{"ttl":"1h"}}`,
	},
}

// check reads a body into an SDK's type and writes it out again. What the SDK does not know is lost
// on the way, and so shows as a difference.
func check[Params any](body []byte) error {
	var params Params
	if err := json.Unmarshal(body, &params); err != nil {
		return err
	}
	if field := missingField(reflect.ValueOf(params)); field != "" {
		return fmt.Errorf("%s is required", field)
	}
	again, err := json.Marshal(params)
	if err != nil {
		return err
	}
	var sent, kept any
	if err := json.Unmarshal(body, &sent); err != nil {
		return err
	}
	if err := json.Unmarshal(again, &kept); err != nil {
		return err
	}
	if diff := cmp.Diff(withoutNulls(sent), kept); diff != "" {
		return fmt.Errorf("the SDK changed the body (-sent +kept):\n%s", diff)
	}
	return nil
}

// withoutNulls drops null members, which the SDKs read as absent.
func withoutNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			if withoutNulls(member) == nil {
				delete(value, key)
			}
		}
	case []any:
		for _, element := range value {
			withoutNulls(element)
		}
	}
	return value
}

// missingField names a field under v that the SDK marks as required and that is not set.
func missingField(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Pointer:
		return missingField(v.Elem())
	case reflect.Slice:
		for _, element := range v.Seq2() {
			if name := missingField(element); name != "" {
				return name
			}
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if value.IsZero() && field.Tag.Get("api") == "required" {
				return v.Type().Name() + "." + field.Name
			}
			if !value.IsZero() && field.IsExported() {
				if name := missingField(value); name != "" {
					return name
				}
			}
		}
	}
	return ""
}

// conversation holds every kind of entry and tool that Amber writes.
func conversation(target provider.Target, request provider.Request) provider.Request {
	step := prompt.Round{State: prompt.State{Model: target.Model, JSON: exact.JSON(sdks[target.Format].state)}, Calls: []prompt.Call{
		{ID: "call_1", Name: "bash", Arguments: exact.JSON(`{"command":"ls"}`), Result: "a b"},
		{ID: "functions.now:1", Name: "now", Result: "denied", Failed: true},
	}}
	narrated := step
	narrated.Text = "Looking."
	turn := prompt.Turn{
		Environment: exact.JSON(`{"os":"linux"}`),
		Inline:      []prompt.Inline{{Role: prompt.Developer, Text: "Lead."}, {Role: prompt.User, Text: "Tail.", Position: prompt.Tail}},
		Prompt:      "List the files.",
		Rounds:      []prompt.Round{step, narrated, {Text: "Some.", Feedback: "Count them."}},
		Answer:      new("Two."),
	}
	blocks := prompt.Assemble(prompt.Material{
		Slots:   map[prompt.Slot]prompt.Draft{prompt.SystemPrompt: {Content: "Be brief."}, prompt.Character: {Content: "Ops."}},
		History: []prompt.Turn{turn},
		Current: prompt.Turn{Inline: []prompt.Inline{{Role: prompt.Developer, Text: "Another lead."}}, Prompt: "Again."},
	})
	request.Entries = append(prompt.Entries(blocks), prompt.RoundEntries(turn.Rounds)...)
	request.Instructions = "Instructions."
	request.Tools = target.Tools([]exact.JSON{
		exact.JSON(`{"type":"function","function":{"name":"bash","description":"Run a command.","strict":false,` +
			`"parameters":{"type":"object","properties":{"command":{"type":"string"}},"required":["command"]}}}`),
		exact.JSON(`{"type":"function","name":"now","strict":true}`),
	}, nil, provider.Names{})
	return request
}

func TestBodiesFitTheOfficialSDKs(t *testing.T) {
	for format, sdk := range sdks {
		for name, request := range map[string]provider.Request{
			"defaults":     {},
			"reasoning":    {ReasoningEnabled: new(true), ReasoningEffort: new("high"), MaxOutputTokens: new(4096)},
			"no reasoning": {ReasoningEnabled: new(false)},
			"a budget":     {ReasoningEnabled: new(true)},
			"options":      {ReasoningEffort: new("low"), Options: exact.JSON(sdk.options)},
		} {
			t.Run(string(format)+"/"+name, func(t *testing.T) {
				target := provider.Target{Format: format, Model: "openai/one"}
				if name == "a budget" && format == provider.AnthropicMessages {
					target.Model = "anthropic/claude-haiku-4-5"
				}
				body, _ := target.Body(conversation(target, request))
				if err := sdk.check([]byte(body)); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func TestAWrongBodyDoesNotFit(t *testing.T) {
	for format, sdk := range sdks {
		target := provider.Target{Format: format, Model: "openai/one"}
		written, _ := target.Body(conversation(target, provider.Request{}))
		body := string(written)
		for right, wrong := range map[string]string{
			`"tools":`: `"tool":`, `"name":"bash",`: ``, `"role":"user"`: `"role":"user","speaker":"Ada"`, `"model":"one"`: `"model":["one"]`,
		} {
			if sdk.check([]byte(strings.Replace(body, right, wrong, 1))) == nil {
				t.Errorf("%s: %q in place of %q went unnoticed", format, wrong, right)
			}
		}
	}
}
