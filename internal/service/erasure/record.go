package erasure

import (
	"context"

	"github.com/amber-graph/amber/ent"
	entredaction "github.com/amber-graph/amber/ent/redaction"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
)

// Redaction is the record of one run of Text. Its author and admins may read it.
type Redaction ent.Redaction

// NodeID returns the redaction's id in the API.
func (r *Redaction) NodeID() node.ID { return node.Redaction.Row(r.ID) }

// PageCursor marks it among the redactions.
func (r *Redaction) PageCursor() string {
	return database.Cursor(entredaction.Table, entredaction.FieldID, r.ID)
}

func readableBy(v *account.Viewer) database.Predicate {
	if v.IsAdmin() {
		return database.All()
	}
	return entredaction.AuthorID(v.ID)
}

// Redactions loads those of the redactions that the viewer may read.
func Redactions(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*Redaction, error) {
	return database.Index(ctx, v.DB, database.From[ent.Redaction](withIDs(ids...), readableBy(v)),
		func(row ent.Redaction) (int64, *Redaction) { return row.ID, (*Redaction)(&row) })
}

// RedactionPage pages them. All are written under one lock, so the list needs no topics.
func RedactionPage(ctx context.Context, v *account.Viewer, args page.Args) (*page.Of[*Redaction], error) {
	return database.PageByID(ctx, v.DB, nil, entredaction.Table, readableBy(v), args,
		func(ctx context.Context, _ database.Reader, ids []int64) (map[int64]*Redaction, error) {
			return Redactions(ctx, v, ids)
		})
}
