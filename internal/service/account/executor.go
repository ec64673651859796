package account

import (
	"context"

	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/predicate"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

func visibleExecutors(v *Viewer) predicate.Executor {
	switch {
	case v.ExecutorID != 0:
		return executor.ID(v.ExecutorID)
	case v.Kind == access.Agent:
		return directory.Serving(v.Profile)
	}
	return directory.Reachable(v.HumanID())
}

func findExecutor(ctx context.Context, r database.Reader, v *Viewer, id node.ID, field ...string) (*directory.Executor, error) {
	found, err := directory.ReadExecutors(ctx, r, executor.ID(id.Row(node.Executor)), visibleExecutors(v))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, NotFound("executor", field...)
	}
	return found[0], nil
}

// OwnExecutor returns the executor whose token the viewer presented.
func OwnExecutor(ctx context.Context, r database.Reader, v *Viewer) (*directory.Executor, error) {
	e, err := findExecutor(ctx, r, v, node.Executor.Row(v.ExecutorID))
	if fault.Is(err, fault.NotFound) {
		return nil, ErrUnauthorized
	}
	return e, err
}

// CheckIn is OwnExecutor for one that asks for calls, which keeps it online.
func CheckIn(ctx context.Context, v *Viewer) (*directory.Executor, error) {
	e, err := OwnExecutor(ctx, v.DB, v)
	if err != nil {
		return nil, err
	}
	return e, e.StayOnline(ctx, v.DB)
}

// Executors lists the executors that the viewer can reach, oldest first.
func Executors(ctx context.Context, v *Viewer) ([]*directory.Executor, error) {
	return directory.ReadExecutors(ctx, v.DB, visibleExecutors(v))
}

// ExecutorsByID loads those of the executors that the viewer can reach.
func ExecutorsByID(ctx context.Context, v *Viewer, ids []int64) (map[int64]*directory.Executor, error) {
	found, err := directory.ReadExecutors(ctx, v.DB, database.In(executor.FieldID, ids), visibleExecutors(v))
	return collect.By(found, func(e *directory.Executor) int64 { return e.ID }), err
}

// Applications loads the applications of agents, by agent, as far as the viewer can reach them.
func Applications(ctx context.Context, v *Viewer, agents []int64) (map[int64]*directory.Executor, error) {
	found, err := directory.ReadExecutors(ctx, v.DB,
		database.In(executor.FieldHolderID, agents), executor.KindEQ(access.Application), visibleExecutors(v))
	return collect.By(found, func(e *directory.Executor) int64 { return e.HolderID }), err
}
