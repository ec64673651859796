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

// Failure is the runtime's report of one failed call.
type Failure struct {
	// Attempt counts an execution's reports from 1, so that one sent twice is counted once.
	Attempt      int
	Kind         FailureKind
	RetryAfterMs *int
}

// Recovery is the answer to a Failure.
type Recovery struct {
	Action Action `json:"action"`
	// RetryAfterMs is how long to wait, under ActionRetry.
	RetryAfterMs *int `json:"retry_after_ms,omitzero"`
	// Failure is the word that the execution fails with, under ActionGiveUp.
	Failure string `json:"failure,omitzero"`
}

// Progress is how far recovery has gone.
type Progress struct {
	// Identity is that of the selected model, when the plan was made.
	Identity string `json:"identity"`
	// Effort is the one asked for, which each route uses if its model has it.
	Effort *string `json:"effort,omitzero"`
	// Streak counts the current route's failures in a row.
	Streak int `json:"streak,omitzero"`
	// Next is the index of the first fallback that has not been looked at.
	Next    int      `json:"next,omitzero"`
	Reports []report `json:"reports,omitempty"`
}

type report struct {
	Kind     FailureKind `json:"kind"`
	Recovery Recovery    `json:"recovery"`
}

// Stepped returns the plan after the model has answered: its route has all its attempts again.
func (p Plan) Stepped() Plan {
	p.Progress.Streak = 0
	return p
}

// Reported reports whether the failure with this number has been answered, so that Recover would
// only repeat itself or refuse.
func (p Plan) Reported(attempt int) bool { return attempt >= 1 && attempt <= len(p.Progress.Reports) }

// Recover answers a failure of the current route, for a request of requestTokens. A report that
// was made before gets its first answer and the plan as it is; one out of turn is stale_object.
func (p Plan) Recover(c *Catalogue, failure Failure, requestTokens int, now time.Time) (Plan, Recovery, error) {
	if err := p.admit(failure); err != nil {
		return p, Recovery{}, err
	}
	if p.Reported(failure.Attempt) {
		return p, p.Progress.Reports[failure.Attempt-1].Recovery, nil
	}

	p.Attempts = append(slices.Clip(p.Attempts), Attempt{Model: p.Route.Model, Outcome: string(failure.Kind), At: now})
	p.Progress.Streak++
	var recovery Recovery
	switch kind := failure.Kind; {
	case kind == FailureBlocked, kind == FailureRequestError:
		recovery = Recovery{Action: ActionGiveUp, Failure: string(kind)}
	case (kind == FailureTransient || kind == FailureOverloaded) && p.Progress.Streak < attemptsPerRoute:
		recovery = Recovery{Action: ActionRetry, RetryAfterMs: cmp.Or(failure.RetryAfterMs, new(firstBackoffMs*p.Progress.Streak))}
	default:
		p, recovery = p.switched(c, requestTokens, now)
	}
	p.Progress.Reports = append(slices.Clip(p.Progress.Reports), report{Kind: failure.Kind, Recovery: recovery})
	return p, recovery, nil
}

func (p Plan) admit(failure Failure) error {
	var faults fault.List
	faults.Add(
		fault.AtLeast(fault.Path{"attempt"}, &failure.Attempt, 1),
		fault.OneOf(fault.Path{"kind"}, failure.Kind,
			FailureTransient, FailureOverloaded, FailureUnavailable, FailureRefused, FailureBlocked, FailureRequestError),
		fault.AtLeast(fault.Path{"retry_after_ms"}, failure.RetryAfterMs, 0))
	reports := p.Progress.Reports
	switch {
	case len(faults) > 0:
		return faults
	case p.Reported(failure.Attempt):
		if first := reports[failure.Attempt-1].Kind; first != failure.Kind {
			return fault.New(fault.Stale, "attempt %d has already been reported, as %s", failure.Attempt, first).At("attempt")
		}
	case len(reports) > 0 && reports[len(reports)-1].Recovery.Action == ActionGiveUp:
		return fault.New(fault.Stale, "the execution gave up at attempt %d", len(reports)).At("attempt")
	case failure.Attempt != len(reports)+1:
		return fault.New(fault.Stale, "the next attempt to report is %d, not %d", len(reports)+1, failure.Attempt).At("attempt")
	}
	return nil
}

// switched moves to the next fallback that can take the request, recording those it passes over.
func (p Plan) switched(c *Catalogue, requestTokens int, now time.Time) (Plan, Recovery) {
	for _, ref := range p.FallbackModels[p.Progress.Next:] {
		p.Progress.Next++
		if reason := p.objection(c, ref, requestTokens); reason != "" {
			p.Attempts = append(p.Attempts, Attempt{Model: ref, Outcome: reason, Skipped: true, At: now})
			continue
		}
		route := c.route(ref, nil)
		route.ReasoningEnabled = p.Route.ReasoningEnabled
		if c.specs[ref].supports(p.Progress.Effort) {
			route.ReasoningEffort = p.Progress.Effort
		}
		p.Route, p.Progress.Streak = route, 0
		return p, Recovery{Action: ActionSwitch}
	}
	return p, Recovery{Action: ActionGiveUp, Failure: NoSelectableFallback}
}

// objection returns why a candidate cannot be switched to, or "".
func (p Plan) objection(c *Catalogue, ref string, requestTokens int) string {
	if slices.ContainsFunc(p.Attempts, func(a Attempt) bool { return a.Model == ref && !a.Skipped }) {
		return skippedSpent
	}
	switch obstacle := c.obstacle(ref); {
	case obstacle != "":
		return obstacle
	case !p.permits(ref, c.identity(ref)):
		return skippedConstraint
	case !c.route(ref, nil).holds(requestTokens, p.MaxOutputTokens):
		return skippedTooSmall
	}
	return ""
}

func (p Plan) permits(ref, identity string) bool {
	if ref == p.Selection.Model || slices.Contains(p.Selection.Alternatives, ref) {
		return true
	}
	provider, _, _ := Split(ref)
	selected, _, _ := Split(p.Selection.Model)
	sameProvider, sameModel := provider == selected, identity == p.Progress.Identity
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

// holds reports whether the model has room for a request and for the answer that it asks for.
func (r Route) holds(requestTokens int, maxOutputTokens *int) bool {
	if most := r.MaxOutputTokens; maxOutputTokens != nil && most != nil && *most > 0 && *maxOutputTokens > *most {
		return false
	}
	limit := r.TokenLimit(maxOutputTokens)
	return limit == 0 || requestTokens <= limit
}
