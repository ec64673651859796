package turns

import (
	"cmp"
	"context"
	"strings"

	"github.com/amber-graph/amber/ent"
	entschedule "github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/schedule"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// The codes with which a write to a schedule is refused.
const (
	ScheduleEnded fault.Code = "schedule_ended"
	SchedulesFull fault.Code = "schedules_full"
)

const (
	maxSchedules    = 100
	maxScheduleName = 256
)

// NewSchedule asks for a prompt to be posted whenever a rule says.
type NewSchedule struct {
	transcript.ScheduleSettings

	Conversation   node.ID
	Prompt         string
	Name           *string
	Rule           schedule.Rule
	Report         bool
	IdempotencyKey *string
}

// CreateSchedule is for whoever may post the prompt to the conversation with those settings.
func CreateSchedule(ctx context.Context, v *account.Viewer, in NewSchedule) (*transcript.Schedule, error) {
	conv, err := conversation.Enter(ctx, v, in.Conversation.Row(node.Conversation), "conversation", "conversation")
	if err != nil {
		return nil, err
	}
	if f := admission.CheckKey(in.IdempotencyKey); f != nil {
		return nil, f
	}
	s := &transcript.Schedule{
		ConversationID: conv.ID, AgentID: conv.AnswererID, CreatorID: v.ID, Prompt: in.Prompt, Name: in.Name, Report: in.Report,
		IdempotencyKey: in.IdempotencyKey, RawSettings: transcript.Encode(in.ScheduleSettings),
	}
	if in.IdempotencyKey != nil {
		s.Envelope = admission.EnvelopeOf(nil, in.Prompt, in.Name, in.Rule, in.Report, in.ScheduleSettings)
	}
	refusal := cmp.Or(checkSchedule(ctx, v, conv, s, &in.Rule), checkDepth(conv))
	return transit(ctx, v.DB, conv.Conversation, func(t *transition) (*transcript.Schedule, error) {
		if first, err := t.repeatedSchedule(ctx, s); first != nil || err != nil { // even if it would be refused now
			return first, err
		}
		if err := cmp.Or(refusal, transcript.CheckNotErased(ctx, t.tx, conv.ID, "conversation"), t.checkRoomForSchedule(ctx, conv.ID)); err != nil {
			return nil, err
		}
		s.CreatedAt = t.now
		return s, cmp.Or(t.setGoing(s), s.Save(ctx, t.tx))
	})
}

// checkSchedule refuses a schedule whose input the viewer could not post, and gives it a rule unless that is nil.
func checkSchedule(ctx context.Context, v *account.Viewer, conv conversation.WithAgent, s *transcript.Schedule, rule *schedule.Rule) error {
	var faults fault.List
	if faults.Add(admission.CheckText(&s.Prompt, "prompt")); strings.TrimSpace(s.Prompt) == "" {
		faults.Add(fault.Path{"prompt"}.Invalid("a schedule needs a prompt that is not blank"))
	}
	if s.Name != nil {
		faults.Add(fault.Text(fault.Path{"name"}, *s.Name, maxScheduleName))
	}
	if rule != nil {
		checked, found := rule.Check(v.DB.Now(), fault.Path{"rule"})
		if faults.Add(found...); found == nil {
			s.RawRule = transcript.Encode(checked)
		}
	}
	if faults != nil {
		return faults
	}
	submission := admission.Scheduled(s)
	if err := submission.Check(v, conv); err != nil {
		return err
	}
	_, err := submission.Admit(ctx, v, conv)
	return err
}

func (t *transition) repeatedSchedule(ctx context.Context, s *transcript.Schedule) (*transcript.Schedule, error) {
	if s.IdempotencyKey == nil {
		return nil, nil
	}
	found, err := transcript.ReadSchedules(ctx, t.tx,
		entschedule.ConversationID(s.ConversationID), entschedule.CreatorID(s.CreatorID), entschedule.IdempotencyKey(*s.IdempotencyKey))
	switch {
	case len(found) == 0:
		return nil, err
	case differs(found[0].Envelope, s.Envelope):
		return nil, mismatch()
	}
	return found[0], nil
}

func (t *transition) checkRoomForSchedule(ctx context.Context, conversationID int64) error {
	count, err := database.From[ent.Schedule](entschedule.ConversationID(conversationID), transcript.MayFire).Count(ctx, t.tx)
	if count >= maxSchedules {
		return fault.New(SchedulesFull, "this conversation has %d schedules already: cancel some", count).At("conversation")
	}
	return err
}

func (t *transition) setGoing(s *transcript.Schedule) error {
	first, err := s.Rule().First(t.now)
	s.DueAt(first)
	return err
}
