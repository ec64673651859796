package content

import (
	"context"
	"errors"

	"github.com/amber-graph/amber/internal/store/database"
)

// address is the unique key of a content.
type address struct {
	root   Root
	digest string
	prose  bool
}

func (a address) args(more ...any) []any {
	return append([]any{a.digest, a.root.OwnerID, a.root.ConversationID, a.prose}, more...)
}

func (a address) find(ctx context.Context, tx *database.Tx) (id int64, found bool, err error) {
	const find = `SELECT id FROM contents WHERE digest = $1 AND owner_id = $2 AND conversation_id = $3 AND prose = $4`
	found, err = tx.Scan(ctx, find, a.args(), &id)
	return id, found, err
}

// insert returns the id of the content at a, and whether this call created it.
func (a address) insert(ctx context.Context, tx *database.Tx, folded *string, body string) (id int64, created bool, err error) {
	const insert = `INSERT INTO contents (digest, owner_id, conversation_id, prose, folded, body)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING id`
	for range 2 { // the row in the way may be redacted before it is found
		if created, err = tx.Scan(ctx, insert, a.args(folded, body), &id); created || err != nil {
			return id, created, err
		}
		if id, found, err := a.find(ctx, tx); found || err != nil {
			return id, false, err
		}
	}
	return 0, false, errors.New("a content can be neither inserted nor found")
}
