package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/history"
	"github.com/amber-graph/amber/internal/store/content"
)

// The fields of the interface Owner, written for a profile and borrowed by a workspace.

func (r profileFields) Sequence(ctx context.Context, o *account.Owner) (*int, error) {
	return edge(ctx, o, as(r.history.Sequences, func(n int) *int { return &n }))
}

func (profileFields) ViewerCanWrite(ctx context.Context, o *account.Owner) (bool, error) {
	return o.RemovedAt == nil && viewer(ctx).CanWrite(o.Party), nil
}

func (r profileFields) PromptDocuments(ctx context.Context, o *account.Owner) ([]*history.Document, error) {
	return edge(ctx, o, r.history.PromptDocuments)
}

func (r profileFields) PromptDocument(ctx context.Context, o *account.Owner, slot prompt.Slot) (*history.Document, error) {
	return edge(ctx, o, with(r.history.PromptDocument, slot))
}

func (r profileFields) MemoryDocuments(ctx context.Context, o *account.Owner) ([]*history.Memory, error) {
	return follow(ctx, o, func(o *account.Owner) content.Root { return content.Root{OwnerID: o.ID} }, r.history.Memories)
}

func (r profileFields) Changes(ctx context.Context, o *account.Owner, since, until *time.Time, author *node.ID, first *int, after *string, last *int, before *string) (*shape.ChangeConnection, error) {
	filter := history.ChangeFilter{Since: since, Until: until, Author: author}
	return connection(ctx, o, func(ctx context.Context, v *account.Viewer, owners []*account.Owner) (map[*account.Owner]*shape.ChangeConnection, error) {
		return r.history.Timelines(ctx, v, owners, filter, paging(first, after, last, before))
	})
}

func (r workspaceFields) Sequence(ctx context.Context, w *account.Workspace) (*int, error) {
	return profileFields(r).Sequence(ctx, w.Owner)
}

func (r workspaceFields) ViewerCanWrite(ctx context.Context, w *account.Workspace) (bool, error) {
	return profileFields(r).ViewerCanWrite(ctx, w.Owner)
}

func (r workspaceFields) PromptDocuments(ctx context.Context, w *account.Workspace) ([]*history.Document, error) {
	return profileFields(r).PromptDocuments(ctx, w.Owner)
}

func (r workspaceFields) PromptDocument(ctx context.Context, w *account.Workspace, slot prompt.Slot) (*history.Document, error) {
	return profileFields(r).PromptDocument(ctx, w.Owner, slot)
}

func (r workspaceFields) MemoryDocuments(ctx context.Context, w *account.Workspace) ([]*history.Memory, error) {
	return profileFields(r).MemoryDocuments(ctx, w.Owner)
}

func (r workspaceFields) Changes(ctx context.Context, w *account.Workspace, since, until *time.Time, author *node.ID, first *int, after *string, last *int, before *string) (*shape.ChangeConnection, error) {
	return profileFields(r).Changes(ctx, w.Owner, since, until, author, first, after, last, before)
}
