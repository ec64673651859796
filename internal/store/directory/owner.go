// Package directory reads who and what is in the account: profiles, workspaces, executors and the
// model catalogue. It checks no access.
package directory

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
)

// Owner is a profile or a workspace.
type Owner struct {
	access.Party

	PublicID  string
	Handle    string
	Name      string
	RemovedAt *time.Time
	// DeclaredName and Description are set on a named agent.
	DeclaredName, Description string

	// sequence is the owner's latest change if the row was read for this request, and nil if it was cached.
	sequence  *int
	hasGrants bool
}

// NodeID returns the owner's id in the API.
func (o *Owner) NodeID() node.ID { return node.Owner.Row(o.ID) }

// PageCursor marks it among the profiles, by handle.
func (o *Owner) PageCursor() string { return page.Cursor(owner.Table, o.Handle) }

// AtSequence returns o as it stands after its change with the given number.
func (o *Owner) AtSequence(sequence int) *Owner {
	pinned := *o
	pinned.sequence = &sequence
	return &pinned
}

// KnownSequence returns the number of o's latest change, if that was read along with it.
func (o *Owner) KnownSequence() (int, bool) {
	if o.sequence == nil {
		return 0, false
	}
	return *o.sequence, true
}

// ApplicationHolder returns the agent whose application serves o: its declarer, if it has one.
func (o *Owner) ApplicationHolder() int64 { return cmp.Or(o.CreatorID, o.ID) }

// Workspace is an owner that is a workspace.
type Workspace struct{ *Owner }

// PageCursor marks it among the workspaces.
func (w *Workspace) PageCursor() string { return database.Cursor(owner.Table, owner.FieldID, w.ID) }

var identities = database.NewCache[int64](func(o *Owner) int { return len(o.Name) + len(o.Description) })

// OwnerOf converts a row that has been read for this request.
func OwnerOf(row ent.Owner) *Owner {
	return &Owner{
		Party: access.Party{
			ID: row.ID, Kind: row.Kind, Role: row.Role, Mode: row.AccessMode,
			StewardID: row.StewardID, CreatorID: row.CreatorID, Published: row.Published,
		},
		PublicID: row.PublicID.String(), Handle: optional.Value(row.Handle), Name: row.Name, RemovedAt: row.RemovedAt,
		DeclaredName: row.Definition, Description: row.Description, sequence: new(row.Sequence), hasGrants: row.HasGrants,
	}
}

// Owners loads owners by id, removed ones too.
func Owners(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Owner, error) {
	return identities.Get(r, ids, func(missing []int64) (map[int64]*Owner, error) {
		owners, err := CurrentOwners(ctx, r, missing)
		for _, o := range owners {
			o.sequence = nil
		}
		return owners, err
	})
}

// CurrentOwners reads owners with their sequences, all as of one moment.
func CurrentOwners(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Owner, error) {
	if ids = collect.Distinct(ids); len(ids) == 0 {
		return map[int64]*Owner{}, nil
	}
	return database.Index(ctx, r, database.From[ent.Owner](database.In(owner.FieldID, ids)),
		func(row ent.Owner) (int64, *Owner) { return row.ID, OwnerOf(row) })
}

// ReadOwners reads the owners that pass where, past the cache.
func ReadOwners(ctx context.Context, r database.Reader, where ...database.Predicate) (owners []*Owner, err error) {
	err = database.From[ent.Owner](where...).Each(ctx, r, func(row ent.Owner) error {
		owners = append(owners, OwnerOf(row))
		return nil
	})
	return owners, err
}

// NoteOwners lets Owners answer for those that have just been read, as it must for the authors below a page of them.
func NoteOwners(r database.Reader, owners []*Owner) {
	for _, o := range owners {
		if _, cached := identities.Peek(r, o.ID); !cached {
			identity := *o
			identity.sequence = nil
			identities.Put(r, o.ID, &identity)
		}
	}
}

// FindOwner is ReadOwners for at most one; nil if there is none.
func FindOwner(ctx context.Context, r database.Reader, where ...database.Predicate) (*Owner, error) {
	owners, err := ReadOwners(ctx, r, where...)
	if len(owners) == 0 {
		return nil, err
	}
	return owners[0], err
}

// NewPublicID returns a UUIDv7. Only the system's source of randomness can fail it, and Go treats that as fatal.
func NewPublicID() uuid.UUID { return uuid.Must(uuid.NewV7()) }
