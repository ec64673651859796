package timeline

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// followBatch bounds how many changes a follower that is catching up holds at a time.
const followBatch = 100

// Start says what to follow, and from where. Without a position it is from now.
type Start struct {
	// Owner is nil for all that the viewer may read.
	Owner         *node.ID
	AfterSequence *int
	// After is a cursor of the feed.
	After *string
}

// Follow streams changes. It keeps its position and reads on from there, so that whatever becomes of
// wake-ups no change is missed, repeated or out of order.
func Follow(ctx context.Context, v *account.Viewer, from Start) (account.Stream[*history.Change], error) {
	switch {
	case from.Owner == nil && from.AfterSequence != nil:
		return nil, fault.New(fault.BadRequest, "afterSequence needs an owner, since each owner numbers its own changes")
	case from.Owner == nil:
		return followFeed(ctx, v, from.After)
	case from.After != nil:
		return nil, fault.New(fault.BadRequest, "after resumes the whole feed: for one owner, give afterSequence")
	}
	f := ownerFollower{ownerID: from.Owner.Row(node.Owner)}
	latest, readable, err := f.head(ctx, v)
	switch f.seen = *cmp.Or(from.AfterSequence, &latest); {
	case err != nil:
		return nil, err
	case !readable:
		return nil, account.NotFound("profile or workspace", "owner")
	case f.seen < 0 || f.seen > latest:
		return nil, fault.New(fault.BadRequest, "afterSequence must be from 0 to %d, the owner's latest change", latest)
	}
	return account.Watch(v, []database.Topic{directory.ChangesOf(f.ownerID)}, f.next), nil
}

type ownerFollower struct {
	ownerID int64
	seen    int
}

// head returns the owner's latest number, if the viewer may read it.
func (f *ownerFollower) head(ctx context.Context, v *account.Viewer) (latest int, readable bool, err error) {
	if f.ownerID == v.ID { // the token was just checked, and that read it
		latest, _ = v.Profile.KnownSequence()
		return latest, true, nil
	}
	row, err := database.From[ent.Owner](owner.ID(f.ownerID), account.Readable(v.Party)).Only(owner.FieldSequence).First(ctx, v.DB)
	return optional.Value(row).Sequence, row != nil, err
}

func (f *ownerFollower) next(ctx context.Context, v *account.Viewer) (changes []*history.Change, more bool, err error) {
	latest, _, err := f.head(ctx, v)
	if err != nil || latest <= f.seen {
		return nil, false, err
	}
	keys := node.Between(f.ownerID, f.seen+1, min(latest, f.seen+followBatch))
	loaded, err := history.Changes(ctx, v.DB, keys)
	f.seen += len(keys)
	return collect.Map(keys, func(key node.Key) *history.Change { return loaded[key] }), f.seen < latest, err
}

// feedFollower has the id up to which it has sent all that the viewer could read.
type feedFollower struct{ seen int64 }

func followFeed(ctx context.Context, v *account.Viewer, after *string) (account.Stream[*history.Change], error) {
	w, err := page.Open[int64](database.ListName(change.Table, change.FieldID), page.Args{After: after})
	if err != nil {
		return nil, err
	}
	end, err := feedEnd(ctx, v)
	f := feedFollower{*cmp.Or(w.After, &end)}
	if err == nil && f.seen > end {
		return nil, fault.New(fault.BadRequest, "that cursor is of a change which this database does not have: read the feed again")
	}
	return account.Watch(v, directory.Interests(v.Party), f.next), err
}

func feedEnd(ctx context.Context, v *account.Viewer) (int64, error) {
	return database.FinalID(ctx, v.DB, directory.Interests(v.Party), change.Table, change.FieldID)
}

func (f *feedFollower) next(ctx context.Context, v *account.Viewer) (changes []*history.Change, more bool, err error) {
	end, err := feedEnd(ctx, v)
	if database.IsBusy(err) { // it looks again when that writer commits, or at the next poll
		return nil, false, nil
	} else if err != nil || end <= f.seen {
		return nil, false, err
	}
	if v, err = v.Again(ctx); err != nil { // a change up to end may have been a grant
		return nil, false, err
	}
	rows, err := database.From[ent.Change](change.IDGT(f.seen), change.IDLTE(end), change.ByID(), database.Limit(followBatch),
		database.Having(change.FieldOwnerID, owner.Table, account.Readable(v.Party))).Only(change.FieldID).All(ctx, v.DB)
	if f.seen, more = end, len(rows) == followBatch; len(rows) == 0 {
		return nil, false, err
	}
	ids := collect.Map(rows, func(row *ent.Change) int64 { return row.ID })
	if more {
		f.seen = ids[len(ids)-1]
	}
	loaded, err := history.ChangesByID(ctx, v.DB, ids)
	return collect.Map(ids, func(id int64) *history.Change { return loaded[id] }), more, err
}
