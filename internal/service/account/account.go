// Package account holds the use cases for who is in the account and what it can run on: members,
// their tokens, workspaces, executors and the model catalogue.
//
// As in every service, a function that takes a Viewer checks what that viewer may do.
package account

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// The longest name and token label, in characters.
const maxName = 128

// NotFound refuses an id that names nothing the caller may see, in the same words whether or not it exists.
func NotFound(thing string, field ...string) *fault.Fault {
	return fault.New(fault.NotFound, "there is no such %s", thing).At(field...)
}

// Forbidden refuses a write to something that the caller may see.
func Forbidden(format string, args ...any) *fault.Fault {
	return fault.New(fault.NotAuthorized, format, args...)
}

// administer runs a write to the account's membership. Such writes take turns, and none goes
// through for a caller who was removed, or given another role, while it waited.
func administer[T any](ctx context.Context, v *Viewer, work func(*database.Tx) (T, error)) (T, error) {
	return database.Writing(ctx, v.DB, membership, func(tx *database.Tx) (none T, err error) {
		if err := requirePresent(ctx, tx, v); err != nil {
			return none, err
		}
		return work(tx)
	})
}

// membership is the lock under which members and their tokens change.
var membership = []database.Lock{database.AccountLock}

func requirePresent(ctx context.Context, tx *database.Tx, v *Viewer) error {
	present, err := database.From[ent.Owner](owner.ID(v.ID), owner.RoleEQ(v.Role), owner.RemovedAtIsNil()).Exists(ctx, tx)
	if err == nil && !present {
		return ErrUnauthorized
	}
	return err
}

// recordSettings adds a change to an owner's timeline, unless no setting differs. Owners are cached, so it starts a new epoch.
func recordSettings(ctx context.Context, tx *database.Tx, v *Viewer, o *directory.Owner, settings ...history.Setting) error {
	if settings = slices.DeleteFunc(settings, history.Setting.Unchanged); len(settings) == 0 {
		return nil
	}
	p, err := history.Begin(ctx, tx, o, v.Author(nil))
	if err != nil {
		return err
	}
	p.Set(settings)
	if _, err := p.Finish(ctx); err != nil {
		return err
	}
	return tx.NextEpoch(ctx)
}

// Changed is an owner after a write, with the key of the change that this added, if any.
type Changed struct {
	Owner  *directory.Owner
	Change node.Key
}

// changedBy reads an owner as tx has left it.
func changedBy(ctx context.Context, tx *database.Tx, o *directory.Owner) (Changed, error) {
	now, err := database.Only(ctx, tx, directory.CurrentOwners, o.ID)
	return Changed{now, node.KeyOf(o.ID, tx.Sequence(o.ChangeLock()))}, err
}
