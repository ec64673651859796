package content

import (
	"context"
	"errors"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/content"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/store/database"
)

// address is the unique key of a content.
type address struct {
	root   Root
	digest string
	prose  bool
}

// find returns the id of the content at a; 0 if there is none.
func (a address) find(ctx context.Context, r database.Reader) (int64, error) {
	row, err := database.From[ent.Content](content.Digest(a.digest), content.OwnerID(a.root.OwnerID),
		content.ConversationID(a.root.ConversationID), content.Prose(a.prose)).Only(content.FieldID).First(ctx, r)
	return optional.Value(row).ID, err
}

// insert returns the id of the content at a, and whether this call created it.
func (a address) insert(ctx context.Context, tx *database.Tx, folded *string, body string) (id int64, created bool, err error) {
	row := &ent.Content{OwnerID: a.root.OwnerID, ConversationID: a.root.ConversationID, Prose: a.prose, Digest: &a.digest, Folded: folded, Body: &body}
	for range 2 { // the row in the way may be redacted before it is found
		if err := tx.InsertUnlessTaken(ctx, row); row.ID != 0 || err != nil {
			return row.ID, true, err
		}
		if id, err := a.find(ctx, tx); id != 0 || err != nil {
			return id, false, err
		}
	}
	return 0, false, errors.New("a content can be neither inserted nor found")
}
