package history

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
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
func (s *Service) Timelines(ctx context.Context, v *account.Viewer, owners []*account.Owner, filter ChangeFilter, args page.Args) (map[*account.Owner]*page.Of[*Change], error) {
	lists := database.Lists[*account.Owner]{
		Table: change.Table, Column: change.FieldSequence, Parents: readableOwners(v, owners),
		Key: database.KeyedByID(ownerID), Where: database.All(database.OfParent(change.FieldOwnerID), filter.where()),
	}
	if filter == (ChangeFilter{}) {
		lengths, err := sequences(ctx, s.r, lists.Parents)
		if err != nil {
			return nil, err
		}
		lists.Length = func(o *account.Owner) int { return lengths[o] }
	}
	return database.PagesByNumber(ctx, s.r, lists, args, loadChanges)
}

// Feed pages every change that the viewer may read. No change will later turn up behind a cursor that it gives.
func (s *Service) Feed(ctx context.Context, v *account.Viewer, filter ChangeFilter, args page.Args) (*page.Of[*Change], error) {
	horizon, err := s.db.Horizon(ctx, change.Table)
	if err != nil {
		return nil, err
	}
	lowest, highest, err := s.idsWithin(ctx, v, filter)
	if err != nil {
		return nil, err
	}
	where := database.All(account.ReadableBy(v, change.FieldOwnerID), change.IDLTE(min(highest, horizon)), filter.where())
	if filter.Since != nil { // with both bounds always there, PostgreSQL would take the range to be narrow
		where = database.All(where, change.IDGTE(lowest))
	}
	return database.PageByID(ctx, s.r, change.Table, args, where,
		func(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Change, error) {
			return readChanges(ctx, r, database.In(change.FieldID, ids), func(id int64, _ *Change) int64 { return id })
		})
}

// periodSQL takes two steps into each owner's changes. With none in the period, the ids that it gives hold nothing.
const periodSQL = `
SELECT coalesce(min((SELECT id FROM changes WHERE owner_id = owners.id AND committed_at BETWEEN $1 AND $2 ORDER BY committed_at LIMIT 1)), 1),
       coalesce(max((SELECT id FROM changes WHERE owner_id = owners.id AND committed_at BETWEEN $1 AND $2 ORDER BY committed_at DESC LIMIT 1)), 0)
FROM owners WHERE`

// idsWithin turns a filter's period into bounds on ids, by which the feed is ordered. Without them, a
// period with few changes would be looked for in all of history.
func (s *Service) idsWithin(ctx context.Context, v *account.Viewer, f ChangeFilter) (lowest, highest int64, err error) {
	if f.Since == nil && f.Until == nil {
		return 0, math.MaxInt64, nil
	}
	endOfTime := time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)
	statement, args := s.r.Complete(periodSQL, owner.Table, account.Readable(v.Party), optional.Value(f.Since), *cmp.Or(f.Until, &endOfTime))
	_, err = s.r.Scan(ctx, statement, args, &lowest, &highest)
	return lowest, highest, err
}

// Differences compares what stood after each change with what stood before it.
func (s *Service) Differences(ctx context.Context, changes []*Change) (map[*Change][]declaration.Difference, error) {
	before, err := database.Follow(ctx, s.r, changes, func(c *Change) node.Key { return node.Key{Parent: c.OwnerID, Number: c.Sequence - 1} }, changesAt)
	if err != nil {
		return nil, err
	}
	states, err := States(ctx, s.r, slices.Concat(changes, collect.Values(before)))
	if err != nil {
		return nil, err
	}
	differences := make(map[*Change][]declaration.Difference, len(changes))
	for _, c := range changes {
		differences[c] = Compare(states[before[c]], states[c])
	}
	return differences, nil
}
