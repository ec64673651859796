package transcript

import (
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Input is what was posted to a conversation.
type Input struct {
	ent.Input

	Terms Terms
	// Started is the execution that it became, if that happened in the transaction that returned it.
	Started *Execution
}

// NodeID returns the input's id in the API.
func (in *Input) NodeID() node.ID { return node.Input.Row(in.ID) }

// TurnKey returns the key of the turn that the input became; the zero key if it has not.
func (in *Input) TurnKey() node.Key {
	if in.Position == nil {
		return node.Key{}
	}
	return node.KeyOf(in.ConversationID, *in.Position)
}

// Terms are all that an input asks for beside its text. They are fixed at admission.
type Terms struct {
	Entries      []exact.JSON      `json:"entries,omitzero"`
	Instructions *string           `json:"instructions,omitzero"`
	Inline       []prompt.Inline   `json:"inline,omitempty"`
	Variables    []prompt.Variable `json:"variables,omitempty"`
	// Files are the attachments, apart from those that are text. AttachedText has those.
	Files        []media.File `json:"files,omitempty"`
	AttachedText string       `json:"attached_text,omitzero"`
	// ToolNames is nil to keep every tool.
	ToolNames    []string      `json:"tool_names,omitzero"`
	ApprovalMode approval.Mode `json:"approval_mode,omitzero"`
	Choice       model.Choice  `json:"choice,omitzero"`
	// Metadata is the poster's own, and no part of a prompt or a capture's digest.
	Metadata exact.JSON `json:"metadata,omitzero"`
	// RunnerPublicID is the selected runner's.
	RunnerPublicID string `json:"runner_public_id,omitzero"`

	// Snapshot is the declaration that it carries, and Source where that came from. Without one,
	// the answerer's standing declaration is read when the input is materialized.
	Snapshot *content.Snapshot `json:"snapshot,omitzero"`
	Source   lifecycle.Source  `json:"source,omitzero"`
	Preset   *PresetUse        `json:"preset,omitzero"`
	// Label is the label that it names. Draft is set for the latest change, whatever the labels say.
	Label string `json:"label,omitzero"`
	Draft bool   `json:"draft,omitzero"`

	// Steer is set if it is to join a running turn.
	Steer bool `json:"steer,omitzero"`
	// Managed is set if only whoever manages the answerer may ask for all this.
	Managed bool `json:"managed,omitzero"`

	Lineage Lineage `json:"lineage,omitzero"`
}

// PresetUse names a revision of a preset.
type PresetUse struct {
	Name     string `json:"name"`
	Revision int    `json:"revision"`
}

// Lineage is what a turn hands to the inputs that follow from it, which none of them can widen.
type Lineage struct {
	// Ancestor is the posted input that led to this one, and is charged for it.
	Ancestor int64 `json:"ancestor,omitzero"`
	// Sender is the execution that this one follows from.
	Sender int64 `json:"sender,omitzero"`
	// Call or Schedule is what this input's answer goes back to.
	Call     int64 `json:"call,omitzero"`
	Schedule int64 `json:"schedule,omitzero"`
	// MemoryCap is nil for no cap.
	MemoryCap []prompt.MemoryBinding `json:"memory_cap,omitzero"`
	Subtree   bool                   `json:"subtree,omitzero"`
	// Rules is the content that has the approval rules of its senders; 0 if only its own apply.
	Rules int64 `json:"rules,omitzero"`
	// Agents are those among its senders that do not answer it. It reaches only what they all may read.
	Agents []int64 `json:"agents,omitempty"`
	// Sequence, Label and Role say where the declaration that is handed down came from.
	Sequence int    `json:"sequence,omitzero"`
	Label    string `json:"label,omitzero"`
	Role     string `json:"role_name,omitzero"`
}

// Awaited reports whether a call or a schedule is to hear what came of the input.
func (l Lineage) Awaited() bool { return l.Call != 0 || l.Schedule != 0 }

// Save stores a new input, or what may have changed of an old one.
func (in *Input) Save(ctx context.Context, tx *database.Tx) error { return tx.Put(ctx, &in.Input) }

// ReadInputs reads the inputs that pass where, oldest first.
func ReadInputs(ctx context.Context, r database.Reader, where ...database.Predicate) ([]*Input, error) {
	rows, err := database.From[ent.Input](where...).All(ctx, r)
	slices.SortFunc(rows, func(a, b *ent.Input) int { return int(a.ID - b.ID) })
	inputs := make([]*Input, len(rows))
	for i, row := range rows {
		inputs[i] = &Input{Input: *row}
		if err := exact.Unmarshal(exact.JSON(row.RawTerms), &inputs[i].Terms); err != nil {
			return nil, err
		}
	}
	return inputs, err
}

// Inputs reads inputs as they stand.
func Inputs(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Input, error) {
	inputs, err := ReadInputs(ctx, r, database.In(input.FieldID, ids))
	return collect.By(inputs, func(in *Input) int64 { return in.ID }), err
}

// Post is the part of an input that never changes.
type Post struct {
	PosterID int64
	Text     *string
	Terms    Terms
	// RedactedEpoch is 0 unless it has lost a text.
	RedactedEpoch int64

	bytes int
}

// Post returns the part of the input that never changes.
func (in *Input) Post() *Post {
	return &Post{in.PosterID, in.Text, in.Terms, in.RedactedEpoch, size(in.Text) + 2*len(in.RawTerms)}
}

var postCache = database.NewCache[int64](func(p *Post) int { return p.bytes })

// Posts loads what inputs said, by id.
func Posts(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Post, error) {
	return postCache.Get(r, ids, func(missing []int64) (map[int64]*Post, error) {
		inputs, err := Inputs(ctx, r, missing)
		posts := make(map[int64]*Post, len(inputs))
		for id, in := range inputs {
			posts[id] = in.Post()
		}
		return posts, err
	})
}

// Message returns what the input says to a model: its text, and then that of its attachments.
func (p *Post) Message() string {
	if attached := p.Terms.AttachedText; attached != "" {
		return strings.TrimLeft(optional.Value(p.Text)+"\n\n"+attached, "\n")
	}
	return optional.Value(p.Text)
}
