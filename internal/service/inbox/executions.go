package inbox

import (
	"context"

	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// LeaseRequest asks for executions to drive.
type LeaseRequest struct {
	Request

	LeaseSeconds int
}

// ClaimExecutions leases the oldest running executions of the agents that the viewer manages. Nothing
// announces that a lease has run out: a claim that waits finds so when it next looks of its own accord.
func ClaimExecutions(ctx, serving context.Context, v *account.Viewer, in LeaseRequest, fits Fits[*transcript.Execution]) ([]*transcript.Execution, error) {
	faults := in.check()
	if faults.Add(turns.CheckLeaseSeconds(in.LeaseSeconds)); faults != nil {
		return nil, faults
	}
	return poll(ctx, serving, v, in.Request, executions{in.LeaseSeconds}, fits)
}

// executions are those whose next model call no runtime has taken on.
type executions struct{ leaseSeconds int }

func (executions) offer(ctx context.Context, v *account.Viewer, limit int) ([]*transcript.Execution, error) {
	now := v.DB.Now()
	return transcript.ReadExecutions(ctx, v.DB, account.ManagedBy(v, execution.FieldAgentID), execution.SettledAtIsNil(),
		database.IsWord(execution.FieldStatus, lifecycle.Running), execution.DeadlineGT(now),
		execution.Or(execution.LeasedUntilIsNil(), execution.LeasedUntilLTE(now)),
		execution.ByCreatedAt(), execution.ByID(), database.Limit(limit)) // by id alone, the planner would walk the settled ones too
}

func (s executions) take(ctx context.Context, db *database.Session, offered []*transcript.Execution) (claimed []*transcript.Execution, _ error) {
	for _, seen := range offered {
		taken, err := turns.Lease(ctx, db, seen, s.leaseSeconds)
		if err != nil {
			return claimed, err
		}
		if taken != nil {
			claimed = append(claimed, taken)
		}
	}
	return claimed, nil
}

func (executions) topic(v *account.Viewer) database.Topic {
	return transcript.ExecutionsOf(v.HumanID())
}
