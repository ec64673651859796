package conversation

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// InputNotWaiting refuses to retry or withdraw an input that has left the queue.
const InputNotWaiting fault.Code = "input_not_waiting"

// post puts a new input at the end of the queue. If it is first there, it may start at once.
func (t *transition) post(ctx context.Context, p place, in *transcript.Input) error {
	s, err := t.situation(ctx, p.Conversation)
	if err != nil {
		return err
	}
	in.ConversationID, in.CreatedAt, in.State, in.RawTerms = p.ID, t.now, lifecycle.InputQueued, string(exact.Marshal(in.Terms))
	if s.Queued > 0 {
		t.save(in)
		return nil
	}
	return t.materialize(ctx, p, in)
}

func (t *transition) save(in *transcript.Input) {
	if s := t.situations[in.ConversationID]; s != nil {
		s.Count(in)
	}
	in.Save(t.tx)
}

// advance starts the input at the head of the queue, unless it is blocked.
func (t *transition) advance(ctx context.Context, p place) error {
	if s, err := t.situation(ctx, p.Conversation); err != nil || s.Queued == 0 {
		return err
	}
	queue, err := transcript.ReadInputs(ctx, t.r, transcript.Queued(p.ID), database.First(1, input.FieldID))
	if err != nil || len(queue) == 0 || queue[0].State == lifecycle.InputBlocked {
		return err
	}
	return t.materialize(ctx, p, queue[0])
}

// materialize freezes the input at the head of the queue and starts its turn, if the conversation is
// idle. An input that cannot be frozen is blocked, and one that needs a compaction waits for it.
func (t *transition) materialize(ctx context.Context, p place, in *transcript.Input) error {
	past, err := t.past(ctx, p.Conversation)
	if err != nil {
		return err
	}
	in.State, in.BlockedReason, in.BlockedMessage, in.Deadline = lifecycle.InputQueued, nil, nil, nil
	if past.Open() != nil {
		t.save(in)
		return nil
	}
	draft, err := capture.Compose(ctx, t.r, capture.Order{Conversation: p.Conversation, Past: past, Post: in.Post(), Now: t.now})
	if faults := fault.In(err); faults != nil {
		return t.block(ctx, p, in, faults)
	} else if err != nil {
		return err
	}
	if draft = cmp.Or(draft.Compaction, draft); draft.Kind == lifecycle.Reply {
		in.State, in.Position = lifecycle.InputMaterialized, new(draft.TurnKey.Number)
	}
	t.save(in)
	past.Append(t.tx, draft.Kind, in, t.now)
	frozen, err := draft.Store(ctx, t.tx)
	if err != nil {
		return err
	}
	r, err := t.start(ctx, p, frozen, draft.Plan, transcript.Execution{})
	if err == nil && draft.Kind == lifecycle.Reply {
		in.Started = r.Execution
	}
	return err
}

func (t *transition) block(ctx context.Context, p place, in *transcript.Input, why fault.List) error {
	in.State, in.Deadline = lifecycle.InputBlocked, new(t.now.Add(lifecycle.BlockedLimit))
	in.BlockedReason, in.BlockedMessage = new(wordOf(why[0])), new(why.Error())
	if in.Terms.Lineage.Call != 0 { // its delegation should hear now, not in a day
		return t.withdraw(ctx, p, in)
	}
	t.save(in)
	return nil
}

func wordOf(f *fault.Fault) string { return cmp.Or(f.Reason, string(f.Code)) }

func (t *transition) withdraw(ctx context.Context, p place, in *transcript.Input) error {
	in.State, in.Position, in.Deadline = lifecycle.InputWithdrawn, new(0), nil
	if call := in.Terms.Lineage.Call; call != 0 {
		t.then(func() error {
			return t.report(ctx, call, nil, *cmp.Or(in.BlockedReason, new("withdrawn")))
		})
	}
	t.then(func() error { return t.advance(ctx, p) })
	t.save(in)
	return nil
}

// Retry tries again to materialize a blocked input, once what blocked it has been mended.
func (s *Service) Retry(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Input, error) {
	return s.onInput(ctx, v, id, func(t *transition, p place, in *transcript.Input) error {
		if in.State != lifecycle.InputBlocked {
			return fault.New(InputNotWaiting, "only a blocked input is retried, and this one is %s", in.State).At("id")
		}
		return t.materialize(ctx, p, in)
	})
}

// Withdraw takes an input out of the queue.
func (s *Service) Withdraw(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.Input, error) {
	return s.onInput(ctx, v, id, func(t *transition, p place, in *transcript.Input) error {
		switch in.State {
		case lifecycle.InputWithdrawn:
			return nil
		case lifecycle.InputMaterialized:
			return fault.New(InputNotWaiting, "this input has become a turn: cancel its execution instead").At("id")
		}
		return t.withdraw(ctx, p, in)
	})
}

func (s *Service) onInput(ctx context.Context, v *account.Viewer, id node.ID, move func(*transition, place, *transcript.Input) error) (*transcript.Input, error) {
	found, err := database.Only(ctx, s.r, transcript.Inputs, id.Row(node.Input))
	if err != nil {
		return nil, err
	}
	p, err := s.enter(ctx, v, cmp.Or(found, &transcript.Input{}).ConversationID, "input", "id")
	if err != nil {
		return nil, err
	}
	if err := p.requireSay(v, found.PosterID); err != nil {
		return nil, err
	}
	return transit(ctx, s.db, p.Conversation, func(t *transition) (*transcript.Input, error) {
		in, err := database.Only(ctx, t.r, transcript.Inputs, found.ID)
		if err != nil {
			return nil, err
		}
		return in, move(t, p, in)
	})
}
