package turns

import (
	"context"
	"strconv"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// RunInProgress is why a schedule does not fire while its last run is unfinished.
const RunInProgress fault.Code = "execution_in_progress"

// A scheduleMove changes a schedule under its conversation's lock. The caller saves it.
type scheduleMove = func(*transition, context.Context, conversation.WithAgent, *transcript.Schedule) error

// onSchedule moves a schedule as it stands under the lock.
func onSchedule(ctx context.Context, db *database.Session, seen *transcript.Schedule, move scheduleMove) error {
	return onConversation(ctx, db, seen.ConversationID, func(t *transition, conv conversation.WithAgent) error {
		s, err := database.Only(ctx, t.tx, transcript.Schedules, seen.ID)
		if err != nil {
			return err
		}
		before := *s
		if err := move(t, ctx, conv, s); err != nil || *s == before {
			return err
		}
		return s.Save(ctx, t.tx)
	})
}

// fireIfDue opens a run and moves the clock past now, so that missed occurrences become one. Both are one
// transaction, so an occurrence fires once however many replicas find it due.
func (t *transition) fireIfDue(ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule) error {
	if !t.passed(s.NextRunAt) {
		return nil
	}
	in, err := t.occurrence(ctx, conv, s)
	if in == nil {
		return err
	}
	next, err := s.Rule().Next(t.now)
	if err != nil {
		return pauseFor(s, err)
	}
	s.DueAt(next)
	err = t.fire(ctx, conv, s, in)
	if faults := fault.In(err); faults != nil {
		s.LastError, err = new(wordOf(faults[0])), nil
	}
	return err
}

// occurrence returns the input of a schedule's next run. If there can be none it halts the schedule, and returns nil.
func (t *transition) occurrence(ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule) (*transcript.Input, error) {
	if !s.Status.Open() {
		return nil, nil
	}
	if conv.Agent.RemovedAt != nil {
		s.Halt(lifecycle.ScheduleCanceled)
		return nil, nil
	}
	in, err := admission.Occurrence(ctx, t.tx, conv, s)
	if err != nil {
		return nil, pauseFor(s, err)
	}
	return in, nil
}

// pauseFor pauses a schedule for a refusal, and returns any other error.
func pauseFor(s *transcript.Schedule, err error) error {
	faults := fault.In(err)
	if faults == nil {
		return err
	}
	s.Halt(lifecycle.SchedulePaused)
	s.LastError = new(wordOf(faults[0]))
	return nil
}

// fire opens a run, unless the last one is unfinished.
func (t *transition) fire(ctx context.Context, conv conversation.WithAgent, s *transcript.Schedule, in *transcript.Input) error {
	if err := t.checkLastRun(ctx, s); err != nil {
		return err
	}
	if s.Report {
		in.Offspring = 1
	}
	child, err := t.openChild(ctx, conv, task{input: in})
	if err == nil {
		s.LastRunID, s.ReportID, s.LastError = child.ID, 0, nil
	}
	return err
}

// checkLastRun counts a run as unfinished until its report has left the queue, or reports could pile up without end.
func (t *transition) checkLastRun(ctx context.Context, s *transcript.Schedule) error {
	if s.LastRunID == 0 {
		return nil
	}
	running, err := database.From[ent.Execution](execution.ConversationID(s.LastRunID), execution.SettledAtIsNil()).Exists(ctx, t.tx)
	if !running && err == nil && s.ReportID != 0 {
		running, err = database.From[ent.Input](input.ID(s.ReportID), input.PositionIsNil()).Exists(ctx, t.tx)
	}
	if running {
		return fault.New(RunInProgress, "the schedule's last run has not finished, or its report has not been read").At("id")
	}
	return err
}

// tellSchedule notes a run's failure, and posts its ending to the schedule's conversation if that is wanted.
func (t *transition) tellSchedule(ctx context.Context, id int64, e ending) error {
	s, err := database.Only(ctx, t.tx, transcript.Schedules, id)
	if err != nil {
		return err
	}
	if e.answer() == nil {
		s.LastError = &e.why
	}
	// What kept a run from starting would block its report too, and the queue with it.
	if s.Report && e.run != nil && e.stopper != s.ConversationID {
		if s.ReportID, err = t.postReport(ctx, s, e); err != nil {
			return err
		}
	}
	return s.Save(ctx, t.tx)
}

func (t *transition) postReport(ctx context.Context, s *transcript.Schedule, e ending) (int64, error) {
	conv, err := conversation.Load(ctx, t.tx, s.ConversationID)
	if err != nil {
		return 0, err
	}
	task := "The scheduled task"
	if s.Name != nil {
		task += " " + strconv.Quote(*s.Name)
	}
	in, err := e.run.offspring(ctx, e.text(task+" in session "+e.conversation.PublicID))
	if err != nil {
		return 0, err
	}
	err = t.postAnswer(ctx, conv, in)
	return in.ID, err
}
