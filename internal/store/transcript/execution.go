package transcript

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Execution is one candidate answer: a capture with a model plan.
type Execution ent.Execution

// NodeID returns the execution's id in the API.
func (e *Execution) NodeID() node.ID { return node.Execution.Row(e.ID) }

// TurnKey returns the key of the turn that it answers.
func (e *Execution) TurnKey() node.Key { return node.KeyOf(e.ConversationID, e.Position) }

// Plans are stored as content, since nearly all of an agent's executions have the same one.
var Plans = content.NewKind(content.Decode[model.Plan])

var executionRows = database.NewTable[ent.Execution](execution.Table, execution.Columns...)

// Insert queues a new execution of a capture, which may be queued itself. It calls stored once it has an id.
func (e *Execution) Insert(tx *database.Tx, captureID *int64, stored func()) {
	executionRows.Insert(tx, (*ent.Execution)(e), &e.ID).Referring(execution.FieldCaptureID, captureID).Then(func() {
		e.CaptureID = *captureID
		stored()
	})
}

// ReadExecutions reads the executions that pass where, oldest first.
func ReadExecutions(ctx context.Context, r *database.Reader, where ...database.Predicate) ([]*Execution, error) {
	rows, err := executionRows.Where(r, where...).All(ctx)
	found := collect.Map(rows, func(row *ent.Execution) *Execution { return (*Execution)(row) })
	slices.SortFunc(found, OldestFirst) // in SQL it would tempt the planner off the right index
	return found, err
}

// OldestFirst orders executions by when they started.
func OldestFirst(a, b *Execution) int { return cmp.Compare(a.ID, b.ID) }

// Executions reads executions by id.
func Executions(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Execution, error) {
	if ids = collect.Distinct(ids); len(ids) == 0 {
		return map[int64]*Execution{}, nil
	}
	found, err := ReadExecutions(ctx, r, database.In(execution.FieldID, ids))
	return collect.By(found, func(e *Execution) int64 { return e.ID }), err
}

// Candidates reads the executions of turns, oldest first.
func Candidates(ctx context.Context, r *database.Reader, turns []node.Key) (map[node.Key][]*Execution, error) {
	if turns = collect.Distinct(turns); len(turns) == 0 {
		return nil, nil
	}
	found, err := ReadExecutions(ctx, r, database.At(execution.FieldConversationID, execution.FieldPosition, turns))
	return collect.GroupBy(found, (*Execution).TurnKey), err
}

// Active returns the candidate that stands for its turn: the newest to complete, or else the newest.
func Active(candidates []*Execution) *Execution {
	for _, e := range slices.Backward(candidates) {
		if e.Status == lifecycle.Completed {
			return e
		}
	}
	return candidates[len(candidates)-1]
}
