package history

import (
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
)

// SlotRef names the prompt document that a write is for.
type SlotRef struct {
	// Owner is the viewer unless named.
	Owner   *node.ID
	Slot    prompt.Slot
	Message *string
	// ExpectedVersion refuses the write unless it is the current version's number; 0 for an empty slot.
	ExpectedVersion *int
}

// PutPrompt asks to replace a prompt document.
type PutPrompt struct {
	SlotRef
	prompt.Draft

	// At is where the draft stands in the request.
	At fault.Path
	// Shape is what reading the draft found wrong, to be reported with what the rules find.
	Shape fault.List
}

// Written is a document after a write, with the version that was written or redacted, if any.
type Written struct {
	Document *Document
	Version  *Version
}

// PutPrompt writes a slot's next version.
func (s *Service) PutPrompt(ctx context.Context, v *account.Viewer, in PutPrompt) (Written, error) {
	return s.editSlot(ctx, v, in.SlotRef, func(p *pending) (*Version, error) {
		var variables []string
		if in.Slot == prompt.SystemPrompt { // under the lock, since a declaration may take a variable away
			standing, err := database.Only(ctx, &p.tx.Reader, configurationsOf, p.Standing())
			if err != nil {
				return nil, err
			}
			if standing != nil {
				variables = standing.Template().VariableNames()
			}
		}
		if err := in.Shape.Then(in.Check(in.Slot, variables, in.At)).Err(); err != nil {
			return nil, err
		}
		return p.put(ctx, in.Slot, &in.Draft)
	})
}

// DeletePrompt empties a slot. Its history stays, and its next version carries on the numbering.
func (s *Service) DeletePrompt(ctx context.Context, v *account.Viewer, in SlotRef) (Written, error) {
	return s.editSlot(ctx, v, in, func(p *pending) (*Version, error) {
		if p.Current(in.Slot) == (node.Key{}) {
			return nil, EmptySlot(in.Slot)
		}
		return p.put(ctx, in.Slot, nil)
	})
}

// EmptySlot refuses to read or delete a slot that holds no document.
func EmptySlot(slot prompt.Slot) error {
	return fault.New(fault.DocumentNotFound, "the slot %s holds no document", slot).At("slot")
}

func (s *Service) editSlot(ctx context.Context, v *account.Viewer, ref SlotRef, edit func(*pending) (*Version, error)) (Written, error) {
	owner, err := writable(ctx, s.r, v, ref.Owner, "owner")
	if err != nil {
		return Written{}, err
	}
	if err := CheckSlot(owner, ref.Slot); err != nil {
		return Written{}, err
	}
	return database.Writing(ctx, s.db, func(tx *database.Tx) (w Written, err error) {
		p, err := begin(ctx, tx, v, owner, ref.Message)
		if err != nil {
			return w, err
		}
		if err := expectVersion(ref.ExpectedVersion, p.Current(ref.Slot)); err != nil {
			return w, err
		}
		if w.Version, err = edit(p); err != nil {
			return w, err
		}
		w.Document = p.document(ref.Slot)
		p.commit()
		return w, nil
	})
}

func expectVersion(expected *int, current node.Key) error {
	if expected == nil || *expected == current.Number {
		return nil
	}
	return fault.New(fault.Stale, "the current version is %d (0 is none), not %d: read the document again", current.Number, *expected).At("expected_version")
}

// VersionRef names the version that a write is about.
type VersionRef struct {
	Version node.ID
	Message *string
	// ExpectedVersion refuses the write unless it is the number of the document's current version.
	ExpectedVersion *int
}

// RestoreVersion writes an earlier version's content again, as its document's next version.
func (s *Service) RestoreVersion(ctx context.Context, v *account.Viewer, in VersionRef) (Written, error) {
	key := in.Version.Key(node.Version)
	versions, err := s.Versions(ctx, v, []node.Key{key})
	if err != nil {
		return Written{}, err
	}
	old := versions[key]
	if old == nil {
		return Written{}, account.NotFound("version", "version")
	}
	text, err := database.Only(ctx, s.r, Texts, old)
	if err != nil {
		return Written{}, err
	}
	if text.Body == nil {
		return Written{}, fault.New(Redacted, "version %d has been redacted", key.Number).At("version")
	}
	root := node.Owner.Row(old.Root.OwnerID)
	if old.Slot != "" {
		ref := SlotRef{Owner: &root, Slot: old.Slot, Message: in.Message, ExpectedVersion: in.ExpectedVersion}
		return s.PutPrompt(ctx, v, PutPrompt{SlotRef: ref, Draft: prompt.Draft{Content: *text.Body, Role: old.Role}})
	}
	memory, err := database.Only(ctx, s.r, loadDocuments, key.Parent)
	if err != nil {
		return Written{}, err
	}
	if old.Root.ConversationID != 0 {
		root = node.Conversation.Row(old.Root.ConversationID)
	}
	ref := MemoryRef{Root: root, Path: memory.Path, ExpectedVersion: in.ExpectedVersion}
	return s.PutMemory(ctx, v, PutMemory{MemoryRef: ref, Content: *text.Body, Description: old.Description})
}
