package tests

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func (r rig) tryFail(execution string, attempt int, kind string, fields ...ambertest.Vars) *ambertest.Response {
	r.t.Helper()
	return r.by(r.wren).try("reportModelFailure", "action retryAfterMs execution { route { model } }",
		ambertest.Vars{"execution": execution, "attempt": attempt, "kind": kind}, fields...)
}

// fail reports the execution's next failure, and returns the action and the model to call now.
func (r rig) fail(execution, kind string) gjson.Result {
	r.t.Helper()
	made := r.by(r.wren).execution(execution, "attempts { skipped }").Get("attempts.#(skipped==false)#|#").Int()
	return wantAccepted(r.t, r.tryFail(execution, int(made)+1, kind)).Get("data.payload.[action,execution.route.model]")
}

func (r rig) wantAttempts(execution, want string) {
	r.t.Helper()
	var got []string
	for attempt := range r.execution(execution, "attempts { model outcome }").Get("attempts").Values() {
		got = append(got, attempt.Get("model").Str+" "+attempt.Get("outcome").Str)
	}
	if strings.Join(got, ", ") != want {
		r.t.Errorf("got  %s\nwant %s", strings.Join(got, ", "), want)
	}
}

// stockModels adds two providers, each of which serves the model "one".
func (r rig) stockModels() {
	r.t.Helper()
	wantAccepted(r.t, putModelProvider(r.app.Owner, `{"name":"a","credential":"A_KEY","models":[
		{"name":"one","identity":"one","reasoning_efforts":["low","high"]},{"name":"one-again","identity":"one"},{"name":"two"},
		{"name":"hidden","hidden":true},{"name":"tiny","context_window":10}]}`))
	wantAccepted(r.t, putModelProvider(r.app.Owner, `{"name":"b","credential":"B_KEY","models":[{"name":"one","identity":"one"},{"name":"three"}]}`))
}

func TestARouteGetsThreeAttemptsInARow(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.stockModels()
		r.declare(withBash + `,"default_model":"a/one","fallback_models":["b/one"]`)
		turn := r.start("Go.")
		for range 2 {
			wantText(t, r.tryFail(turn, 1, "OVERLOADED", ambertest.Vars{"retryAfterMs": 1234}).Get("data.payload.[action,retryAfterMs]"), `["RETRY",1234]`)
		}
		r.tryFail(turn, 1, "REFUSED").Refused("stale_object")
		wantText(t, r.tryFail(turn, 3, "TRANSIENT").Get("data.payload.[action,userErrors.0.code]"), `[null,"stale_object"]`)
		wantText(t, r.fail(turn, "TRANSIENT"), `["RETRY","a/one"]`)
		r.call(turn, `zsh {}`)
		for _, want := range []string{`["RETRY","a/one"]`, `["RETRY","a/one"]`, `["SWITCH","b/one"]`, `["RETRY","b/one"]`, `["RETRY","b/one"]`, `["GIVE_UP","b/one"]`} {
			wantText(t, r.fail(turn, "TRANSIENT"), want)
		}
		r.wantState(turn, "FAILED no_selectable_fallback")
		wantText(t, r.tryFail(turn, 5, "TRANSIENT").Get("data.payload.action"), "SWITCH")
	})
}

func TestASwitchWalksTheFrozenListAndRenewsNothing(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.stockModels()
		r.declare(withBash + `,"default_model":"a/one","fallback_models":["a/one","a/hidden","gone/m","a/tiny","b/one","b/three","a/two","b/one"]`)
		turn := r.start("Go.")
		r.declare(`"fallback_models":["` + spareModel + `"]`)
		wantText(t, r.fail(turn, "REFUSED"), `["SWITCH","b/one"]`)
		wantText(t, r.execution(turn, "route { credential } request").Get("[route.credential,request.model]"), `["B_KEY","one"]`)
		wantAccepted(t, putModelProvider(r.app.Owner, `{"name":"b","enabled":false,"models":[]}`))
		wantText(t, r.fail(turn, "UNAVAILABLE"), `["SWITCH","a/two"]`)
		r.stockModels()
		wantText(t, r.fail(turn, "UNAVAILABLE"), `["GIVE_UP","a/two"]`)
		r.wantAttempts(turn, "a/one refused, a/one spent, a/hidden model_hidden, gone/m unknown_provider, a/tiny too_small, "+
			"b/one unavailable, b/three provider_disabled, a/two unavailable, b/one spent")
	})
}

func TestWhatNeverSwitches(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.declare(`"fallback_models":["` + spareModel + `"]`)
		gaveUp := func(turn, kind, why string) {
			t.Helper()
			wantText(t, r.fail(turn, kind), `["GIVE_UP","`+usualModel+`"]`)
			r.wantState(turn, "FAILED "+why)
		}
		gaveUp(r.start("Go."), "BLOCKED", "blocked")
		gaveUp(r.start("Go."), "REQUEST_ERROR", "request_error")
		gaveUp(r.start("Go.", ambertest.Vars{"fallbackModels": []string{}}), "UNAVAILABLE", "no_selectable_fallback")
		r.declare(`"fallback_models":[]`)
		gaveUp(r.start("Go."), "REFUSED", "no_selectable_fallback")

		// The default model is no fallback for one that an input chose.
		wantText(t, r.fail(r.start("Go.", ambertest.Vars{"model": spareModel}), "UNAVAILABLE"), `["GIVE_UP","`+spareModel+`"]`)
	})
}

func TestAConstraintBoundsTheFallbacks(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.stockModels()
		r.declare(`"default_model":"a/one","fallback_models":["b/three","a/two","b/one","a/one-again"]`)
		switched := func(constraint string, alternatives ...string) gjson.Result {
			selection := ambertest.Vars{"source": "EXPLICIT", "model": "a/one", "constraint": constraint, "alternatives": alternatives}
			return r.fail(r.open().start("Go.", ambertest.Vars{"modelSelection": selection}), "UNAVAILABLE").Get("1")
		}
		wantText(t, switched("ANY"), "b/three")
		wantText(t, switched("PROVIDER"), "a/two")
		wantText(t, switched("MODEL"), "b/one")
		wantText(t, switched("ROUTE"), "a/one-again")
		wantText(t, switched("ROUTE", "a/two"), "a/two")
	})
}

func TestReasoningControlsAreIndependent(t *testing.T) {
	runRig(t, func(t *testing.T, r rig) {
		r.stockModels()
		r.declare(`"default_model":"a/one","fallback_models":["a/two"]`)
		const route = "route { model reasoningEnabled reasoningEffort } modelSelection { source model constraint }"
		wantText(t, r.execution(r.open().start("Go."), route).Get("@values.#.@values"), `[["a/one",null,null],["DEFAULT","a/one","ANY"]]`)
		wantText(t, r.execution(r.open().start("Go.", ambertest.Vars{"reasoningEffort": "low"}), route).Get("route.@values"), `["a/one",null,"low"]`)
		wantMention(t, r.open().trySubmit("Go.", ambertest.Vars{"model": "a/two", "reasoningEffort": "low"}).Body, "unsupported_reasoning_effort")

		turn := r.start("Go.", ambertest.Vars{"reasoningEnabled": true, "reasoningEffort": "high"})
		wantText(t, r.nextBody(turn).Get("reasoning_effort"), "high")
		r.fail(turn, "UNAVAILABLE")
		wantText(t, r.execution(turn, route).Get("route.@values"), `["a/two",true,null]`) // it has no such effort
	})
}
