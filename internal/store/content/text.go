// Package content stores each text and each JSON value once for its root, under its digest.
// Applications redeclare at every start and freeze at every turn, nearly always the same bytes.
package content

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/content"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/store/database"
)

// Root is whose content something is: an owner's, or that of one conversation in a workspace.
type Root struct{ OwnerID, ConversationID int64 }

// Text is a document's text. Body and Digest are nil once it has been redacted.
type Text struct {
	ID           int64
	Body, Digest *string
}

var texts = database.NewCache[int64](func(t Text) int {
	if t.Body == nil {
		return 0
	}
	return len(*t.Body)
})

// Texts loads texts by id.
func Texts(ctx context.Context, r database.Reader, ids []int64) (map[int64]Text, error) {
	return texts.Get(r, ids, func(missing []int64) (map[int64]Text, error) { return ReadTexts(ctx, r, missing) })
}

// ReadTexts is Texts past the cache, for a walk through history that would only flush it.
func ReadTexts(ctx context.Context, r database.Reader, ids []int64) (map[int64]Text, error) {
	if ids = collect.Distinct(ids); len(ids) == 0 {
		return map[int64]Text{}, nil
	}
	query := database.From[ent.Content](database.In(content.FieldID, ids)).Only(content.FieldID, content.FieldBody, content.FieldDigest)
	return database.Index(ctx, r, query, func(row ent.Content) (int64, Text) { return row.ID, Text{row.ID, row.Body, row.Digest} })
}

// NewText returns a text that has not been stored.
func NewText(body string) Text { return Text{Body: &body, Digest: new(exact.Digest([]byte(body)))} }

// Put stores the text, unless its root has it already. It always asks the table: a cached id
// might be that of a text which another replica has just redacted.
func (text Text) Put(ctx context.Context, tx *database.Tx, root Root) (Text, error) {
	return text.put(ctx, tx, root, 0)
}

// PutFor is Put into the root of a user's owner.
func (text Text) PutFor(ctx context.Context, tx *database.Tx, user User) (Text, error) {
	return text.put(ctx, tx, Root{OwnerID: user.OwnerID}, user.ConversationID)
}

func (text Text) put(ctx context.Context, tx *database.Tx, root Root, conversationID int64) (Text, error) {
	key := address{root, *text.Digest, true, conversationID}
	var err error
	if text.ID, _, err = key.store(ctx, tx, new(database.Fold(*text.Body)), *text.Body); err != nil {
		return text, err
	}
	texts.Put(tx, text.ID, text)
	return text, nil
}

// ReleaseText takes a text that tx supersedes out of the cache.
func ReleaseText(tx *database.Tx, id int64) { texts.Release(tx, id) }

// Erase removes a text and its digest for good.
func Erase(ctx context.Context, tx *database.Tx, id int64) error {
	if _, err := tx.Update(ctx, ent.ContentUpdate{}.SetDigest(nil).SetFolded(nil).SetBody(nil), content.ID(id)); err != nil {
		return err
	}
	return tx.NextEpoch(ctx)
}

// Holding keeps the rows whose column is a text that holds the given one, in any letter case.
func Holding(column, text string) database.Predicate {
	return database.Having(column, content.Table, database.Holds(content.FieldFolded, database.Fold(text)))
}

// WithDigest keeps the rows whose column is a content with the given digest.
func WithDigest(column, digest string) database.Predicate {
	return database.Among(column, content.Table, content.FieldID, content.Digest(digest))
}
