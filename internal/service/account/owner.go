package account

import (
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/node"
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
	sequence *int
}

// NodeID returns the owner's id in the API.
func (o *Owner) NodeID() node.ID { return node.Owner.Row(o.ID) }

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

var (
	ownerRows  = database.NewTable[ent.Owner](owner.Table, owner.Columns...)
	identities = database.NewCache[int64](func(o *Owner) int { return len(o.Name) + len(o.Description) })
)

func identity(row *ent.Owner) *Owner {
	return &Owner{
		Party: access.Party{
			ID: row.ID, Kind: row.Kind, Role: row.Role, Mode: row.AccessMode,
			StewardID: row.StewardID, CreatorID: row.CreatorID, Published: row.Published,
		},
		PublicID: row.PublicID.String(), Handle: row.Handle, Name: row.Name, RemovedAt: row.RemovedAt,
		DeclaredName: row.Definition, Description: row.Description,
	}
}

func current(row *ent.Owner) *Owner {
	o := identity(row)
	o.sequence = new(row.Sequence)
	return o
}

// Owners loads owners by id, removed ones too.
func Owners(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Owner, error) {
	return identities.Get(r, ids, func(missing []int64) (map[int64]*Owner, error) {
		return readOwners(ctx, r, missing, identity)
	})
}

// CurrentOwners reads owners with their sequences, all as of one moment.
func CurrentOwners(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Owner, error) {
	if ids = collect.Distinct(ids); len(ids) == 0 {
		return map[int64]*Owner{}, nil
	}
	return readOwners(ctx, r, ids, current)
}

func readOwners(ctx context.Context, r *database.Reader, ids []int64, convert func(*ent.Owner) *Owner) (map[int64]*Owner, error) {
	found := make(map[int64]*Owner, len(ids))
	return found, ownerRows.Each(ctx, r, database.In(owner.FieldID, ids), func(row *ent.Owner) error {
		found[row.ID] = convert(row)
		return nil
	})
}

// findOwner reads the one owner that passes where; nil if there is none.
func findOwner(ctx context.Context, r *database.Reader, where ...database.Predicate) (*Owner, error) {
	rows, err := ownerRows.Where(r, where...).All(ctx)
	if len(rows) == 0 {
		return nil, err
	}
	return current(rows[0]), err
}

// Visible loads the owners that the viewer may know of: any profile, and the workspaces that they may enter.
func Visible(ctx context.Context, r *database.Reader, v *Viewer, ids []int64) (map[int64]*Owner, error) {
	owners, err := Owners(ctx, r, ids)
	for id, o := range owners {
		if !v.IsMember() || o.Kind == access.Workspace && !v.CanRead(o.Party) {
			delete(owners, id)
		}
	}
	return owners, err
}

// Owners loads the owners that the viewer may know of.
func (s *Service) Owners(ctx context.Context, v *Viewer, ids []int64) (map[int64]*Owner, error) {
	return Visible(ctx, &s.db.Reader, v, ids)
}

// Find loads the owner that an input's field names, if the viewer may know of it and it has not been removed.
func Find(ctx context.Context, r *database.Reader, v *Viewer, id node.ID, field ...string) (*Owner, error) {
	owners, err := Visible(ctx, r, v, []int64{id.Row(node.Owner)})
	if o := owners[id.Row(node.Owner)]; err != nil || o != nil && o.RemovedAt == nil {
		return o, err
	}
	return nil, NotFound("profile or workspace", field...)
}

func newOwner(tx *database.Tx, party access.Party, handle, name string) *ent.OwnerCreate {
	create := tx.Owner.Create().SetPublicID(NewPublicID()).SetKind(party.Kind).SetRole(party.Role).SetAccessMode(party.Mode).
		SetStewardID(party.StewardID).SetCreatorID(party.CreatorID).SetPublished(party.Published).
		SetName(name).SetFolded(searchable(handle, name))
	if handle != "" {
		create.SetHandle(handle)
	}
	return create
}

func searchable(handle, name string) string { return database.Fold(handle + "\n" + name) }

// NewPublicID returns a UUIDv7. Only the system's source of randomness can fail it, and Go treats that as fatal.
func NewPublicID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// Sides reports, for each agent, whether the viewer is on its side.
func Sides(ctx context.Context, r *database.Reader, v *Viewer, agents []int64) (map[int64]bool, error) {
	owners, err := Owners(ctx, r, agents)
	onSide := make(map[int64]bool, len(owners))
	for id, agent := range owners {
		onSide[id] = v.Manages(agent.Party)
	}
	return onSide, err
}
