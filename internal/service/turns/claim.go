package turns

import (
	"context"

	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Claim hands an executor those of an execution's offered calls that no one else has.
func Claim(ctx context.Context, db *database.Session, executorID int64, offered []*transcript.ToolCall) ([]*transcript.ToolCall, error) {
	return onRun(ctx, db, offered[0].ConversationID, offered[0].ExecutionID, func(r *run) (taken []*transcript.ToolCall, err error) {
		for _, seen := range offered {
			if c := r.openCall(seen.ID); c != nil && c.Status == lifecycle.CallQueued {
				c.ClaimantID, taken = executorID, append(taken, c)
				if err := r.moveCall(ctx, c, lifecycle.CallClaimed); err != nil {
					return nil, err
				}
			}
		}
		if taken == nil {
			return nil, nil
		}
		return taken, r.proceed(ctx)
	})
}

// TakeBack fails a call that a removed executor held, and sends one that waited for it to whoever serves it now.
func TakeBack(ctx context.Context, db *database.Session, seen *transcript.ToolCall, executorID int64) error {
	_, err := onCall(ctx, db, seen, func(r *run, c *transcript.ToolCall) (_ *transcript.ToolCall, err error) {
		switch {
		case c.Status == lifecycle.CallQueued:
			err = r.readdress(ctx, c)
		case c.Status == lifecycle.CallClaimed && c.ClaimantID == executorID:
			err = r.endCall(ctx, c, lifecycle.CallFailed, "executor_removed: its executor was removed while it held the call, which may have run")
		default:
			return c, nil
		}
		if err != nil {
			return nil, err
		}
		return c, r.resume(ctx, c)
	})
	return err
}

// readdress moves a queued call to the inbox that it would go to now. Its deadline stands.
func (r *run) readdress(ctx context.Context, c *transcript.ToolCall) error {
	if _, err := r.address(ctx, c, judge(r.frozen, c)); err != nil {
		return r.refuseCall(ctx, c, err)
	}
	r.t.tx.Wake(directory.Arrivals(c.Authority, c.Inbox))
	return c.Save(ctx, r.t.tx)
}
