// Package history reads and stores what owners declare, and all that they ever have: changes,
// revisions of configurations, and versions of prompt documents and memory. It checks no access.
//
// History only grows, and is numbered without gaps. Each change records what stood after it, so an
// owner's one moving part is the number of its latest change, and all that follows from that
// number can be cached for good.
package history

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/release"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Change is one committed write to an owner, and what stood after it. The change with Sequence 0
// is not stored: it is the empty state before the first.
type Change struct {
	OwnerID             int64
	Sequence            int
	AuthorID            int64
	TokenLabel, Message *string
	CommittedAt         time.Time
	// Labels are those that stood after it.
	Labels release.Labels

	// id orders the feed. It is 0 unless the change was read from its row.
	id       int64
	declared bool
	revision int
	heads    []head
	settings string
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

// PageCursor marks it among its owner's changes.
func (c *Change) PageCursor() string {
	return database.Cursor(change.Table, change.FieldSequence, c.Sequence)
}

// Key returns its owner and number.
func (c *Change) Key() node.Key { return node.KeyOf(c.OwnerID, c.Sequence) }

// BelongsTo returns the root whose readers may read it.
func (c *Change) BelongsTo() content.Root { return content.Root{OwnerID: c.OwnerID} }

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

// LastEdit returns the key of the change, c or an earlier one, that last wrote or deleted a slot; the zero key if none has.
func (c *Change) LastEdit(slot prompt.Slot) node.Key {
	return node.KeyOf(c.OwnerID, c.head(slot).Sequence)
}

func (c *Change) head(slot prompt.Slot) head {
	if i := slices.IndexFunc(c.heads, func(h head) bool { return h.Slot == slot }); i >= 0 {
		return c.heads[i]
	}
	return head{Slot: slot}
}

var changeCache = database.NewCache[node.Key](func(c *Change) int { return len(optional.Value(c.Message)) + len(c.settings) + 128*len(c.Labels) })

func readChanges[K comparable](ctx context.Context, r database.Reader, where database.Predicate, key func(id int64, c *Change) K) (map[K]*Change, error) {
	found := map[K]*Change{}
	return found, database.From[ent.Change](where).Each(ctx, r, func(row ent.Change) error {
		c := &Change{
			OwnerID: row.OwnerID, Sequence: row.Sequence, AuthorID: row.AuthorID, TokenLabel: row.TokenLabel, Message: row.Message,
			CommittedAt: row.CommittedAt, id: row.ID, declared: row.Declared, revision: row.Revision, settings: row.Settings,
		}
		found[key(row.ID, c)] = c
		return cmp.Or(exact.Unmarshal(exact.JSON(row.Heads), &c.heads), exact.Unmarshal(exact.JSON(cmp.Or(row.Labels, "null")), &c.Labels))
	})
}

// Changes loads changes by key.
func Changes(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Change, error) {
	return changeCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Change, error) {
		return readChanges(ctx, r, database.At(change.FieldOwnerID, change.FieldSequence, missing),
			func(_ int64, c *Change) node.Key { return node.KeyOf(c.OwnerID, c.Sequence) })
	})
}

// ChangesByID reads changes by the ids that order the feed.
func ChangesByID(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Change, error) {
	return readChanges(ctx, r, database.In(change.FieldID, ids), func(id int64, _ *Change) int64 { return id })
}

// FeedIDs returns the id by which the feed orders each change.
func FeedIDs(ctx context.Context, r database.Reader, changes []*Change) (map[*Change]int64, error) {
	ids, unknown := make(map[*Change]int64, len(changes)), map[node.Key][]*Change{}
	for _, c := range changes {
		if ids[c] = c.id; c.id == 0 {
			unknown[c.Key()] = append(unknown[c.Key()], c)
		}
	}
	found, err := FeedIDsAt(ctx, r, collect.Keys(unknown))
	for key, id := range found {
		for _, c := range unknown[key] {
			ids[c] = id
		}
	}
	return ids, err
}

// FeedIDsAt is FeedIDs for changes that are known by their keys.
func FeedIDsAt(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]int64, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	query := database.From[ent.Change](database.At(change.FieldOwnerID, change.FieldSequence, keys)).Only(change.FieldID, change.FieldOwnerID, change.FieldSequence)
	return database.Index(ctx, r, query, func(row ent.Change) (node.Key, int64) { return node.KeyOf(row.OwnerID, row.Sequence), row.ID })
}

// ChangesAt is Changes in which the number 0 gives an owner's empty state.
func ChangesAt(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Change, error) {
	changes, err := Changes(ctx, r, collect.Map(keys, func(k node.Key) node.Key { return node.KeyOf(k.Parent, k.Number) }))
	for _, key := range keys {
		if key.Number == 0 && err == nil {
			changes[key] = &Change{OwnerID: key.Parent}
		}
	}
	return changes, err
}

// Latest returns each owner's latest change.
func Latest(ctx context.Context, r database.Reader, owners []*directory.Owner) (map[*directory.Owner]*Change, error) {
	sequences, err := Sequences(ctx, r, owners)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, r, owners, func(o *directory.Owner) node.Key { return node.Key{Parent: o.ID, Number: sequences[o]} }, ChangesAt)
}

// Sequences returns the number of each owner's latest change, reading those that did not come with the owner.
func Sequences(ctx context.Context, r database.Reader, owners []*directory.Owner) (map[*directory.Owner]int, error) {
	numbers := make(map[*directory.Owner]int, len(owners))
	var unknown []*directory.Owner
	for _, o := range owners {
		var known bool
		if numbers[o], known = o.KnownSequence(); !known {
			unknown = append(unknown, o)
		}
	}
	current, err := database.Follow(ctx, r, unknown, func(o *directory.Owner) int64 { return o.ID }, directory.CurrentOwners)
	for o, now := range current {
		numbers[o], _ = now.KnownSequence()
	}
	return numbers, err
}
