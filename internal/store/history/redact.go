package history

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// IsCurrent refuses to redact a text that some document still holds.
const IsCurrent fault.Code = "version_is_current"

// Redact erases a version's text and digest wherever its root has the same text, and reports false if that
// has been done before. It needs database.AccountLock, and the MemoryLock of the version's root.
func (p *Pending) Redact(ctx context.Context, target *Version) (erased bool, err error) {
	memories, err := database.Only(ctx, p.tx, Memories, target.Root)
	if err != nil {
		return false, err
	}
	standing, err := Versions(ctx, p.tx, slices.Concat(collect.Map(p.heads, head.current), collect.Map(memories, (*Memory).CurrentKey)))
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(collect.Values(standing), func(v *Version) bool { return v.ContentID == target.ContentID }) {
		return false, fault.New(IsCurrent, "a document holds this text now: replace or delete it first").At("version")
	}
	versions, err := p.tx.Update(ctx, ent.VersionUpdate{}.SetDigest(nil).SetDescription(nil).SetRedactedIn(&p.Sequence),
		version.OwnerID(p.OwnerID), version.ContentID(target.ContentID), version.RedactedInIsNil())
	if err != nil || versions == 0 {
		return false, err
	}
	p.changed = true
	return true, content.Erase(ctx, p.tx, target.ContentID)
}

// RedactedBy lists those of the versions that each change redacted which pass where.
func RedactedBy(ctx context.Context, r database.Reader, changes []node.Key, where database.Predicate) (map[node.Key][]*Version, error) {
	query := database.From[ent.Version](database.At(version.FieldOwnerID, version.FieldRedactedIn, changes), version.RedactedInNotNil(), where, version.ByID())
	return database.Group(ctx, r, query, func(row ent.Version) (node.Key, *Version) {
		return node.KeyOf(row.OwnerID, *row.RedactedIn), versionOf(&row)
	})
}
