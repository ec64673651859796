package resolvers

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r query) Schedules(ctx context.Context, agent, in *node.ID, status *lifecycle.ScheduleStatus, first *int, after *string, last *int, before *string) (*shape.ScheduleConnection, error) {
	filter := conversation.ScheduleFilter{Agent: agent, Conversation: in, Status: status}
	return conversation.SchedulePage(ctx, viewer(ctx), filter, paging(first, after, last, before))
}

func writeSchedule[In any](ctx context.Context, r mutation, useCase func(context.Context, *account.Viewer, In) (*transcript.Schedule, error), in In) (*generated.SchedulePayload, error) {
	schedule, err := useCase(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.SchedulePayload{Schedule: schedule, ScheduleEdge: edgeOf(schedule), UserErrors: refused}, err
}

func (r mutation) CreateSchedule(ctx context.Context, in turns.NewSchedule) (*generated.SchedulePayload, error) {
	return writeSchedule(ctx, r, turns.CreateSchedule, in)
}

func (r mutation) UpdateSchedule(ctx context.Context, in turns.ScheduleUpdate) (*generated.SchedulePayload, error) {
	given, _ := graphql.GetFieldContext(ctx).Field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)["input"].(map[string]any)
	for name, value := range given {
		if value == nil {
			in.Cleared = append(in.Cleared, name)
		}
	}
	return writeSchedule(ctx, r, turns.UpdateSchedule, in)
}

func (r mutation) PauseSchedule(ctx context.Context, in generated.IDInput) (*generated.SchedulePayload, error) {
	return writeSchedule(ctx, r, turns.PauseSchedule, in.ID)
}

func (r mutation) ResumeSchedule(ctx context.Context, in generated.IDInput) (*generated.SchedulePayload, error) {
	return writeSchedule(ctx, r, turns.ResumeSchedule, in.ID)
}

func (r mutation) CancelSchedule(ctx context.Context, in generated.IDInput) (*generated.SchedulePayload, error) {
	return writeSchedule(ctx, r, turns.CancelSchedule, in.ID)
}

func (r mutation) RunSchedule(ctx context.Context, in generated.IDInput) (*generated.SchedulePayload, error) {
	return writeSchedule(ctx, r, turns.RunSchedule, in.ID)
}

func (r conversationFields) TimedInputs(ctx context.Context, c *transcript.Conversation) ([]*transcript.Input, error) {
	return follow(ctx, c, conversationID, conversation.TimedInputs)
}

func (r conversationFields) Schedule(ctx context.Context, c *transcript.Conversation) (*transcript.Schedule, error) {
	return follow(ctx, c, func(c *transcript.Conversation) int64 { return c.ScheduleID }, conversation.Schedules)
}

func (r scheduleFields) Conversation(ctx context.Context, s *transcript.Schedule) (*transcript.Conversation, error) {
	return follow(ctx, s, func(s *transcript.Schedule) int64 { return s.ConversationID }, conversation.Conversations)
}

func (r scheduleFields) Creator(ctx context.Context, s *transcript.Schedule) (*directory.Owner, error) {
	return follow(ctx, s, func(s *transcript.Schedule) int64 { return s.CreatorID }, account.Owners)
}

func (r scheduleFields) Settings(ctx context.Context, s *transcript.Schedule) (*transcript.ScheduleSettings, error) {
	return edge(ctx, s, conversation.ScheduleSettings)
}

func (r scheduleFields) Upcoming(ctx context.Context, s *transcript.Schedule, count int) ([]*time.Time, error) {
	if count < 0 || count > page.MaxSize {
		return nil, fault.New(fault.BadRequest, "count is from 0 to %d", page.MaxSize)
	}
	times, err := s.Upcoming(count, viewer(ctx).DB.Now())
	return pointers(times), err
}

func (r scheduleFields) Runs(ctx context.Context, s *transcript.Schedule, first *int, after *string, last *int, before *string) (*shape.ConversationConnection, error) {
	return connection(ctx, s, by(func(s *transcript.Schedule) int64 { return s.ID }, with(conversation.RunPages, paging(first, after, last, before))))
}
