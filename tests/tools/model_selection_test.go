package tools_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestASelectionIsRecordedAndBindsFallbacksWhateverTheFirstRoute(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		chat.Declare(`"default_model":"a/one","fallback_models":["a/two","b/three"]`)
		for _, source := range []string{"DEFAULT", "INHERITED", "EXPLICIT"} {
			turn := chat.OpenAnother().StartTurn("Go.", ambertest.Vars{"modelSelection": ambertest.Vars{"source": source, "model": "b/one", "constraint": "PROVIDER"}})
			expect.Text(t, chat.ReadExecution(turn, "route { model } modelSelection { source model }").Get("@values.#.@values"), `[["a/one"],["`+source+`","b/one"]]`)
			expect.Text(t, reportFailure(chat, turn, "UNAVAILABLE"), `["SWITCH","b/three"]`)
		}
	})
}

func TestAnInputsFallbacksAreTriedInOrderInPlaceOfTheDeclaredOnes(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		chat.Declare(`"default_model":"a/one","fallback_models":["b/one"]`)
		turn := chat.StartTurn("Go.", ambertest.Vars{"fallbackModels": []string{"b/three", "a/two"}})
		for _, want := range []string{`["SWITCH","b/three"]`, `["SWITCH","a/two"]`, `["GIVE_UP","a/two"]`} {
			expect.Text(t, reportFailure(chat, turn, "UNAVAILABLE"), want)
		}
	})
}

func TestAnAnswerThatComesBackSwitchesOnlyAlongItsSourcesList(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		chat.Declare(scenario.WithKernel("graph.delegate_task") + `,"default_model":"a/one","fallback_models":["a/two"]`)
		parent := chat.StartTurn("Go.")
		child := delegate(chat, parent, `{"prompt":"Count."}`)
		chat.Complete(parent, "Started.")
		chat.Declare(`"default_model":"b/one","fallback_models":["b/three"]`) // no constraint rules these out
		chat.Complete(child.ActiveExecution(), "Three.")

		answer := chat.ActiveExecution()
		expect.Text(t, reportFailure(chat, answer, "UNAVAILABLE"), `["SWITCH","a/two"]`)
		expect.Text(t, reportFailure(chat, answer, "UNAVAILABLE"), `["GIVE_UP","a/two"]`)
		wantAttempts(chat, answer, "a/one unavailable, a/two unavailable")
	})
}
