package tools_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func tryReportFailure(chat scenario.Chat, execution string, attempt int, kind string, fields ...ambertest.Vars) *ambertest.Response {
	chat.T.Helper()
	return chat.As(chat.Wren).Try("reportModelFailure", "action retryAfterMs execution { route { model } }",
		ambertest.Vars{"execution": execution, "attempt": attempt, "kind": kind}, fields...)
}

// reportFailure reports the execution's next failure, and returns the action and the model to call now.
func reportFailure(chat scenario.Chat, execution, kind string) gjson.Result {
	chat.T.Helper()
	made := chat.As(chat.Wren).ReadExecution(execution, "attempts { skipped }").Get("attempts.#(skipped==false)#|#").Int()
	return expect.Accepted(chat.T, tryReportFailure(chat, execution, int(made)+1, kind)).Get("data.payload.[action,execution.route.model]")
}

func wantAttempts(chat scenario.Chat, execution, want string) {
	chat.T.Helper()
	var got []string
	for attempt := range chat.ReadExecution(execution, "attempts { model outcome }").Get("attempts").Values() {
		got = append(got, attempt.Get("model").Str+" "+attempt.Get("outcome").Str)
	}
	if strings.Join(got, ", ") != want {
		chat.T.Errorf("got  %s\nwant %s", strings.Join(got, ", "), want)
	}
}

// addProviders adds two providers, each of which serves the model "one".
func addProviders(chat scenario.Chat) {
	chat.T.Helper()
	expect.Accepted(chat.T, scenario.PutModelProvider(chat.App.Owner, `{"name":"a","credential":"A_KEY","models":[
		{"name":"one","identity":"one","reasoning_efforts":["low","high"]},{"name":"one-again","identity":"one"},{"name":"two"},
		{"name":"hidden","hidden":true},{"name":"tiny","context_window":10}]}`))
	expect.Accepted(chat.T, scenario.PutModelProvider(chat.App.Owner, `{"name":"b","credential":"B_KEY","models":[{"name":"one","identity":"one"},{"name":"three"}]}`))
}

func TestARouteGetsThreeAttemptsInARow(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		chat.Declare(scenario.WithBash + `,"default_model":"a/one","fallback_models":["b/one"]`)
		turn := chat.StartTurn("Go.")
		for range 2 {
			expect.Text(t, tryReportFailure(chat, turn, 1, "OVERLOADED", ambertest.Vars{"retryAfterMs": 1234}).Get("data.payload.[action,retryAfterMs]"), `["RETRY",1234]`)
		}
		tryReportFailure(chat, turn, 1, "REFUSED").Refused("stale_object")
		expect.Text(t, tryReportFailure(chat, turn, 3, "TRANSIENT").Get("data.payload.[action,userErrors.0.code]"), `[null,"stale_object"]`)
		expect.Text(t, reportFailure(chat, turn, "TRANSIENT"), `["RETRY","a/one"]`)
		chat.RecordCall(turn, `zsh {}`)
		for _, want := range []string{`["RETRY","a/one"]`, `["RETRY","a/one"]`, `["SWITCH","b/one"]`, `["RETRY","b/one"]`, `["RETRY","b/one"]`, `["GIVE_UP","b/one"]`} {
			expect.Text(t, reportFailure(chat, turn, "TRANSIENT"), want)
		}
		chat.WantStatus(turn, "FAILED no_selectable_fallback")
		expect.Text(t, tryReportFailure(chat, turn, 5, "TRANSIENT").Get("data.payload.action"), "SWITCH")
	})
}

