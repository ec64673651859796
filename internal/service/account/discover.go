package account

import (
	"context"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Discovery asks for runners and tool providers. An application is its agent's alone, and is never discovered.
type Discovery struct {
	// Kind is nil for both.
	Kind *access.ExecutorKind
	// After is the last executor of the page before; zero for the first page.
	After node.ID
	Limit int
}

// Discover lists the runners and providers that the viewer can reach, oldest first.
func Discover(ctx context.Context, v *Viewer, in Discovery) ([]*directory.Executor, error) {
	return discover(ctx, v, database.If(in.Kind, executor.KindEQ), executor.IDGT(in.After.Row(node.Executor)), database.Limit(in.Limit))
}

// DiscoverOne returns the runner or provider with a public id, if the viewer can reach it.
func DiscoverOne(ctx context.Context, v *Viewer, publicID string) (*directory.Executor, error) {
	id, _ := uuid.Parse(publicID) // what is no UUID becomes the nil UUID, which no row has
	found, err := discover(ctx, v, executor.PublicID(id))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, NotFound("executor")
	}
	return found[0], nil
}

func discover(ctx context.Context, v *Viewer, where ...database.Predicate) ([]*directory.Executor, error) {
	return directory.ReadExecutors(ctx, v.DB, visibleExecutors(v), executor.KindNEQ(access.Application), database.All(where...))
}

// Credentials is what anyone who can reach an executor may know of its tokens.
type Credentials struct {
	// Issued counts all that it has ever had.
	Issued int
	// Usable is set if one of them has neither expired nor been revoked.
	Usable bool
}

// CredentialsOf sums up the tokens of executors that the viewer has read, by executor.
func CredentialsOf(ctx context.Context, v *Viewer, executors ...*directory.Executor) (map[int64]Credentials, error) {
	holders := collect.Map(executors, func(e *directory.Executor) int64 { return e.HolderID }) // they have the index
	ids := collect.Map(executors, func(e *directory.Executor) int64 { return e.ID })
	tokens := database.From[ent.Token](database.In(token.FieldHolderID, collect.Distinct(holders)), database.In(token.FieldExecutorID, ids)).
		Only(token.FieldExecutorID, token.FieldExpiresAt, token.FieldRevokedAt)
	credentials, now := make(map[int64]Credentials, len(executors)), v.DB.Now()
	return credentials, tokens.Each(ctx, v.DB, func(t ent.Token) error {
		c := credentials[t.ExecutorID]
		credentials[t.ExecutorID] = Credentials{c.Issued + 1, c.Usable || t.RevokedAt == nil && !hasPassed(t.ExpiresAt, now)}
		return nil
	})
}
