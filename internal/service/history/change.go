package history

import (
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Change is one committed write to an owner, and what stood after it. The change with Sequence 0
// is not stored: it is the empty state before the first.
type Change struct {
	OwnerID             int64
	Sequence            int
	AuthorID            int64
	TokenLabel, Message *string
	CommittedAt         time.Time

	declared bool
	revision int
	heads    []head
}

// head is the newest version of one prompt document.
type head struct {
	Slot     prompt.Slot `json:"slot"`
	Document int64       `json:"document"`
	Version  int         `json:"version"`
	Deleted  bool        `json:"deleted,omitzero"`
	// Sequence is the change that last wrote or deleted the document.
	Sequence int `json:"sequence"`
}

// current returns the key of the version that stands; the zero key if none does.
func (h head) current() node.Key {
	if h.Deleted {
		return node.Key{}
	}
	return node.KeyOf(h.Document, h.Version)
}

// NodeID returns the change's id in the API.
func (c *Change) NodeID() node.ID { return node.Change.At(c.Key()) }

// Key returns its owner and number.
func (c *Change) Key() node.Key { return node.KeyOf(c.OwnerID, c.Sequence) }

func (c *Change) root() content.Root { return content.Root{OwnerID: c.OwnerID} }

// Standing returns the key of the revision that stood after c; the zero key if none did.
func (c *Change) Standing() node.Key { return node.KeyOf(c.OwnerID, c.revision) }

// Declared returns the key of the revision that c wrote; the zero key if it wrote none.
func (c *Change) Declared() node.Key {
	if !c.declared {
		return node.Key{}
	}
	return c.Standing()
}

// Current returns the key of the version that a slot held after c; the zero key if it was empty.
func (c *Change) Current(slot prompt.Slot) node.Key { return c.head(slot).current() }

// Written returns the keys of the versions that c wrote.
func (c *Change) Written() []node.Key {
	var keys []node.Key
	for _, h := range c.heads {
		if h.Sequence == c.Sequence && !h.Deleted {
			keys = append(keys, h.current())
		}
	}
	return keys
}

// Deleted returns the ids of the documents that c deleted.
func (c *Change) Deleted() []int64 {
	var ids []int64
	for _, h := range c.heads {
		if h.Sequence == c.Sequence && h.Deleted {
			ids = append(ids, h.Document)
		}
	}
	return ids
}

func (c *Change) head(slot prompt.Slot) head {
	if i := slices.IndexFunc(c.heads, func(h head) bool { return h.Slot == slot }); i >= 0 {
		return c.heads[i]
	}
	return head{Slot: slot}
}

var changeCache = database.NewCache[node.Key](func(c *Change) int { return len(optional.Value(c.Message)) })

var changeRows = database.NewTable[ent.Change](change.Table, change.Columns...)

func readChanges[K comparable](ctx context.Context, r *database.Reader, where database.Predicate, key func(id int64, c *Change) K) (map[K]*Change, error) {
	found := map[K]*Change{}
	return found, changeRows.Each(ctx, r, where, func(row *ent.Change) error {
		c := &Change{
			OwnerID: row.OwnerID, Sequence: row.Sequence, AuthorID: row.AuthorID, TokenLabel: row.TokenLabel, Message: row.Message,
			CommittedAt: row.CommittedAt, declared: row.Declared, revision: row.Revision,
		}
		found[key(row.ID, c)] = c
		return exact.Unmarshal(exact.JSON(row.Heads), &c.heads)
	})
}

func loadChanges(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]*Change, error) {
	return changeCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Change, error) {
		return readChanges(ctx, r, database.At(change.FieldOwnerID, change.FieldSequence, missing),
			func(_ int64, c *Change) node.Key { return node.KeyOf(c.OwnerID, c.Sequence) })
	})
}

// changesAt is loadChanges in which the number 0 gives an owner's empty state.
func changesAt(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]*Change, error) {
	changes, err := loadChanges(ctx, r, collect.Map(keys, func(k node.Key) node.Key { return node.KeyOf(k.Parent, k.Number) }))
	for _, key := range keys {
		if key.Number == 0 && err == nil {
			changes[key] = &Change{OwnerID: key.Parent}
		}
	}
	return changes, err
}

// Latest returns each owner's latest change.
func Latest(ctx context.Context, r *database.Reader, owners []*account.Owner) (map[*account.Owner]*Change, error) {
	sequences, err := sequences(ctx, r, owners)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, r, owners, func(o *account.Owner) node.Key { return node.Key{Parent: o.ID, Number: sequences[o]} }, changesAt)
}

// sequences returns the number of each owner's latest change, reading those that did not come with the owner.
func sequences(ctx context.Context, r *database.Reader, owners []*account.Owner) (map[*account.Owner]int, error) {
	numbers := make(map[*account.Owner]int, len(owners))
	var unknown []*account.Owner
	for _, o := range owners {
		var known bool
		if numbers[o], known = o.KnownSequence(); !known {
			unknown = append(unknown, o)
		}
	}
	current, err := database.Follow(ctx, r, unknown, ownerID, account.CurrentOwners)
	for o, now := range current {
		numbers[o], _ = now.KnownSequence()
	}
	return numbers, err
}

func ownerID(o *account.Owner) int64 { return o.ID }

func readableOwners(v *account.Viewer, owners []*account.Owner) []*account.Owner {
	return slices.DeleteFunc(slices.Clone(owners), func(o *account.Owner) bool { return !v.CanRead(o.Party) })
}

// Sequences returns the number of the latest change of each owner that the viewer may read.
func (s *Service) Sequences(ctx context.Context, v *account.Viewer, owners []*account.Owner) (map[*account.Owner]int, error) {
	return sequences(ctx, s.r, readableOwners(v, owners))
}

// Changes loads those of the changes that the viewer may read.
func (s *Service) Changes(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*Change, error) {
	return loadReadable(ctx, s.r, v, loadChanges, keys)
}
