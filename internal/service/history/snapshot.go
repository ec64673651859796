package history

import (
	"context"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Snapshot is a declaration with no identity and no versions, as references to stored content. It
// is what a preset holds, and what an input takes into the queue with it.
type Snapshot struct {
	ConfigurationID int64                   `json:"configuration"`
	Texts           map[prompt.Slot]TextRef `json:"texts,omitempty"`
}

// TextRef is a prompt document of a snapshot.
type TextRef struct {
	ContentID int64       `json:"content"`
	Role      prompt.Role `json:"role,omitzero"`
	// Version is set if the text was taken from a document.
	Version node.Key `json:"version,omitzero"`
}

// TakeSnapshot stores a declaration among an owner's content, where that owner's redactions reach it.
func TakeSnapshot(ctx context.Context, tx *database.Tx, ownerID int64, checked declaration.Checked) (s Snapshot, err error) {
	if s.ConfigurationID, _, err = Storable(checked.Configuration).Put(ctx, tx, ownerID); err != nil {
		return s, err
	}
	s.Texts = map[prompt.Slot]TextRef{}
	drafts := stateOf(checked).Drafts
	for _, slot := range Slots {
		if draft := drafts[slot]; draft != nil {
			text, err := content.NewText(draft.Content).Put(ctx, tx, content.Root{OwnerID: ownerID})
			if err != nil {
				return s, err
			}
			s.Texts[slot] = TextRef{ContentID: text.ID, Role: draft.WithDefaultRole().Role}
		}
	}
	return s, nil
}

// snapshotStates reads the content of snapshots.
func snapshotStates(ctx context.Context, r *database.Reader, snapshots []*Snapshot) (map[*Snapshot]State, error) {
	configurations, err := database.Follow(ctx, r, snapshots, func(s *Snapshot) int64 { return s.ConfigurationID }, Configurations.Load)
	if err != nil {
		return nil, err
	}
	var refs []TextRef
	for _, s := range snapshots {
		refs = append(refs, collect.Values(s.Texts)...)
	}
	texts, err := database.Follow(ctx, r, refs, func(ref TextRef) int64 { return ref.ContentID }, content.Texts)
	states := make(map[*Snapshot]State, len(snapshots))
	for _, s := range snapshots {
		state := State{Configuration: configurations[s].Value}
		for slot, ref := range s.Texts {
			state.Add(slot, ref.Role, texts[ref])
		}
		states[s] = state
	}
	return states, err
}

// Declaration returns an agent's state as it would be declared.
func (s State) Declaration() declaration.Checked {
	return declaration.Checked{Configuration: s.Configuration, PromptDocuments: s.documents()}
}

// Snapshot returns the declaration that stood after c. Its ConfigurationID is 0 if none had been declared.
func (c *Change) Snapshot(ctx context.Context, r *database.Reader) (s Snapshot, err error) {
	revision, err := database.Only(ctx, r, Revisions, c.Standing())
	if err != nil {
		return s, err
	}
	if revision != nil {
		s.ConfigurationID = revision.ContentID
	}
	s.Texts, err = TextRefs(ctx, r, c)
	return s, err
}

// TextRefs returns the prompt documents that stood after changes, no two of which have the same slots.
func TextRefs(ctx context.Context, r *database.Reader, changes ...*Change) (map[prompt.Slot]TextRef, error) {
	versions, err := currentVersions(ctx, r, changes)
	refs := make(map[prompt.Slot]TextRef, len(versions))
	for key, v := range versions {
		refs[v.Slot] = TextRef{v.ContentID, v.Role, key}
	}
	return refs, err
}
