package conversation

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent/round"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/response"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Attempts lists the failed calls and the skipped fallbacks of executions. A provider's message can
// quote the prompt or a key, so only whoever may read the agent's turns is shown it.
func Attempts(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution][]model.Attempt, error) {
	plans, err := Plans(ctx, v, executions)
	if err != nil {
		return nil, err
	}
	failed := slices.DeleteFunc(slices.Clone(executions), func(e *transcript.Execution) bool { return e.FailureCount == 0 })
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(failed, agentID))
	if err != nil {
		return nil, err
	}
	failures, err := transcript.RoundsOf(ctx, v.DB, failed, round.AttemptGT(0))
	attempts := make(map[*transcript.Execution][]model.Attempt, len(plans))
	for e, plan := range plans {
		attempts[e] = slices.Clip(plan.Attempts)
		for _, failure := range failures[e] {
			recovery, err := failure.Recovery()
			if err != nil {
				return nil, err
			}
			if !allowed[e.AgentID] {
				recovery.Attempts[0].Message = nil
			}
			attempts[e] = append(attempts[e], recovery.Attempts...)
		}
	}
	return attempts, err
}

// Usage adds up the rounds of those executions whose agent's turns the viewer may read.
func Usage(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution]*model.Usage, error) {
	own, err := readableExecutions(ctx, v, executions)
	if err != nil {
		return nil, err
	}
	rounds, err := transcript.RoundsOf(ctx, v.DB, own)
	totals := make(map[*transcript.Execution]*model.Usage, len(own))
	for _, e := range own {
		totals[e] = new(e.TotalUsage(rounds[e]))
	}
	return totals, err
}

// UsageOfSteps returns what the rounds took that gave steps which the viewer has read.
func UsageOfSteps(ctx context.Context, v *account.Viewer, steps []node.Key) (map[node.Key]*model.Usage, error) {
	rounds, err := transcript.RoundsOfSteps(ctx, v.DB, steps)
	usage := make(map[node.Key]*model.Usage, len(steps))
	for _, key := range steps {
		if usage[key] = new(model.Usage); rounds[key] != nil {
			*usage[key] = rounds[key].Usage()
		}
	}
	return usage, err
}

// StopReasons says why the answers of completed executions ended, where that is known.
func StopReasons(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution]*response.StopReason, error) {
	answered := slices.DeleteFunc(slices.Clone(executions), func(e *transcript.Execution) bool { return e.Answer == nil }) // a reported turn may end on a step
	last, err := database.Follow(ctx, v.DB, answered, func(e *transcript.Execution) node.Key { return node.KeyOf(e.ID, e.Round()-1) }, transcript.Rounds)
	reasons := make(map[*transcript.Execution]*response.StopReason, len(last))
	for e, r := range last {
		reasons[e] = new(response.StopReason(r.StopReason))
	}
	return reasons, err
}
