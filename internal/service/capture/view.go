package capture

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// view is what stood when an order was composed. The owners' sequences and memory are read
// in one statement, and everything else follows from them, so it never mixes two declarations.
type view struct {
	Order

	agent, workspace, poster *directory.Owner
	// speaker is the poster's Human.
	speaker       *directory.Owner
	source        lifecycle.Source
	sequence      int
	label         string
	revision      int
	configuration *declaration.Configuration
	memories      map[content.Root][]*history.Memory
	slots         map[prompt.Slot]document
	senders       *content.Value[senders]
}

// undeclared is the configuration of an agent that has declared none.
var undeclared, _ = new(declaration.Configuration).Check(nil, nil)

func look(ctx context.Context, r database.Reader, order Order) (*view, error) {
	poster, err := database.Only(ctx, r, directory.Owners, order.Post.PosterID)
	if err != nil {
		return nil, err
	}
	c := order.Conversation
	present, err := history.ReadPresent(ctx, r, c.Root(), c.EndUserRoot(), c.AnswererID, poster.HumanID())
	if err != nil {
		return nil, err
	}
	owners := present.Owners
	v := &view{
		Order: order, poster: poster, memories: present.Memories,
		agent: owners[c.AnswererID], workspace: owners[c.WorkspaceID], speaker: owners[poster.HumanID()],
	}
	if v.senders, err = senderLists.Get(ctx, r, order.Post.Terms.Lineage.Rules); err != nil {
		return nil, err
	}
	latest, err := history.Latest(ctx, r, collect.Values(owners))
	if err != nil {
		return nil, err
	}
	snapshot, err := v.declared(ctx, r, latest[v.agent])
	if err != nil {
		return nil, err
	}
	others, err := history.TextRefs(ctx, r, latest[v.workspace], latest[v.speaker])
	if err != nil {
		return nil, err
	}
	maps.Copy(others, snapshot.Texts)
	return v, v.load(ctx, r, snapshot.ConfigurationID, others)
}

// declared picks the declaration that the order runs under.
func (v *view) declared(ctx context.Context, r database.Reader, latest *history.Change) (content.Snapshot, error) {
	switch terms := v.Post.Terms; {
	case v.Declaration != nil:
		v.source = lifecycle.Inline
		return content.Snapshot{}, nil
	case terms.Snapshot != nil:
		v.source, v.sequence, v.label = terms.Source, terms.Lineage.Sequence, terms.Lineage.Label
		return *terms.Snapshot, nil
	}
	change, label, err := followed(ctx, r, v.Conversation, latest, v.Post.Terms)
	if err != nil {
		return content.Snapshot{}, err
	}
	v.source, v.sequence, v.revision = lifecycle.Standing, change.Sequence, change.Standing().Number
	if label != nil {
		v.source, v.label = lifecycle.Label, label.Name
	}
	return change.Snapshot(ctx, r)
}

func (v *view) load(ctx context.Context, r database.Reader, configurationID int64, refs map[prompt.Slot]content.TextRef) error {
	documents, err := loadDocuments(ctx, r, collect.Map(collect.Keys(refs), func(slot prompt.Slot) entry { return entry{TextRef: refs[slot], Slot: slot} }))
	if err != nil {
		return err
	}
	v.slots = collect.By(documents, func(in document) prompt.Slot { return in.Slot })
	if v.Declaration != nil {
		v.configuration = v.Declaration.Configuration
		v.addUnstored(prompt.SystemPrompt, v.Declaration.PromptDocuments.SystemPrompt)
		v.addUnstored(prompt.Summarizer, v.Declaration.PromptDocuments.Summarizer)
		return nil
	}
	stored, err := history.Configurations.Get(ctx, r, configurationID)
	if v.configuration = undeclared; stored != nil {
		v.configuration = stored.Value
	}
	return err
}

