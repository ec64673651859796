package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/history"
)

func (r mutation) DeclareConfiguration(ctx context.Context, in history.Declare) (*shape.ChangePayload, error) {
	declared, err := r.history.Declare(ctx, viewer(ctx), in)
	return r.changePayload(ctx, declared, err)
}

func (r mutation) RestoreProfile(ctx context.Context, in history.Restore) (*shape.ChangePayload, error) {
	declared, err := r.history.Restore(ctx, viewer(ctx), in)
	return r.changePayload(ctx, declared, err)
}

func (r mutation) changePayload(ctx context.Context, declared *history.Declared, err error) (*shape.ChangePayload, error) {
	refused, err := r.refusals(ctx, err)
	return &shape.ChangePayload{Profile: optional.Value(declared).Profile, Change: optional.Value(declared).Change, Declared: declared, UserErrors: refused}, err
}

func (r changePayloadFields) Differences(ctx context.Context, p *shape.ChangePayload) ([]*declaration.Difference, error) {
	if p.Declared == nil {
		return nil, nil
	}
	differences, err := r.history.DifferencesOf(ctx, p.Declared)
	return pointers(differences), err
}

func (r changePayloadFields) Warnings(ctx context.Context, p *shape.ChangePayload) ([]string, error) {
	if p.Declared == nil {
		return nil, nil
	}
	return r.history.Warnings(ctx, viewer(ctx), p.Declared)
}

func (r profileFields) Configuration(ctx context.Context, o *account.Owner, asOf *time.Time, atSequence *int) (*history.Revision, error) {
	return edge(ctx, o, with(r.history.StandingRevisions, history.Moment{AsOf: asOf, AtSequence: atSequence}))
}

func (r profileFields) ConfigurationRevisions(ctx context.Context, o *account.Owner, changedOnly *bool, touching *string, first *int, after *string, last *int, before *string) (*shape.ConfigurationRevisionConnection, error) {
	filter := history.RevisionFilter{ChangedOnly: optional.Value(changedOnly), Touching: touching}
	return connection(ctx, o, func(ctx context.Context, v *account.Viewer, agents []*account.Owner) (map[*account.Owner]*shape.ConfigurationRevisionConnection, error) {
		return r.history.RevisionPages(ctx, v, agents, filter, paging(first, after, last, before))
	})
}

func (r revisionFields) Configuration(ctx context.Context, revision *history.Revision) (*declaration.Configuration, error) {
	return edge(ctx, revision, granted(r.history.Configurations))
}

func (r revisionFields) Author(ctx context.Context, revision *history.Revision) (*account.Owner, error) {
	return follow(ctx, revision, func(r *history.Revision) int64 { return r.AuthorID }, r.accounts.Owners)
}

func (r revisionFields) Change(ctx context.Context, revision *history.Revision) (*history.Change, error) {
	return follow(ctx, revision, (*history.Revision).ChangeKey, r.history.Changes)
}

func (r revisionFields) Previous(ctx context.Context, revision *history.Revision) (*history.Revision, error) {
	return follow(ctx, revision, func(r *history.Revision) node.Key { return r.Key.Previous() }, r.history.Revisions)
}

func (r revisionFields) Diff(ctx context.Context, revision *history.Revision, from *int) ([]*declaration.Difference, error) {
	return edge(ctx, revision, as(granted(func(ctx context.Context, revisions []*history.Revision) (map[*history.Revision][]declaration.Difference, error) {
		return r.history.RevisionDifferences(ctx, revisions, from)
	}), pointers))
}

func (r revisionFields) Captures(ctx context.Context, revision *history.Revision, first *int, after *string, last *int, before *string) (*shape.CaptureConnection, error) {
	return connection(ctx, revision, with(r.captures.OfRevisions, paging(first, after, last, before)))
}

func (r query) Preset(ctx context.Context, name string) (*history.Preset, error) {
	return r.history.Preset(ctx, viewer(ctx), name)
}

func (r query) Presets(ctx context.Context) ([]*history.Preset, error) {
	return r.history.Presets(ctx, viewer(ctx))
}

func (r mutation) PutPreset(ctx context.Context, in history.PutPreset) (*generated.PresetPayload, error) {
	preset, err := r.history.PutPreset(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.PresetPayload{Preset: preset, UserErrors: refused}, err
}

func (r mutation) DeletePreset(ctx context.Context, in generated.NameInput) (*generated.PresetPayload, error) {
	preset, err := r.history.DeletePreset(ctx, viewer(ctx), in.Name)
	refused, err := r.refusals(ctx, err)
	return &generated.PresetPayload{Preset: preset, UserErrors: refused}, err
}

func (r presetFields) Author(ctx context.Context, p *history.Preset) (*account.Owner, error) {
	return follow(ctx, p, func(p *history.Preset) int64 { return p.AuthorID }, r.accounts.Owners)
}

func (r presetFields) Declaration(ctx context.Context, p *history.Preset, revision *int) (exact.JSON, error) {
	return edge(ctx, p, granted(func(ctx context.Context, presets []*history.Preset) (map[*history.Preset]exact.JSON, error) {
		return r.history.PresetDeclarations(ctx, presets, revision)
	}))
}
