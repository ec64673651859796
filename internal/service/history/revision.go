package history

import (
	"context"
	"strconv"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/change"
	"github.com/amber-graph/amber/ent/revision"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Revision is one declaration of an agent's configuration.
type Revision struct {
	Key       node.Key
	ContentID int64
	AuthorID  int64
	WrittenAt time.Time

	sequence int
}

// NodeID returns the revision's id in the API.
func (r *Revision) NodeID() node.ID { return node.Revision.At(r.Key) }

// Revision returns its number.
func (r *Revision) Revision() int { return r.Key.Number }

// ChangeKey returns the key of the change that wrote it.
func (r *Revision) ChangeKey() node.Key { return node.KeyOf(r.Key.Parent, r.sequence) }

func (r *Revision) root() content.Root { return content.Root{OwnerID: r.Key.Parent} }

// Configurations are stored as REST shows them.
var Configurations = content.NewKind(declaration.Parse)

// Storable gives a checked configuration the form in which it is stored.
func Storable(c *declaration.Configuration) *content.Value[*declaration.Configuration] {
	return &content.Value[*declaration.Configuration]{Value: c, Digest: c.Digest(), JSON: c.JSON()}
}

var (
	revisionRows  = database.NewTable[ent.Revision](revision.Table, revision.Columns...)
	revisionCache = database.NewCache[node.Key](func(*Revision) int { return 0 })
)

func revisionOf(row *ent.Revision) (node.Key, *Revision) {
	key := node.KeyOf(row.OwnerID, row.Number)
	return key, &Revision{Key: key, ContentID: row.ContentID, AuthorID: row.AuthorID, WrittenAt: row.WrittenAt, sequence: row.Sequence}
}

// Revisions loads revisions by key.
func Revisions(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]*Revision, error) {
	return revisionCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Revision, error) {
		return database.Index(ctx, revisionRows.Where(r, database.At(revision.FieldOwnerID, revision.FieldNumber, missing)), revisionOf)
	})
}

// configurationsOf loads the configurations of revisions.
func configurationsOf(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]*declaration.Configuration, error) {
	revisions, err := Revisions(ctx, r, keys)
	if err != nil {
		return nil, err
	}
	stored, err := database.Follow(ctx, r, collect.Keys(revisions), func(k node.Key) int64 { return revisions[k].ContentID }, Configurations.Load)
	configurations := make(map[node.Key]*declaration.Configuration, len(stored))
	for key, value := range stored {
		configurations[key] = value.Value
	}
	return configurations, err
}

// Revisions loads those of the revisions that the viewer may read.
func (s *Service) Revisions(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*Revision, error) {
	return loadReadable(ctx, s.r, v, Revisions, keys)
}

// Configurations loads what each revision declared.
func (s *Service) Configurations(ctx context.Context, revisions []*Revision) (map[*Revision]*declaration.Configuration, error) {
	return database.Follow(ctx, s.r, revisions, func(r *Revision) node.Key { return r.Key }, configurationsOf)
}

// Moment picks a point in an owner's history: a time, a change's number, or with neither the present.
type Moment struct {
	AsOf       *time.Time
	AtSequence *int
}

// StandingRevisions returns the revision that stood at a moment, for each agent that the viewer may read.
func (s *Service) StandingRevisions(ctx context.Context, v *account.Viewer, agents []*account.Owner, at Moment) (map[*account.Owner]*Revision, error) {
	changes, err := s.changesThen(ctx, readableOwners(v, agents), at)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, s.r, collect.Keys(changes), func(o *account.Owner) node.Key { return changes[o].Standing() }, Revisions)
}

func (s *Service) changesThen(ctx context.Context, owners []*account.Owner, at Moment) (map[*account.Owner]*Change, error) {
	switch {
	case at.AsOf != nil && at.AtSequence != nil:
		return nil, fault.New(fault.BadRequest, "give asOf or atSequence, not both")
	case at.AtSequence != nil:
		return database.Follow(ctx, s.r, owners, func(o *account.Owner) node.Key { return node.KeyOf(o.ID, *at.AtSequence) }, loadChanges)
	case at.AsOf == nil:
		return Latest(ctx, s.r, owners)
	}
	then, err := database.Lists[*account.Owner]{
		Table: change.Table, Column: change.FieldSequence, Parents: owners, Key: database.KeyedByID(ownerID),
		Where: database.All(database.OfParent(change.FieldOwnerID), change.CommittedAtLTE(*at.AsOf)),
	}.Newest(ctx, s.r, change.FieldCommittedAt)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, s.r, owners, func(o *account.Owner) node.Key { return node.KeyOf(o.ID, int(then[o])) }, loadChanges)
}

// RevisionFilter narrows a list of revisions.
type RevisionFilter struct {
	ChangedOnly bool
	// Touching is a field or a tool that the revision added, removed or changed.
	Touching *string
}

// RevisionPages pages the revisions of each agent that the viewer may read.
func (s *Service) RevisionPages(ctx context.Context, v *account.Viewer, agents []*account.Owner, filter RevisionFilter, args page.Args) (map[*account.Owner]*page.Of[*Revision], error) {
	lists := database.Lists[*account.Owner]{
		Table: revision.Table, Column: revision.FieldNumber, Parents: readableOwners(v, agents), Key: database.KeyedByID(ownerID),
		Where: database.All(database.OfParent(revision.FieldOwnerID), revision.Changed(true), database.If(filter.Touching,
			func(name string) database.Predicate { return database.Holds(revision.FieldTouches, touch(name)) })),
	}
	if filter == (RevisionFilter{}) {
		latest, err := Latest(ctx, s.r, lists.Parents)
		if err != nil {
			return nil, err
		}
		lists.Length = func(o *account.Owner) int { return latest[o].revision }
	}
	return database.PagesByNumber(ctx, s.r, lists, args, Revisions)
}

// touch spells a name so that it is found in a revision's touches only as a whole.
func touch(name string) string { return "\n" + strconv.Quote(name) + "\n" }

// RevisionDifferences compares each revision with the one numbered from, or else with the one before it.
func (s *Service) RevisionDifferences(ctx context.Context, revisions []*Revision, from *int) (map[*Revision][]declaration.Difference, error) {
	after, err := s.Configurations(ctx, revisions)
	if err != nil {
		return nil, err
	}
	before, err := database.Follow(ctx, s.r, revisions, func(r *Revision) node.Key { return baseOf(r.Key, from) }, configurationsOf)
	if err != nil {
		return nil, err
	}
	differences := make(map[*Revision][]declaration.Difference, len(revisions))
	for _, r := range revisions {
		if before[r] == nil && from != nil && *from != 0 {
			return nil, fault.New(fault.NotFound, "there is no revision %d to compare with", *from)
		}
		differences[r] = compareConfigurations(before[r], after[r])
	}
	return differences, nil
}

// baseOf returns the key of what a diff starts from; the zero key for nothing.
func baseOf(key node.Key, from *int) node.Key {
	if from == nil {
		return key.Previous()
	}
	return node.KeyOf(key.Parent, *from)
}
