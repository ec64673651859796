package history

import (
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Version is one write to a document.
type Version struct {
	Key  node.Key
	Root content.Root
	// Slot and Role are empty for memory.
	Slot      prompt.Slot
	Role      prompt.Role
	ContentID int64
	Bytesize  int
	// Digest is nil once the version has been redacted.
	Digest      *string
	Description *string
	AuthorID    int64
	WrittenAt   time.Time
	// DescriptionRedacted is set if the description has been redacted, and the text has not.
	DescriptionRedacted bool

	sequence int
}

// NodeID returns the version's id in the API.
func (v *Version) NodeID() node.ID { return node.Version.At(v.Key) }

// PageCursor marks it among its document's versions.
func (v *Version) PageCursor() string {
	return database.Cursor(version.Table, version.FieldNumber, v.Key.Number)
}

// Version returns its number.
func (v *Version) Version() int { return v.Key.Number }

// ChangeKey returns the key of the change that wrote it; the zero key for memory.
func (v *Version) ChangeKey() node.Key { return node.KeyOf(v.Root.OwnerID, v.sequence) }

// BelongsTo returns the root whose readers may read it.
func (v *Version) BelongsTo() content.Root { return v.Root }

var versionCache = database.NewCache[node.Key](func(v *Version) int { return len(optional.Value(v.Description)) })

func versionOf(row *ent.Version) *Version {
	return &Version{
		Key: node.KeyOf(row.DocumentID, row.Number), Root: content.Root{OwnerID: row.OwnerID, ConversationID: row.ConversationID},
		Slot: row.Slot, Role: row.Role, ContentID: row.ContentID, Bytesize: row.Bytesize, Digest: row.Digest,
		Description: row.Description, AuthorID: row.AuthorID, WrittenAt: row.WrittenAt, sequence: row.Sequence, DescriptionRedacted: row.DescriptionRedacted,
	}
}

// A page reads hundreds of versions, so these leave out the columns that only queries look at. pageColumns are
// all that a prompt's version has and its document does not; memoryColumns, a memory's.
var (
	pageColumns = []string{
		version.FieldDocumentID, version.FieldNumber, version.FieldRole, version.FieldContentID, version.FieldBytesize,
		version.FieldDigest, version.FieldAuthorID, version.FieldWrittenAt, version.FieldSequence,
	}
	memoryColumns  = append([]string{version.FieldDescription, version.FieldDescriptionRedacted}, pageColumns...)
	versionColumns = append([]string{version.FieldOwnerID, version.FieldConversationID, version.FieldSlot}, memoryColumns...)
)

func readVersions(ctx context.Context, r database.Reader, columns []string, keys []node.Key, where ...database.Predicate) (map[node.Key]*Version, error) {
	found := make(map[node.Key]*Version, len(keys))
	query := database.From[ent.Version](database.At(version.FieldDocumentID, version.FieldNumber, keys)).Where(where...).Only(columns...)
	return found, query.Each(ctx, r, func(row ent.Version) error {
		v := versionOf(&row)
		found[v.Key] = v
		return nil
	})
}

// VersionsNotDeletedBy reads those of the versions whose documents had not been deleted at a time while they were current.
func VersionsNotDeletedBy(ctx context.Context, r database.Reader, keys []node.Key, at time.Time) (map[node.Key]*Version, error) {
	return readVersions(ctx, r, versionColumns, keys, version.Or(version.DeletedAtIsNil(), version.DeletedAtGT(at)))
}

// VersionsByID reads versions by the ids that order a search.
func VersionsByID(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Version, error) {
	return database.Index(ctx, r, database.From[ent.Version](database.In(version.FieldID, ids)),
		func(row ent.Version) (int64, *Version) { return row.ID, versionOf(&row) })
}

// VersionsIn is Versions for the pages of some documents. It reads only what the documents do not say.
func VersionsIn(documents []*Document) database.Loader[node.Key, *Version] {
	columns := pageColumns
	if slices.ContainsFunc(documents, func(d *Document) bool { return d.Slot == "" }) {
		columns = memoryColumns
	}
	// Pages are not cached here: the resolvers remember their answers, and the rows would only flush the cache.
	return func(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Version, error) {
		found, err := readVersions(ctx, r, columns, keys)
		byID := collect.By(documents, func(d *Document) int64 { return d.ID })
		for key, v := range found {
			d := byID[key.Parent]
			v.Root, v.Slot = d.Root, d.Slot
		}
		return found, err
	}
}

// Versions loads versions by key.
func Versions(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Version, error) {
	return versionCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Version, error) {
		return readVersions(ctx, r, versionColumns, missing)
	})
}

// Texts loads the text of each version.
func Texts(ctx context.Context, r database.Reader, versions []*Version) (map[*Version]content.Text, error) {
	return database.Follow(ctx, r, versions, func(v *Version) int64 { return v.ContentID }, content.Texts)
}