func (v *view) addUnstored(slot prompt.Slot, draft *prompt.Draft) {
	if draft != nil {
		v.slots[slot] = document{
			entry: entry{Slot: slot, TextRef: content.TextRef{Role: draft.WithDefaultRole().Role}},
			text:  content.Text{Body: &draft.Content},
		}
	}
}

func (v *view) draft(kind lifecycle.TurnKind) *Draft {
	values := prompt.Values{
		Agent: v.agent.Name, User: v.speaker.Name, Workspace: v.workspace.Name,
		Date: v.Now.Format(time.DateOnly), ConversationKind: v.Conversation.Kind(),
	}
	return &Draft{Frozen: Frozen{
		Capture: Capture{
			AgentID: v.agent.ID, TurnKey: node.KeyOf(v.Conversation.ID, v.Past.Last.Position()+1), FrozenAt: v.Now,
			Source: v.source, Sequence: v.sequence, Label: v.label, revision: v.revision, recipe: recipe{Format: prompt.Format, Values: values},
		},
		Kind: kind, Configuration: v.configuration, Post: v.Post, senders: v.senders, assembly: assembly{environment: noEnvironment},
	}}
}

// gather gives the draft its memory bindings, and the documents for which its template has a block.
// One that the model is not shown stays out, since a capture gives its readers all that it holds.
func (v *view) gather(ctx context.Context, r database.Reader, d *Draft) error {
	bindings, err := Bindings(ctx, r, v.Conversation, v.poster)
	if err != nil {
		return err
	}
	if _, inside := Binding(bindings, prompt.ScopeWorkspace); !inside {
		delete(v.slots, prompt.Character)
	}
	if v.Conversation.EndUserID != 0 { // the poster only speaks for them
		delete(v.slots, prompt.Persona)
	}
	if v.Origin != nil {
		bindings = v.Origin.Bindings
	}
	d.Bindings = prompt.NarrowMemory(prompt.NarrowMemory(bindings, v.Post.Terms.Lineage.MemoryCap), v.configuration.MemoryContextLimit)
	if v.Post.Terms.Entries != nil {
		return nil
	}
	personal, err := v.personal(ctx, r, d.Bindings)
	if err != nil {
		return err
	}
	d.documents = slices.DeleteFunc(slices.Concat([]document{v.slots[prompt.SystemPrompt], v.slots[prompt.Character]}, personal),
		func(in document) bool { return !d.shows(in.entry) })
	d.summarizer = v.slots[prompt.Summarizer].TextRef
	if d.Redacted() {
		return fault.New(Redacted, "a text that this input would run with has been redacted")
	}
	return nil
}

// personal returns the poster's persona and the memory: as they stand, or as a regeneration's origin froze them.
func (v *view) personal(ctx context.Context, r database.Reader, bindings []prompt.MemoryBinding) ([]document, error) {
	if v.Origin != nil {
		return slices.DeleteFunc(slices.Clone(v.Origin.documents), func(in document) bool { return in.Path == "" && in.Slot != prompt.Persona }), nil
	}
	memory, err := remember(ctx, r, Roots(v.Conversation, v.speaker.ID, bindings), v.memories)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(memory, func(a, b Remembered) int { return b.Version.WrittenAt.Compare(a.Version.WrittenAt) })
	notes := slices.DeleteFunc(slices.Clone(memory), Remembered.isSkill)
	skills := slices.DeleteFunc(memory, func(m Remembered) bool { return !m.isSkill() })
	kept, leftOut := prompt.PickMemory(notes, func(m Remembered) int { return m.Version.Bytesize })
	documents, err := loadDocuments(ctx, r, slices.Concat(
		collect.Map(slices.Concat(kept, skills), func(m Remembered) entry {
			return entry{Scope: m.Scope, Path: m.Path, TextRef: content.TextRef{ContentID: m.Version.ContentID, Version: m.Version.Key}}
		}),
		collect.Map(leftOut, func(m Remembered) entry { return entry{Scope: m.Scope, Path: m.Path} }),
	))
	return append([]document{v.slots[prompt.Persona]}, documents...), err
}
