package tests

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func (k talk) requestOf(execution, format string) string {
	k.t.Helper()
	return k.execution(execution, "request(format: "+format+")").Get("request").Raw
}

func TestEachRequestRepeatsTheOneBeforeByteForByte(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		k.writeSlot(k.workspace.ID, "CHARACTER", "Character.", ambertest.Vars{"role": "DEVELOPER"})
		k.remember(k.wren.ID, "note", "Memory.")
		before := map[string]string{}
		for n := range 5 {
			k.declare(withFunctions("read", "bash"), "You are {{agent}}.") // as an application does at each start
			execution := k.exchange(fmt.Sprint("Q", n), fmt.Sprint("A", n), inlineEntries(fmt.Sprintf(`{"role":"DEVELOPER","text":"Lead %d."}`, n/2)))
			for _, format := range []string{"OPENAI_CHAT", "OPENAI_RESPONSES", "ANTHROPIC_MESSAGES"} {
				request := k.requestOf(execution, format)
				if !strings.HasPrefix(request, before[format]) || !strings.Contains(request, fmt.Sprint("Q", n)) {
					t.Errorf("%s: turn %d does not start with the turn before:\n%s\n%s", format, n, before[format], request)
				}
				before[format] = strings.TrimSuffix(request, "]}")
			}
			if n == 2 {
				k.app.Restart()
			}
		}
	})
}

// Stored captures are rendered at each read, so a change to these values changes what old turns
// are said to have run with. Such a change needs a new prompt.Format.
func TestTheDigestAndRequestsOfFormat1(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		const tool = `{"type":"function","function":{"name":"count","parameters":{"type":"object","zeta":9007199254740993,"a":1.0}}}`
		k.declare(`"approval_mode":"bypass","tool_definitions":[`+tool+`]`, "You are {{agent}}, on {{date}}.")
		k.writeSlot(k.ada.ID, "PERSONA", "{{user}} says \"<é>\".\r\n", ambertest.Vars{"role": "DEVELOPER"})
		k.remember(k.wren.ID, "note", "Memory.", ambertest.Vars{"description": "A note."})
		first := k.start("Count.", inlineEntries(`{"role":"DEVELOPER","text":"Lead."}`))
		k.by(k.app.Executor(k.wren, "APPLICATION")).do("announceTools", "", ambertest.Vars{"tools": []ambertest.Vars{{"name": "count"}}})
		call := k.by(k.wren).do("recordStep", "step { toolCalls { id } }", ambertest.Vars{
			"execution": first, "number": 1, "text": "Counting.", "claim": true,
			"toolCalls": json.RawMessage(`[{"callId":"c1","name":"count","arguments":{"to":1e2}}]`),
		}).Get("step.toolCalls.0.id").Str
		k.by(k.wren).do("finishToolCall", "", ambertest.Vars{"toolCall": call, "result": json.RawMessage(`{"n":100.0}`)})
		k.complete(first, "A hundred.")
		second := k.start("Why?", ambertest.Vars{"maxOutputTokens": 64})

		var got strings.Builder
		fmt.Fprintln(&got, k.captured(first, "digest").Get("digest"))
		fmt.Fprintln(&got, k.captured(second, "digest").Get("digest"))
		for _, format := range []string{"OPENAI_CHAT", "OPENAI_RESPONSES", "ANTHROPIC_MESSAGES"} {
			fmt.Fprintln(&got, k.requestOf(second, format))
		}
		if got.String() != format1Turn {
			t.Errorf("got\n%swant\n%s", &got, format1Turn)
		}
	}, onNewYearsDay)
}

//go:embed testdata/format1_turn.txt
var format1Turn string

func TestARoundThatHasNotComeHasNoRequest(t *testing.T) {
	runTalk(t, func(t *testing.T, k talk) {
		execution := k.start("Go.")
		next := k.requestOf(execution, "OPENAI_CHAT")
		wantText(t, k.execution(execution, "a: request(step: 0) b: request(step: 1) c: request(step: 2)"), `{"a":null,"b":`+next+`,"c":null}`)
	})
}
