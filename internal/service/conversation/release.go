package conversation

import (
	"context"
	"errors"

	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Release keeps turns from waiting on an executor that has been removed. The calls that it held
// fail, since they may have run. Those that waited for it go to whoever serves them now, or fail.
func (s *Service) Release(ctx context.Context, removed *account.Executor) error {
	calls, err := transcript.ReadCalls(ctx, s.r, toolcall.DeadlineNotNil(),
		toolcall.Or(toolcall.ClaimantID(removed.ID), toolcall.And(waitingFor(removed), toolcall.StatusEQ(lifecycle.CallQueued))))
	errs := []error{err}
	for _, seen := range calls {
		_, err := s.onCall(ctx, seen, func(r *run, c *transcript.ToolCall) (*transcript.ToolCall, error) {
			var err error
			switch {
			case c.Status == lifecycle.CallQueued:
				err = r.readdress(ctx, c)
			case c.Status == lifecycle.CallClaimed && c.ClaimantID == removed.ID:
				err = r.endCall(ctx, c, lifecycle.CallFailed, "executor_removed: its executor was removed while it held the call, which may have run")
			default:
				return c, nil
			}
			if err != nil {
				return nil, err
			}
			return c, r.resume(ctx, c)
		})
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// readdress moves a queued call to the inbox that it would go to now. Its deadline stands.
func (r *run) readdress(ctx context.Context, c *transcript.ToolCall) error {
	if _, err := r.address(ctx, c); err != nil {
		return r.refuseCall(ctx, c, err)
	}
	r.t.tx.Wake(arrivalsIn(c.Authority, c.Inbox))
	c.Save(r.t.tx)
	return nil
}
