package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/documents"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/history"
)

// write runs a use case that writes one document.
func write[In any](ctx context.Context, r mutation, useCase func(context.Context, *account.Viewer, In) (documents.Written, error), in In) (*generated.DocumentPayload, error) {
	written, err := useCase(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.DocumentPayload{
		Document: asDocument(written.Document), Version: written.Version, VersionEdge: edgeOf(written.Version),
		Change: written.Change, ChangeEdge: edgeOf(written.Change), Warnings: written.Warnings, UserErrors: refused,
	}, err
}

func (r query) PreviewPromptDocument(ctx context.Context, in documents.Trial) (*generated.PromptPreviewPayload, error) {
	preview, err := documents.PreviewPrompt(ctx, viewer(ctx), in)
	if err != nil {
		refused, err := r.refusals(ctx, err)
		return &generated.PromptPreviewPayload{UserErrors: refused}, err
	}
	return &generated.PromptPreviewPayload{Rendered: &preview.Rendered, Tokens: &preview.Tokens, Diff: preview.Diff, Warnings: preview.Warnings}, nil
}

func (r mutation) PutPromptDocument(ctx context.Context, in documents.NewPrompt) (*generated.DocumentPayload, error) {
	return write(ctx, r, documents.PutPrompt, in)
}

func (r mutation) DeletePromptDocument(ctx context.Context, in documents.SlotRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, documents.DeletePrompt, in)
}

func (r mutation) RestoreDocumentVersion(ctx context.Context, in documents.VersionRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, documents.RestoreVersion, in)
}

func (r mutation) RedactDocumentVersion(ctx context.Context, in documents.VersionRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, documents.Redact, in)
}

func (r mutation) PutMemory(ctx context.Context, in documents.NewMemory) (*generated.DocumentPayload, error) {
	return write(ctx, r, documents.PutMemory, in)
}

func (r mutation) DeleteMemory(ctx context.Context, in documents.MemoryRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, documents.DeleteMemory, in)
}

func (r promptFields) Owner(ctx context.Context, d *history.Document) (shape.Owner, error) {
	return follow(ctx, d, func(d *history.Document) int64 { return d.Root.OwnerID }, as(account.Owners, asOwner))
}

func (r promptFields) Current(ctx context.Context, d *history.Document) (*history.Version, error) {
	return edge(ctx, d, timeline.Current)
}

func (r promptFields) Version(ctx context.Context, d *history.Document, number *int, asOf *time.Time) (*history.Version, error) {
	return edge(ctx, d, func(ctx context.Context, v *account.Viewer, batch []*history.Document) (map[*history.Document]*history.Version, error) {
		return timeline.VersionOf(ctx, v, batch, number, asOf)
	})
}

func (r promptFields) Versions(ctx context.Context, d *history.Document, changedOnly *bool, first *int, after *string, last *int, before *string) (*shape.DocumentVersionConnection, error) {
	return connection(ctx, d, func(ctx context.Context, v *account.Viewer, batch []*history.Document) (map[*history.Document]*shape.DocumentVersionConnection, error) {
		return timeline.VersionPages(ctx, v, batch, optional.Value(changedOnly), paging(first, after, last, before))
	})
}

func (r memoryFields) Description(ctx context.Context, m *history.Memory) (*string, error) {
	return edge(ctx, m.Document, as(timeline.Current, func(v *history.Version) *string { return v.Description }))
}

func (r memoryFields) Current(ctx context.Context, m *history.Memory) (*history.Version, error) {
	return promptFields(r).Current(ctx, m.Document)
}

func (r memoryFields) Version(ctx context.Context, m *history.Memory, number *int, asOf *time.Time) (*history.Version, error) {
	return promptFields(r).Version(ctx, m.Document, number, asOf)
}

func (r memoryFields) Versions(ctx context.Context, m *history.Memory, changedOnly *bool, first *int, after *string, last *int, before *string) (*shape.DocumentVersionConnection, error) {
	return promptFields(r).Versions(ctx, m.Document, changedOnly, first, after, last, before)
}
