package timeline

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/release"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// ChangeFilter narrows a list of changes. Since and Until are both included.
type ChangeFilter struct {
	Since, Until *time.Time
	Author       *node.ID
	ChangedOnly  bool
}

func (f ChangeFilter) where() database.Predicate {
	where := database.All(database.If(f.Since, change.CommittedAtGTE), database.If(f.Until, change.CommittedAtLTE),
		database.If(f.Author, func(id node.ID) database.Predicate { return change.AuthorID(id.Row(node.Owner)) }))
	if f.ChangedOnly {
		return database.All(where, change.Changed(true))
	}
	return where
}

// Timelines pages the changes of each owner that the viewer may read.
func Timelines(ctx context.Context, v *account.Viewer, owners []*directory.Owner, filter ChangeFilter, args page.Args) (map[*directory.Owner]*page.Of[*history.Change], error) {
	lists := database.Lists[*directory.Owner]{
		Table: change.Table, Column: change.FieldSequence, Parents: readableOwners(v, owners),
		Key: database.KeyedByID(ownerID), Where: database.All(database.OfParent(change.FieldOwnerID), filter.where()),
	}
	if filter == (ChangeFilter{}) {
		lengths, err := history.Sequences(ctx, v.DB, lists.Parents)
		if err != nil {
			return nil, err
		}
		lists.Length = func(o *directory.Owner) int { return lengths[o] }
	}
	return database.PagesByNumber(ctx, v.DB, lists, args, history.Changes)
}

// Feed pages every change that the viewer may read. No change will later turn up behind a cursor that it gives.
func Feed(ctx context.Context, v *account.Viewer, filter ChangeFilter, args page.Args) (*page.Of[*history.Change], error) {
	owners := database.From[ent.Owner](account.Readable(v.Party))
	feed := database.Feed{
		Table: change.Table, Topics: directory.Interests(v.Party), Filter: filter.where(), Unfiltered: filter == ChangeFilter{},
		Readable: func(join database.Join) database.Predicate {
			return join(change.FieldOwnerID, owner.Table, owner.FieldID, account.Readable(v.Party))
		},
	}
	if feed.Unfiltered {
		feed.Count = func() (total int, err error) { // a history has no gaps
			err = owners.Only(owner.FieldSequence).Each(ctx, v.DB, func(row ent.Owner) error {
				total += row.Sequence
				return nil
			})
			return total, err
		}
	} else if filter.Since != nil || filter.Until != nil {
		feed.Period = func() (database.IDRange, error) {
			return database.IDsOfPeriod(ctx, v.DB, owners, change.Table, change.FieldOwnerID, change.FieldCommittedAt, filter.Since, filter.Until)
		}
	}
	return database.PageOfFeed(ctx, v.DB, feed, args, history.ChangesByID)
}

// Differences compares what stood after each change with what stood before it.
func Differences(ctx context.Context, v *account.Viewer, changes []*history.Change) (map[*history.Change][]declaration.Difference, error) {
	before, err := database.Follow(ctx, v.DB, changes, func(c *history.Change) node.Key { return node.Key{Parent: c.OwnerID, Number: c.Sequence - 1} }, history.ChangesAt)
	if err != nil {
		return nil, err
	}
	states, err := history.States(ctx, v.DB, slices.Concat(changes, collect.Values(before)))
	if err != nil {
		return nil, err
	}
	differences := make(map[*history.Change][]declaration.Difference, len(changes))
	for _, c := range changes {
		settings, err := c.SettingDifferences()
		if err != nil {
			return nil, err
		}
		differences[c] = slices.Concat(history.Compare(states[before[c]], states[c]), release.Differences(before[c].Labels, c.Labels), settings)
	}
	return differences, nil
}

// Sequences returns the number of the latest change of each owner that the viewer may read.
func Sequences(ctx context.Context, v *account.Viewer, owners []*directory.Owner) (map[*directory.Owner]int, error) {
	return history.Sequences(ctx, v.DB, readableOwners(v, owners))
}

// Latest returns the latest change of each owner that has one, and that the viewer may read.
func Latest(ctx context.Context, v *account.Viewer, owners []*directory.Owner) (map[*directory.Owner]*history.Change, error) {
	latest, err := history.Latest(ctx, v.DB, readableOwners(v, owners))
	maps.DeleteFunc(latest, func(_ *directory.Owner, c *history.Change) bool { return c.Sequence == 0 })
	return latest, err
}

// FeedCursors returns the cursor that each change has in the feed.
func FeedCursors(ctx context.Context, v *account.Viewer, changes []*history.Change) (map[*history.Change]string, error) {
	ids, err := history.FeedIDs(ctx, v.DB, changes)
	cursors := make(map[*history.Change]string, len(ids))
	for c, id := range ids {
		cursors[c] = database.Cursor(change.Table, change.FieldID, id)
	}
	return cursors, err
}

// Changes loads those of the changes that the viewer may read.
func Changes(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*history.Change, error) {
	return loadReadable(ctx, v, history.Changes, keys)
}

// Standing returns what stands for each owner that the viewer may read.
func Standing(ctx context.Context, v *account.Viewer, owners []*directory.Owner) (map[*directory.Owner]history.State, error) {
	latest, err := history.Latest(ctx, v.DB, readableOwners(v, owners))
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, v.DB, collect.Keys(latest), func(o *directory.Owner) *history.Change { return latest[o] }, history.States)
}

// RedactedBy lists the versions that each change redacted, as far as the viewer may read them.
func RedactedBy(ctx context.Context, v *account.Viewer, changes []node.Key) (map[node.Key][]*history.Version, error) {
	visible := version.Or(version.ConversationID(0), inReadableConversations(v))
	return history.RedactedBy(ctx, v.DB, changes, visible)
}
