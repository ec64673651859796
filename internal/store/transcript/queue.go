package transcript

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/store/database"
)

// Queued keeps the inputs that are in the queues of the given conversations.
func Queued(conversations ...int64) database.Predicate {
	return database.All(database.In(input.FieldConversationID, conversations), input.PositionIsNil())
}

// ReadQueues reads the queues of conversations, in each the next input first.
func ReadQueues(ctx context.Context, r database.Reader, conversations ...int64) ([]*Input, error) {
	inputs, err := ReadInputs(ctx, r, Queued(conversations...))
	slices.SortStableFunc(inputs, func(a, b *Input) int { return a.Place - b.Place })
	return inputs, err
}

// IsTimed keeps the inputs that are not yet due.
var IsTimed = database.IsWord(input.FieldState, lifecycle.InputTimed)

// Timed keeps those of the given conversations.
func Timed(conversations ...int64) database.Predicate {
	return database.All(database.In(input.FieldConversationID, conversations), IsTimed)
}

// ReadTimed reads the timed inputs of conversations, the first to be due first.
func ReadTimed(ctx context.Context, r database.Reader, conversations ...int64) ([]*Input, error) {
	inputs, err := ReadInputs(ctx, r, Timed(conversations...))
	slices.SortStableFunc(inputs, func(a, b *Input) int { return a.DeliverAt.Compare(*b.DeliverAt) })
	return inputs, err
}

// Turnless keeps the inputs of the given conversations that are neither a turn nor in the queue: timed, steered and withdrawn ones.
func Turnless(conversations ...int64) database.Predicate {
	return database.All(database.In(input.FieldConversationID, conversations), database.Partial(input.FieldPosition, "= 0"))
}
