package leases_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

var megabyte = strings.Repeat("word ", 200_000)

// aliased selects a field many times, which makes a large response of little data.
func aliased(field string, times int) string {
	var selection strings.Builder
	for i := range times {
		fmt.Fprintf(&selection, " f%d: %s", i, field)
	}
	return selection.String()
}

func TestAClaimOfCallsTakesNoMoreThanItsResponseCarries(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		const turns, callsEach = 8, 5
		for range turns {
			chat.RecordStep(chat.OpenAnother().StartTurn("Go."), slices.Repeat([]string{`bash {"text":"` + megabyte + `"}`}, callsEach)...)
		}
		for delivered := int64(0); delivered < turns*callsEach; {
			got := chat.As(chat.Application).Do("claimToolCalls", "toolCalls { arguments again: arguments }", vars{"limit": 100}).Get("toolCalls.#").Int()
			delivered += got
			claimed := chat.Wren.Must(`{ toolCalls(status: CLAIMED) { totalCount } }`).Get("toolCalls.totalCount").Int()
			if got < 2 || claimed != delivered {
				t.Fatalf("a claim gave %d calls: %d have been delivered, and %d claimed", got, delivered, claimed)
			}
		}
	})
}

func TestAClaimOfExecutionsTakesNoMoreThanItsResponseCarries(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		var turns []string
		for range 6 {
			turns = append(turns, chat.OpenAnother().StartTurn(megabyte))
		}
		take := func(selection string) int64 {
			return chat.Do("claimExecutions", "executions { "+selection+" }", vars{"limit": 100}).Get("executions.#").Int()
		}
		if got := take(aliased("request", 8)); got != 3 {
			t.Errorf("a claim gave %d executions of 8 MB, want 3", got)
		}
		if got := take("turn { " + aliased("prompt", 20) + " }"); got != 1 {
			t.Errorf("a claim gave %d executions of 20 MB, want 1", got)
		}
		wantClaim(chat, turns[4:]...)
	})
}

func TestAnOversizedRequestIsAnErrorOnThatFieldAlone(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		for range 17 {
			chat.RunTurn(megabyte, megabyte)
		}
		big, small := chat.StartTurn("Big."), chat.OpenAnother().StartTurn("Small.")

		events := chat.Wren.Subscribe(ambertest.SSE, `subscription { executionChanged { id request } }`)
		expect.Text(t, events.Event().Get("[data.executionChanged.id,data.executionChanged.request,errors.#.extensions.code,errors.0.path]"),
			`["`+big+`",null,["content_too_large"],["executionChanged","request"]]`)
		expect.Text(t, events.Next().Get("executionChanged.request.messages.@reverse.0.content"), "Small.")
		events.Close()

		claimed := chat.Try("claimExecutions", "executions { id request }", vars{"limit": 2})
		expect.Text(t, claimed.Get("[data.payload.executions.#.id,errors.#.path]"), `[["`+big+`","`+small+`"],[["payload","executions",0,"request"]]]`)
		expect.Text(t, claimed.Get("data.payload.executions.1.request.messages.@reverse.0.content"), "Small.")
	})
}

func TestAnOversizedEventDoesNotEndItsSubscription(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.RecordCall(chat.StartTurn(megabyte), `unknown {"text":"`+megabyte+`"}`)
		small := chat.OpenAnother().StartTurn("Small.")
		for _, selection := range []string{
			"turn { " + aliased("prompt", 40) + " }",                   // found while it is resolved
			"steps { toolCalls { " + aliased("arguments", 70) + " } }", // found while it is written
		} {
			events := chat.Wren.Subscribe(ambertest.SSE, "subscription { executionChanged { id "+selection+" } }")
			expect.Text(t, events.Event().Get("[data,errors.#.extensions.code]"), `[null,["content_too_large"]]`)
			expect.Text(t, events.Next().Get("executionChanged.id"), small)
			events.Close()
		}
	})
}
