package conversation

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	maxClaim       = 100
	maxWaitSeconds = 60
)

// inboxOf returns where an executor's calls wait: in its pool if it is a provider, else with it alone.
func inboxOf(e *account.Executor) (lifecycle.Authority, int64) {
	switch {
	case e.Kind != access.ToolProvider:
		return lifecycle.Authority(e.Kind), e.ID
	case e.Mode == access.AccountWide:
		return lifecycle.ByProvider, accountPool
	}
	return lifecycle.ByProvider, e.CircleID
}

func arrivalsIn(authority lifecycle.Authority, inbox int64) database.Topic {
	return database.TopicOf(string(authority), inbox)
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
	err = account.Await(waiting, s.db, v, []database.Topic{arrivalsIn(inboxOf(executor))}, func(v *account.Viewer) (bool, error) {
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
		for len(offered) > 0 && err == nil {
			first := offered[0]
			together := func(c *ent.ToolCall) bool { return c.ExecutionID == first.ExecutionID }
			var taken []*transcript.ToolCall
			taken, err = s.take(ctx, executor, first, offered)
			claimed, offered = append(claimed, taken...), slices.DeleteFunc(offered, together)
		}
	}
	if len(claimed) > 0 {
		return claimed, nil
	}
	return nil, err
}

func waitingFor(e *account.Executor) database.Predicate {
	authority, inbox := inboxOf(e)
	open := database.All(toolcall.DeadlineNotNil(), toolcall.AuthorityEQ(authority), toolcall.Inbox(inbox))
	if authority != lifecycle.ByProvider {
		return open
	}
	return database.All(open, database.OneOf(toolcall.FieldResolvedName, e.Announcement.Value.Names()))
}

// take claims those of the offered calls that belong to the first one's execution, and that no one else has.
func (s *Service) take(ctx context.Context, executor *account.Executor, first *ent.ToolCall, offered []*ent.ToolCall) ([]*transcript.ToolCall, error) {
	return onRun(ctx, s, first.ConversationID, first.ExecutionID, func(r *run) (taken []*transcript.ToolCall, err error) {
		for _, seen := range offered {
			if c := r.openCall(seen.ID); c != nil && c.Status == lifecycle.CallQueued {
				c.ClaimantID, taken = executor.ID, append(taken, c)
				if err := r.moveCall(c, lifecycle.CallClaimed); err != nil {
					return nil, err
				}
			}
		}
		if taken == nil {
			return nil, nil
		}
		return taken, r.proceed()
	})
}
