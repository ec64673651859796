package history

import (
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/document"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Document is a prompt slot or a memory path, as it stood when it was read. Whoever holds one has
// been found to have the right to read it.
type Document struct {
	ID   int64
	Root content.Root
	// Slot is set for a prompt document, and Path for memory.
	Slot prompt.Slot
	Path string

	latest int
	live   bool
}

// NodeID returns the document's id in the API.
func (d *Document) NodeID() node.ID { return node.Document.Row(d.ID) }

// CurrentKey returns the key of the version that stands; the zero key once the document is deleted.
func (d *Document) CurrentKey() node.Key {
	if !d.live {
		return node.Key{}
	}
	return node.KeyOf(d.ID, d.latest)
}

func documentID(d *Document) int64 { return d.ID }

func (d *Document) root() content.Root { return d.Root }

var documentRows = database.NewTable[ent.Document](document.Table, document.Columns...)

func documentOf(row *ent.Document) *Document {
	root := content.Root{OwnerID: row.OwnerID, ConversationID: row.ConversationID}
	return &Document{ID: row.ID, Root: root, Slot: row.Slot, Path: row.Path, latest: row.Latest, live: row.Live}
}

// document returns a prompt document as it stood after c; nil if it had never been written.
func (c *Change) document(slot prompt.Slot) *Document {
	h := c.head(slot)
	if h.Document == 0 {
		return nil
	}
	return &Document{ID: h.Document, Root: c.root(), Slot: slot, latest: h.Version, live: !h.Deleted}
}

func loadDocuments(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Document, error) {
	if ids = collect.Distinct(ids); len(ids) == 0 {
		return map[int64]*Document{}, nil
	}
	documents, err := database.Index(ctx, documentRows.Where(r, database.In(document.FieldID, ids)),
		func(row *ent.Document) (int64, *Document) { return row.ID, documentOf(row) })
	if err != nil {
		return nil, err
	}
	owners, err := account.CurrentOwners(ctx, r, collect.Map(collect.Values(documents), func(d *Document) int64 { return d.Root.OwnerID }))
	if err != nil {
		return nil, err
	}
	latest, err := Latest(ctx, r, collect.Values(owners))
	for id, d := range documents {
		if d.Slot != "" && err == nil {
			documents[id] = latest[owners[d.Root.OwnerID]].document(d.Slot)
		}
	}
	return documents, err
}

// Documents loads those of the documents that the viewer may read.
func (s *Service) Documents(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*Document, error) {
	return loadReadable(ctx, s.r, v, loadDocuments, ids)
}

// PromptDocuments lists the slots that hold content, for each owner that the viewer may read.
func (s *Service) PromptDocuments(ctx context.Context, v *account.Viewer, owners []*account.Owner) (map[*account.Owner][]*Document, error) {
	latest, err := Latest(ctx, s.r, readableOwners(v, owners))
	documents := make(map[*account.Owner][]*Document, len(latest))
	for o, c := range latest {
		for _, slot := range slotsByKind[o.Kind] {
			if d := c.document(slot); d != nil && d.live {
				documents[o] = append(documents[o], d)
			}
		}
	}
	return documents, err
}

// PromptDocument returns one slot, also a deleted one, of each owner that the viewer may read.
func (s *Service) PromptDocument(ctx context.Context, v *account.Viewer, owners []*account.Owner, slot prompt.Slot) (map[*account.Owner]*Document, error) {
	latest, err := Latest(ctx, s.r, readableOwners(v, owners))
	documents := make(map[*account.Owner]*Document, len(latest))
	for o, c := range latest {
		documents[o] = c.document(slot)
	}
	return documents, err
}

// Current returns the version that stands in each document, unless it is deleted.
func (s *Service) Current(ctx context.Context, documents []*Document) (map[*Document]*Version, error) {
	return database.Follow(ctx, s.r, documents, (*Document).CurrentKey, Versions)
}

// VersionOf returns each document's version with a number, or the one that stood at a time, or else the current one.
func (s *Service) VersionOf(ctx context.Context, documents []*Document, number *int, asOf *time.Time) (map[*Document]*Version, error) {
	switch {
	case number != nil && asOf != nil:
		return nil, fault.New(fault.BadRequest, "give number or asOf, not both")
	case number != nil:
		return database.Follow(ctx, s.r, documents, func(d *Document) node.Key { return node.KeyOf(d.ID, *number) }, Versions)
	case asOf == nil:
		return s.Current(ctx, documents)
	}
	written, err := versionLists(documents, version.WrittenAtLTE(*asOf)).Newest(ctx, s.r, version.FieldWrittenAt)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, s.r, collect.Keys(written), func(d *Document) node.Key { return node.KeyOf(d.ID, int(written[d])) },
		func(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]*Version, error) {
			return readVersions(ctx, r, versionRows, keys, version.Or(version.DeletedAtIsNil(), version.DeletedAtGT(*asOf)))
		})
}

// VersionPages pages each document's versions, optionally without the rewrites that changed nothing.
func (s *Service) VersionPages(ctx context.Context, documents []*Document, changedOnly bool, args page.Args) (map[*Document]*page.Of[*Version], error) {
	lists := versionLists(documents, version.Changed(true))
	if !changedOnly {
		lists.Length = func(d *Document) int { return d.latest }
	}
	return database.PagesByNumber(ctx, s.r, lists, args, versionsIn(documents))
}

func versionLists(documents []*Document, where database.Predicate) database.Lists[*Document] {
	return database.Lists[*Document]{
		Table: version.Table, Column: version.FieldNumber, Parents: documents,
		Key: database.KeyedByID(documentID), Where: database.All(database.OfParent(version.FieldDocumentID), where),
	}
}
