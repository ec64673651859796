package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/history"
)

// write runs a use case that writes one document.
func write[In any](ctx context.Context, r mutation, useCase func(context.Context, *account.Viewer, In) (history.Written, error), in In) (*generated.DocumentPayload, error) {
	written, err := useCase(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.DocumentPayload{Document: asDocument(written.Document), Version: written.Version, UserErrors: refused}, err
}

func (r mutation) PutPromptDocument(ctx context.Context, in history.PutPrompt) (*generated.DocumentPayload, error) {
	return write(ctx, r, r.history.PutPrompt, in)
}

func (r mutation) DeletePromptDocument(ctx context.Context, in history.SlotRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, r.history.DeletePrompt, in)
}

func (r mutation) RestoreDocumentVersion(ctx context.Context, in history.VersionRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, r.history.RestoreVersion, in)
}

func (r mutation) RedactDocumentVersion(ctx context.Context, in history.VersionRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, r.history.Redact, in)
}

func (r mutation) PutMemory(ctx context.Context, in history.PutMemory) (*generated.DocumentPayload, error) {
	return write(ctx, r, r.history.PutMemory, in)
}

func (r mutation) DeleteMemory(ctx context.Context, in history.MemoryRef) (*generated.DocumentPayload, error) {
	return write(ctx, r, r.history.DeleteMemory, in)
}

func (r promptFields) Owner(ctx context.Context, d *history.Document) (shape.Owner, error) {
	return follow(ctx, d, func(d *history.Document) int64 { return d.Root.OwnerID }, as(r.accounts.Owners, asOwner))
}

func (r promptFields) Current(ctx context.Context, d *history.Document) (*history.Version, error) {
	return edge(ctx, d, granted(r.history.Current))
}

func (r promptFields) Version(ctx context.Context, d *history.Document, number *int, asOf *time.Time) (*history.Version, error) {
	return edge(ctx, d, granted(func(ctx context.Context, documents []*history.Document) (map[*history.Document]*history.Version, error) {
		return r.history.VersionOf(ctx, documents, number, asOf)
	}))
}

func (r promptFields) Versions(ctx context.Context, d *history.Document, changedOnly *bool, first *int, after *string, last *int, before *string) (*shape.DocumentVersionConnection, error) {
	return connection(ctx, d, granted(func(ctx context.Context, documents []*history.Document) (map[*history.Document]*shape.DocumentVersionConnection, error) {
		return r.history.VersionPages(ctx, documents, optional.Value(changedOnly), paging(first, after, last, before))
	}))
}

func (r memoryFields) Description(ctx context.Context, m *history.Memory) (*string, error) {
	return edge(ctx, m.Document, as(granted(r.history.Current), func(v *history.Version) *string { return v.Description }))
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
