package transcript

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/steer"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
)

// Steer is an input that joined an execution between two of its rounds.
type Steer ent.Steer

func readSteers(ctx context.Context, r database.Reader, column string, ids []int64) ([]*Steer, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, err := database.From[ent.Steer](database.In(column, ids)).All(ctx, r)
	slices.SortFunc(rows, func(a, b *ent.Steer) int { return cmp.Compare(a.ID, b.ID) })
	return collect.Map(rows, func(row *ent.Steer) *Steer { return (*Steer)(row) }), err
}

// Steers reads what joined executions, oldest first.
func Steers(ctx context.Context, r database.Reader, executions []int64) (map[int64][]*Steer, error) {
	steers, err := readSteers(ctx, r, steer.FieldExecutionID, executions)
	return collect.GroupBy(steers, func(s *Steer) int64 { return s.ExecutionID }), err
}

// Joined reads the execution that each input first joined.
func Joined(ctx context.Context, r database.Reader, inputs []int64) (map[int64]*Execution, error) {
	steers, err := readSteers(ctx, r, steer.FieldInputID, inputs)
	if err != nil {
		return nil, err
	}
	executions, err := database.Follow(ctx, r, steers, func(s *Steer) int64 { return s.ExecutionID }, Executions)
	joined := map[int64]*Execution{}
	for _, s := range slices.Backward(steers) {
		joined[s.InputID] = executions[s]
	}
	return joined, err
}

// Round returns the input as a prompt has it, if it joins a turn after a step.
func (p *Post) Round(step int) prompt.Round {
	return prompt.Round{Step: step, Feedback: p.Message(), Files: p.Terms.Files}
}
