package turns

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	// InputNotWaiting refuses to retry or withdraw an input that has left the queue.
	InputNotWaiting fault.Code = "input_not_waiting"
	// QueueFull refuses an input when maxQueue are waiting, or as many are timed.
	QueueFull fault.Code = "input_queue_full"
)

const maxQueue = 32

// post puts a new input at the end of the queue, or beside it if it is not yet due.
func (t *transition) post(ctx context.Context, conv conversation.WithAgent, in *transcript.Input) error {
	return t.postWithin(ctx, conv, in, maxQueue)
}

func (t *transition) postWithin(ctx context.Context, conv conversation.WithAgent, in *transcript.Input, most int) error {
	if err := transcript.CheckNotErased(ctx, t.tx, conv.ID, "conversation"); err != nil {
		return err
	}
	in.ConversationID, in.CreatedAt, in.RawTerms = conv.ID, t.now, string(exact.Marshal(in.Terms))
	if in.DeliverAt != nil && !t.passed(in.DeliverAt) {
		return t.postpone(ctx, in)
	}
	return t.enqueue(ctx, conv, in, most)
}

// enqueue puts an input at the end of a queue that has fewer than most. If it is first there, it may start at once.
func (t *transition) enqueue(ctx context.Context, conv conversation.WithAgent, in *transcript.Input, most int) error {
	waiting, err := database.From[ent.Input](transcript.Queued(conv.ID)).Only(input.FieldPlace).All(ctx, t.tx)
	if err != nil {
		return err
	}
	if len(waiting) >= most {
		return fault.New(QueueFull, "%d inputs are waiting already: let some run, or withdraw them", len(waiting))
	}
	in.State, in.Position, in.Deadline = lifecycle.InputQueued, nil, nil
	for _, ahead := range waiting {
		in.Place = max(in.Place, ahead.Place+1)
	}
	if len(waiting) > 0 {
		err = in.Save(ctx, t.tx)
	} else {
		err = t.materialize(ctx, conv, in)
	}
	if err != nil || !in.Terms.Steer || in.Position != nil {
		return err
	}
	return t.announceSteer(ctx, conv)
}

// advance starts the input at the head of the queue, unless it is blocked.
func (t *transition) advance(ctx context.Context, conv conversation.WithAgent) error {
	queue, err := transcript.ReadInputs(ctx, t.tx, transcript.Queued(conv.ID), input.ByPlace(), input.ByID(), database.Limit(1))
	if err != nil || len(queue) == 0 || queue[0].State == lifecycle.InputBlocked {
		return err
	}
	return t.materialize(ctx, conv, queue[0])
}

// materialize freezes the input at the head of the queue and starts its turn, if the conversation is
// idle. An input that cannot be frozen is blocked, and one that needs a compaction waits for it.
func (t *transition) materialize(ctx context.Context, conv conversation.WithAgent, in *transcript.Input) error {
	past, err := transcript.ReadPast(ctx, t.tx, conv.ID)
	if err != nil {
		return err
	}
	t.concern(conv)
	in.State, in.BlockedReason, in.BlockedMessage, in.Deadline = lifecycle.InputQueued, nil, nil, nil
	if past.Open() != nil {
		return in.Save(ctx, t.tx)
	}
	draft, err := capture.Compose(ctx, t.tx, capture.Order{Conversation: conv.Conversation, Past: past, Post: in.Post(), Now: t.now, Counter: t.counter})
	if faults := fault.In(err); faults != nil {
		return t.block(ctx, conv, in, faults)
	} else if err != nil {
		return err
	}
	if draft = cmp.Or(draft.Compaction, draft); draft.Kind == lifecycle.Reply {
		in.State, in.Position = lifecycle.InputMaterialized, new(draft.TurnKey.Number)
	}
	if err := in.Save(ctx, t.tx); err != nil {
		return err
	}
	if err := past.Append(ctx, t.tx, draft.Kind, in, t.now); err != nil {
		return err
	}
	frozen, err := draft.Store(ctx, t.tx, conv.Conversation)
	if err != nil {
		return err
	}
	r, err := t.start(ctx, conv, past, frozen, draft.Plan, transcript.Execution{})
	if err == nil && draft.Kind == lifecycle.Reply {
		in.Started = r.Execution
	}
	return err
}

