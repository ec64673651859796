package capture

import (
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Drift lists what has been edited since each capture was frozen. It gives a document's texts only
// if the viewer may read that document.
func Drift(ctx context.Context, v *account.Viewer, captures []*Capture) (map[*Capture][]declaration.Difference, error) {
	opened, err := openAll(ctx, v.DB, captures)
	if err != nil {
		return nil, err
	}
	b := batch{ctx: ctx, r: v.DB, captures: captures}
	conversations := follow(&b, func(c *Capture) int64 { return c.TurnKey.Parent }, transcript.Conversations)
	posters := follow(&b, func(c *Capture) int64 { return opened[c].Post.PosterID }, directory.Owners)
	if b.err != nil {
		return nil, b.err
	}
	var owners []int64
	var roots []BoundRoot
	for c, f := range opened {
		owners = append(owners, c.AgentID, conversations[c].EndUserOwnerID, conversations[c].WorkspaceID, posters[c].HumanID())
		roots = append(roots, Roots(conversations[c], posters[c].HumanID(), f.Bindings)...)
	}
	now := present{viewer: v}
	if err := now.readOwners(ctx, v.DB, owners); err != nil {
		return nil, err
	}
	if err := now.readMemory(ctx, v.DB, roots); err != nil {
		return nil, err
	}
	drift := make(map[*Capture][]declaration.Difference, len(opened))
	for c, f := range opened {
		speaker := posters[c].HumanID()
		drift[c] = slices.Concat(now.declared(f, conversations[c], speaker), now.remembered(f, Roots(conversations[c], speaker, f.Bindings)))
	}
	return drift, nil
}

// present is how the things that some captures froze stand now.
type present struct {
	viewer *account.Viewer
	owners map[int64]*directory.Owner
	states map[*directory.Owner]history.State
	memory map[content.Root][]Remembered
	texts  map[*history.Version]content.Text
}

func (p *present) readOwners(ctx context.Context, r database.Reader, ids []int64) (err error) {
	if p.owners, err = directory.CurrentOwners(ctx, r, ids); err != nil {
		return err
	}
	owners := collect.Values(p.owners)
	latest, err := history.Latest(ctx, r, owners)
	if err == nil {
		p.states, err = database.Follow(ctx, r, owners, func(o *directory.Owner) *history.Change { return latest[o] }, history.States)
	}
	return err
}

func (p *present) readMemory(ctx context.Context, r database.Reader, roots []BoundRoot) error {
	memory, err := ReadMemory(ctx, r, collect.Distinct(roots))
	if err != nil {
		return err
	}
	p.memory = collect.GroupBy(memory, func(m Remembered) content.Root { return m.Version.Root })
	p.texts, err = history.Texts(ctx, r, collect.Map(memory, func(m Remembered) *history.Version { return m.Version }))
	return err
}

func (p *present) mayRead(ownerID int64) bool { return p.viewer.CanRead(p.owners[ownerID].Party) }

// declared lists the drift of a capture's configuration and prompt documents.
func (p *present) declared(f *Frozen, c *transcript.Conversation, speakerID int64) (drift []declaration.Difference) {
	holders := map[prompt.Slot]int64{prompt.Character: c.WorkspaceID}
	if c.EndUserID == 0 {
		holders[prompt.Persona] = speakerID
	}
	if f.Source == lifecycle.Standing { // any other declaration is a copy, which nothing edits
		holders[prompt.SystemPrompt], holders[prompt.Summarizer] = f.AgentID, f.AgentID
		drift = declaration.Differences(f.Configuration, p.states[p.owners[f.AgentID]].Configuration)
	}
	frozen := f.state()
	for _, slot := range history.Slots {
		if holder, edits := holders[slot]; edits && f.reads(slot) {
			differences := declaration.SlotDifference(slot, frozen.Drafts[slot], p.states[p.owners[holder]].Drafts[slot])
			drift = append(drift, withhold(differences, !p.mayRead(holder))...)
		}
	}
	return drift
}

// remembered lists the drift of a capture's memory. Of a root that the viewer may not read, it
// names only the documents that the capture does.
func (p *present) remembered(f *Frozen, roots []BoundRoot) (drift []declaration.Difference) {
	frozen := f.notes()
	for _, b := range roots {
		hidden := b.Scope != prompt.ScopeConversation && !p.mayRead(b.Root.OwnerID) // whoever manages an agent reads its conversations
		current := map[string]*declaration.Document{}
		for _, m := range p.memory[b.Root] {
			if f.shows(entry{Scope: m.Scope, Path: m.Path}) {
				current[m.Name()] = noteOf(p.texts[m.Version], m.Version)
			}
		}
		for _, name := range keysOfBoth(frozen, current) {
			was, named := frozen[name]
			if strings.HasPrefix(name, Remembered{Scope: b.Scope}.Name()) && (was != nil || !named && !hidden) {
				drift = append(drift, withhold(noteDifference(name, was, current[name]), hidden)...)
			}
		}
	}
	return drift
}

// withhold takes the texts out of differences if they are hidden.
func withhold(differences []declaration.Difference, hidden bool) []declaration.Difference {
	if !hidden {
		return differences
	}
	return collect.Map(differences, declaration.Difference.Withheld)
}
