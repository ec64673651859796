package model_test

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/testing/faulttest"
)

var now = time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)

const requestTokens = 7000

// fail reports each kind of failure in turn, or records a step. It returns what came of each report:
// "retry", the model switched to, or the word given up with.
func fail(t *testing.T, p model.Plan, tokens int, script string) (model.Plan, string) {
	t.Helper()
	var outcomes []string
	for word := range strings.FieldsSeq(script) {
		if word == "step" {
			p = p.Stepped()
			continue
		}
		next, recovery, err := stored(t, p).Recover(catalogue, model.Failure{Attempt: len(outcomes) + 1, Kind: model.FailureKind(word)}, tokens, now)
		if p = next; err != nil {
			t.Fatal(err)
		}
		outcome := cmp.Or(recovery.Failure, string(recovery.Action))
		if recovery.Action == model.ActionSwitch {
			outcome = p.Route.Model
		}
		outcomes = append(outcomes, outcome)
	}
	return p, strings.Join(outcomes, " ")
}

func TestRecover(t *testing.T) {
	const all = "a/other b/other b/org/big a/big-eu"
	for _, test := range []struct {
		name, fallbacks string
		constraint      model.Constraint
		script, want    string
	}{
		{"three attempts a route", "b/other", "any", "transient overloaded transient transient transient overloaded", "retry retry b/other retry retry no_selectable_fallback"},
		{"a step renews the attempts", "b/other", "any", "transient transient step transient transient transient", "retry retry retry retry b/other"},
		{"some failures switch at once", all, "any", "unavailable refused", "a/other b/other"},
		{"blocked content never switches", all, "any", "blocked", "blocked"},
		{"a request error never switches", all, "any", "transient request_error", "retry request_error"},
		{"an empty list never switches", "", "any", "unavailable", "no_selectable_fallback"},
		{"a step renews no spent route", "b/other a/big b/other", "any", "refused step refused", "b/other no_selectable_fallback"},
		{"same provider", all, "provider", "refused refused refused", "a/other a/big-eu no_selectable_fallback"},
		{"same model", all, "model", "refused refused refused", "b/org/big a/big-eu no_selectable_fallback"},
		{"same provider and model", all, "route", "refused refused", "a/big-eu no_selectable_fallback"},
		{"an alternative is exempt", "a/other a/small", "route", "refused", "a/small"},
	} {
		t.Run(test.name, func(t *testing.T) {
			selection := model.Selection{Source: model.SourceExplicit, Model: "a/big", Constraint: test.constraint, Alternatives: []string{"a/small"}}
			if _, got := fail(t, plan(t, model.Choice{ModelSelection: &selection}, strings.Fields(test.fallbacks)...), requestTokens, test.script); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestModelsWithNoIdentityAreNotTheSame(t *testing.T) {
	selection := model.Selection{Source: model.SourceExplicit, Model: "a/other", Constraint: model.ConstraintModel}
	if _, got := fail(t, plan(t, model.Choice{ModelSelection: &selection}, "b/other", "a/other"), requestTokens, "refused"); got != "a/other" {
		t.Errorf("switched to %s", got)
	}
}

func TestSkippedCandidatesAreRecorded(t *testing.T) {
	selection := model.Selection{Source: model.SourceDefault, Model: "a/big", Constraint: model.ConstraintProvider}
	p, _ := fail(t, plan(t, model.Choice{ModelSelection: &selection}, "a/big", "off/m", "a/gone", "b/other", "a/small", "a/other"), requestTokens+1, "refused")
	var got []string
	for i, attempt := range p.Attempts {
		if attempt.Skipped != (i > 0) || !attempt.At.Equal(now) {
			t.Errorf("attempt %d is %+v", i, attempt)
		}
		got = append(got, attempt.Model+" "+attempt.Outcome)
	}
	expectJSON(t, got, `["a/big refused","a/big spent","off/m provider_disabled","a/gone unknown_model","b/other outside_constraint","a/small too_small"]`)
}

func TestACandidateMustHoldTheAnswerToo(t *testing.T) {
	for output, want := range map[int]string{1000: "a/small", 1001: "a/other"} {
		if _, got := fail(t, plan(t, model.Choice{MaxOutputTokens: &output}, "a/small", "a/other"), 1, "refused"); got != want {
			t.Errorf("for %d tokens, switched to %s", output, got)
		}
	}
}

func TestEffortFollowsWhereItIsSupported(t *testing.T) {
	start := plan(t, model.Choice{ReasoningEnabled: new(true), ReasoningEffort: new("high")}, "b/other", "b/org/big")
	p, _ := fail(t, start, requestTokens, "refused")
	expectJSON(t, p.Route, `{"model":"b/other","credential":"B_KEY","reasoning_enabled":true}`)
	p, _ = fail(t, start, requestTokens, "refused refused")
	expectJSON(t, p.Route, `{"model":"b/org/big","credential":"B_KEY","reasoning_enabled":true,"reasoning_effort":"high","identity":"big"}`)
}

func TestARetryWaitsAsLongAsTheProviderAsks(t *testing.T) {
	_, recovery, _ := plan(t, model.Choice{}).Recover(catalogue, model.Failure{Attempt: 1, Kind: model.FailureOverloaded, RetryAfterMs: new(42)}, 0, now)
	expectJSON(t, recovery, `{"action":"retry","retry_after_ms":42}`)
}

func TestLateReportsChangeNothing(t *testing.T) {
	running, _ := fail(t, plan(t, model.Choice{}, "b/other"), requestTokens, "transient refused")
	over, _ := fail(t, plan(t, model.Choice{}), requestTokens, "blocked")
	for _, test := range []struct {
		plan    model.Plan
		failure model.Failure
		want    string
		faults  []string
	}{
		{running, model.Failure{Attempt: 1, Kind: "transient", RetryAfterMs: new(9)}, `{"action":"retry","retry_after_ms":500}`, nil},
		{running, model.Failure{Attempt: 2, Kind: "refused"}, `{"action":"switch"}`, nil},
		{over, model.Failure{Attempt: 1, Kind: "blocked"}, `{"action":"give_up","failure":"blocked"}`, nil},
		{running, model.Failure{Attempt: 2, Kind: "transient"}, "", []string{"/attempt stale_object"}},
		{running, model.Failure{Attempt: 4, Kind: "transient"}, "", []string{"/attempt stale_object"}},
		{over, model.Failure{Attempt: 2, Kind: "transient"}, "", []string{"/attempt stale_object"}},
		{running, model.Failure{Kind: "odd", RetryAfterMs: new(-1)}, "", []string{"/attempt", "/kind", "/retry_after_ms"}},
	} {
		after, recovery, err := test.plan.Recover(catalogue, test.failure, requestTokens, now)
		faulttest.Expect(t, fault.In(err), test.faults...)
		expectJSON(t, recovery, cmp.Or(test.want, `{"action":""}`))
		expectJSON(t, after, string(exact.Marshal(test.plan)))
	}
}
