package timeline

import (
	"context"
	"time"

	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// Documents loads those of the documents that the viewer may read.
func Documents(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*history.Document, error) {
	return loadReadable(ctx, v, history.Documents, ids)
}

// PromptDocuments lists the slots that hold content, for each owner that the viewer may read.
func PromptDocuments(ctx context.Context, v *account.Viewer, owners []*directory.Owner) (map[*directory.Owner][]*history.Document, error) {
	latest, err := history.Latest(ctx, v.DB, readableOwners(v, owners))
	documents := make(map[*directory.Owner][]*history.Document, len(latest))
	for o, c := range latest {
		for _, slot := range history.SlotsOf(o.Kind) {
			if d := c.Document(slot); d != nil && d.CurrentKey() != (node.Key{}) {
				documents[o] = append(documents[o], d)
			}
		}
	}
	return documents, err
}

// PromptDocument returns one slot, also a deleted one, of each owner that the viewer may read.
func PromptDocument(ctx context.Context, v *account.Viewer, owners []*directory.Owner, slot prompt.Slot) (map[*directory.Owner]*history.Document, error) {
	latest, err := history.Latest(ctx, v.DB, readableOwners(v, owners))
	documents := make(map[*directory.Owner]*history.Document, len(latest))
	for o, c := range latest {
		documents[o] = c.Document(slot)
	}
	return documents, err
}

// Current returns the version that stands in each document, unless it is deleted.
func Current(ctx context.Context, v *account.Viewer, documents []*history.Document) (map[*history.Document]*history.Version, error) {
	return database.Follow(ctx, v.DB, documents, (*history.Document).CurrentKey, history.Versions)
}

// VersionOf returns each document's version with a number, or the one that stood at a time, or else the current one.
func VersionOf(ctx context.Context, v *account.Viewer, documents []*history.Document, number *int, asOf *time.Time) (map[*history.Document]*history.Version, error) {
	switch {
	case number != nil && asOf != nil:
		return nil, fault.New(fault.BadRequest, "give number or asOf, not both")
	case number != nil:
		return database.Follow(ctx, v.DB, documents, func(d *history.Document) node.Key { return node.KeyOf(d.ID, *number) }, history.Versions)
	case asOf == nil:
		return Current(ctx, v, documents)
	}
	written, err := versionLists(documents, version.WrittenAtLTE(*asOf)).Newest(ctx, v.DB, version.FieldWrittenAt)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, v.DB, collect.Keys(written), func(d *history.Document) node.Key { return node.KeyOf(d.ID, int(written[d])) },
		func(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*history.Version, error) {
			return history.VersionsNotDeletedBy(ctx, r, keys, *asOf)
		})
}

// VersionPages pages each document's versions, optionally without the rewrites that changed nothing.
func VersionPages(ctx context.Context, v *account.Viewer, documents []*history.Document, changedOnly bool, args page.Args) (map[*history.Document]*page.Of[*history.Version], error) {
	lists := versionLists(documents, version.Changed(true))
	if !changedOnly {
		lists.Length = func(d *history.Document) int { return d.VersionCount() }
	}
	return database.PagesByNumber(ctx, v.DB, lists, args, history.VersionsIn(documents))
}

func versionLists(documents []*history.Document, where database.Predicate) database.Lists[*history.Document] {
	return database.Lists[*history.Document]{
		Table: version.Table, Column: version.FieldNumber, Parents: documents,
		Key: database.KeyedByID(func(d *history.Document) int64 { return d.ID }), Where: database.All(database.OfParent(version.FieldDocumentID), where),
	}
}

// Versions loads those of the versions whose documents the viewer may read.
func Versions(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*history.Version, error) {
	return loadReadable(ctx, v, history.Versions, keys)
}

// Texts loads the text of versions that the caller was given.
func Texts(ctx context.Context, v *account.Viewer, versions []*history.Version) (map[*history.Version]content.Text, error) {
	return history.Texts(ctx, v.DB, versions)
}

// Memories lists the memory documents of those roots that the viewer may read.
func Memories(ctx context.Context, v *account.Viewer, roots []content.Root) (map[content.Root][]*history.Memory, error) {
	readable, err := Readable(ctx, v, collect.Map(roots, func(root content.Root) *history.Document { return &history.Document{Root: root} }))
	if err != nil {
		return nil, err
	}
	return history.Memories(ctx, v.DB, collect.Map(readable, (*history.Document).BelongsTo))
}
