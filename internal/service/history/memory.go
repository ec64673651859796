package history

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/document"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/predicate"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// MemoryFull refuses a further document for a root that holds as many as it may.
const MemoryFull fault.Code = "memory_full"

// Memory is a document that is a memory.
type Memory struct{ *Document }

// MemoryRef names the memory document that a write is for.
type MemoryRef struct {
	// Root is a profile, a workspace or a conversation.
	Root            node.ID
	Path            string
	ExpectedVersion *int
}

// PutMemory asks to replace a memory document.
type PutMemory struct {
	MemoryRef

	Content     string
	Description *string
}

// PutMemory writes a memory document's next version.
func (s *Service) PutMemory(ctx context.Context, v *account.Viewer, in PutMemory) (Written, error) {
	return s.editMemory(ctx, v, in.MemoryRef, func(m *LockedMemory) (*Version, error) {
		return m.Write(ctx, v.ID, in.Content, in.Description)
	})
}

// DeleteMemory deletes a memory document. Its history stays.
func (s *Service) DeleteMemory(ctx context.Context, v *account.Viewer, in MemoryRef) (Written, error) {
	return s.editMemory(ctx, v, in, func(m *LockedMemory) (*Version, error) { return nil, m.Delete(ctx) })
}

func (s *Service) editMemory(ctx context.Context, v *account.Viewer, ref MemoryRef, edit func(*LockedMemory) (*Version, error)) (Written, error) {
	root, err := s.writableRoot(ctx, v, ref.Root)
	if err != nil {
		return Written{}, err
	}
	return database.Writing(ctx, s.db, func(tx *database.Tx) (Written, error) {
		m, err := LockMemory(ctx, tx, root, ref.Path)
		if err != nil {
			return Written{}, err
		}
		if err := expectVersion(ref.ExpectedVersion, m.CurrentKey()); err != nil {
			return Written{}, err
		}
		version, err := edit(m)
		return Written{m.Document, version}, err
	})
}

func (s *Service) writableRoot(ctx context.Context, v *account.Viewer, id node.ID) (content.Root, error) {
	if id.Kind != node.Conversation {
		o, err := writable(ctx, s.r, v, &id, "root")
		if err != nil {
			return content.Root{}, err
		}
		return content.Root{OwnerID: o.ID}, nil
	}
	row, err := s.r.Conversation.Query().Where(conversation.ID(id.Row(node.Conversation)), SeatedIn(v.ID, conversation.FieldID)).First(ctx)
	if ent.IsNotFound(err) {
		err = account.NotFound("conversation", "root")
	}
	if err != nil {
		return content.Root{}, err
	}
	return content.Root{OwnerID: row.WorkspaceID, ConversationID: row.ID}, nil
}

// LockedMemory is one path of a root whose memory no one else is writing. Its ID is 0 until it is first written.
type LockedMemory struct {
	*Document

	tx *database.Tx
}

func lockOwner(ctx context.Context, tx *database.Tx, id int64) error {
	return tx.Lock(ctx, owner.Table, id)
}

func inRoot(root content.Root) predicate.Document {
	return document.And(document.OwnerID(root.OwnerID), document.ConversationID(root.ConversationID))
}

// LockMemory opens a path for writing.
func LockMemory(ctx context.Context, tx *database.Tx, root content.Root, path string) (*LockedMemory, error) {
	if f := prompt.CheckMemoryPath(path, fault.Path{"path"}); f != nil {
		return nil, f
	}
	if err := lockOwner(ctx, tx, root.OwnerID); err != nil {
		return nil, err
	}
	row, err := tx.Document.Query().Where(inRoot(root), document.SlotEQ(""), document.Path(path)).First(ctx)
	if err != nil {
		return &LockedMemory{&Document{Root: root, Path: path}, tx}, ent.MaskNotFound(err)
	}
	return &LockedMemory{documentOf(row), tx}, nil
}

