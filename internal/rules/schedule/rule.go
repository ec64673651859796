// Package schedule works out when a timed input or a schedule is due.
package schedule

import (
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
)

// The codes with which an instant is refused.
const (
	InPast fault.Code = "deliver_at_in_past"
	TooFar fault.Code = "deliver_at_too_far"
)

const (
	// grace allows for a client's slow clock, and for a request that was retried.
	grace        = 2 * time.Minute
	yearsAhead   = 10
	leastSeconds = 60
	mostSeconds  = yearsAhead * 365 * 24 * 60 * 60
)

// CheckInstant refuses an instant for which nothing can be made to wait.
func CheckInstant(instant, now time.Time, at fault.Path) *fault.Fault {
	if instant.Before(now.Add(-grace)) {
		return refuse(InPast, instant, now, "over two minutes ago", at)
	}
	return checkNear(instant, now, at)
}

func checkNear(instant, now time.Time, at fault.Path) *fault.Fault {
	if instant.After(now.AddDate(yearsAhead, 0, 0)) {
		return refuse(TooFar, instant, now, "over ten years ahead", at)
	}
	return nil
}

func refuse(code fault.Code, instant, now time.Time, why string, at fault.Path) *fault.Fault {
	return fault.New(code, "%s is %s: it is now %s", instant.Format(time.RFC3339), why, now.UTC().Format(time.RFC3339)).At(at...).Because(string(code))
}

// Stored returns an instant as a database gives it back.
func Stored(instant time.Time) *time.Time { return new(instant.UTC().Truncate(time.Microsecond)) }

// Rule says when a schedule fires: once, at an interval, or by a cron expression.
type Rule struct {
	At           *time.Time `json:"at,omitzero"`
	EverySeconds *int       `json:"every_seconds,omitzero"`
	StartsAt     *time.Time `json:"starts_at,omitzero"`
	Cron         *string    `json:"cron,omitzero"`
	TimeZone     *string    `json:"time_zone,omitzero"`
}

// Check returns the faults in the rule that stands at a path, or else the rule with its defaults filled in.
func (r Rule) Check(now time.Time, at fault.Path) (Rule, fault.List) {
	var faults fault.List
	once, interval, byCron := r.At != nil, r.EverySeconds != nil, r.Cron != nil
	if r.StartsAt != nil && !interval {
		faults.Add(at.Key("starts_at").Invalid("a start goes only with an interval"))
	}
	if r.TimeZone != nil && !byCron {
		faults.Add(at.Key("time_zone").Invalid("a time zone goes only with a cron expression"))
	}
	switch {
	case once && !interval && !byCron:
		faults.Add(CheckInstant(*r.At, now, at.Key("at")))
		r.At = Stored(*r.At)
	case interval && !once && !byCron:
		faults.Add(fault.Between(at.Key("every_seconds"), *r.EverySeconds, leastSeconds, mostSeconds))
		if r.StartsAt == nil {
			r.StartsAt = new(now.Add(time.Duration(*r.EverySeconds) * time.Second))
		} else {
			faults.Add(checkNear(*r.StartsAt, now, at.Key("starts_at")))
		}
		r.StartsAt = Stored(*r.StartsAt)
	case byCron && !once && !interval:
		if r.TimeZone == nil {
			r.TimeZone = new("UTC")
		}
		c, unread := readCalendar(*r.Cron, *r.TimeZone, at)
		if faults.Add(unread...); unread == nil && c.after(now) == nil {
			faults.Add(at.Key("cron").Invalid("%s names no day that exists", fault.Quote(*r.Cron)))
		}
	default:
		faults.Add(at.Invalid("a rule has exactly one of an instant, an interval and a cron expression"))
	}
	return r, faults
}

// First returns when a checked rule is first due, if it is set going now. A single instant is due even if it has passed.
func (r Rule) First(now time.Time) (*time.Time, error) {
	switch {
	case r.At != nil:
		return r.At, nil
	case r.StartsAt != nil && !r.StartsAt.Before(now.Add(-grace)):
		return r.StartsAt, nil
	}
	return r.Next(now)
}

// Next returns the first occurrence of a checked rule after an instant; nil if there is none.
func (r Rule) Next(after time.Time) (*time.Time, error) {
	found, err := r.Following(after, 1)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// Following returns up to so many occurrences after an instant. It fails only if the rule's zone is no longer known.
func (r Rule) Following(after time.Time, count int) (found []time.Time, err error) {
	next := r.nextInstant
	if r.Cron != nil {
		c, faults := readCalendar(*r.Cron, *r.TimeZone, fault.Path{"rule"})
		if faults != nil {
			return nil, faults
		}
		next = c.after
	}
	for len(found) < count {
		occurrence := next(after)
		if occurrence == nil {
			break
		}
		found, after = append(found, *occurrence), *occurrence
	}
	return found, nil
}

func (r Rule) nextInstant(after time.Time) *time.Time {
	switch {
	case r.At != nil && r.At.After(after):
		return r.At
	case r.At != nil:
		return nil
	}
	// In seconds, since a start may lie further back than a Duration reaches.
	every, start := int64(*r.EverySeconds), r.StartsAt.Unix()
	next := time.Unix(start+max(after.Unix()-start, 0)/every*every, int64(r.StartsAt.Nanosecond())).UTC()
	if !next.After(after) {
		next = next.Add(time.Duration(every) * time.Second)
	}
	return &next
}
