package timeline

import (
	"context"
	"time"

	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/ent/revision"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/release"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// Revisions loads those of the revisions that the viewer may read.
func Revisions(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*history.Revision, error) {
	return loadReadable(ctx, v, history.Revisions, keys)
}

// Configurations loads what each revision declared.
func Configurations(ctx context.Context, v *account.Viewer, revisions []*history.Revision) (map[*history.Revision]*declaration.Configuration, error) {
	return database.Follow(ctx, v.DB, revisions, func(r *history.Revision) node.Key { return r.Key }, history.ConfigurationsOf)
}

// Moment picks a point in an owner's history: a time, a change's number, or with neither the present.
type Moment struct {
	AsOf       *time.Time
	AtSequence *int
}

// StandingRevisions returns the revision that stood at a moment, for each agent that the viewer may read.
func StandingRevisions(ctx context.Context, v *account.Viewer, agents []*directory.Owner, at Moment) (map[*directory.Owner]*history.Revision, error) {
	changes, err := changesThen(ctx, v, readableOwners(v, agents), at)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, v.DB, collect.Keys(changes), func(o *directory.Owner) node.Key { return changes[o].Standing() }, history.Revisions)
}

func changesThen(ctx context.Context, v *account.Viewer, owners []*directory.Owner, at Moment) (map[*directory.Owner]*history.Change, error) {
	switch {
	case at.AsOf != nil && at.AtSequence != nil:
		return nil, fault.New(fault.BadRequest, "give asOf or atSequence, not both")
	case at.AtSequence != nil:
		return database.Follow(ctx, v.DB, owners, func(o *directory.Owner) node.Key { return node.KeyOf(o.ID, *at.AtSequence) }, history.Changes)
	case at.AsOf == nil:
		return history.Latest(ctx, v.DB, owners)
	}
	then, err := sequencesAt(ctx, v.DB, collect.Map(owners, ownerID), *at.AsOf)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, v.DB, owners, func(o *directory.Owner) node.Key { return node.KeyOf(o.ID, int(then[o.ID])) }, history.Changes)
}

// sequencesAt returns the number of each owner's latest change at an instant.
func sequencesAt(ctx context.Context, r database.Reader, owners []int64, at time.Time) (map[int64]int64, error) {
	return database.Lists[int64]{
		Table: change.Table, Column: change.FieldSequence, Parents: owners, Key: database.KeyedByID(func(id int64) int64 { return id }),
		Where: database.All(database.OfParent(change.FieldOwnerID), change.CommittedAtLTE(at)),
	}.Newest(ctx, r, change.FieldCommittedAt)
}

// RevisionFilter narrows a list of revisions.
type RevisionFilter struct {
	ChangedOnly bool
	// Touching is a field or a tool that the revision added, removed or changed.
	Touching *string
}

// RevisionPages pages the revisions of each agent that the viewer may read.
func RevisionPages(ctx context.Context, v *account.Viewer, agents []*directory.Owner, filter RevisionFilter, args page.Args) (map[*directory.Owner]*page.Of[*history.Revision], error) {
	lists := database.Lists[*directory.Owner]{
		Table: revision.Table, Column: revision.FieldNumber, Parents: readableOwners(v, agents), Key: database.KeyedByID(ownerID),
		Where: database.All(database.OfParent(revision.FieldOwnerID), revision.Changed(true), database.If(filter.Touching, history.Touching)),
	}
	if filter == (RevisionFilter{}) {
		latest, err := history.Latest(ctx, v.DB, lists.Parents)
		if err != nil {
			return nil, err
		}
		lists.Length = func(o *directory.Owner) int { return latest[o].Standing().Number }
	}
	return database.PagesByNumber(ctx, v.DB, lists, args, history.Revisions)
}

// Labels lists the labels that each owner had at a moment, if the viewer may read the owner.
func Labels(ctx context.Context, v *account.Viewer, owners []*directory.Owner, at Moment) (map[*directory.Owner][]release.Label, error) {
	changes, err := changesThen(ctx, v, readableOwners(v, owners), at)
	labels := make(map[*directory.Owner][]release.Label, len(changes))
	for o, c := range changes {
		labels[o] = c.Labels
	}
	return labels, err
}
