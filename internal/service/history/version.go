package history

import (
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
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

	sequence int
}

// NodeID returns the version's id in the API.
func (v *Version) NodeID() node.ID { return node.Version.At(v.Key) }

// Version returns its number.
func (v *Version) Version() int { return v.Key.Number }

// ChangeKey returns the key of the change that wrote it; the zero key for memory.
func (v *Version) ChangeKey() node.Key { return node.KeyOf(v.Root.OwnerID, v.sequence) }

func (v *Version) root() content.Root { return v.Root }

var versionCache = database.NewCache[node.Key](func(v *Version) int { return len(optional.Value(v.Description)) })

func versionOf(row *ent.Version) *Version {
	return &Version{
		Key: node.KeyOf(row.DocumentID, row.Number), Root: content.Root{OwnerID: row.OwnerID, ConversationID: row.ConversationID},
		Slot: row.Slot, Role: row.Role, ContentID: row.ContentID, Bytesize: row.Bytesize, Digest: row.Digest,
		Description: row.Description, AuthorID: row.AuthorID, WrittenAt: row.WrittenAt, sequence: row.Sequence,
	}
}

// A page reads hundreds of versions, so these leave out the columns that only queries look at, and
// pageRows also those that repeat the document's.
var (
	ownColumns = []string{
		version.FieldDocumentID, version.FieldNumber, version.FieldRole, version.FieldContentID, version.FieldBytesize,
		version.FieldDigest, version.FieldDescription, version.FieldAuthorID, version.FieldWrittenAt, version.FieldSequence,
	}
	pageRows    = database.NewTable[ent.Version](version.Table, ownColumns...)
	versionRows = database.NewTable[ent.Version](version.Table,
		append([]string{version.FieldOwnerID, version.FieldConversationID, version.FieldSlot}, ownColumns...)...)
)

func readVersions(ctx context.Context, r *database.Reader, rows *database.Table[ent.Version], keys []node.Key, where ...database.Predicate) (map[node.Key]*Version, error) {
	found := make(map[node.Key]*Version, len(keys))
	wanted := database.All(database.At(version.FieldDocumentID, version.FieldNumber, keys), database.All(where...))
	return found, rows.Each(ctx, r, wanted, func(row *ent.Version) error {
		v := versionOf(row)
		found[v.Key] = v
		return nil
	})
}

// versionsIn is Versions for keys within the given documents.
func versionsIn(documents []*Document) database.Loader[node.Key, *Version] {
	return func(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]*Version, error) {
		return versionCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Version, error) {
			found, err := readVersions(ctx, r, pageRows, missing)
			byID := collect.By(documents, documentID)
			for key, v := range found {
				d := byID[key.Parent]
				v.Root, v.Slot = d.Root, d.Slot
			}
			return found, err
		})
	}
}

// Versions loads versions by key.
func Versions(ctx context.Context, r *database.Reader, keys []node.Key) (map[node.Key]*Version, error) {
	return versionCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Version, error) {
		return readVersions(ctx, r, versionRows, missing)
	})
}

// Texts loads the text of each version.
func Texts(ctx context.Context, r *database.Reader, versions []*Version) (map[*Version]content.Text, error) {
	return database.Follow(ctx, r, versions, func(v *Version) int64 { return v.ContentID }, content.Texts)
}

// Versions loads those of the versions whose documents the viewer may read.
func (s *Service) Versions(ctx context.Context, v *account.Viewer, keys []node.Key) (map[node.Key]*Version, error) {
	return loadReadable(ctx, s.r, v, Versions, keys)
}

// Texts loads the text of versions that the caller was given.
func (s *Service) Texts(ctx context.Context, versions []*Version) (map[*Version]content.Text, error) {
	return Texts(ctx, s.r, versions)
}

const maxSearch = 1024

// Search asks for the versions that hold a text.
type Search struct {
	Text  string
	Owner *node.ID
	Slot  *prompt.Slot
}

// Search pages the versions, old ones too, that the viewer may read and that hold a text in any letter case.
func (s *Service) Search(ctx context.Context, v *account.Viewer, search Search, args page.Args) (*page.Of[*Version], error) {
	if f := fault.Text(fault.Path{"text"}, search.Text, maxSearch); f != nil {
		return nil, f
	}
	owned := version.And(version.ConversationID(0), account.ReadableBy(v, version.FieldOwnerID))
	scope := version.Or(owned, SeatedIn(v.ID, version.FieldConversationID))
	if search.Owner != nil {
		scope = version.And(version.OwnerID(search.Owner.Row(node.Owner)), owned)
	}
	where := database.All(scope, database.If(search.Slot, version.SlotEQ), content.Holding(version.FieldContentID, search.Text))
	return database.PageByID(ctx, s.r, version.Table, args, where, func(ctx context.Context, r *database.Reader, ids []int64) (map[int64]*Version, error) {
		return database.Index(ctx, r.Version.Query().Where(database.In(version.FieldID, ids)),
			func(row *ent.Version) (int64, *Version) { return row.ID, versionOf(row) })
	})
}
