package turns

import (
	"cmp"
	"context"
	"math"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// An ending is what came of an input that a call or a schedule waits to hear of.
type ending struct {
	conversation conversation.WithAgent
	// run is nil if the input never became a turn.
	run *run
	// why says why there is no answer.
	why string
	// stopper is as in transition.
	stopper int64
}

func (e ending) answer() *string {
	if e.run == nil {
		return nil
	}
	return e.run.Answer
}

// text is the message that tells of the ending of some task.
func (e ending) text(task string) string {
	if answer := e.answer(); answer != nil {
		return task + " has finished. Its answer:\n\n" + *answer
	}
	return task + " failed: " + e.why
}

// tellEnd tells whoever waits for the execution's input, or for one that joined it. Each conversation hears once.
func (r *run) tellEnd(ctx context.Context, status lifecycle.ExecutionStatus) error {
	if r.frozen.Kind != lifecycle.Reply {
		return nil
	}
	steers, posts, err := r.t.steersOf(ctx, r.Execution)
	if err != nil {
		return err
	}
	var awaited []transcript.Lineage
	if r.OriginID == 0 {
		awaited = append(awaited, r.frozen.Post.Terms.Lineage)
	}
	for _, s := range steers {
		if kept := r.OriginID != 0 && s.Step+s.Answers == 0; !kept { // its sender has heard from the first candidate
			awaited = append(awaited, posts[s].Terms.Lineage)
		}
	}
	told := map[int64]bool{}
	for _, to := range awaited {
		if to.Call != 0 && len(awaited) > 1 {
			sender, err := database.Only(ctx, r.t.tx, transcript.ExecutionRefs, to.Sender)
			if err != nil {
				return err
			}
			if told[sender.Turn.Parent] {
				continue
			}
			told[sender.Turn.Parent] = true
		}
		r.t.tell(ctx, to, ending{conversation: r.conversation, run: r, why: cmp.Or(optional.Value(r.Failure), string(status))})
	}
	return nil
}

// tell passes on an ending, once that has been saved.
func (t *transition) tell(ctx context.Context, to transcript.Lineage, e ending) {
	switch e.stopper = t.stopper; {
	case to.Call != 0:
		t.then(func() error { return t.tellCall(ctx, to.Call, e) })
	case to.Schedule != 0:
		t.then(func() error { return t.tellSchedule(ctx, to.Schedule, e) })
	}
}

// tellCall gives an ending to a call as its result if the call waits, and else to its conversation as a new input.
func (t *transition) tellCall(ctx context.Context, callID int64, e ending) error {
	made, err := database.Only(ctx, t.tx, transcript.Calls, callID)
	if err != nil {
		return err
	}
	r, err := t.run(ctx, made.ExecutionID)
	if err != nil {
		return err
	}
	if c := r.openCall(callID); c != nil {
		if err := r.finish(ctx, c, e.outcomeOf(c)); err != nil {
			return err
		}
		return r.proceed(ctx)
	}
	if made.Status != lifecycle.CallSucceeded || e.stopper == r.ConversationID { // it has given up waiting, or knows
		return nil
	}
	in, err := r.offspring(ctx, e.text("The task delegated to session "+nameOf(e.conversation.Conversation)))
	if err != nil {
		return err
	}
	return t.postAnswer(ctx, r.conversation, in)
}

func (e ending) outcomeOf(c *transcript.ToolCall) Outcome {
	switch answer := e.answer(); {
	case answer == nil:
		return Outcome{Failure: new("delegation_failed: " + e.why)}
	case c.ResolvedName == tool.Spawn:
		return Outcome{Result: exact.Marshal(object{"session_id": e.conversation.PublicID, "answer": answer})}
	default:
		return Outcome{Result: exact.Marshal(answer)}
	}
}

// postAnswer is post for an answer that comes back. It has nowhere else to go, so a full queue takes it too.
func (t *transition) postAnswer(ctx context.Context, conv conversation.WithAgent, in *transcript.Input) error {
	if err := t.postWithin(ctx, conv, in, math.MaxInt); !fault.Is(err, transcript.Erased) {
		return err
	}
	return nil
}
