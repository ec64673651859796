package turns

import (
	"cmp"
	"context"
	"math"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// postpone keeps a new input beside the queue. The sweeper finds it by its deadline.
func (t *transition) postpone(ctx context.Context, in *transcript.Input) error {
	timed, err := database.From[ent.Input](transcript.Timed(in.ConversationID)).Count(ctx, t.tx)
	if err != nil {
		return err
	}
	if timed >= maxQueue {
		return fault.New(QueueFull, "%d timed inputs are waiting already: let some fall due, or withdraw them", timed)
	}
	in.State, in.Position, in.Deadline = lifecycle.InputTimed, new(0), in.DeliverAt
	return in.Save(ctx, t.tx)
}

// deliver puts a timed input in the queue, even a full one, unless its poster could no longer post it.
func (t *transition) deliver(ctx context.Context, conv conversation.WithAgent, in *transcript.Input) error {
	err := cmp.Or(transcript.CheckNotErased(ctx, t.tx, conv.ID, "conversation"), admission.CheckPoster(ctx, t.tx, conv, in))
	if faults := fault.In(err); faults != nil {
		explain(in, faults)
		return t.withdraw(ctx, conv, in)
	} else if err != nil {
		return err
	}
	return t.enqueue(ctx, conv, in, math.MaxInt)
}
