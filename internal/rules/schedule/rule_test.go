package schedule

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"
)

func instant(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func byCron(expression, zone string) Rule { return Rule{Cron: &expression, TimeZone: &zone} }

func TestOccurrences(t *testing.T) {
	for name, c := range map[string]struct {
		rule        Rule
		after, want string
	}{
		"a time that is skipped":            {byCron("30 2 * * *", "Europe/Berlin"), "2027-03-26T12:00:00Z", "03-27T01:30 03-29T00:30 03-30T00:30"},
		"a time that is repeated":           {byCron("30 2 * * *", "Europe/Berlin"), "2027-10-29T12:00:00Z", "10-30T00:30 10-31T00:30 11-01T01:30"},
		"from between the two":              {byCron("30 2 * * *", "Europe/Berlin"), "2027-10-31T01:10:00Z", "11-01T01:30 11-02T01:30 11-03T01:30"},
		"hourly through a repeated hour":    {byCron("@hourly", "America/New_York"), "2027-11-07T04:30:00Z", "11-07T05:00 11-07T07:00 11-07T08:00"},
		"a midnight that is skipped":        {byCron("@daily", "America/Santiago"), "2027-09-03T12:00:00Z", "09-04T04:00 09-06T03:00 09-07T03:00"},
		"a shift of half an hour":           {byCron("15 2 * * *", "Australia/Lord_Howe"), "2027-10-01T00:00:00Z", "10-01T15:45 10-03T15:15 10-04T15:15"},
		"a day that a zone left out":        {byCron("0 12 * * *", "Pacific/Apia"), "2011-12-29T00:00:00Z", "12-29T22:00 12-30T22:00 12-31T22:00"},
		"weekdays by name":                  {byCron(" 0 9 * * MON-fri ", "Asia/Kolkata"), "2027-01-08T00:00:00Z", "01-08T03:30 01-11T03:30 01-12T03:30"},
		"an interval keeps its phase":       {Rule{EverySeconds: new(3600), StartsAt: new(instant(t, "0001-01-01T00:07:00Z"))}, "2027-01-04T10:07:00Z", "01-04T11:07 01-04T12:07 01-04T13:07"},
		"an interval that has yet to begin": {Rule{EverySeconds: new(60), StartsAt: new(instant(t, "2027-02-01T00:00:00Z"))}, "2027-01-04T10:07:00Z", "02-01T00:00 02-01T00:01 02-01T00:02"},
		"an instant":                        {Rule{At: new(instant(t, "2027-02-01T01:00:00+01:00"))}, "2027-01-04T10:07:00Z", "02-01T00:00"},
	} {
		after := instant(t, c.after)
		rule, faults := c.rule.Check(after, nil)
		found, err := rule.Following(after, 3)
		got := strings.Join(collect.Map(found, func(at time.Time) string { return at.Format("01-02T15:04") }), " ")
		if got != c.want || faults != nil || err != nil {
			t.Errorf("%s: got %s (%v, %v), want %s", name, got, faults, err, c.want)
		}
	}
}

// The oracle walks every quarter of an hour, and fires the first time that it sees a matching reading.
func TestACalendarAgreesWithWatchingTheClock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"Europe/Berlin", "America/Havana", "Australia/Lord_Howe", "Africa/Casablanca", "Antarctica/Troll", "Pacific/Chatham"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for hour := range 4 {
			minute, start := 15*random.IntN(4), instant(t, "2027-01-01T12:00:00Z")
			var want []time.Time
			seen := map[string]bool{}
			for at := start.Add(15 * time.Minute); at.Year() == 2027; at = at.Add(15 * time.Minute) {
				if local := at.In(zone); local.Hour() == hour && local.Minute() == minute && !seen[local.Format(time.DateOnly)] {
					want, seen[local.Format(time.DateOnly)] = append(want, at), true
				}
			}
			got, err := byCron(fmt.Sprintf("%d %d * * *", minute, hour), name).Following(start, len(want))
			if err != nil || !slices.EqualFunc(got, want, time.Time.Equal) {
				t.Errorf("%02d:%02d in %s differs from the clock: %v", hour, minute, name, err)
			}
		}
	}
}

func TestABadRuleIsRefusedAtItsPlace(t *testing.T) {
	now := instant(t, "2027-01-04T10:00:00Z")
	for _, c := range []struct {
		rule        Rule
		field, word string
	}{
		{Rule{}, "", "exactly one"},
		{Rule{At: &now, Cron: new("@daily")}, "", "exactly one"},
		{Rule{At: &now, TimeZone: new("UTC")}, "/time_zone", "only with a cron"},
		{Rule{At: &now, StartsAt: &now}, "/starts_at", "only with an interval"},
		{Rule{At: new(now.Add(-121 * time.Second))}, "/at", "two minutes ago"},
		{Rule{At: new(now.AddDate(10, 0, 1))}, "/at", "ten years"},
		{Rule{EverySeconds: new(59)}, "/every_seconds", "60"},
		{Rule{EverySeconds: new(60), StartsAt: new(now.AddDate(11, 0, 0))}, "/starts_at", "ten years"},
		{byCron("* * * * * *", "UTC"), "/cron", "5 fields"},
		{byCron("61 * * * *", "UTC"), "/cron", "61"},
		{byCron("0 0 * * 7", "UTC"), "/cron", "0 to 6"},
		{byCron("0 0 30 2 *", "UTC"), "/cron", "no day"},
		{byCron(", * * * *", "UTC"), "/cron", "empty"},
		{byCron("@every 1s", "UTC"), "/cron", "interval"},
		{byCron("TZ=UTC", "UTC"), "/cron", "beside"},
		{byCron("@daily", "Europe/Berlim"), "/time_zone", "IANA"},
		{byCron("@daily", "Local"), "/time_zone", "IANA"},
		{byCron("@daily", "localtime"), "/time_zone", "IANA"},
		{byCron("@daily", ""), "/time_zone", "IANA"},
	} {
		_, faults := c.rule.Check(now, nil)
		if len(faults) != 1 || faults[0].Field.Pointer() != c.field || !strings.Contains(faults[0].Message, c.word) {
			t.Errorf("want %q at %q, got %v", c.word, c.field, faults)
		}
	}
}

func FuzzCron(f *testing.F) {
	f.Add("*/5 1-3,7 * JAN mon", "Europe/Berlin")
	f.Fuzz(func(t *testing.T, expression, zone string) {
		now := instant(t, "2027-03-28T00:59:00Z")
		if rule, faults := byCron(expression, zone).Check(now, nil); faults == nil {
			if next, err := rule.Next(now); err != nil || next == nil || !next.After(now) {
				t.Errorf("a rule that was accepted is next due at %v: %v", next, err)
			}
		}
	})
}
