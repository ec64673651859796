package capture

import (
	"cmp"
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Frozen is a capture with its references followed, all but those to earlier turns.
type Frozen struct {
	Capture

	Kind          lifecycle.TurnKind
	Configuration *declaration.Configuration
	Tools         *Tools
	Post          *transcript.Post
	Bindings      []prompt.MemoryBinding

	assembly   assembly
	documents  []document
	summarizer content.TextRef
	// senders is nil if only its own rules apply.
	senders *content.Value[senders]
	// pathsRedacted is set if its manifest has lost a text.
	pathsRedacted bool
}

// document is an entry of the manifest with what it refers to.
type document struct {
	entry

	text content.Text
	// version is nil for a text that came with a declaration, and for memory that is only named.
	version *history.Version
}

// Documents returns the stored versions that went in.
func (f *Frozen) Documents() []*history.Version {
	var versions []*history.Version
	for _, in := range f.documents {
		if in.version != nil {
			versions = append(versions, in.version)
		}
	}
	return versions
}

// ApprovalMode returns the stricter of the declaration's mode and the input's.
func (f *Frozen) ApprovalMode() approval.Mode {
	return f.Configuration.ApprovalMode.Tighten(f.Post.Terms.ApprovalMode)
}

// Subtree reports whether conversation tools see only this conversation and its descendants.
func (f *Frozen) Subtree() bool {
	return f.Post.Terms.Lineage.Subtree || f.Configuration.Reach() == declaration.ReachSubtree
}

// Snapshot returns the declaration that the capture ran with, for a delegation to hand down.
func (f *Frozen) Snapshot() *content.Snapshot {
	s := &content.Snapshot{ConfigurationID: f.recipe.Configuration, Texts: map[prompt.Slot]content.TextRef{}}
	for _, in := range f.documents {
		if in.Slot == prompt.SystemPrompt {
			s.Texts[in.Slot] = in.TextRef
		}
	}
	if f.summarizer.ContentID != 0 {
		s.Texts[prompt.Summarizer] = f.summarizer
	}
	return s
}

// reads reports whether the turn has a use for a slot.
func (f *Frozen) reads(slot prompt.Slot) bool {
	if f.recipe.Reported {
		return slot == prompt.SystemPrompt
	}
	if f.Kind == lifecycle.Compaction {
		return slot == prompt.Summarizer && f.Configuration.Compaction().Mode == declaration.CompactionKernel
	}
	return f.Post.Terms.Entries == nil && f.Configuration.Template().Has("slot:"+string(slot))
}

// shows reports whether the turn's prompt has a place for a document.
func (f *Frozen) shows(e entry) bool {
	if e.Path == "" {
		return f.reads(e.Slot)
	}
	if _, bound := Binding(f.Bindings, e.Scope); !bound || f.Post.Terms.Entries != nil {
		return false
	}
	if _, isSkill := prompt.SkillName(e.Path); isSkill {
		return f.Configuration.Template().Has("skills") && f.Tools.Has(tool.Skill)
	}
	return f.Configuration.Template().Has("memory")
}

// toolNames returns the names that the tools are narrowed to. A compaction has no tools.
func (f *Frozen) toolNames() []string {
	if f.Kind == lifecycle.Compaction {
		return []string{}
	}
	return f.Post.Terms.ToolNames
}

// Open follows the references of one capture.
func Open(ctx context.Context, r database.Reader, id int64) (*Frozen, error) {
	c, err := database.Only(ctx, r, load, id)
	if err != nil {
		return nil, err
	}
	return database.Only(ctx, r, openAll, c)
}

// openAll follows the references of several captures, with one statement at most for each kind.
func openAll(ctx context.Context, r database.Reader, captures []*Capture) (map[*Capture]*Frozen, error) {
	b := batch{ctx: ctx, r: r, captures: captures}
	turns := follow(&b, func(c *Capture) node.Key { return c.TurnKey }, transcript.Turns)
	posts := follow(&b, func(c *Capture) int64 { return turns[c].InputID }, transcript.Posts)
	configurations := follow(&b, func(c *Capture) int64 { return c.recipe.Configuration }, history.Configurations.Load)
	imported := follow(&b, func(c *Capture) int64 { return c.recipe.Tools }, sets.Load)
	described := follow(&b, func(c *Capture) int64 { return c.recipe.Environment }, environments.Load)
	listed := follow(&b, func(c *Capture) int64 { return c.manifestID }, wholeManifests)
	sent := follow(&b, func(c *Capture) int64 { return posts[c].Terms.Lineage.Rules }, senderLists.Load)
	if b.err != nil {
		return nil, b.err
	}
	var entries []entry
	for _, c := range captures {
		entries = append(entries, listed[c].Value.Entries...)
	}
	documents, err := loadDocuments(ctx, r, entries)
	if err != nil {
		return nil, err
	}
	opened := make(map[*Capture]*Frozen, len(captures))
	for _, c := range captures {
		if c.recipe.Format != prompt.Format && !c.isFormat1() {
			return nil, fmt.Errorf("capture %d has the unknown format %d", c.ID, c.recipe.Format)
		}
		n := len(listed[c].Value.Entries)
		f := &Frozen{
			Capture: *c, Kind: turns[c].Kind, Configuration: configurations[c].Value, Post: posts[c], Bindings: listed[c].Value.Bindings,
			assembly: assembly{imported[c], cmp.Or(described[c], noEnvironment)}, documents: documents[:n:n], summarizer: listed[c].Value.Summarizer,
			senders: sent[c], pathsRedacted: listed[c].Redacted(),
		}
		if f.Tools, err = f.assembly.tools(r, f.Configuration, f.toolNames()); err != nil && !f.Redacted() { // a tool may have lost its name
			return nil, err
		}
		opened[c], documents = f, documents[n:]
	}
	return opened, nil
}

// batch is a series of loads for the same captures, which stops at the first error.
type batch struct {
	ctx      context.Context
	r        database.Reader
	captures []*Capture
	err      error
}

func follow[K comparable, V any](b *batch, key func(*Capture) K, get database.Loader[K, V]) (values map[*Capture]V) {
	if b.err == nil {
		values, b.err = database.Follow(b.ctx, b.r, b.captures, key, get)
	}
	return values
}

func loadDocuments(ctx context.Context, r database.Reader, entries []entry) ([]document, error) {
	texts, err := content.Texts(ctx, r, collect.Map(entries, func(e entry) int64 { return e.ContentID }))
	if err != nil {
		return nil, err
	}
	versions, err := history.Versions(ctx, r, collect.Map(entries, func(e entry) node.Key { return e.Version }))
	return collect.Map(entries, func(e entry) document { return document{e, texts[e.ContentID], versions[e.Version]} }), err
}
