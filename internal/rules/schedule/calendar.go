package schedule

import (
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // so that a host needs no time zone database of its own

	"github.com/robfig/cron/v3"

	"github.com/amber-graph/amber/internal/base/fault"
)

const maxCron = 512

// calendar is a cron expression in a time zone.
//
// The library would fire twice at a time that daylight saving repeats. So it is only asked about
// readings of a wall clock, written as if they were UTC, and those are turned into instants here.
type calendar struct {
	readings *cron.SpecSchedule
	zone     *time.Location
}

func readCalendar(expression, zone string, at fault.Path) (c calendar, faults fault.List) {
	var cronFault, zoneFault *fault.Fault
	c.readings, cronFault = readCron(expression, at.Key("cron"))
	c.zone, zoneFault = readZone(zone, at.Key("time_zone"))
	faults.Add(cronFault, zoneFault)
	return c, faults
}

func readCron(expression string, at fault.Path) (*cron.SpecSchedule, *fault.Fault) {
	if f := fault.Text(at, expression, maxCron); f != nil {
		return nil, f
	}
	if strings.Contains(expression, "=") {
		return nil, at.Invalid("name the time zone beside the expression, not in it")
	}
	parsed, err := cron.ParseStandard(strings.TrimSpace(expression))
	if err != nil {
		return nil, at.Invalid("%s is no cron expression (minute, hour, day, month, weekday from 0 to 6): %s", fault.Quote(expression), fault.Quote(err.Error()))
	}
	spec, ok := parsed.(*cron.SpecSchedule)
	switch {
	case !ok:
		return nil, at.Invalid("give an interval in seconds, not as a cron expression")
	case min(spec.Minute, spec.Hour, spec.Dom, spec.Month, spec.Dow) == 0:
		return nil, at.Invalid("a field of %s is empty", fault.Quote(expression))
	}
	return spec, nil
}

// zoneName leaves out what only some hosts have, such as "localtime" and "posix/…".
var zoneName = regexp.MustCompile(`^[A-Z][\w+-]{0,31}(/[A-Z][\w+-]{0,31}){0,2}$`)

func readZone(name string, at fault.Path) (*time.Location, *fault.Fault) {
	if zoneName.MatchString(name) && name != "Local" {
		if zone, err := time.LoadLocation(name); err == nil {
			return zone, nil
		}
	}
	return nil, at.Invalid(`%s is no time zone: use its IANA name, such as "Europe/Berlin"`, fault.Quote(name))
}

// after returns the first occurrence after an instant; nil if there is none.
func (c calendar) after(instant time.Time) *time.Time {
	for reading := c.readings.Next(c.reading(instant)); !reading.IsZero(); reading = c.readings.Next(reading) {
		if first, exists := c.firstInstant(reading); exists && first.After(instant) {
			return new(first.UTC())
		}
	}
	return nil
}

// reading returns what the zone's clocks show at an instant.
func (c calendar) reading(instant time.Time) time.Time { return instant.UTC().Add(c.offset(instant)) }

func (c calendar) offset(instant time.Time) time.Duration {
	_, seconds := instant.In(c.zone).Zone()
	return time.Duration(seconds) * time.Second
}

// firstInstant returns when the zone's clocks first show a reading; false if they skip it.
func (c calendar) firstInstant(reading time.Time) (time.Time, bool) {
	const day = 24 * time.Hour // no zone is further from UTC, nor changes its offset twice in two days
	for _, near := range []time.Time{reading.Add(-day), reading.Add(day)} {
		if instant := reading.Add(-c.offset(near)); c.reading(instant).Equal(reading) {
			return instant, true
		}
	}
	return time.Time{}, false
}
