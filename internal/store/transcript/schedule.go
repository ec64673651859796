package transcript

import (
	"context"
	"time"

	"github.com/amber-graph/amber/ent"
	entschedule "github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/schedule"
	"github.com/amber-graph/amber/internal/store/database"
)

// Schedule posts a prompt to a new child of its conversation at each occurrence of its rule.
type Schedule ent.Schedule

// ScheduleSettings are what a schedule's inputs ask for beside their text.
type ScheduleSettings struct {
	model.Choice

	Label        *string       `json:"label,omitzero"`
	ToolNames    []string      `json:"tool_names,omitzero"`
	ApprovalMode approval.Mode `json:"approval_mode,omitzero"`
}

// NodeID returns the schedule's id in the API.
func (s *Schedule) NodeID() node.ID { return node.Schedule.Row(s.ID) }

// PageCursor marks it among the schedules.
func (s *Schedule) PageCursor() string {
	return database.Cursor(entschedule.Table, entschedule.FieldID, s.ID)
}

// Rule says when it fires.
func (s *Schedule) Rule() *schedule.Rule { return new(decode[schedule.Rule](s.RawRule)) }

// Settings returns what its inputs ask for.
func (s *Schedule) Settings() ScheduleSettings { return decode[ScheduleSettings](s.RawSettings) }

// Upcoming returns up to so many of the times at which it is next due. A schedule that is not active has none.
func (s *Schedule) Upcoming(count int, now time.Time) ([]time.Time, error) {
	if s.NextRunAt == nil || count == 0 {
		return nil, nil
	}
	after := *s.NextRunAt
	if now.After(after) { // missed occurrences become one
		after = now
	}
	later, err := s.Rule().Following(after, count-1)
	return append([]time.Time{*s.NextRunAt}, later...), err
}

// DueAt makes the schedule active until an instant, or completes it if there is none.
func (s *Schedule) DueAt(next *time.Time) {
	if s.Status, s.NextRunAt = lifecycle.ScheduleActive, next; next == nil {
		s.Status = lifecycle.ScheduleCompleted
	}
}

// Halt pauses or cancels the schedule.
func (s *Schedule) Halt(status lifecycle.ScheduleStatus) { s.Status, s.NextRunAt = status, nil }

// Save stores a new schedule, or what may have changed of an old one.
func (s *Schedule) Save(ctx context.Context, tx *database.Tx) error {
	return tx.Put(ctx, (*ent.Schedule)(s))
}

// MayFire keeps the schedules that are active or paused.
var MayFire database.Predicate = entschedule.StatusIn(lifecycle.ScheduleActive, lifecycle.SchedulePaused)

// SchedulesIn keeps the schedules of some conversations.
func SchedulesIn(conversations ...int64) database.Predicate {
	return database.In(entschedule.FieldConversationID, conversations)
}

// ReadSchedules reads the schedules that pass where.
func ReadSchedules(ctx context.Context, r database.Reader, where ...database.Predicate) ([]*Schedule, error) {
	rows, err := database.From[ent.Schedule](where...).All(ctx, r)
	return collect.Map(rows, func(row *ent.Schedule) *Schedule { return (*Schedule)(row) }), err
}

// Schedules reads schedules as they stand.
func Schedules(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Schedule, error) {
	found, err := ReadSchedules(ctx, r, database.In(entschedule.FieldID, ids))
	return collect.By(found, func(s *Schedule) int64 { return s.ID }), err
}