func TestASwitchWalksTheFrozenListAndRenewsNothing(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		chat.Declare(scenario.WithBash + `,"default_model":"a/one","fallback_models":["a/one","a/hidden","gone/m","a/tiny","b/one","b/three","a/two","b/one"]`)
		turn := chat.StartTurn("Go.")
		chat.Declare(`"fallback_models":["` + scenario.SpareModel + `"]`)
		expect.Text(t, reportFailure(chat, turn, "REFUSED"), `["SWITCH","b/one"]`)
		expect.Text(t, chat.ReadExecution(turn, "route { credential } request").Get("[route.credential,request.model]"), `["B_KEY","one"]`)
		expect.Accepted(t, scenario.PutModelProvider(chat.App.Owner, `{"name":"b","enabled":false,"models":[]}`))
		expect.Text(t, reportFailure(chat, turn, "UNAVAILABLE"), `["SWITCH","a/two"]`)
		addProviders(chat)
		expect.Text(t, reportFailure(chat, turn, "UNAVAILABLE"), `["GIVE_UP","a/two"]`)
		wantAttempts(chat, turn, "a/one refused, a/one spent, a/hidden model_hidden, gone/m unknown_provider, a/tiny too_small, "+
			"b/one unavailable, b/three provider_disabled, a/two unavailable, b/one spent")
	})
}

func TestWhatNeverSwitches(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		chat.Declare(`"fallback_models":["` + scenario.SpareModel + `"]`)
		gaveUp := func(turn, kind, why string) {
			t.Helper()
			expect.Text(t, reportFailure(chat, turn, kind), `["GIVE_UP","`+scenario.UsualModel+`"]`)
			chat.WantStatus(turn, "FAILED "+why)
		}
		gaveUp(chat.StartTurn("Go."), "BLOCKED", "blocked")
		gaveUp(chat.StartTurn("Go."), "REQUEST_ERROR", "request_error")
		gaveUp(chat.StartTurn("Go.", ambertest.Vars{"fallbackModels": []string{}}), "UNAVAILABLE", "no_selectable_fallback")
		chat.Declare(`"fallback_models":[]`)
		gaveUp(chat.StartTurn("Go."), "REFUSED", "no_selectable_fallback")

		// The default model is no fallback for one that an input chose.
		expect.Text(t, reportFailure(chat, chat.StartTurn("Go.", ambertest.Vars{"model": scenario.SpareModel}), "UNAVAILABLE"), `["GIVE_UP","`+scenario.SpareModel+`"]`)
	})
}

func TestAConstraintBoundsTheFallbacks(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		chat.Declare(`"default_model":"a/one","fallback_models":["b/three","a/two","b/one","a/one-again"]`)
		switched := func(constraint string, alternatives ...string) gjson.Result {
			selection := ambertest.Vars{"source": "EXPLICIT", "model": "a/one", "constraint": constraint, "alternatives": alternatives}
			return reportFailure(chat, chat.OpenAnother().StartTurn("Go.", ambertest.Vars{"modelSelection": selection}), "UNAVAILABLE").Get("1")
		}
		expect.Text(t, switched("ANY"), "b/three")
		expect.Text(t, switched("PROVIDER"), "a/two")
		expect.Text(t, switched("MODEL"), "b/one")
		expect.Text(t, switched("ROUTE"), "a/one-again")
		expect.Text(t, switched("ROUTE", "a/two"), "a/two")
	})
}

func TestReasoningControlsAreIndependent(t *testing.T) {
	scenario.RunToolChat(t, func(t *testing.T, chat scenario.Chat) {
		addProviders(chat)
		chat.Declare(`"default_model":"a/one","fallback_models":["a/two"]`)
		const route = "route { model reasoningEnabled reasoningEffort } modelSelection { source model constraint }"
		expect.Text(t, chat.ReadExecution(chat.OpenAnother().StartTurn("Go."), route).Get("@values.#.@values"), `[["a/one",null,null],["DEFAULT","a/one","ANY"]]`)
		expect.Text(t, chat.ReadExecution(chat.OpenAnother().StartTurn("Go.", ambertest.Vars{"reasoningEffort": "low"}), route).Get("route.@values"), `["a/one",null,"low"]`)
		expect.Contains(t, chat.OpenAnother().TrySubmit("Go.", ambertest.Vars{"model": "a/two", "reasoningEffort": "low"}).Body, "unsupported_reasoning_effort")

		turn := chat.StartTurn("Go.", ambertest.Vars{"reasoningEnabled": true, "reasoningEffort": "high"})
		expect.Text(t, chat.NextRequest(turn).Get("reasoning_effort"), "high")
		reportFailure(chat, turn, "UNAVAILABLE")
		expect.Text(t, chat.ReadExecution(turn, route).Get("route.@values"), `["a/two",true,null]`) // it has no such effort
	})
}
