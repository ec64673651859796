// Package outcome holds the use cases that tell how turns went: metadata, scores and statistics.
package outcome

import (
	"context"
	"math"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/score"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	maxName    = 64
	maxComment = 4 << 10
	// maxNames bounds what one scorer can attach to an execution.
	maxNames = 32
)

// Score is what one member made of an execution, by one measure.
type Score = ent.Score

// NewScore is a score to give.
type NewScore struct {
	Execution node.ID
	Name      string
	Value     float64
	Comment   *string
}

func (in NewScore) check() error {
	var faults fault.List
	faults.Add(fault.Bytes(fault.Path{"name"}, in.Name, maxName))
	if in.Name == "" {
		faults.Add(fault.Path{"name"}.Invalid("a score needs a name"))
	}
	if in.Comment != nil {
		faults.Add(fault.Bytes(fault.Path{"comment"}, *in.Comment, maxComment))
	}
	if math.IsNaN(in.Value) || math.IsInf(in.Value, 0) {
		faults.Add(fault.Path{"value"}.Invalid("a score is a finite number"))
	}
	return faults.Err()
}

// PutScore gives or replaces the viewer's score of an execution whose conversation they may read.
func PutScore(ctx context.Context, v *account.Viewer, in NewScore) (*ent.Score, error) {
	e, err := database.Only(ctx, v.DB, transcript.Executions, in.Execution.Row(node.Execution))
	if err != nil {
		return nil, err
	}
	if e == nil {
		return nil, account.NotFound("execution", "execution")
	}
	conv, err := conversation.Enter(ctx, v, e.ConversationID, "execution", "execution")
	if err != nil {
		return nil, err
	}
	if err := in.check(); err != nil {
		return nil, err
	}
	return database.Writing(ctx, v.DB, []database.Lock{conv.Lock()}, func(tx *database.Tx) (*ent.Score, error) {
		if err := transcript.CheckNotErased(ctx, tx, conv.ID, "execution"); err != nil {
			return nil, err
		}
		own, err := database.From[ent.Score](score.ExecutionID(e.ID), score.ScorerID(v.ID)).All(ctx, tx)
		if err != nil {
			return nil, err
		}
		row := &ent.Score{ExecutionID: e.ID, ScorerID: v.ID, AgentID: e.AgentID, StartedAt: e.CreatedAt, Name: in.Name}
		if i := slices.IndexFunc(own, func(s *ent.Score) bool { return s.Name == in.Name }); i >= 0 {
			row = own[i]
		} else if len(own) >= maxNames {
			return nil, fault.Path{"name"}.Invalid("you have scored this execution under %d names, which is the most", maxNames)
		}
		row.Value, row.Comment, row.ScoredAt = in.Value, in.Comment, tx.Now()
		return row, tx.Put(ctx, row)
	})
}

// Scores lists the scores of executions: all for whoever may read the agent's turns, and else the viewer's own.
func Scores(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution][]*ent.Score, error) {
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(executions, agentID))
	if err != nil {
		return nil, err
	}
	rows, err := database.From[ent.Score](database.In(score.FieldExecutionID, collect.Map(executions, executionID)), score.ByID()).All(ctx, v.DB)
	rows = slices.DeleteFunc(rows, func(s *ent.Score) bool { return !allowed[s.AgentID] && s.ScorerID != v.ID })
	found := collect.GroupBy(rows, func(s *ent.Score) int64 { return s.ExecutionID })
	scores := make(map[*transcript.Execution][]*ent.Score, len(executions))
	for _, e := range executions {
		scores[e] = found[e.ID]
	}
	return scores, err
}

func agentID(e *transcript.Execution) int64 { return e.AgentID }

func executionID(e *transcript.Execution) int64 { return e.ID }
