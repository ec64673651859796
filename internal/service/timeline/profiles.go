package timeline

import (
	"context"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// ProfileOrder is an order of profiles.
type ProfileOrder string

// The orders: by handle, or the one that changed last first.
const (
	ByHandle     ProfileOrder = "handle"
	ByLastChange ProfileOrder = "last_changed"
)

// Profiles pages the present members that pass a filter.
func Profiles(ctx context.Context, v *account.Viewer, filter account.ProfileFilter, order ProfileOrder, args page.Args) (*page.Of[*directory.Owner], error) {
	if order == ByHandle {
		return account.Profiles(ctx, v, filter, args)
	}
	w, err := page.Open[int64](string(ByLastChange), args)
	if err != nil {
		return nil, err
	}
	matching, err := filter.Where(v)
	if err != nil {
		return nil, err
	}
	// They are sorted here, since an index on the last change would slow down every write.
	profiles, err := directory.ReadOwners(ctx, v.DB, matching)
	if err != nil {
		return nil, err
	}
	lastChange := func(o *directory.Owner) node.Key {
		sequence, _ := o.KnownSequence()
		return node.KeyOf(o.ID, sequence)
	}
	ids, err := history.FeedIDsAt(ctx, v.DB, collect.Distinct(collect.Map(readableOwners(v, profiles), lastChange)))
	return page.Descending(w, profiles, func(o *directory.Owner) int64 {
		const aboveOwners = 1 << 48
		if id, changed := ids[lastChange(o)]; changed {
			return aboveOwners + id
		}
		return o.ID
	}), err
}
