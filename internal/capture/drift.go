package capture

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/account"
	"github.com/amber-graph/amber/internal/database"
	"github.com/amber-graph/amber/internal/declaration"
	"github.com/amber-graph/amber/internal/history"
	"github.com/amber-graph/amber/internal/lifecycle"
	"github.com/amber-graph/amber/internal/prompt"
	"github.com/amber-graph/amber/internal/transcript"
)

// Drift lists what has been edited since each capture was frozen. It gives a document's texts only
// if the viewer may read that document.
func (s *Service) Drift(ctx context.Context, v *account.Viewer, captures []*Capture) (map[*Capture][]declaration.Difference, error) {
	opened, err := openAll(ctx, s.r, captures)
	if err != nil {
		return nil, err
	}
	drift := make(map[*Capture][]declaration.Difference, len(opened))
	for c, f := range opened {
		if drift[c], err = s.drift(ctx, v, f); err != nil {
			return nil, err
		}
	}
	return drift, nil
}

func (s *Service) drift(ctx context.Context, v *account.Viewer, f *Frozen) ([]declaration.Difference, error) {
	c, err := database.Only(ctx, s.r, transcript.Conversations, f.TurnKey.Parent)
	if err != nil {
		return nil, err
	}
	now, err := look(ctx, s.r, Order{Conversation: c, Post: &transcript.Post{PosterID: f.Post.PosterID}})
	if err != nil {
		return nil, err
	}
	frozen := f.state()
	var drift []declaration.Difference
	add := func(differences []declaration.Difference, readable bool) {
		for _, d := range differences {
			if !readable {
				d.Before, d.After = nil, nil
			}
			drift = append(drift, d)
		}
	}
	standing := f.Source == lifecycle.Standing // any other declaration is a copy, which nothing edits
	if standing {
		add(history.Compare(history.State{Configuration: f.Configuration}, history.State{Configuration: now.configuration}), true)
	}
	owners := map[prompt.Slot]*account.Owner{prompt.Character: now.workspace, prompt.Persona: now.speaker}
	for _, slot := range history.Slots {
		if owner := owners[slot]; f.reads(slot) && (standing || owner != nil) {
			add(declaration.DocumentDifference(slot, frozen.Drafts[slot], now.slots[slot].draft()), owner == nil || v.CanRead(owner.Party))
		}
	}
	memory, err := ReadMemory(ctx, s.r, Roots(c, now.speaker.ID, f.Bindings))
	if err != nil {
		return nil, err
	}
	versions := database.Map(memory, func(m Remembered) *history.Version { return m.Version })
	texts, err := history.Texts(ctx, s.r, versions)
	if err != nil {
		return nil, err
	}
	readable, err := history.Readable(ctx, s.r, v, f.Documents())
	current := database.By(memory, Remembered.Name)
	for _, in := range f.ingredients {
		if name := (Remembered{Scope: in.Scope, Path: in.Path}).Name(); in.Path != "" && in.version != nil {
			add(memoryDifference(name, in.draft(), ingredient{text: texts[current[name].Version]}.draft()), slices.Contains(readable, in.version))
		}
	}
	return drift, err
}

// draft returns the ingredient's text and role; nil for the zero ingredient.
func (in ingredient) draft() *prompt.Draft {
	if in.text.ID == 0 {
		return nil
	}
	return &prompt.Draft{Content: history.Shown(in.text.Body), Role: in.Role}
}
