package history

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

const maxMessage = 4096

func checkMessage(message *string) *fault.Fault {
	if optional.Value(message) == "" {
		return nil
	}
	return fault.Text(fault.Path{"message"}, *message, maxMessage)
}

// writable finds the owner that an input's field names, the viewer by default, if the viewer may write to it.
func writable(ctx context.Context, r *database.Reader, v *account.Viewer, id *node.ID, field string) (*account.Owner, error) {
	if id == nil {
		return v.Profile, nil
	}
	owner, err := account.Find(ctx, r, v, *id, field)
	if err == nil && !v.CanWrite(owner.Party) {
		return nil, account.Forbidden("you may not write to %s", fault.Quote(owner.Name)).At(field)
	}
	return owner, err
}

// pending is a change being written, with its owner locked.
type pending struct {
	Change

	tx      *database.Tx
	before  *Change
	changed bool
}

// begin locks an owner by taking its next number, which works on both engines and for a first write.
func begin(ctx context.Context, tx *database.Tx, v *account.Viewer, owner *account.Owner, message *string) (*pending, error) {
	if f := checkMessage(message); f != nil {
		return nil, f
	}
	sequence, err := advance(ctx, tx, owner)
	if err != nil {
		return nil, err
	}
	before, err := database.Only(ctx, &tx.Reader, changesAt, node.Key{Parent: owner.ID, Number: sequence - 1})
	if err != nil {
		return nil, err
	}
	tx.Wake(audience(owner.Party)...)
	return &pending{tx: tx, before: before, Change: Change{
		OwnerID: owner.ID, Sequence: sequence, AuthorID: v.ID, TokenLabel: v.Token.Label, Message: message,
		CommittedAt: after(before.CommittedAt, tx.Now()), revision: before.revision, heads: slices.Clone(before.heads),
	}}, nil
}

func advance(ctx context.Context, tx *database.Tx, o *account.Owner) (int, error) {
	if sequence, known := o.KnownSequence(); known && tx.MayPresume() {
		return tx.Presume(owner.Table, o.ID, sequence), nil
	}
	return tx.Advance(ctx, owner.Table, o.ID)
}

// after keeps a history's times in its order, whatever the replicas' clocks say.
func after(last, now time.Time) time.Time {
	if now.After(last) {
		return now
	}
	return last.Add(time.Microsecond)
}

// configure writes a new revision.
func (p *pending) configure(ctx context.Context, configuration *declaration.Configuration) error {
	id, _, err := Storable(configuration).Put(ctx, p.tx, p.OwnerID)
	if err != nil {
		return err
	}
	standing, err := database.Only(ctx, &p.tx.Reader, Revisions, p.Standing())
	if err != nil {
		return err
	}
	changed := standing == nil || standing.ContentID != id
	var touches strings.Builder
	if changed {
		before, err := database.Only(ctx, &p.tx.Reader, configurationsOf, p.Standing())
		if err != nil {
			return err
		}
		for _, name := range touched(declaration.Differences(before, configuration)) {
			touches.WriteString(touch(name))
		}
	}
	p.revision, p.declared, p.changed = p.revision+1, true, p.changed || changed
	row := &ent.Revision{
		OwnerID: p.OwnerID, Number: p.revision, Sequence: p.Sequence, ContentID: id,
		AuthorID: p.AuthorID, WrittenAt: p.CommittedAt, Changed: changed, Touches: touches.String(),
	}
	revisionRows.Insert(p.tx, row, nil)
	key, written := revisionOf(row)
	revisionCache.Put(&p.tx.Reader, key, written)
	return nil
}

// touched lists the fields that differ, in REST's spelling and in GraphQL's, and the tools.
func touched(differences []declaration.Difference) []string {
	var names []string
	for _, d := range differences {
		field := d.Path[1]
		names = append(names, field, fault.Camel(field))
		if field == "tool_definitions" && len(d.Path) > 2 {
			names = append(names, d.Path[2])
		}
	}
	return collect.Distinct(names)
}

// put writes a slot's next version or, given no draft, deletes what it holds.
func (p *pending) put(ctx context.Context, slot prompt.Slot, draft *prompt.Draft) (*Version, error) {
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
		row, err := p.tx.Document.Create().SetOwnerID(p.OwnerID).SetSlot(slot).SetPath("").Save(ctx)
		if err != nil {
			return nil, err
		}
		h.Document = row.ID
	}
	h.Version++
	next := &Version{
		Key: h.current(), Root: p.root(), Slot: slot, Role: draft.WithDefaultRole().Role,
		AuthorID: p.AuthorID, WrittenAt: p.CommittedAt, sequence: p.Sequence,
	}
	changed, err := insertVersion(ctx, p.tx, next, draft.Content, current)
	p.changed = p.changed || changed
	return next, err
}

// insertVersion completes a version with its text and stores it. It reports whether the version
// differs from the current one.
func insertVersion(ctx context.Context, tx *database.Tx, next *Version, body string, currentKey node.Key) (changed bool, err error) {
	current, err := database.Only(ctx, &tx.Reader, Versions, currentKey)
	if err != nil {
		return false, err
	}
	text := content.NewText(body)
	next.Bytesize, next.Digest = len(body), text.Digest
	if current != nil && *current.Digest == *next.Digest { // a current version is never redacted
		next.ContentID = current.ContentID
		changed = current.Role != next.Role || optional.Value(current.Description) != optional.Value(next.Description)
	} else {
		text.Queue(tx, next.Root, &next.ContentID)
		changed = true
	}
	versionCache.Put(&tx.Reader, next.Key, next)
	newVersions.Insert(tx, &ent.Version{
		DocumentID: next.Key.Parent, Number: next.Key.Number, OwnerID: next.Root.OwnerID, ConversationID: next.Root.ConversationID,
		Slot: next.Slot, Role: next.Role, Description: next.Description, Bytesize: next.Bytesize, Digest: next.Digest,
		AuthorID: next.AuthorID, WrittenAt: next.WrittenAt, Sequence: next.sequence, Changed: changed,
	}, nil).Referring(version.FieldContentID, &next.ContentID)
	return changed, nil
}

var newVersions = database.NewTable[ent.Version](version.Table, version.Columns...)

func markDeleted(ctx context.Context, tx *database.Tx, key node.Key, at time.Time) error {
	return tx.Version.Update().Where(version.DocumentID(key.Parent), version.Number(key.Number)).SetDeletedAt(at).Exec(ctx)
}

// commit records the change.
func (p *pending) commit() *Change {
	c := new(p.Change)
	slices.SortFunc(c.heads, func(a, b head) int { return slices.Index(Slots, a.Slot) - slices.Index(Slots, b.Slot) })
	changeCache.Put(&p.tx.Reader, c.Key(), c)
	p.tx.Enlist(changeRows.Insert(p.tx, &ent.Change{
		OwnerID: c.OwnerID, Sequence: c.Sequence, AuthorID: c.AuthorID, TokenLabel: c.TokenLabel, Message: c.Message, CommittedAt: c.CommittedAt,
		Changed: p.changed, Declared: c.declared, Revision: c.revision, Heads: string(exact.Marshal(c.heads)),
	}, nil))
	return c
}
