package conversation

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// callTool makes one of a model's calls.
func (r *run) callTool(ctx context.Context, made ModelCall) (*transcript.ToolCall, error) {
	c := &transcript.ToolCall{CallID: &made.CallID, Name: made.Name, RawArguments: string(made.Arguments)}
	return c, r.call(ctx, c)
}

// call judges a new call against the capture, in order: is the tool declared, does anyone serve
// it, is it approved. It records the call, and delivers it if all three hold.
func (r *run) call(ctx context.Context, c *transcript.ToolCall) error {
	c.ExecutionID, c.ConversationID, c.AgentID = r.ID, r.ConversationID, r.AgentID
	c.Step, c.ResolvedName, c.CreatedAt = r.StepCount, c.Name, r.t.now
	r.calls, r.CallCount = append(r.calls, c), r.CallCount+1
	target, err := r.address(ctx, c)
	if err != nil {
		return r.refuseCall(ctx, c, err)
	}
	decision := r.frozen.Configuration.Policy().Judge(r.frozen.ApprovalMode(), c.Origin(), target.Calls...)
	c.Verdict, c.Rule, c.Reason = decision.Verdict, decision.Rule, decision.Reason
	switch decision.Verdict {
	case approval.Deny:
		return r.endCall(ctx, c, lifecycle.CallDenied, "approval_denied: "+*cmp.Or(decision.Reason, new("the approval rules do not allow this call")))
	case approval.Ask:
		c.Deadline = new(r.t.now.Add(lifecycle.HumanLimit))
		return r.moveCall(c, lifecycle.CallNeedsApproval)
	}
	return r.deliver(ctx, c, target)
}

// deliver queues an approved call for its executor, or runs it if it is the kernel's.
func (r *run) deliver(ctx context.Context, c *transcript.ToolCall, target target) error {
	c.Deadline = new(r.t.now.Add(target.timeout))
	if err := r.moveCall(c, lifecycle.CallQueued); err != nil {
		return err
	}
	if c.Authority != lifecycle.ByKernel {
		r.t.tx.Wake(arrivalsIn(c.Authority, c.Inbox))
		return nil
	}
	arguments, err := target.KernelArguments()
	if err != nil {
		return r.refuseCall(ctx, c, err)
	}
	if target.Name == tool.Ask {
		return nil // it is a question until someone answers
	}
	if err := shift(c, lifecycle.CallClaimed); err != nil {
		return err
	}
	result, err := kernelTools[target.Name](kernelCall{r, c, arguments}, ctx)
	switch {
	case err != nil:
		return r.refuseCall(ctx, c, err)
	case result == nil: // it waits for a child
		c.Save(r.t.tx)
		return nil
	}
	return r.succeed(c, exact.Marshal(result))
}

func (r *run) succeed(c *transcript.ToolCall, result exact.JSON) error {
	c.RawResult = string(result)
	return r.moveCall(c, lifecycle.CallSucceeded)
}

// refuseCall fails a call with a refusal, which the model will read. Any other error fails the transition.
func (r *run) refuseCall(ctx context.Context, c *transcript.ToolCall, err error) error {
	faults := fault.In(err)
	if faults == nil {
		return err
	}
	word := wordOf(faults[0]) + ": "
	return r.endCall(ctx, c, lifecycle.CallFailed, word+strings.TrimPrefix(faults[0].Message, word))
}

// endCall settles a call without a result. A child conversation that it was waiting for is stopped.
func (r *run) endCall(ctx context.Context, c *transcript.ToolCall, status lifecycle.CallStatus, why string) error {
	if c.Failure = &why; c.ChildID != 0 {
		r.t.then(func() error { return r.t.stopChild(ctx, c.ChildID) })
	}
	return r.moveCall(c, status)
}

// shift is the one place where a call's status changes. It does not save the call, so that a status
// which does not outlast the transition costs no write.
func shift(c *transcript.ToolCall, next lifecycle.CallStatus) error {
	if !c.Status.CanBecome(next) {
		return fmt.Errorf("tool call %d cannot go from %q to %q", c.ID, c.Status, next)
	}
	if c.Status = next; !next.Open() {
		c.Deadline = nil
	}
	return nil
}

// moveCall is shift, and saves the call. Only a new call has no status.
func (r *run) moveCall(c *transcript.ToolCall, next lifecycle.CallStatus) error {
	if c.Status == "" {
		c.Insert(r.t.tx)
	}
	if err := shift(c, next); err != nil {
		return err
	}
	c.Save(r.t.tx)
	return nil
}

// resume moves the execution on after one of its calls has changed.
func (r *run) resume(ctx context.Context, c *transcript.ToolCall) error {
	if c.Event != "" && !c.Status.Open() {
		return r.afterHook(ctx, c)
	}
	return r.proceed()
}

// openCall returns the execution's call with an id if it is still open, and else nil.
func (r *run) openCall(id int64) *transcript.ToolCall {
	for _, c := range r.calls {
		if c.ID == id && c.Status.Open() {
			return c
		}
	}
	return nil
}
