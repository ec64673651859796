package history

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// IsCurrent refuses to redact a text that some document still holds.
const IsCurrent fault.Code = "version_is_current"

// errRedactedBefore rolls back a repeated redaction, so that it leaves no second change.
var errRedactedBefore = errors.New("the version has been redacted already")

// Redact erases a version's text and digest wherever its root has the same text, and leaves a change
// that says who did it. A Human who may write the document may, and an admin for agents and workspaces.
func (s *Service) Redact(ctx context.Context, v *account.Viewer, in VersionRef) (Written, error) {
	key := in.Version.Key(node.Version)
	target, err := s.redactable(ctx, v, key)
	if err != nil {
		return Written{}, err
	}
	err = s.db.Write(ctx, func(tx *database.Tx) error { return redact(ctx, tx, v, target, in) })
	if errors.Is(err, errRedactedBefore) { // the log may still have to be emptied, and the cache be behind
		err = s.db.Refresh(ctx)
	}
	if err != nil {
		return Written{}, err
	}
	if err := s.db.Scrub(ctx); err != nil {
		return Written{}, err
	}
	documents, err := s.Documents(ctx, v, []int64{key.Parent})
	if err != nil {
		return Written{}, err
	}
	versions, err := s.Versions(ctx, v, []node.Key{key})
	return Written{documents[key.Parent], versions[key]}, err
}

func (s *Service) redactable(ctx context.Context, v *account.Viewer, key node.Key) (*Version, error) {
	readable, err := s.Versions(ctx, v, []node.Key{key})
	if err != nil {
		return nil, err
	}
	target := readable[key]
	if target == nil {
		return nil, account.NotFound("version", "version")
	}
	owner, err := database.Only(ctx, s.r, account.Owners, target.Root.OwnerID)
	if err != nil {
		return nil, err
	}
	// Whoever may read a conversation's memory may write it.
	if !v.CanRedact(owner.Party) && (target.Root.ConversationID == 0 || v.Kind != access.Human) {
		return nil, account.Forbidden("only a Human who may write the document redacts it, or an admin for an agent or a workspace")
	}
	return target, nil
}

func redact(ctx context.Context, tx *database.Tx, v *account.Viewer, target *Version, in VersionRef) error {
	owner, err := database.Only(ctx, &tx.Reader, account.Owners, target.Root.OwnerID)
	if err != nil {
		return err
	}
	p, err := begin(ctx, tx, v, owner, in.Message)
	if err != nil {
		return err
	}
	memories, err := database.Only(ctx, &tx.Reader, Memories, target.Root)
	if err != nil {
		return err
	}
	keys := slices.Concat(collect.Map(p.heads, head.current), collect.Map(memories, (*Memory).CurrentKey))
	standing, err := Versions(ctx, &tx.Reader, keys)
	if err != nil {
		return err
	}
	var current node.Key
	for key, other := range standing {
		if other.ContentID == target.ContentID {
			return fault.New(IsCurrent, "a document holds this text now: replace or delete it first").At("version")
		}
		if key.Parent == target.Key.Parent {
			current = key
		}
	}
	if err := expectVersion(in.ExpectedVersion, current); err != nil {
		return err
	}
	erased, err := tx.Version.Update().Where(version.OwnerID(p.OwnerID), version.ContentID(target.ContentID), version.RedactedInIsNil()).
		ClearDigest().ClearDescription().SetRedactedIn(p.Sequence).Save(ctx)
	if err != nil || erased == 0 {
		return cmp.Or(err, errRedactedBefore)
	}
	if err := content.Erase(ctx, tx, target.ContentID); err != nil {
		return err
	}
	p.changed = true
	p.commit()
	return nil
}

// RedactedBy lists the versions that each change redacted, as far as the viewer may read them.
func (s *Service) RedactedBy(ctx context.Context, v *account.Viewer, changes []node.Key) (map[node.Key][]*Version, error) {
	visible := version.Or(version.ConversationID(0), SeatedIn(v.ID, version.FieldConversationID))
	query := s.r.Version.Query().Where(database.At(version.FieldOwnerID, version.FieldRedactedIn, changes), version.RedactedInNotNil(), visible)
	return database.Group(ctx, query.Order(ent.Asc(version.FieldID)), func(row *ent.Version) (node.Key, *Version) {
		return node.KeyOf(row.OwnerID, *row.RedactedIn), versionOf(row)
	})
}
