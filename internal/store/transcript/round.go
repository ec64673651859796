package transcript

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/round"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/store/database"
)

// Round is one call to a model. A step or an answer has one only if its report said more than the reply.
type Round ent.Round

// Round returns the number of the call to the model that is due, failed calls included.
func (e *Execution) Round() int { return e.StepCount + e.FailureCount + e.AnswerCount + 1 }

// Usage returns what the call took.
func (r *Round) Usage() model.Usage {
	return model.Usage{
		InputTokens: r.InputTokens, CachedInputTokens: r.CachedInputTokens, CacheWriteTokens: r.CacheWriteTokens,
		OutputTokens: r.OutputTokens, ReasoningTokens: r.ReasoningTokens, LatencyMs: r.LatencyMs, CostUSD: r.CostUsd,
	}
}

// TotalUsage adds up the execution's rounds.
func (e *Execution) TotalUsage(rounds []*Round) model.Usage {
	var replies, failures []model.Usage
	for _, r := range rounds {
		if r.Attempt > 0 {
			failures = append(failures, r.Usage())
		} else {
			replies = append(replies, r.Usage())
		}
	}
	if len(replies) < e.StepCount+e.AnswerCount { // one was reported without its usage
		replies = append(replies, model.Usage{})
	}
	return model.Total(replies, failures)
}

// SetUsage is the reverse of Usage.
func (r *Round) SetUsage(u model.Usage) {
	r.InputTokens, r.CachedInputTokens, r.CacheWriteTokens = u.InputTokens, u.CachedInputTokens, u.CacheWriteTokens
	r.OutputTokens, r.ReasoningTokens, r.LatencyMs, r.CostUsd = u.OutputTokens, u.ReasoningTokens, u.LatencyMs, u.CostUSD
}

// Recovery returns what Amber answered to the call's failure; the zero Recovery if it did not fail.
func (r *Round) Recovery() (recovery model.Recovery, err error) {
	if r.RawFailure != "" {
		err = exact.Unmarshal(exact.JSON(r.RawFailure), &recovery)
	}
	return recovery, err
}

// RoundsOf reads those rounds of executions that pass where, in order, and no further than each
// execution was when it was read.
func RoundsOf(ctx context.Context, r database.Reader, executions []*Execution, where ...database.Predicate) (map[*Execution][]*Round, error) {
	if len(executions) == 0 {
		return nil, nil
	}
	ids := collect.Map(executions, func(e *Execution) int64 { return e.ID })
	query := database.From[ent.Round](database.In(round.FieldExecutionID, ids), database.All(where...), round.ByExecutionID(), round.ByNumber())
	found, err := database.Group(ctx, r, query, func(row ent.Round) (int64, *Round) { return row.ExecutionID, (*Round)(&row) })
	rounds := make(map[*Execution][]*Round, len(executions))
	for _, e := range executions {
		rounds[e] = slices.DeleteFunc(slices.Clone(found[e.ID]), func(r *Round) bool { return r.Number >= e.Round() })
	}
	return rounds, err
}

// Rounds reads rounds by their execution and number.
func Rounds(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Round, error) {
	query := database.From[ent.Round](database.At(round.FieldExecutionID, round.FieldNumber, keys))
	return database.Index(ctx, r, query, func(row ent.Round) (node.Key, *Round) { return node.KeyOf(row.ExecutionID, row.Number), (*Round)(&row) })
}

// RoundsOfSteps reads the rounds that gave steps.
func RoundsOfSteps(ctx context.Context, r database.Reader, steps []node.Key) (map[node.Key]*Round, error) {
	query := database.From[ent.Round](database.At(round.FieldExecutionID, round.FieldStep, steps))
	return database.Index(ctx, r, query, func(row ent.Round) (node.Key, *Round) { return node.KeyOf(row.ExecutionID, row.Step), (*Round)(&row) })
}

// Due is what holds of a round for as long as it is the one that is due: only a round's end changes the route, or adds a step.
type Due struct {
	Round, Step int
	// PlanID has its route.
	PlanID int64
}

var dueRounds = database.NewCache[node.Key](func(Due) int { return 0 })

func (e *Execution) due() Due { return Due{e.Round(), e.StepCount + 1, e.PlanID} }

// NoteDue spares the report of the round that is due from reading the execution. Call it when the transaction has done with that.
func (e *Execution) NoteDue(tx *database.Tx) {
	if e.Status == lifecycle.Running {
		dueRounds.Put(tx, node.KeyOf(e.ID, e.Round()), e.due())
	}
}

// DueAt returns an execution's round with a number, or else the one that is due now.
func DueAt(ctx context.Context, r database.Reader, round node.Key) (Due, error) {
	if due, noted := dueRounds.Take(r, round); noted {
		return due, nil
	}
	e, err := database.Only(ctx, r, Executions, round.Parent)
	if err != nil {
		return Due{}, err
	}
	return e.due(), nil
}
