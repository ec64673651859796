package documents

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

// VersionRef names the version that a write is about.
type VersionRef struct {
	Version node.ID
	Message *string
	// ExpectedVersion refuses the write unless it is the number of the document's current version.
	ExpectedVersion *int
}

func findVersion(ctx context.Context, v *account.Viewer, id node.ID) (*history.Version, error) {
	key := id.Key(node.Version)
	readable, err := timeline.Versions(ctx, v, []node.Key{key})
	if err == nil && readable[key] == nil {
		return nil, account.NotFound("version", "version")
	}
	return readable[key], err
}

// RestoreVersion writes an earlier version's content again, as its document's next version.
func RestoreVersion(ctx context.Context, v *account.Viewer, in VersionRef) (Written, error) {
	old, err := findVersion(ctx, v, in.Version)
	if err != nil {
		return Written{}, err
	}
	text, err := database.Only(ctx, v.DB, history.Texts, old)
	if err != nil {
		return Written{}, err
	}
	if text.Body == nil {
		return Written{}, fault.New(history.Redacted, "version %d has been redacted", old.Key.Number).At("version")
	}
	root := node.Owner.Row(old.Root.OwnerID)
	if old.Slot != "" {
		ref := SlotRef{Owner: &root, Slot: old.Slot, Message: in.Message, ExpectedVersion: in.ExpectedVersion}
		return restorePrompt(ctx, v, NewPrompt{SlotRef: ref, Draft: prompt.Draft{Content: *text.Body, Role: old.Role}}, old)
	}
	memory, err := database.Only(ctx, v.DB, history.Documents, old.Key.Parent)
	if err != nil {
		return Written{}, err
	}
	if old.Root.ConversationID != 0 {
		root = node.Conversation.Row(old.Root.ConversationID)
	}
	ref := MemoryRef{Root: root, Path: memory.Path, ExpectedVersion: in.ExpectedVersion}
	return PutMemory(ctx, v, NewMemory{MemoryRef: ref, Content: *text.Body, Description: old.Description})
}

// restorePrompt is PutPrompt that warns of the edits which it undoes.
func restorePrompt(ctx context.Context, v *account.Viewer, in NewPrompt, old *history.Version) (Written, error) {
	written, err := PutPrompt(ctx, v, in)
	if err != nil {
		return written, err
	}
	differences, differencesErr := timeline.Differences(ctx, v, []*history.Change{written.Change})
	before, err := database.Only(ctx, v.DB, history.Changes, written.Change.Key().Previous())
	if err := cmp.Or(differencesErr, err); err != nil {
		return written, err
	}
	lost, err := timeline.LostEdits(ctx, v, timeline.Overwrite{Before: before, Differences: differences[written.Change], Restored: old.ChangeKey().Number})
	written.Warnings = append(written.Warnings, lost...)
	return written, err
}
