package history

import (
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

const maxMessage = 4096

// keptOfEach is how many of an owner's newest changes and revisions a write leaves in the cache. Its warnings compare the two.
const keptOfEach = 2

// CheckMessage refuses a text that cannot be the message of a change.
func CheckMessage(message *string) *fault.Fault {
	if optional.Value(message) == "" {
		return nil
	}
	return fault.Text(fault.Path{"message"}, *message, maxMessage)
}

// Pending is a change being written.
type Pending struct {
	Change

	// Before is the change that it follows.
	Before *Change

	tx      *database.Tx
	changed bool
	// rows are the revision and the versions that Finish stores with the change.
	rows []ent.Row
}

// Author says who writes a change, and why.
type Author struct {
	ID                  int64
	TokenLabel, Message *string
}

// Begin starts an owner's next change. It takes the owner's ChangeLock, unless tx has.
func Begin(ctx context.Context, tx *database.Tx, owner *directory.Owner, by Author) (*Pending, error) {
	if f := CheckMessage(by.Message); f != nil {
		return nil, f
	}
	lock := owner.ChangeLock()
	if err := tx.Lock(ctx, lock); err != nil {
		return nil, err
	}
	before, err := database.Only(ctx, tx, ChangesAt, node.Key{Parent: owner.ID, Number: tx.Sequence(lock) - 1})
	if err != nil {
		return nil, err
	}
	tx.Wake(directory.Audience(owner.Party)...)
	return &Pending{tx: tx, Before: before, Change: Change{
		OwnerID: owner.ID, Sequence: before.Sequence + 1, AuthorID: by.ID, TokenLabel: by.TokenLabel, Message: by.Message,
		CommittedAt: after(before.CommittedAt, tx.Now()), Labels: before.Labels, revision: before.revision, heads: slices.Clone(before.heads),
	}}, nil
}

// after keeps a history's times in its order, whatever the replicas' clocks say.
func after(last, now time.Time) time.Time {
	if now.After(last) {
		return now
	}
	return last.Add(time.Microsecond)
}

// Configure writes a new revision.
func (p *Pending) Configure(ctx context.Context, configuration *declaration.Configuration) error {
	id, _, err := Storable(configuration).Put(ctx, p.tx, p.OwnerID)
	if err != nil {
		return err
	}
	standing, err := database.Only(ctx, p.tx, Revisions, p.Standing())
	if err != nil {
		return err
	}
	changed := standing == nil || standing.ContentID != id
	var touches string
	if changed {
		if touches, err = touchesOf(ctx, p.tx, optional.Value(standing).ContentID, id, configuration); err != nil {
			return err
		}
	}
	p.revision, p.declared, p.changed = p.revision+1, true, p.changed || changed
	row := ent.Revision{
		OwnerID: p.OwnerID, Number: p.revision, Sequence: p.Sequence, ContentID: id,
		AuthorID: p.AuthorID, WrittenAt: p.CommittedAt, Changed: changed, Touches: touches,
	}
	key, written := revisionOf(row)
	revisionCache.Put(p.tx, key, written)
	revisionCache.Release(p.tx, node.KeyOf(p.OwnerID, p.revision-keptOfEach))
	p.rows = append(p.rows, &row)
	return nil
}

// Put writes a slot's next version or, given no draft, deletes what it holds.
func (p *Pending) Put(ctx context.Context, slot prompt.Slot, draft *prompt.Draft) (*Version, error) {
	h := p.head(slot)
	current := h.current()
	if draft == nil && current == (node.Key{}) {
		return nil, nil
	}
	h.Sequence, h.Deleted = p.Sequence, draft == nil
	defer func() {
		p.heads = append(slices.DeleteFunc(p.heads, func(old head) bool { return old.Slot == slot }), h)
	}()
	if draft == nil {
		p.changed = true
		return nil, markDeleted(ctx, p.tx, current, p.CommittedAt)
	}
	if h.Document == 0 {
		row := &ent.Document{OwnerID: p.OwnerID, Slot: slot}
		if err := p.tx.Insert(ctx, row); err != nil {
			return nil, err
		}
		h.Document = row.ID
	}
	h.Version++
	next := &Version{
		Key: h.current(), Root: p.BelongsTo(), Slot: slot, Role: draft.WithDefaultRole().Role,
		AuthorID: p.AuthorID, WrittenAt: p.CommittedAt, sequence: p.Sequence,
	}
	row, err := versionRow(ctx, p.tx, next, draft.Content, current)
	if err != nil {
		return nil, err
	}
	p.rows, p.changed = append(p.rows, row), p.changed || row.Changed
	return next, nil
}

// versionRow stores a version's text, completes the version with it, and returns the row that the caller must insert.
func versionRow(ctx context.Context, tx *database.Tx, next *Version, body string, currentKey node.Key) (*ent.Version, error) {
	current, err := database.Only(ctx, tx, Versions, currentKey)
	if err != nil {
		return nil, err
	}
	text, changed, edits := content.NewText(body), true, ""
	next.Bytesize, next.Digest = len(body), text.Digest
	if current != nil && optional.Value(current.Digest) == *next.Digest { // a removed agent may come back to a redacted one
		next.ContentID = current.ContentID
		changed = current.Role != next.Role || optional.Value(current.Description) != optional.Value(next.Description)
	} else {
		if text, err = text.Put(ctx, tx, next.Root); err != nil {
			return nil, err
		}
		next.ContentID = text.ID
		if edits, err = lineEditsFrom(ctx, tx, current, body); err != nil {
			return nil, err
		}
		content.ReleaseText(tx, optional.Value(current).ContentID)
	}
	versionCache.Put(tx, next.Key, next)
	versionCache.Release(tx, currentKey)
	return &ent.Version{
		DocumentID: next.Key.Parent, Number: next.Key.Number, OwnerID: next.Root.OwnerID, ConversationID: next.Root.ConversationID,
		Slot: next.Slot, Role: next.Role, Description: next.Description, ContentID: next.ContentID, Bytesize: next.Bytesize, Digest: next.Digest,
		AuthorID: next.AuthorID, WrittenAt: next.WrittenAt, Sequence: next.sequence, Changed: changed, LineEdits: edits,
	}, nil
}

func markDeleted(ctx context.Context, tx *database.Tx, key node.Key, at time.Time) error {
	_, err := tx.Update(ctx, ent.VersionUpdate{}.SetDeletedAt(&at), version.DocumentID(key.Parent), version.Number(key.Number))
	return err
}

// Finish records the change.
func (p *Pending) Finish(ctx context.Context) (*Change, error) {
	c := new(p.Change)
	slices.SortFunc(c.heads, func(a, b head) int { return slices.Index(Slots, a.Slot) - slices.Index(Slots, b.Slot) })
	changeCache.Put(p.tx, c.Key(), c)
	changeCache.Release(p.tx, node.KeyOf(c.OwnerID, c.Sequence-keptOfEach))
	return c, p.tx.InsertAll(ctx, append(p.rows, &ent.Change{
		OwnerID: c.OwnerID, Sequence: c.Sequence, AuthorID: c.AuthorID, TokenLabel: c.TokenLabel, Message: c.Message, CommittedAt: c.CommittedAt,
		Changed: p.changed, Declared: c.declared, Revision: c.revision, Heads: string(exact.Marshal(c.heads)), Settings: c.settings, Labels: c.storedLabels(),
	})...)
}
