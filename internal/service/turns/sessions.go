package turns

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// SessionStatus says what a conversation is doing, and none of what it says.
func (m messenger) SessionStatus(ctx context.Context) (any, error) {
	to, err := m.addressee(ctx)
	if err != nil {
		return nil, err
	}
	queued, queueErr := transcript.ReadQueues(ctx, m.t.tx, to.ID)
	timed, timedErr := transcript.ReadTimed(ctx, m.t.tx, to.ID)
	open, err := m.t.openRun(ctx, to.ID)
	if err := cmp.Or(queueErr, timedErr, err); err != nil {
		return nil, err
	}
	status := object{
		"session_id": to.PublicID, "status": "idle", "queued": len(queued),
		"timed": collect.Map(timed, func(in *transcript.Input) *time.Time { return in.DeliverAt }),
	}
	if len(queued) > 0 && queued[0].BlockedReason != nil {
		status["blocked"] = queued[0].BlockedReason
	}
	if open != nil {
		status["status"], status["waiting_for"] = "running", open.waitingFor()
	}
	return status, nil
}

// waitingFor names the slowest thing that the execution waits for.
func (r *run) waitingFor() string {
	some := func(is func(*transcript.ToolCall) bool) bool {
		return slices.ContainsFunc(r.calls, func(c *transcript.ToolCall) bool { return c.Status.Open() && is(c) })
	}
	switch {
	case some(func(c *transcript.ToolCall) bool { return c.Status == lifecycle.CallNeedsApproval }):
		return "approval"
	case some((*transcript.ToolCall).IsQuestion):
		return "answer"
	case some(func(*transcript.ToolCall) bool { return true }):
		return "tool"
	}
	return "model"
}

// CancelSession stops a descendant's work.
func (m messenger) CancelSession(ctx context.Context) (any, error) {
	to, err := m.addressee(ctx)
	if err != nil {
		return nil, err
	}
	if !to.below {
		return nil, account.Forbidden("only a conversation below this one can be stopped")
	}
	m.t.stopper = m.ConversationID
	withdrawn, canceled, err := m.t.stop(ctx, to.WithAgent)
	m.t.stopper = 0
	return object{"session_id": to.PublicID, "canceled": canceled, "withdrawn": withdrawn}, err
}
