package turns

import (
	"context"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/kernel"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// runKernel runs a queued call to one of Amber's own tools.
func (r *run) runKernel(ctx context.Context, c *transcript.ToolCall, called tool.Resolved) error {
	result, err := kernel.Run(ctx, r.t.tx, kernel.Turn{Conversation: r.conversation.Conversation, Frozen: r.frozen}, called,
		func(args tool.Arguments) tool.Messenger { return messenger{r, c, args} })
	if err != nil {
		return r.refuseCall(ctx, c, err)
	}
	if called.Name == tool.Ask {
		return nil // it is a question until someone answers
	}
	work, later := result.(kernel.Search)
	if later {
		r.searches, c.Deadline = append(r.searches, search{c, work}), new(r.t.now.Add(searchDeadline))
	}
	if err := r.moveCall(ctx, c, lifecycle.CallClaimed); err != nil || later || result == nil { // a delegation may wait for its child
		return err
	}
	return r.succeed(ctx, c, exact.Marshal(result))
}

// search is a call that Amber has claimed, and works on once the transition has let go of its locks.
type search struct {
	call *transcript.ToolCall
	work kernel.Search
}

// searchDeadline is when the sweeper times a search out, because its replica has died.
const searchDeadline = 3 * database.SearchLimit

// finishSearches runs the searches of a transition that has committed, all within one limit, and records
// what came of them in another. It brings r up to date. A client that leaves does not stop it.
func (r *run) finishSearches(ctx context.Context, db *database.Session) error {
	if len(r.searches) == 0 {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	limited, cancel := context.WithTimeout(ctx, database.SearchLimit)
	defer cancel()
	results, failures := make([]exact.JSON, len(r.searches)), make([]error, len(r.searches))
	for i, s := range r.searches {
		result, err := s.work(limited, db.Searching())
		if err != nil && limited.Err() != nil {
			err = fault.New("timed_out", "the searches of one step have %s in all: ask for less at once", database.SearchLimit)
		}
		results[i], failures[i] = exact.Marshal(result), err
	}
	after, err := onRun(ctx, db, r.ConversationID, r.ID, func(after *run) (*run, error) {
		if after.Status != lifecycle.Waiting {
			return after, nil
		}
		for i, s := range r.searches {
			if err := after.finishSearch(ctx, s.call.ID, results[i], failures[i]); err != nil {
				return nil, err
			}
		}
		return after, after.proceed(ctx)
	})
	if err == nil {
		*r.Execution = *after.Execution
	}
	return err
}

func (r *run) finishSearch(ctx context.Context, id int64, result exact.JSON, failure error) error {
	switch c := r.openCall(id); {
	case c == nil:
		return nil
	case failure != nil:
		return r.refuseCall(ctx, c, failure)
	default:
		return r.succeed(ctx, c, result)
	}
}
