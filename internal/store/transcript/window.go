package transcript

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
)

// Window is how an execution's rounds stand in its model's window. It is kept up as they are
// recorded, so that no round need look at those before it.
type Window struct {
	Trim prompt.Trim `json:"trim,omitzero"`
	// Rounds is their size under Trim.
	Rounds prompt.Size `json:"rounds,omitzero"`
	// Growing is set from a step until its last call has ended. There is no request meanwhile.
	Growing bool `json:"growing,omitzero"`
	// SentBack is set once a stop hook has sent an answer back.
	SentBack bool `json:"sent_back,omitzero"`
	// Steering is set while an input waits to join the turn, and Steered once one has.
	Steering bool `json:"steering,omitzero"`
	Steered  bool `json:"steered,omitzero"`
	// Paused is set while the last reply is one that its provider has yet to finish.
	Paused bool `json:"paused,omitzero"`
	// Reading is the conversation's latest.
	Reading model.Reading `json:"reading,omitzero"`
}

// Window returns how the execution's rounds stand in its model's window.
func (e *Execution) Window() Window { return decode[Window](e.RawWindow) }

// Trimmed reports whether any of its rounds has given way.
func (e *Execution) Trimmed() bool { return e.Window().Trim.Shortens() }

// Answered returns the provider's state of its answer.
func (e *Execution) Answered() prompt.State { return decode[prompt.State](e.AnswerState) }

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
