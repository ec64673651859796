// Package inbox holds the use cases of the calls that wait for an executor.
package inbox

import (
	"context"
	"errors"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	maxClaim       = 100
	maxWaitSeconds = 60
)

// Request asks for calls from the viewer's inbox.
type Request struct{ Limit, WaitSeconds int }

// Claim hands an executor the oldest calls in its inbox, each to one claimant only. If there are
// none it waits for the first, as long as it was asked to and serving has not ended.
func Claim(ctx, serving context.Context, v *account.Viewer, in Request) ([]*transcript.ToolCall, error) {
	var faults fault.List
	faults.Add(fault.Between(fault.Path{"limit"}, in.Limit, 1, maxClaim), fault.Between(fault.Path{"wait_seconds"}, in.WaitSeconds, 0, maxWaitSeconds))
	if faults != nil {
		return nil, faults
	}
	executor, err := account.CheckIn(ctx, v)
	if err != nil {
		return nil, err
	}
	claimed, err := claim(ctx, v.DB, executor, in.Limit)
	if err != nil || len(claimed) > 0 || in.WaitSeconds == 0 {
		return claimed, err
	}

	waiting, stop := context.WithTimeout(ctx, time.Duration(in.WaitSeconds)*time.Second)
	defer stop()
	defer context.AfterFunc(serving, stop)()
	err = account.Await(waiting, v, []database.Topic{directory.Arrivals(executor.Inbox())}, func(v *account.Viewer) (bool, error) {
		executor, err := account.CheckIn(ctx, v) // it may have announced anew
		if err == nil {
			claimed, err = claim(ctx, v.DB, executor, in.Limit)
		}
		return len(claimed) > 0, err
	})
	if err != nil && (ctx.Err() != nil || !errors.Is(err, waiting.Err())) {
		return nil, err
	}
	return claimed, nil
}

// claim takes what it can at once. Having taken any, it returns them whatever goes wrong next.
func claim(ctx context.Context, db *database.Session, executor *directory.Executor, limit int) (claimed []*transcript.ToolCall, err error) {
	waiting := database.From[ent.ToolCall](waitingFor(executor), toolcall.StatusEQ(lifecycle.CallQueued), toolcall.DeadlineGT(db.Now()),
		toolcall.ByID(), database.Limit(limit)).Only(toolcall.FieldID, toolcall.FieldExecutionID, toolcall.FieldConversationID)
	executionOf := func(c *ent.ToolCall) int64 { return c.ExecutionID }
	for len(claimed) == 0 && err == nil { // again if other claimants took all that it saw
		var offered []*ent.ToolCall
		if offered, err = waiting.All(ctx, db); len(offered) == 0 {
			break
		}
		byExecution := collect.GroupBy(offered, executionOf)
		for _, id := range collect.Distinct(collect.Map(offered, executionOf)) {
			var taken []*transcript.ToolCall
			if taken, err = turns.Claim(ctx, db, executor.ID, byExecution[id]); err != nil {
				break
			}
			claimed = append(claimed, taken...)
		}
	}
	if len(claimed) > 0 {
		return claimed, nil
	}
	return nil, err
}

func waitingFor(e *directory.Executor) database.Predicate {
	authority, inbox := e.Inbox()
	open := database.All(toolcall.DeadlineNotNil(), toolcall.AuthorityEQ(authority), toolcall.Inbox(inbox))
	if authority != lifecycle.ByProvider {
		return open
	}
	return database.All(open, database.OneOf(toolcall.FieldResolvedName, e.Announcement.Value.Names()))
}
