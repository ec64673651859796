// Package history holds the use cases for what owners declare, and for all that they ever have:
// configurations, prompt documents, memory, named agents and presets.
//
// History only grows, and is numbered without gaps. Each change records what stood after it, so an
// owner's one moving part is the number of its latest change, and all that follows from that
// number can be cached for good.
package history

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent/seat"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Service runs the use cases of configurations and documents.
type Service struct {
	db *database.DB
	r  *database.Reader
}

// NewService returns the use cases over db.
func NewService(db *database.DB) *Service { return &Service{db, &db.Reader} }

// rooted is anything that belongs to one root, and may be read by whoever may read that.
type rooted interface {
	comparable
	root() content.Root
}

// Readable keeps those of the things that the viewer may read.
func Readable[T rooted](ctx context.Context, r *database.Reader, v *account.Viewer, things []T) ([]T, error) {
	roots := collect.Map(things, T.root)
	owners, err := account.Owners(ctx, r, collect.Map(roots, func(root content.Root) int64 { return root.OwnerID }))
	if err != nil {
		return nil, err
	}
	var seated []int64
	if conversations := collect.Distinct(collect.Map(roots, func(root content.Root) int64 { return root.ConversationID })); len(conversations) > 0 {
		err := r.Seat.Query().Where(seat.ProfileID(v.ID), database.In(seat.FieldConversationID, conversations)).
			Select(seat.FieldConversationID).Scan(ctx, &seated)
		if err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(things), func(thing T) bool {
		root := thing.root()
		if root.ConversationID != 0 {
			return !slices.Contains(seated, root.ConversationID)
		}
		return !v.CanRead(owners[root.OwnerID].Party)
	}), nil
}

// loadReadable loads by key, and leaves out what the viewer may not read.
func loadReadable[K comparable, T rooted](ctx context.Context, r *database.Reader, v *account.Viewer, load database.Loader[K, T], keys []K) (map[K]T, error) {
	loaded, err := load(ctx, r, keys)
	if err != nil {
		return nil, err
	}
	readable, err := Readable(ctx, r, v, collect.Values(loaded))
	if err != nil {
		return nil, err
	}
	allowed := make(map[T]bool, len(readable))
	for _, thing := range readable {
		allowed[thing] = true
	}
	maps.DeleteFunc(loaded, func(_ K, thing T) bool { return !allowed[thing] })
	return loaded, nil
}

// SeatedIn keeps the rows whose column is a conversation that a profile may read.
func SeatedIn(profileID int64, column string) database.Predicate {
	return database.Among(column, seat.Table, seat.FieldConversationID, seat.ProfileID(profileID))
}
