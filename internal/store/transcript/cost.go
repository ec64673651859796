package transcript

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
)

// Cost returns what it costs in the history of later turns; false if that has not been worked out.
func (e *Execution) Cost() (prompt.TurnCost, bool) {
	cost := decode[prompt.TurnCost](e.RawCost)
	cost.Position = e.Position
	return cost, e.RawCost != ""
}

// Costs reads the active execution of each turn, with no more than its Cost needs.
func Costs(ctx context.Context, r database.Reader, turns []node.Key) (map[node.Key]*Execution, error) {
	query := database.From[ent.Execution](database.At(execution.FieldConversationID, execution.FieldPosition, turns)).
		Only(execution.FieldID, execution.FieldConversationID, execution.FieldPosition, execution.FieldStatus, execution.FieldRawCost)
	candidates, err := database.Group(ctx, r, query, func(row ent.Execution) (node.Key, *Execution) {
		return (*Execution)(&row).TurnKey(), (*Execution)(&row)
	})
	active := make(map[node.Key]*Execution, len(candidates))
	for key, found := range candidates {
		active[key] = Active(slices.SortedFunc(slices.Values(found), OldestFirst))
	}
	return active, err
}

// SaveCost stores the cost of an execution that settled without one.
func SaveCost(ctx context.Context, tx *database.Tx, executionID int64, cost prompt.TurnCost) error {
	_, err := tx.Update(ctx, ent.ExecutionUpdate{}.SetRawCost(string(exact.Marshal(cost))), execution.ID(executionID))
	return err
}
