package resolvers

import (
	"cmp"
	"context"
	"time"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/preset"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

func (r mutation) DeclareConfiguration(ctx context.Context, in declare.Request) (*shape.ChangePayload, error) {
	declared, err := declare.Configuration(ctx, viewer(ctx), in)
	return r.changePayload(ctx, declared, err)
}

func (r mutation) RestoreProfile(ctx context.Context, in declare.RestoreRequest) (*shape.ChangePayload, error) {
	declared, err := declare.Restore(ctx, viewer(ctx), in)
	return r.changePayload(ctx, declared, err)
}

func (r mutation) changePayload(ctx context.Context, declared *declare.Declared, err error) (*shape.ChangePayload, error) {
	refused, err := r.refusals(ctx, err)
	made := optional.Value(declared)
	return &shape.ChangePayload{Profile: made.Profile, Change: made.Change, ChangeEdge: edgeOf(made.Change), Declared: declared, UserErrors: refused}, err
}

func (r changePayloadFields) RevisionEdge(ctx context.Context, p *shape.ChangePayload) (*shape.ConfigurationRevisionEdge, error) {
	return follow(ctx, cmp.Or(p.Change, &history.Change{}), (*history.Change).Declared, as(timeline.Revisions, edgeOf))
}

func (r changePayloadFields) Differences(ctx context.Context, p *shape.ChangePayload) ([]*declaration.Difference, error) {
	if p.Declared == nil {
		return nil, nil
	}
	differences, err := declare.Differences(ctx, viewer(ctx), p.Declared)
	return pointers(differences), err
}

func (r changePayloadFields) Warnings(ctx context.Context, p *shape.ChangePayload) ([]string, error) {
	if p.Declared == nil {
		return nil, nil
	}
	return declare.Warnings(ctx, viewer(ctx), p.Declared)
}

func (r profileFields) Configuration(ctx context.Context, o *directory.Owner, asOf *time.Time, atSequence *int) (*history.Revision, error) {
	return edge(ctx, o, with(timeline.StandingRevisions, timeline.Moment{AsOf: asOf, AtSequence: atSequence}))
}

func (r profileFields) ConfigurationRevisions(ctx context.Context, o *directory.Owner, changedOnly *bool, touching *string, first *int, after *string, last *int, before *string) (*shape.ConfigurationRevisionConnection, error) {
	filter := timeline.RevisionFilter{ChangedOnly: optional.Value(changedOnly), Touching: touching}
	return connection(ctx, o, func(ctx context.Context, v *account.Viewer, agents []*directory.Owner) (map[*directory.Owner]*shape.ConfigurationRevisionConnection, error) {
		return timeline.RevisionPages(ctx, v, agents, filter, paging(first, after, last, before))
	})
}

func (r revisionFields) Configuration(ctx context.Context, revision *history.Revision) (*declaration.Configuration, error) {
	return edge(ctx, revision, timeline.Configurations)
}

func (r revisionFields) Author(ctx context.Context, revision *history.Revision) (*directory.Owner, error) {
	return follow(ctx, revision, func(r *history.Revision) int64 { return r.AuthorID }, account.Owners)
}

func (r revisionFields) Change(ctx context.Context, revision *history.Revision) (*history.Change, error) {
	return follow(ctx, revision, (*history.Revision).ChangeKey, timeline.Changes)
}

func (r revisionFields) Previous(ctx context.Context, revision *history.Revision) (*history.Revision, error) {
	return follow(ctx, revision, func(r *history.Revision) node.Key { return r.Key.Previous() }, timeline.Revisions)
}

func (r revisionFields) Diff(ctx context.Context, revision *history.Revision, from *int, fromRevision *node.ID) ([]*declaration.Difference, error) {
	differences, err := lazily(ctx, revision, with(timeline.RevisionDifferences, timeline.Base{Number: from, ID: fromRevision}))
	if err != nil {
		return nil, err
	}
	return pointers(differences), nil
}

func (r revisionFields) Captures(ctx context.Context, revision *history.Revision, byNumber *bool, first *int, after *string, last *int, before *string) (*shape.CaptureConnection, error) {
	return connection(ctx, revision, func(ctx context.Context, v *account.Viewer, revisions []*history.Revision) (map[*history.Revision]*shape.CaptureConnection, error) {
		return capture.OfRevisions(ctx, v, revisions, optional.Value(byNumber), paging(first, after, last, before))
	})
}

func (r query) Preset(ctx context.Context, name string) (*preset.Preset, error) {
	return preset.Named(ctx, viewer(ctx), name)
}

func (r query) Presets(ctx context.Context) ([]*preset.Preset, error) {
	return preset.List(ctx, viewer(ctx))
}

func (r mutation) PutPreset(ctx context.Context, in preset.Request) (*generated.PresetPayload, error) {
	written, warnings, err := preset.Put(ctx, viewer(ctx), in)
	var revision *preset.Revision
	if err == nil {
		revision, err = single(ctx, preset.Revisions, node.KeyOf(written.ID, written.Revision))
	}
	refused, err := r.refusals(ctx, err)
	return &generated.PresetPayload{Preset: written, RevisionEdge: edgeOf(revision), Warnings: warnings, UserErrors: refused}, err
}

func (r mutation) DeletePreset(ctx context.Context, in generated.NameInput) (*generated.PresetPayload, error) {
	written, err := preset.Delete(ctx, viewer(ctx), in.Name)
	refused, err := r.refusals(ctx, err)
	return &generated.PresetPayload{Preset: written, UserErrors: refused}, err
}

func (r presetFields) Author(ctx context.Context, p *preset.Preset) (*directory.Owner, error) {
	return follow(ctx, p, func(p *preset.Preset) int64 { return p.AuthorID }, account.Owners)
}

func (r presetFields) Declaration(ctx context.Context, p *preset.Preset, revision *int) (exact.JSON, error) {
	return edge(ctx, p, with(preset.Declarations, revision))
}
