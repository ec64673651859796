package turns

import (
	"context"

	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// A scheduleRight refuses a viewer who may not do something to the schedule of a creator.
type scheduleRight = func(v *account.Viewer, conv conversation.WithAgent, creator *directory.Owner) error

func requireManagesCreator(v *account.Viewer, _ conversation.WithAgent, creator *directory.Owner) error {
	if v.Manages(creator.Party) {
		return nil
	}
	return account.Forbidden("this schedule posts as %s, so only they, or whoever manages them, may do that", creator.Handle)
}

func requireMayStop(v *account.Viewer, conv conversation.WithAgent, creator *directory.Owner) error {
	if v.Manages(creator.Party) {
		return nil
	}
	return conv.RequireMayStop(v, creator.ID)
}

func findSchedule(ctx context.Context, v *account.Viewer, id node.ID, require scheduleRight) (s *transcript.Schedule, conv conversation.WithAgent, err error) {
	if s, err = database.Only(ctx, v.DB, transcript.Schedules, id.Row(node.Schedule)); err != nil {
		return nil, conv, err
	}
	if conv, err = conversation.Enter(ctx, v, optional.Value(s).ConversationID, "schedule", "id"); err != nil {
		return nil, conv, err
	}
	creator, err := database.Only(ctx, v.DB, directory.Owners, s.CreatorID)
	if err != nil {
		return nil, conv, err
	}
	return s, conv, require(v, conv, creator)
}
