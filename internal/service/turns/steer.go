package turns

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// An input that is to steer waits in the queue like any other. If a round comes before its turn does, it joins that.

// announceSteer has the conversation's open execution, if any, look at the queue before its next round.
func (t *transition) announceSteer(ctx context.Context, conv conversation.WithAgent) error {
	r, err := t.openRun(ctx, conv.ID)
	if r == nil {
		return err
	}
	r.window.Steering = true
	r.RawWindow = transcript.Encode(r.window)
	return r.Save(ctx, t.tx)
}

// takeSteers takes out of the queue the inputs that may join the round which is about to be due.
func (r *run) takeSteers(ctx context.Context) error {
	if !r.window.Steering || r.window.Paused { // a provider takes nothing between a pause and its end
		return nil
	}
	r.window.Steering = false
	queue, err := transcript.ReadQueues(ctx, r.t.tx, r.ConversationID)
	if err != nil {
		return err
	}
	for _, in := range queue {
		if takes, err := r.frozen.Takes(ctx, r.t.tx, in.Post()); err != nil {
			return err
		} else if !takes || in.State != lifecycle.InputQueued {
			continue
		}
		in.State, in.Position = lifecycle.InputSteered, new(0)
		if err := cmp.Or(in.Save(ctx, r.t.tx), r.show(ctx, in.ID, in.Post())); err != nil {
			return err
		}
	}
	return nil
}

// show makes an input part of every later request.
func (r *run) show(ctx context.Context, inputID int64, post *transcript.Post) error {
	size := post.Round(r.StepCount).Size(r.t.counter.Count)
	r.window.Rounds, r.window.Steered = r.window.Rounds.Plus(size), true
	return r.t.tx.Insert(ctx, &ent.Steer{ExecutionID: r.ID, InputID: inputID, Step: r.StepCount, Answers: r.AnswerCount, Tokens: size.Tokens})
}

// steersOf returns the inputs that joined an execution, with what they said.
func (t *transition) steersOf(ctx context.Context, e *transcript.Execution) ([]*transcript.Steer, map[*transcript.Steer]*transcript.Post, error) {
	if !e.Window().Steered {
		return nil, nil, nil
	}
	steers, err := database.Only(ctx, t.tx, transcript.Steers, e.ID)
	if err != nil {
		return nil, nil, err
	}
	posts, err := database.Follow(ctx, t.tx, steers, func(s *transcript.Steer) int64 { return s.InputID }, transcript.Posts)
	return steers, posts, err
}

// keepSteers shows a regeneration, from its start, what joined the candidate that it replaces.
func (r *run) keepSteers(ctx context.Context, origin *transcript.Execution) error {
	steers, posts, err := r.t.steersOf(ctx, origin)
	if steers == nil || err != nil || !r.Status.Open() {
		return err
	}
	for _, s := range steers {
		if err := r.show(ctx, s.InputID, posts[s]); err != nil {
			return err
		}
	}
	return r.proceed(ctx)
}
