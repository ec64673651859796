package capture

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

// Rendering is a capture's prompt, written out.
type Rendering struct {
	written

	counter Counter
	// redacted is set if it is no longer the prompt that was frozen.
	redacted bool
}

// written is a prompt without its tools.
type written struct {
	instructions *string
	blocks       []prompt.Block
	// raw holds a raw input's entries as they were sent.
	raw []exact.JSON
}

// Block is what one part of a prompt costs.
type Block struct {
	Name   string
	Tokens int
	Empty  bool
}

// Blocks returns what each part of the prompt costs, in order.
func (p *Rendering) Blocks() []Block {
	return collect.Map(p.blocks, func(b prompt.Block) Block { return Block{b.Name, b.Tokens(p.counter.Count), b.Empty()} })
}

func (p written) tokens(count func(string) int) (total int) {
	if p.instructions != nil {
		total += count(*p.instructions)
	}
	for _, b := range p.blocks {
		total += b.Tokens(count)
	}
	return total
}

// Entries returns the prompt's messages.
func (p *Rendering) Entries() []exact.JSON {
	if p.raw != nil {
		return p.raw
	}
	return collect.Map(p.entries(), func(e prompt.Entry) exact.JSON { return exact.Marshal(e) })
}

// entries returns the prompt's messages, and then those of some rounds.
func (p *Rendering) entries(rounds ...prompt.Entry) []prompt.Entry {
	if p.raw != nil {
		return slices.Concat(p.blocks[0].Entries, rounds)
	}
	return prompt.Entries(append(slices.Clip(p.blocks), prompt.Block{Entries: rounds}))
}

// Render writes out a stored capture.
func (f *Frozen) Render(ctx context.Context, r database.Reader, counter Counter) (*Rendering, error) {
	e, err := database.Only(ctx, r, pasts, f)
	if err != nil {
		return nil, err
	}
	return f.rendering(e, counter), nil
}

func renderAll(ctx context.Context, r database.Reader, captures []*Frozen) (map[*Frozen]*Rendering, error) {
	found, err := pasts(ctx, r, captures)
	renderings := make(map[*Frozen]*Rendering, len(found))
	for f, e := range found {
		renderings[f] = f.rendering(e, NewCounter(r))
	}
	return renderings, err
}

func (f *Frozen) rendering(e earlier, counter Counter) *Rendering {
	return &Rendering{f.render(e, counter.Count), counter, f.redactedWith(e)}
}

func (f *Frozen) render(e earlier, count func(string) int) written {
	p := written{instructions: f.Instructions()}
	switch terms := f.Post.Terms; {
	case f.recipe.Reported:
	case f.Kind == lifecycle.Compaction:
		p.blocks = []prompt.Block{{Name: "history", Entries: prompt.CompactionEntries(e.summaryText(), e.turns(), f.recipe.History.Room, count)}}
	case terms.Entries != nil:
		entries, _ := prompt.ReadEntries(terms.Entries, nil) // checked at admission
		p.raw, p.blocks = terms.Entries, []prompt.Block{{Name: "input", Entries: entries}}
	default:
		p.blocks = prompt.Assemble(f.material(e))
	}
	return p
}

// Instructions returns a raw input's or a compaction's instructions; nil for any other turn.
func (f *Frozen) Instructions() *string {
	switch {
	case f.Kind != lifecycle.Compaction:
		return f.Post.Terms.Instructions
	case len(f.documents) == 0: // its one possible document is the summarizer
		return new(prompt.DefaultSummarizer)
	}
	return new(prompt.SummarizerInstructions(history.Shown(f.documents[0].text.Body)))
}

func (f *Frozen) material(e earlier) prompt.Material {
	m := prompt.Material{
		Template: f.Configuration.Template(), Values: f.recipe.Values, Slots: map[prompt.Slot]prompt.Draft{},
		Summary: e.summaryText(), History: e.turns(), Current: turnOf(f.Post, f.assembly.environment.Value),
	}
	m.Values.Variables = f.Post.Terms.Variables
	for _, in := range f.documents {
		switch skill, isSkill := prompt.SkillName(in.Path); {
		case in.Slot != "":
			m.Slots[in.Slot] = prompt.Draft{Content: history.Shown(in.text.Body), Role: in.Role}
		case isSkill:
			m.Skills = append(m.Skills, prompt.Skill{Scope: in.Scope, Name: skill, Description: history.Shown(in.version.Description)})
		case in.version != nil:
			m.Memory = append(m.Memory, prompt.MemoryDocument{Scope: in.Scope, Path: in.Path, Content: history.Shown(in.text.Body)})
		default:
			m.MemoryLeftOut = append(m.MemoryLeftOut, prompt.MemoryDocument{Scope: in.Scope, Path: in.Path})
		}
	}
	return m
}

// digest is taken over the digests of the capture's parts, and over no id: two turns that ran with
// the same have the same digest. Its form belongs to prompt.Format.
func (f *Frozen) digest(e earlier) string {
	terms := f.Post.Terms
	used := collect.Map(f.documents, func(in document) any {
		var description *string
		if in.version != nil {
			description = in.version.Description
		}
		return []any{in.Slot, in.Role, in.Scope, in.Path, in.text.Digest, description}
	})
	input := exact.Marshal([]any{f.Post.Text, terms.Entries, terms.Instructions, terms.Inline, terms.Variables})
	parts := []any{
		f.recipe.Format, f.Kind, f.Configuration.Digest(), f.Tools.digest, f.assembly.environment.Digest,
		f.ApprovalMode(), f.Subtree(), f.Bindings, f.recipe.Values, used,
		e.summary.digest, collect.Map(e.replies, func(rp *replay) string { return rp.digest }), f.recipe.History.Room,
		exact.Digest(input),
	}
	if !f.isFormat1() {
		parts = append(parts, terms.Files, terms.AttachedText, collect.Map(e.replies, e.isFresh), f.tightened())
	}
	if f.senders != nil {
		parts = append(parts, f.senders.Digest)
	}
	return exact.Digest(exact.Marshal(parts))
}