func (t *transition) block(ctx context.Context, conv conversation.WithAgent, in *transcript.Input, why fault.List) error {
	in.State, in.Deadline = lifecycle.InputBlocked, new(t.now.Add(lifecycle.BlockedLimit))
	explain(in, why)
	// A call or a schedule should hear now, not in a day, and nothing can mend an input that has lost a text.
	if in.Terms.Lineage.Awaited() || in.RedactedEpoch != 0 {
		return t.withdraw(ctx, conv, in)
	}
	return in.Save(ctx, t.tx)
}

func explain(in *transcript.Input, why fault.List) {
	in.BlockedReason, in.BlockedMessage = new(wordOf(why[0])), new(why.Error())
}

func wordOf(f *fault.Fault) string { return cmp.Or(f.Reason, string(f.Code)) }

func (t *transition) withdraw(ctx context.Context, conv conversation.WithAgent, in *transcript.Input) error {
	in.State, in.Position, in.Deadline = lifecycle.InputWithdrawn, new(0), nil
	t.tell(ctx, in.Terms.Lineage, ending{conversation: conv, why: *cmp.Or(in.BlockedReason, new("withdrawn"))})
	t.then(func() error { return t.advance(ctx, conv) })
	return in.Save(ctx, t.tx)
}

// stop withdraws all that waits in a conversation and cancels what runs. It returns how many of each there were.
func (t *transition) stop(ctx context.Context, conv conversation.WithAgent) (withdrawn int, canceled bool, err error) {
	queued, queueErr := transcript.ReadQueues(ctx, t.tx, conv.ID)
	timed, err := transcript.ReadTimed(ctx, t.tx, conv.ID)
	if err := cmp.Or(queueErr, err); err != nil {
		return 0, false, err
	}
	waiting := slices.Concat(queued, timed)
	for _, in := range waiting {
		if err := t.withdraw(ctx, conv, in); err != nil {
			return 0, false, err
		}
	}
	r, err := t.openRun(ctx, conv.ID)
	if r == nil {
		return len(waiting), false, err
	}
	return len(waiting), true, r.settle(ctx, lifecycle.Canceled)
}

// Retry tries again to materialize a blocked input, once what blocked it has been mended.
func Retry(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Input, error) {
	return onInput(ctx, v, id, func(t *transition, conv conversation.WithAgent, in *transcript.Input) error {
		if in.State != lifecycle.InputBlocked {
			return fault.New(InputNotWaiting, "only a blocked input is retried, and this one is %s", in.State).At("id")
		}
		return t.materialize(ctx, conv, in)
	})
}

// Withdraw takes back an input that is queued or timed.
func Withdraw(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Input, error) {
	return onInput(ctx, v, id, func(t *transition, conv conversation.WithAgent, in *transcript.Input) error {
		switch in.State {
		case lifecycle.InputWithdrawn:
			return nil
		case lifecycle.InputMaterialized, lifecycle.InputSteered:
			return fault.New(InputNotWaiting, "this input is part of a turn: cancel its execution instead").At("id")
		}
		return t.withdraw(ctx, conv, in)
	})
}

func onInput(ctx context.Context, v *account.Viewer, id node.ID, move func(*transition, conversation.WithAgent, *transcript.Input) error) (*transcript.Input, error) {
	found, err := database.Only(ctx, v.DB, transcript.Inputs, id.Row(node.Input))
	if err != nil {
		return nil, err
	}
	conv, err := conversation.Enter(ctx, v, cmp.Or(found, &transcript.Input{}).ConversationID, "input", "id")
	if err != nil {
		return nil, err
	}
	if err := conv.RequireMayStop(v, found.PosterID); err != nil {
		return nil, err
	}
	return transit(ctx, v.DB, conv.Conversation, func(t *transition) (*transcript.Input, error) {
		in, err := database.Only(ctx, t.tx, transcript.Inputs, found.ID)
		if err != nil {
			return nil, err
		}
		return in, move(t, conv, in)
	})
}
