package conversation

import (
	"context"
	"errors"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/access"
	"github.com/amber-graph/amber/internal/account"
	"github.com/amber-graph/amber/internal/database"
	"github.com/amber-graph/amber/internal/fault"
	"github.com/amber-graph/amber/internal/lifecycle"
	"github.com/amber-graph/amber/internal/transcript"
)

const (
	maxClaim       = 100
	maxWaitSeconds = 60
)

// inboxOf names what an executor waits on. All providers share a topic, since one may draw on two pools.
func inboxOf(pooled bool, executorID int64) database.Topic {
	if pooled {
		return "pool"
	}
	return database.TopicOf("inbox", executorID)
}

// Claim asks for calls from the viewer's inbox.
type Claim struct{ Limit, WaitSeconds int }

// Claim hands an executor the oldest calls in its inbox, each to one claimant only. If there are
// none it waits for the first, as long as it was asked to.
func (s *Service) Claim(ctx context.Context, v *account.Viewer, in Claim) ([]*transcript.ToolCall, error) {
	var faults fault.List
	faults.Add(fault.Between(fault.Path{"limit"}, in.Limit, 1, maxClaim), fault.Between(fault.Path{"wait_seconds"}, in.WaitSeconds, 0, maxWaitSeconds))
	if faults != nil {
		return nil, faults
	}
	executor, err := account.OwnExecutor(ctx, s.r, v)
	if err != nil {
		return nil, err
	}
	claimed, err := s.claim(ctx, executor, in.Limit)
	if err != nil || len(claimed) > 0 || in.WaitSeconds == 0 {
		return claimed, err
	}

	waiting, stop := context.WithTimeout(ctx, time.Duration(in.WaitSeconds)*time.Second)
	defer stop()
	defer context.AfterFunc(s.serving, stop)()
	err = account.Await(waiting, s.db, v, inboxOf(executor.Kind == access.ToolProvider, executor.ID), func(v *account.Viewer) (bool, error) {
		executor, err := account.OwnExecutor(ctx, s.r, v) // it may have announced anew
		if err == nil {
			claimed, err = s.claim(ctx, executor, in.Limit)
		}
		return len(claimed) > 0, err
	})
	if err != nil && (ctx.Err() != nil || !errors.Is(err, waiting.Err())) {
		return nil, err
	}
	return claimed, nil
}

// claim takes what it can at once. Having taken any, it returns them whatever goes wrong next.
func (s *Service) claim(ctx context.Context, executor *account.Executor, limit int) (claimed []*transcript.ToolCall, err error) {
	for len(claimed) == 0 && err == nil { // again if other claimants took all that it saw
		var offered []*ent.ToolCall
		offered, err = s.r.ToolCall.Query().Where(waitingFor(executor), toolcall.StatusEQ(lifecycle.CallQueued), toolcall.DeadlineGT(s.r.Now())).
			Order(ent.Asc(toolcall.FieldID)).Limit(limit).Select(toolcall.FieldExecutionID, toolcall.FieldConversationID).All(ctx)
		if len(offered) == 0 {
			break
		}
		for i := 0; i < len(offered) && err == nil; i++ {
			var call *transcript.ToolCall
			if call, err = s.take(ctx, executor, (*transcript.ToolCall)(offered[i])); call != nil {
				claimed = append(claimed, call)
			}
		}
	}
	if len(claimed) > 0 {
		return claimed, nil
	}
	return nil, err
}

func waitingFor(e *account.Executor) database.Predicate {
	open := database.All(toolcall.DeadlineNotNil(), toolcall.AuthorityEQ(lifecycle.Authority(e.Kind)))
	if e.Kind != access.ToolProvider {
		return database.All(open, toolcall.Inbox(e.ID))
	}
	pools := []int64{e.CircleID}
	if e.Mode == access.AccountWide {
		pools = append(pools, accountPool)
	}
	return database.All(open, toolcall.InboxIn(pools...), database.OneOf(toolcall.FieldResolvedName, e.Announcement.Value.Names()))
}

// take claims one call; nil if someone else has.
func (s *Service) take(ctx context.Context, executor *account.Executor, offered *transcript.ToolCall) (*transcript.ToolCall, error) {
	return s.onCall(ctx, offered, func(r *run, c *transcript.ToolCall) (*transcript.ToolCall, error) {
		if c.Status != lifecycle.CallQueued {
			return nil, nil
		}
		c.ClaimantID = executor.ID
		if err := r.moveCall(ctx, c, lifecycle.CallClaimed); err != nil {
			return nil, err
		}
		return c, r.proceed(ctx)
	})
}

// onCall runs a transition on a call, as it stands under the lock.
func (s *Service) onCall(ctx context.Context, seen *transcript.ToolCall, work func(*run, *transcript.ToolCall) (*transcript.ToolCall, error)) (*transcript.ToolCall, error) {
	p, err := loadPlace(ctx, s.r, seen.ConversationID)
	if err != nil {
		return nil, err
	}
	return transit(ctx, s.db, p.Conversation, func(t *transition) (*transcript.ToolCall, error) {
		r, err := t.run(ctx, seen.ExecutionID)
		if err != nil {
			return nil, err
		}
		c := r.openCall(seen.ID)
		if c == nil {
			if c, err = database.Only(ctx, t.r, transcript.Calls, seen.ID); err != nil {
				return nil, err
			}
		}
		return work(r, c)
	})
}
