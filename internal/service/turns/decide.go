package turns

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const maxReason = 4096

// Decision is a person's answer to a call that needs approval.
type Decision struct {
	ToolCall node.ID
	Approve  bool
	// Reason is what the model is told of a denial.
	Reason *string
}

// Decide approves or denies a call. It takes the permission to approve.
func Decide(ctx context.Context, v *account.Viewer, in Decision) (*transcript.ToolCall, error) {
	seen, err := findCall(ctx, v, transcript.Calls, in.ToolCall)
	if err != nil {
		return nil, err
	}
	if reason := optional.Value(in.Reason); reason != "" {
		if f := fault.Text(fault.Path{"reason"}, reason, maxReason); f != nil {
			return nil, f
		}
	}
	conv, err := conversation.Load(ctx, v.DB, seen.ConversationID)
	if err != nil {
		return nil, err
	}
	if !v.May(access.Approve, conv.Agent.Party) {
		return nil, account.Forbidden("only %s's steward, and whoever has been granted APPROVE, decides its calls", conv.Agent.Handle)
	}
	ref, err := database.Only(ctx, v.DB, transcript.ExecutionRefs, seen.ExecutionID)
	if err != nil {
		return nil, err
	}
	frozen, err := capture.Open(ctx, v.DB, ref.CaptureID)
	if err != nil {
		return nil, err
	}
	judgements, locks, err := judgeAll(ctx, v.DB, conv, frozen, []*transcript.ToolCall{seen})
	if err != nil {
		return nil, err
	}
	var moved *run
	decided, err := onCall(ctx, v.DB, seen, func(r *run, c *transcript.ToolCall) (*transcript.ToolCall, error) {
		if moved = r; c.DeciderID != 0 && in.Approve == (c.Status != lifecycle.CallDenied) {
			return c, nil
		}
		if err := r.expect(c, lifecycle.CallNeedsApproval); err != nil {
			return nil, err
		}
		c.DeciderID = v.ID
		if err := r.decide(ctx, c, judgements[0], in); err != nil {
			return nil, err
		}
		return c, r.resume(ctx, c)
	}, locks...)
	if err != nil || len(moved.searches) == 0 {
		return decided, err
	}
	if err := moved.finishSearches(ctx, v.DB); err != nil {
		return nil, err
	}
	return database.Only(ctx, v.DB, transcript.Calls, seen.ID)
}

func (r *run) decide(ctx context.Context, c *transcript.ToolCall, j judged, in Decision) error {
	if !in.Approve {
		return r.endCall(ctx, c, lifecycle.CallDenied, "approval_denied: "+cmp.Or(optional.Value(in.Reason), "a person refused this call"))
	}
	timeout, err := r.address(ctx, c, j) // again, since executors may have come and gone
	if err != nil {
		return r.refuseCall(ctx, c, err)
	}
	return r.deliver(ctx, c, j, timeout)
}
