package history

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/document"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Document is a prompt slot or a memory path, as it stood when it was read.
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

// VersionCount returns the number of its newest version.
func (d *Document) VersionCount() int { return d.latest }

// CurrentKey returns the key of the version that stands; the zero key once the document is deleted.
func (d *Document) CurrentKey() node.Key {
	if !d.live {
		return node.Key{}
	}
	return node.KeyOf(d.ID, d.latest)
}

// BelongsTo returns the root whose readers may read it.
func (d *Document) BelongsTo() content.Root { return d.Root }

func documentOf(row ent.Document) *Document {
	root := content.Root{OwnerID: row.OwnerID, ConversationID: row.ConversationID}
	return &Document{ID: row.ID, Root: root, Slot: row.Slot, Path: row.Path, latest: row.Latest, live: row.Live}
}

// Document returns a prompt document as it stood after c; nil if it had never been written.
func (c *Change) Document(slot prompt.Slot) *Document {
	h := c.head(slot)
	if h.Document == 0 {
		return nil
	}
	return &Document{ID: h.Document, Root: c.BelongsTo(), Slot: slot, latest: h.Version, live: !h.Deleted}
}

// Documents reads documents by id.
func Documents(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Document, error) {
	if ids = collect.Distinct(ids); len(ids) == 0 {
		return map[int64]*Document{}, nil
	}
	documents, err := database.Index(ctx, r, database.From[ent.Document](database.In(document.FieldID, ids)),
		func(row ent.Document) (int64, *Document) { return row.ID, documentOf(row) })
	if err != nil {
		return nil, err
	}
	owners, err := directory.CurrentOwners(ctx, r, collect.Map(collect.Values(documents), func(d *Document) int64 { return d.Root.OwnerID }))
	if err != nil {
		return nil, err
	}
	latest, err := Latest(ctx, r, collect.Values(owners))
	for id, d := range documents {
		if d.Slot != "" && err == nil {
			documents[id] = latest[owners[d.Root.OwnerID]].Document(d.Slot)
		}
	}
	return documents, err
}
