package model

import (
	"cmp"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
)

// FailureKind is the runtime's word for how a call to the model failed.
type FailureKind string

// The kinds of failure.
const (
	FailureTransient    FailureKind = "transient"
	FailureOverloaded   FailureKind = "overloaded"
	FailureUnavailable  FailureKind = "unavailable"
	FailureRefused      FailureKind = "refused"
	FailureBlocked      FailureKind = "blocked"
	FailureRequestError FailureKind = "request_error"
	FailureOverflow     FailureKind = "context_overflow"
)

// Action is what the runtime should do about a failure.
type Action string

// The actions.
const (
	ActionRetry  Action = "retry"
	ActionSwitch Action = "switch"
	ActionGiveUp Action = "give_up"
)

// NoSelectableFallback is why an execution fails when it should switch and has no model left.
const NoSelectableFallback = "no_selectable_fallback"

// Why a candidate is skipped, besides the resolver's reasons.
const (
	skippedSpent      = "spent"
	skippedConstraint = "outside_constraint"
	skippedTooSmall   = "too_small"
)

const (
	attemptsPerRoute = 3
	firstBackoffMs   = 500
)

// Failure is one failed call to a model.
type Failure struct {
	Kind         FailureKind
	RetryAfterMs *int
	// Message is what the provider said, if that is known.
	Message *string
}

// Check returns every fault in a report of a failure.
func (f Failure) Check() (faults fault.List) {
	faults.Add(
		fault.OneOf(fault.Path{"kind"}, f.Kind,
			FailureTransient, FailureOverloaded, FailureUnavailable, FailureRefused, FailureBlocked, FailureRequestError, FailureOverflow),
		fault.AtLeast(fault.Path{"retry_after_ms"}, f.RetryAfterMs, 0))
	return faults
}

// Recovery is the answer to a Failure.
type Recovery struct {
	Action Action `json:"action"`
	// RetryAfterMs is how long to wait, under ActionRetry.
	RetryAfterMs *int `json:"retry_after_ms,omitzero"`
	// Failure is the word that the execution fails with, under ActionGiveUp.
	Failure string `json:"failure,omitzero"`
	// Attempts are the call that failed, and then each fallback that was passed over.
	Attempts []Attempt `json:"attempts"`
}

// Progress is how far recovery has gone. It holds no list of failures, so that an execution which
// fails in every round goes through the same few plans, and each is stored once.
type Progress struct {
	// Identity is that of the selected model, when the plan was made.
	Identity string `json:"identity"`
	// Effort and Reasoning are what was asked for, which each route uses if its model has it.
	Effort    *string `json:"effort,omitzero"`
	Reasoning *bool   `json:"reasoning,omitzero"`
	// Streak counts the current route's failures in a row.
	Streak int `json:"streak,omitzero"`
	// Next is the index of the first fallback that has not been looked at.
	Next int `json:"next,omitzero"`
	// Spent are the models that have been switched away from, in order.
	Spent []string `json:"spent,omitempty"`
	// Overflow is the last time that a provider found a request too long.
	Overflow Overflow `json:"overflow,omitzero"`
}

// Overflow is how many tokens, by Amber's count, a model is given after it has refused more.
type Overflow struct {
	Model  string `json:"model"`
	Tokens int    `json:"tokens"`
}

// Limit lowers a model's limit, of which 0 is none, if that is the model that overflowed.
func (o Overflow) Limit(model string, limit int) int {
	if o.Tokens == 0 || o.Model != model {
		return limit
	}
	return min(o.Tokens, cmp.Or(limit, o.Tokens))
}

// Stepped returns the plan after the model has answered: its route has all its attempts again.
func (p Plan) Stepped() Plan {
	p.Progress.Streak = 0
	return p
}

// Request is what recovery needs to know of the request that failed. Its tokens are by Amber's count.
type Request interface {
	// Tokens is its size once its rounds have been trimmed to fit a plan.
	Tokens(Plan) int
	// FrozenTokens is the part of it that cannot be trimmed.
	FrozenTokens(Route) int
	// Tools is how many tools it offers.
	Tools(Route) int
}

// Recover answers a failure of the current route.
func (p Plan) Recover(c *Catalogue, failure Failure, request Request, now time.Time) (Plan, Recovery) {
	recovery := Recovery{Attempts: []Attempt{{Model: p.Route.Model, Outcome: string(failure.Kind), Message: failure.Message, At: now}}}
	p.Progress.Streak++
	mayRetry := p.Progress.Streak < attemptsPerRoute
	switch kind := failure.Kind; {
	case kind == FailureBlocked, kind == FailureRequestError:
		recovery.Action, recovery.Failure = ActionGiveUp, string(kind)
		return p, recovery
	case (kind == FailureTransient || kind == FailureOverloaded) && mayRetry:
		recovery.Action, recovery.RetryAfterMs = ActionRetry, cmp.Or(failure.RetryAfterMs, new(firstBackoffMs*p.Progress.Streak))
		return p, recovery
	}
	tokens := request.Tokens(p)
	if failure.Kind == FailureOverflow {
		p.Progress.Overflow = Overflow{p.Route.Model, max(tokens-tokens/4, 1)}
		if mayRetry && request.Tokens(p) < tokens {
			recovery.Action, recovery.RetryAfterMs = ActionRetry, new(0)
			return p, recovery
		}
	}
	return p.switched(c, request, tokens, recovery)
}

// switched moves to the next fallback that can take the request, recording those it passes over.
func (p Plan) switched(c *Catalogue, request Request, requestTokens int, recovery Recovery) (Plan, Recovery) {
	p.Progress.Spent = append(slices.Clip(p.Progress.Spent), p.Route.Model)
	for _, ref := range p.FallbackModels[p.Progress.Next:] {
		p.Progress.Next++
		if reason := p.objection(c, ref, request, requestTokens); reason != "" {
			recovery.Attempts = append(recovery.Attempts, Attempt{Model: ref, Outcome: reason, Skipped: true, At: recovery.Attempts[0].At})
			continue
		}
		p.Route = p.routeTo(c, ref)
		p.Progress.Streak, recovery.Action = 0, ActionSwitch
		return p, recovery
	}
	recovery.Action, recovery.Failure = ActionGiveUp, NoSelectableFallback
	return p, recovery
}

// objection returns why a candidate cannot be switched to, or "".
func (p Plan) objection(c *Catalogue, ref string, request Request, requestTokens int) string {
	if slices.Contains(p.Progress.Spent, ref) || slices.ContainsFunc(p.Attempts, func(a Attempt) bool { return a.Model == ref && !a.Skipped }) {
		return skippedSpent
	}
	if obstacle := c.obstacle(ref); obstacle != "" {
		return obstacle
	}
	switch route := c.route(ref, nil); {
	case !p.permits(ref, c.identity(ref)):
		return skippedConstraint
	case !route.holds(max(requestTokens, route.Meter(Reading{}).Estimate(request.FrozenTokens(route))), p.outputTokensOf(ref)):
		return skippedTooSmall
	case route.CheckTools(request.Tools(route)) != nil:
		return tooManyTools
	}
	return ""
}

func (p Plan) permits(ref, identity string) bool {
	if ref == p.Selection.Model || slices.Contains(p.Selection.Alternatives, ref) {
		return true
	}
	sameProvider, sameModel := ProviderOf(ref) == ProviderOf(p.Selection.Model), identity == p.Progress.Identity
	switch p.Selection.Constraint {
	case ConstraintAny:
		return true
	case ConstraintProvider:
		return sameProvider
	case ConstraintModel:
		return sameModel
	case ConstraintRoute:
		return sameProvider && sameModel
	}
	return false
}
