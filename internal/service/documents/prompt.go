package documents

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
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

// NewPrompt asks to replace a prompt document.
type NewPrompt struct {
	SlotRef
	prompt.Draft

	// At is where the draft stands in the request.
	At fault.Path
	// Shape is what reading the draft found wrong, to be reported with what the rules find.
	Shape fault.List
}

// PutPrompt writes a slot's next version.
func PutPrompt(ctx context.Context, v *account.Viewer, in NewPrompt) (Written, error) {
	written, err := editSlot(ctx, v, in.SlotRef, func(tx *database.Tx, p *history.Pending) (*history.Version, error) {
		template, err := templateAfter(ctx, tx, &p.Change, in.Slot) // under the lock, since a declaration may take a variable away
		if err != nil {
			return nil, err
		}
		if err := in.Shape.Then(in.Check(in.Slot, template.VariableNames(), in.At)).Err(); err != nil {
			return nil, err
		}
		return p.Put(ctx, in.Slot, &in.Draft)
	})
	if err == nil {
		written.Warnings = append(prompt.Warnings(in.Slot, &in.Draft), written.Warnings...)
	}
	return written, err
}

// templateAfter returns the template whose variables a slot's text may use after a change.
func templateAfter(ctx context.Context, r database.Reader, c *history.Change, slot prompt.Slot) (*prompt.Template, error) {
	if slot != prompt.SystemPrompt {
		return prompt.DefaultTemplate(), nil
	}
	standing, err := database.Only(ctx, r, history.ConfigurationsOf, c.Standing())
	return cmp.Or(standing, &declaration.Configuration{}).Template(), err
}

// DeletePrompt empties a slot. Its history stays, and its next version carries on the numbering.
func DeletePrompt(ctx context.Context, v *account.Viewer, in SlotRef) (Written, error) {
	return editSlot(ctx, v, in, func(_ *database.Tx, p *history.Pending) (*history.Version, error) {
		if p.Current(in.Slot) == (node.Key{}) {
			return nil, EmptySlot(in.Slot)
		}
		return p.Put(ctx, in.Slot, nil)
	})
}

// EmptySlot refuses to read or delete a slot that holds no document.
func EmptySlot(slot prompt.Slot) error {
	return fault.New(fault.DocumentNotFound, "the slot %s holds no document", slot).At("slot")
}

func editSlot(ctx context.Context, v *account.Viewer, ref SlotRef, edit func(*database.Tx, *history.Pending) (*history.Version, error)) (Written, error) {
	owner, err := account.Writable(ctx, v, ref.Owner, "owner")
	if err != nil {
		return Written{}, err
	}
	if err := CheckSlot(owner, ref.Slot); err != nil {
		return Written{}, err
	}
	return database.Writing(ctx, v.DB, []database.Lock{owner.ChangeLock()}, func(tx *database.Tx) (w Written, err error) {
		p, err := history.Begin(ctx, tx, owner, v.Author(ref.Message))
		if err != nil {
			return w, err
		}
		if err := expectVersion(ref.ExpectedVersion, p.Current(ref.Slot)); err != nil {
			return w, err
		}
		if w.Version, err = edit(tx, p); err != nil {
			return w, err
		}
		w.Document, w.Warnings = p.Document(ref.Slot), p.Labels.DraftWarnings()
		w.Change, err = p.Finish(ctx)
		return w, err
	})
}

// CheckSlot refuses a slot that an owner of this kind cannot hold.
func CheckSlot(owner *directory.Owner, slot prompt.Slot) error {
	if own := history.SlotsOf(owner.Kind); !slices.Contains(own, slot) {
		return fault.New(prompt.SlotUnavailable, "%s is not a slot of this %s, which holds %q", fault.Quote(string(slot)), owner.Kind, own).At("slot")
	}
	return nil
}
