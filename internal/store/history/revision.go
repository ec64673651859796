package history

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/revision"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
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

// PageCursor marks it among its agent's revisions.
func (r *Revision) PageCursor() string {
	return database.Cursor(revision.Table, revision.FieldNumber, r.Key.Number)
}

// Revision returns its number.
func (r *Revision) Revision() int { return r.Key.Number }

// ChangeKey returns the key of the change that wrote it.
func (r *Revision) ChangeKey() node.Key { return node.KeyOf(r.Key.Parent, r.sequence) }

// BelongsTo returns the root whose readers may read it.
func (r *Revision) BelongsTo() content.Root { return content.Root{OwnerID: r.Key.Parent} }

// Configurations are stored as REST shows them.
var Configurations = content.NewKind(declaration.Parse).OnceRedacted(declaration.ParseRedacted)

// Storable gives a checked configuration the form in which it is stored.
func Storable(c *declaration.Configuration) *content.Value[*declaration.Configuration] {
	return &content.Value[*declaration.Configuration]{Value: c, Digest: c.Digest(), JSON: c.JSON()}
}

var revisionCache = database.NewCache[node.Key](func(*Revision) int { return 0 })

func revisionOf(row ent.Revision) (node.Key, *Revision) {
	key := node.KeyOf(row.OwnerID, row.Number)
	return key, &Revision{Key: key, ContentID: row.ContentID, AuthorID: row.AuthorID, WrittenAt: row.WrittenAt, sequence: row.Sequence}
}

// Revisions loads revisions by key.
func Revisions(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Revision, error) {
	return revisionCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Revision, error) {
		return database.Index(ctx, r, database.From[ent.Revision](database.At(revision.FieldOwnerID, revision.FieldNumber, missing)), revisionOf)
	})
}

// ConfigurationsOf loads the configurations of revisions.
func ConfigurationsOf(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*declaration.Configuration, error) {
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

// Touching keeps the revisions that added, removed or changed a field or a tool.
func Touching(name string) database.Predicate {
	return database.Holds(revision.FieldTouches, touch(name))
}

// touch quotes a name so that it is found in a revision's touches only as a whole.
func touch(name string) string { return "\n" + strconv.Quote(name) + "\n" }

// outlines spare a declaration reading back the one before it, which is seldom cached if its tools are many.
var outlines = database.NewCache[int64](declaration.Outline.Size)

// touchesOf lists the fields that differ between two stored configurations, by their names on REST and in GraphQL, and the tools.
func touchesOf(ctx context.Context, tx *database.Tx, beforeID, afterID int64, after *declaration.Configuration) (string, error) {
	old, ok := outlines.Take(tx, beforeID)
	if !ok {
		before, err := Configurations.Get(ctx, database.WithoutFilling(tx), beforeID)
		if err != nil {
			return "", err
		}
		old = declaration.OutlineOf(optional.Value(before).Value)
	}
	outline := declaration.OutlineOf(after)
	outlines.Put(tx, afterID, outline)
	fields, tools := old.Changed(outline)
	names := collect.Distinct(slices.Concat(fields, collect.Map(fields, fault.Camel), tools))
	return strings.Join(collect.Map(names, touch), ""), nil
}
