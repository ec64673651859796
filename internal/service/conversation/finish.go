package conversation

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// CallNotOpen refuses a report on a call that is not waiting for it: one that is late, or out of turn.
const CallNotOpen fault.Code = "tool_call_not_open"

const maxReason = 4096

// findCall returns the call that an input's field names, if the viewer may see it.
func (s *Service) findCall(ctx context.Context, v *account.Viewer, id node.ID) (*transcript.ToolCall, error) {
	calls, err := s.ToolCalls(ctx, v, []int64{id.Row(node.ToolCall)})
	if c := calls[id.Row(node.ToolCall)]; c != nil || err != nil {
		return c, err
	}
	return nil, account.NotFound("tool call", "tool_call")
}

// expect refuses a call that is not in the given state, or whose deadline has passed unswept.
func (r *run) expect(c *transcript.ToolCall, status lifecycle.CallStatus) error {
	now := c.Status
	if r.t.passed(c.Deadline) {
		now = lifecycle.CallTimedOut
	}
	if now == status {
		return nil
	}
	return fault.New(CallNotOpen, "this call's status is %s, not %s", now, status).At("tool_call")
}

// Decision is a person's answer to a call that needs approval.
type Decision struct {
	ToolCall node.ID
	Approve  bool
	// Reason is what the model is told of a denial.
	Reason *string
}

// Decide approves or denies a call. Only a Human of the answerer's side may.
func (s *Service) Decide(ctx context.Context, v *account.Viewer, in Decision) (*transcript.ToolCall, error) {
	seen, err := s.findCall(ctx, v, in.ToolCall)
	if err != nil {
		return nil, err
	}
	if reason := optional.Value(in.Reason); reason != "" {
		if f := fault.Text(fault.Path{"reason"}, reason, maxReason); f != nil {
			return nil, f
		}
	}
	agent, err := database.Only(ctx, s.r, account.Owners, seen.AgentID)
	if err != nil {
		return nil, err
	}
	if v.Kind != access.Human || !v.Manages(agent.Party) {
		return nil, account.Forbidden("only %s's steward decides its calls", agent.Handle)
	}
	return s.onCall(ctx, seen, func(r *run, c *transcript.ToolCall) (*transcript.ToolCall, error) {
		if c.DeciderID != 0 && in.Approve == (c.Status != lifecycle.CallDenied) {
			return c, nil
		}
		if err := r.expect(c, lifecycle.CallNeedsApproval); err != nil {
			return nil, err
		}
		c.DeciderID = v.ID
		if err := r.decide(ctx, c, in); err != nil {
			return nil, err
		}
		return c, r.resume(ctx, c)
	})
}

func (r *run) decide(ctx context.Context, c *transcript.ToolCall, in Decision) error {
	if !in.Approve {
		return r.endCall(ctx, c, lifecycle.CallDenied, "approval_denied: "+cmp.Or(optional.Value(in.Reason), "a person refused this call"))
	}
	target, err := r.address(ctx, c) // again, since executors may have come and gone
	if err != nil {
		return r.refuseCall(ctx, c, err)
	}
	return r.deliver(ctx, c, target)
}

// Outcome is what came of a call: a result, or a failure.
type Outcome struct {
	ToolCall node.ID
	Result   exact.JSON
	Failure  *string
}

func (in Outcome) check() error {
	var faults fault.List
	faults.Add(checkText(new(string(in.Result)), "result"), checkText(in.Failure, "failure"))
	if in.Failure != nil && (in.Result != nil || *in.Failure == "") {
		faults.Add(fault.Path{"failure"}.Invalid("give a result, or a failure that says what went wrong"))
	}
	return faults.Err()
}

// Finish records a call's outcome. It is for whoever claimed the call, and for a question anyone in the conversation.
func (s *Service) Finish(ctx context.Context, v *account.Viewer, in Outcome) (*transcript.ToolCall, error) {
	seen, err := s.findCall(ctx, v, in.ToolCall)
	if err := cmp.Or(err, in.check()); err != nil {
		return nil, err
	}
	expected := lifecycle.CallClaimed
	switch { // a call stays a question, and a claim is never taken away
	case isQuestion(seen):
		expected = lifecycle.CallQueued
	case seen.ClaimTokenID != v.Token.ID && (seen.ClaimantID == 0 || seen.ClaimantID != v.ExecutorID):
		return nil, account.Forbidden("only whoever claimed a call finishes it")
	}
	return s.onCall(ctx, seen, func(r *run, c *transcript.ToolCall) (*transcript.ToolCall, error) {
		finished := c.Status == lifecycle.CallSucceeded || c.Status == lifecycle.CallFailed
		if finished && c.RawResult == string(in.Result) && optional.Value(c.Failure) == optional.Value(in.Failure) {
			return c, nil
		}
		if err := r.expect(c, expected); err != nil {
			return nil, err
		}
		if err := r.finish(ctx, c, in); err != nil {
			return nil, err
		}
		return c, r.resume(ctx, c)
	})
}

func (r *run) finish(ctx context.Context, c *transcript.ToolCall, in Outcome) error {
	if isQuestion(c) { // it is claimed by being answered
		if err := shift(c, lifecycle.CallClaimed); err != nil {
			return err
		}
	}
	if in.Failure != nil {
		return r.endCall(ctx, c, lifecycle.CallFailed, *in.Failure)
	}
	return r.succeed(c, in.Result)
}

// isQuestion reports whether a call is one to ask that has been put to the conversation.
func isQuestion(c *transcript.ToolCall) bool {
	put := c.Verdict == approval.Allow || c.DeciderID != 0 && c.Status != lifecycle.CallDenied
	return put && c.Authority == lifecycle.ByKernel && c.ResolvedName == tool.Ask
}