// Write stores the document's next version. A refusal writes nothing.
func (m *LockedMemory) Write(ctx context.Context, authorID int64, text string, description *string) (*Version, error) {
	if err := prompt.CheckMemory(m.Path, text, optional.Value(description), nil).Err(); err != nil {
		return nil, err
	}
	if err := m.makeRoom(ctx); err != nil {
		return nil, err
	}
	now, err := m.now(ctx)
	if err != nil {
		return nil, err
	}
	current := m.CurrentKey()
	m.latest, m.live = m.latest+1, true
	next := &Version{Key: m.CurrentKey(), Root: m.Root, Description: description, AuthorID: authorID, WrittenAt: now}
	if _, err := insertVersion(ctx, m.tx, next, text, current); err != nil {
		return nil, err
	}
	return next, m.save(ctx)
}

// makeRoom gives a document that is not there now its place in the root.
func (m *LockedMemory) makeRoom(ctx context.Context) error {
	if m.live {
		return nil
	}
	held, err := m.tx.Document.Query().Where(inRoot(m.Root), document.Live(true)).Count(ctx)
	switch {
	case err != nil:
		return err
	case held >= prompt.MaxMemoryDocuments:
		return fault.New(MemoryFull, "a root holds at most %d memory documents: delete one first", prompt.MaxMemoryDocuments).At("path")
	case m.ID != 0:
		return nil
	}
	row, err := m.tx.Document.Create().SetOwnerID(m.Root.OwnerID).SetConversationID(m.Root.ConversationID).SetSlot("").SetPath(m.Path).Save(ctx)
	if err == nil {
		m.ID = row.ID
	}
	return err
}

// Delete ends the document's current version.
func (m *LockedMemory) Delete(ctx context.Context) error {
	if !m.live {
		return account.NotFound("memory document", "path")
	}
	now, err := m.now(ctx)
	if err != nil {
		return err
	}
	if err := markDeleted(ctx, m.tx, m.CurrentKey(), now); err != nil {
		return err
	}
	m.live = false
	return m.save(ctx)
}

func (m *LockedMemory) now(ctx context.Context) (time.Time, error) {
	last, err := database.Only(ctx, &m.tx.Reader, Versions, node.KeyOf(m.ID, m.latest))
	if last == nil {
		return m.tx.Now(), err
	}
	return after(last.WrittenAt, m.tx.Now()), nil
}

func (m *LockedMemory) save(ctx context.Context) error {
	return m.tx.Document.Update().Where(document.ID(m.ID)).SetLatest(m.latest).SetLive(m.live).Exec(ctx)
}

// Memories lists, by path, the memory documents that each root holds now.
func Memories(ctx context.Context, r *database.Reader, roots []content.Root) (map[content.Root][]*Memory, error) {
	if len(roots) == 0 {
		return nil, nil
	}
	keys := collect.Map(roots, func(root content.Root) node.Key {
		return node.Key{Parent: root.OwnerID, Number: int(root.ConversationID)}
	})
	query := documentRows.Where(r, database.At(document.FieldOwnerID, document.FieldConversationID, keys), document.Live(true))
	memories, err := database.Group(ctx, query, memoryOf)
	return byPath(memories), err
}

func memoryOf(row *ent.Document) (content.Root, *Memory) {
	d := documentOf(row)
	return d.Root, &Memory{d}
}

// byPath sorts each root's memory here, since the engines' collations differ.
func byPath(memories map[content.Root][]*Memory) map[content.Root][]*Memory {
	for _, list := range memories {
		slices.SortFunc(list, func(a, b *Memory) int { return strings.Compare(a.Path, b.Path) })
	}
	return memories
}

// Memories lists the memory documents of those roots that the viewer may read.
func (s *Service) Memories(ctx context.Context, v *account.Viewer, roots []content.Root) (map[content.Root][]*Memory, error) {
	readable, err := Readable(ctx, s.r, v, collect.Map(roots, func(root content.Root) *Document { return &Document{Root: root} }))
	if err != nil {
		return nil, err
	}
	return Memories(ctx, s.r, collect.Map(readable, (*Document).root))
}
