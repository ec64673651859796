package scenario

import (
	"strings"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

// ScheduleFields selects what Schedule returns.
const ScheduleFields = "schedule { id status nextRunAt lastError }"

// TrySchedule has the caller ask for a schedule with a rule, and returns whatever comes back.
func (c Chat) TrySchedule(rule ambertest.Vars, fields ...ambertest.Vars) *ambertest.Response {
	c.T.Helper()
	return c.Try("createSchedule", ScheduleFields, ambertest.Vars{"conversation": c.ID, "prompt": "Look.", "rule": rule}, fields...)
}

// Schedule is TrySchedule that has to succeed, and returns the schedule's id.
func (c Chat) Schedule(rule ambertest.Vars, fields ...ambertest.Vars) string {
	c.T.Helper()
	return expect.Accepted(c.T, c.TrySchedule(rule, fields...)).Get("data.payload.schedule.id").Str
}

// WantSchedule checks a schedule's status, its number of runs and any last error, such as "ACTIVE 1 execution_in_progress".
func (c Chat) WantSchedule(id, want string) {
	c.T.Helper()
	s := c.ReadNode("Schedule", id, "status lastError runs { totalCount }")
	if got := strings.TrimSpace(s.Get("status").Str + " " + s.Get("runs.totalCount").Raw + " " + s.Get("lastError").Str); got != want {
		c.T.Errorf("the schedule is %s, want %s", got, want)
	}
}
