package documents

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// MemoryRef names the memory document that a write is for.
type MemoryRef struct {
	// Root is a profile, a workspace or a conversation.
	Root            node.ID
	Path            string
	ExpectedVersion *int
}

// NewMemory asks to replace a memory document.
type NewMemory struct {
	MemoryRef

	Content     string
	Description *string
}

// PutMemory writes a memory document's next version.
func PutMemory(ctx context.Context, v *account.Viewer, in NewMemory) (Written, error) {
	if in.Description != nil {
		in.Description = new(prompt.TrimDescription(*in.Description))
	}
	return editMemory(ctx, v, in.MemoryRef, func(m *history.LockedMemory) (*history.Version, error) {
		return m.Write(ctx, v.ID, in.Content, in.Description)
	})
}

// DeleteMemory deletes a memory document. Its history stays.
func DeleteMemory(ctx context.Context, v *account.Viewer, in MemoryRef) (Written, error) {
	return editMemory(ctx, v, in, func(m *history.LockedMemory) (*history.Version, error) { return nil, m.Delete(ctx) })
}

func editMemory(ctx context.Context, v *account.Viewer, ref MemoryRef, edit func(*history.LockedMemory) (*history.Version, error)) (Written, error) {
	root, err := writableRoot(ctx, v, ref.Root)
	if err != nil {
		return Written{}, err
	}
	lock, err := history.MemoryLock(ctx, v.DB, root)
	if err != nil {
		return Written{}, err
	}
	return database.Writing(ctx, v.DB, []database.Lock{lock}, func(tx *database.Tx) (Written, error) {
		m, err := history.LockMemory(ctx, tx, root, ref.Path)
		if err != nil {
			return Written{}, err
		}
		if err := expectVersion(ref.ExpectedVersion, m.CurrentKey()); err != nil {
			return Written{}, err
		}
		version, err := edit(m)
		return Written{Document: m.Document, Version: version}, err
	})
}

func writableRoot(ctx context.Context, v *account.Viewer, id node.ID) (content.Root, error) {
	if id.Kind != node.Conversation {
		o, err := account.Writable(ctx, v, &id, "root")
		if err != nil {
			return content.Root{}, err
		}
		return content.Root{OwnerID: o.ID}, nil
	}
	c, err := database.Only(ctx, v.DB, transcript.Conversations, id.Row(node.Conversation))
	if c == nil || !c.ReadableBy(v.Party) {
		return content.Root{}, cmp.Or[error](err, account.NotFound("conversation", "root"))
	}
	return c.Root(), cmp.Or(conversation.WithAgent{Conversation: c}.RequireParticipant(v), c.CheckNotReported("root"))
}
