package turns

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/schedule"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// ScheduleUpdate changes those fields of a schedule that it gives.
type ScheduleUpdate struct {
	transcript.ScheduleSettings

	ID     node.ID
	Prompt *string
	Name   *string
	Rule   *schedule.Rule
	Report *bool
	// Cleared names the fields that were given as null.
	Cleared []string
}

func (in ScheduleUpdate) apply(s *transcript.Schedule) {
	s.Prompt, s.Report = *cmp.Or(in.Prompt, &s.Prompt), *cmp.Or(in.Report, &s.Report)
	settings := s.Settings()
	update(in, "name", &s.Name, in.Name, in.Name != nil)
	update(in, "model", &settings.Model, in.Model, in.Model != nil)
	update(in, "reasoningEnabled", &settings.ReasoningEnabled, in.ReasoningEnabled, in.ReasoningEnabled != nil)
	update(in, "reasoningEffort", &settings.ReasoningEffort, in.ReasoningEffort, in.ReasoningEffort != nil)
	update(in, "modelSelection", &settings.ModelSelection, in.ModelSelection, in.ModelSelection != nil)
	update(in, "fallbackModels", &settings.FallbackModels, in.FallbackModels, in.FallbackModels != nil)
	update(in, "label", &settings.Label, in.Label, in.Label != nil)
	update(in, "toolNames", &settings.ToolNames, in.ToolNames, in.ToolNames != nil)
	update(in, "approvalMode", &settings.ApprovalMode, in.ApprovalMode, in.ApprovalMode != "")
	s.RawSettings = transcript.Encode(settings)
}

func update[T any](in ScheduleUpdate, name string, field *T, value T, given bool) {
	if given || slices.Contains(in.Cleared, name) {
		*field = value
	}
}

// UpdateSchedule changes what later runs post, or when. It is for whoever manages the creator, in whose name they are posted.
func UpdateSchedule(ctx context.Context, v *account.Viewer, in ScheduleUpdate) (*transcript.Schedule, error) {
	seen, conv, err := findSchedule(ctx, v, in.ID, requireManagesCreator)
	if err != nil {
		return nil, err
	}
	if !seen.Status.Open() {
		return nil, hasEnded(seen)
	}
	checked := *seen
	in.apply(&checked)
	if err := checkSchedule(ctx, v, conv, &checked, in.Rule); err != nil {
		return nil, err
	}
	return changeSchedule(ctx, v, seen, func(t *transition, ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule) error {
		in.apply(s)
		if _, err := t.nextInput(ctx, conv, s); err != nil || in.Rule == nil || s.RawRule == checked.RawRule {
			return err
		}
		if s.RawRule = checked.RawRule; s.Status != lifecycle.ScheduleActive {
			return nil
		}
		return t.restart(s)
	})
}

// restart sets a schedule going again. An interval that has begun goes on from now, so that no occurrence fires twice.
func (t *transition) restart(s *transcript.Schedule) error {
	if s.Rule().At != nil {
		return t.setGoing(s)
	}
	next, err := s.Rule().Next(t.now)
	s.DueAt(next)
	return err
}

// nextInput returns what a schedule would post now, or the reason why it would not.
func (t *transition) nextInput(ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule) (*transcript.Input, error) {
	if !s.Status.Open() {
		return nil, hasEnded(s)
	}
	return admission.Occurrence(ctx, t.tx, conv, s)
}

func hasEnded(s *transcript.Schedule) error {
	return fault.New(ScheduleEnded, "this schedule is %s for good: create another", s.Status).At("id")
}

// ResumeSchedule sets a paused schedule going from now. It is for whoever manages the creator.
func ResumeSchedule(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Schedule, error) {
	return moveSchedule(ctx, v, id, requireManagesCreator, func(t *transition, ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule) error {
		if _, err := t.nextInput(ctx, conv, s); err != nil || s.Status == lifecycle.ScheduleActive {
			return err
		}
		return t.restart(s)
	})
}

// RunSchedule opens a run now, and leaves the clock alone. It is for whoever manages the creator.
func RunSchedule(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Schedule, error) {
	return moveSchedule(ctx, v, id, requireManagesCreator, func(t *transition, ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule) error {
		in, err := t.nextInput(ctx, conv, s)
		if err != nil {
			return err
		}
		return t.fire(ctx, conv, s, in)
	})
}

// PauseSchedule is for whoever could withdraw the creator's inputs. A run under way goes on.
func PauseSchedule(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Schedule, error) {
	return moveSchedule(ctx, v, id, requireMayStop, halting(lifecycle.SchedulePaused))
}

// CancelSchedule is PauseSchedule for good.
func CancelSchedule(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Schedule, error) {
	return moveSchedule(ctx, v, id, requireMayStop, halting(lifecycle.ScheduleCanceled))
}

// halting returns the move that pauses or cancels a schedule.
func halting(status lifecycle.ScheduleStatus) scheduleMove {
	return func(_ *transition, _ context.Context, _ conversation.WithAgent, s *transcript.Schedule) error {
		if !s.Status.Open() && s.Status != status {
			return hasEnded(s)
		}
		s.Halt(status)
		return nil
	}
}

func moveSchedule(ctx context.Context, v *account.Viewer, id node.ID, require scheduleRight, move scheduleMove) (*transcript.Schedule, error) {
	s, _, err := findSchedule(ctx, v, id, require)
	if err != nil {
		return nil, err
	}
	return changeSchedule(ctx, v, s, move)
}

func changeSchedule(ctx context.Context, v *account.Viewer, s *transcript.Schedule, move scheduleMove) (*transcript.Schedule, error) {
	if err := onSchedule(ctx, v.DB, s, move); err != nil {
		return nil, err
	}
	return database.Only(ctx, v.DB, transcript.Schedules, s.ID) // a run that could not start has said so since
}
