package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/release"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/preset"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

type presetRevisionFields struct{ *root }

func (r *root) PresetRevision() generated.PresetRevisionResolver { return presetRevisionFields{r} }

func (r query) ResolveDeclaration(ctx context.Context, agent *node.ID, label, endUser *string, variables []*prompt.Variable) (*capture.Resolved, error) {
	return capture.Resolve(ctx, viewer(ctx), capture.Resolution{
		Agent: agent, Label: optional.Value(label), EndUser: optional.Value(endUser), Variables: collect.Map(variables, optional.Value),
	})
}

func (r query) SearchPresets(ctx context.Context, text string) ([]*preset.Revision, error) {
	return preset.Search(ctx, viewer(ctx), text)
}

func (r mutation) SetLabel(ctx context.Context, in declare.LabelMove) (*generated.LabelPayload, error) {
	change, err := declare.SetLabel(ctx, viewer(ctx), in)
	return r.labelPayload(ctx, change, err)
}

func (r mutation) DeleteLabel(ctx context.Context, in declare.LabelRef) (*generated.LabelPayload, error) {
	change, err := declare.DeleteLabel(ctx, viewer(ctx), in)
	return r.labelPayload(ctx, change, err)
}

func (r mutation) labelPayload(ctx context.Context, change *history.Change, err error) (*generated.LabelPayload, error) {
	if err != nil {
		refused, err := r.refusals(ctx, err)
		return &generated.LabelPayload{UserErrors: refused}, err
	}
	agent, err := single(ctx, account.Owners, change.OwnerID)
	return &generated.LabelPayload{Profile: agent, Change: change, ChangeEdge: edgeOf(change)}, err
}

func (r profileFields) Labels(ctx context.Context, o *directory.Owner, asOf *time.Time, atSequence *int) ([]*release.Label, error) {
	return edge(ctx, o, as(with(timeline.Labels, timeline.Moment{AsOf: asOf, AtSequence: atSequence}), pointers))
}

func (conversationFields) Label(_ context.Context, c *transcript.Conversation) (*string, error) {
	return optional.NonZero(c.Label), nil
}

func (captureFields) Label(_ context.Context, c *capture.Capture) (*string, error) {
	return optional.NonZero(c.Label), nil
}

func (captureFields) Sequence(_ context.Context, c *capture.Capture) (*int, error) {
	return optional.NonZero(c.Sequence), nil
}

func (captureFields) Preset(ctx context.Context, c *capture.Capture) (*transcript.PresetUse, error) {
	return frozen(ctx, c, (*capture.Frozen).Preset)
}

func (executionFields) Diff(ctx context.Context, e *transcript.Execution, from node.ID) ([]*declaration.Difference, error) {
	return edge(ctx, e, as(with(conversation.Differences, from), pointers))
}

func (presetFields) Revisions(ctx context.Context, p *preset.Preset, first *int, after *string, last *int, before *string) (*shape.PresetRevisionConnection, error) {
	return connection(ctx, p, with(preset.RevisionPages, paging(first, after, last, before)))
}

func (presetRevisionFields) Author(ctx context.Context, revision *preset.Revision) (*directory.Owner, error) {
	return follow(ctx, revision, func(r *preset.Revision) int64 { return r.AuthorID }, account.Owners)
}

func (presetRevisionFields) Differences(ctx context.Context, revision *preset.Revision) ([]*declaration.Difference, error) {
	return edge(ctx, revision, as(preset.Differences, pointers))
}
