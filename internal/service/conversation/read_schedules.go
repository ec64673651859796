package conversation

import (
	"context"

	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/schedule"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Schedules loads those of the schedules whose conversations the viewer may read.
func Schedules(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*transcript.Schedule, error) {
	return admitted(ctx, v, transcript.Schedules, ids, func(s *transcript.Schedule) int64 { return s.ConversationID })
}

// ScheduleFilter narrows a list of schedules.
type ScheduleFilter struct {
	Agent, Conversation *node.ID
	Status              *lifecycle.ScheduleStatus
}

// SchedulePage pages the schedules that the viewer may read.
func SchedulePage(ctx context.Context, v *account.Viewer, f ScheduleFilter, args page.Args) (*page.Of[*transcript.Schedule], error) {
	feed := database.Feed{
		Table: schedule.Table, Topics: transcript.ReaderTopics(v.Party), Unfiltered: f == ScheduleFilter{},
		Readable: func(join database.Join) database.Predicate {
			return transcript.ReadByJoining(join, v.Party, schedule.FieldConversationID)
		},
		Filter: database.All(
			database.If(f.Status, func(status lifecycle.ScheduleStatus) database.Predicate {
				return database.IsWord(schedule.FieldStatus, status)
			}),
			database.If(f.Agent, func(id node.ID) database.Predicate { return schedule.AgentID(id.Row(node.Owner)) }),
			database.If(f.Conversation, func(id node.ID) database.Predicate { return schedule.ConversationID(id.Row(node.Conversation)) }),
		),
	}
	return database.PageOfFeed(ctx, v.DB, feed, args, transcript.Schedules)
}

// RunPages pages the runs of schedules that the caller was given. A run has the readers of its schedule.
func RunPages(ctx context.Context, v *account.Viewer, schedules []int64, args page.Args) (map[int64]*page.Of[*transcript.Conversation], error) {
	lists := listsWhere(database.All(database.OfParent(conversation.FieldScheduleID), database.Partial(conversation.FieldScheduleID, "<> 0")), schedules...)
	lists.Key = database.KeyedByID(page.Itself[int64])
	return database.PagesByID(ctx, v.DB, transcript.ReaderTopics(v.Party), lists, args, transcript.Conversations)
}

// ScheduleSettings returns the settings of schedules. They speak of the configuration, so they are for
// the creator, and for whoever may read the answerer's turns.
func ScheduleSettings(ctx context.Context, v *account.Viewer, schedules []*transcript.Schedule) (map[*transcript.Schedule]*transcript.ScheduleSettings, error) {
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(schedules, func(s *transcript.Schedule) int64 { return s.AgentID }))
	settings := map[*transcript.Schedule]*transcript.ScheduleSettings{}
	for _, s := range schedules {
		if allowed[s.AgentID] || s.CreatorID == v.ID {
			settings[s] = new(s.Settings())
		}
	}
	return settings, err
}
