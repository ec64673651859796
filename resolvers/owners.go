package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// The fields of the interface Owner, written for a profile and borrowed by a workspace.

func (r profileFields) Sequence(ctx context.Context, o *directory.Owner) (*int, error) {
	return edge(ctx, o, as(timeline.Sequences, func(n int) *int { return &n }))
}

func (r profileFields) LastChange(ctx context.Context, o *directory.Owner) (*history.Change, error) {
	return edge(ctx, o, timeline.Latest)
}

func (profileFields) ViewerCanWrite(ctx context.Context, o *directory.Owner) (bool, error) {
	return o.RemovedAt == nil && viewer(ctx).CanWrite(o.Party), nil
}

func (r profileFields) PromptDocuments(ctx context.Context, o *directory.Owner) ([]*history.Document, error) {
	return edge(ctx, o, timeline.PromptDocuments)
}

func (r profileFields) PromptDocument(ctx context.Context, o *directory.Owner, slot prompt.Slot) (*history.Document, error) {
	return edge(ctx, o, with(timeline.PromptDocument, slot))
}

func (r profileFields) MemoryDocuments(ctx context.Context, o *directory.Owner) ([]*history.Memory, error) {
	return follow(ctx, o, func(o *directory.Owner) content.Root { return content.Root{OwnerID: o.ID} }, timeline.Memories)
}

func (r profileFields) Changes(ctx context.Context, o *directory.Owner, since, until *time.Time, author *node.ID, first *int, after *string, last *int, before *string) (*shape.ChangeConnection, error) {
	filter := timeline.ChangeFilter{Since: since, Until: until, Author: author}
	return connection(ctx, o, func(ctx context.Context, v *account.Viewer, owners []*directory.Owner) (map[*directory.Owner]*shape.ChangeConnection, error) {
		return timeline.Timelines(ctx, v, owners, filter, paging(first, after, last, before))
	})
}

func (r workspaceFields) Sequence(ctx context.Context, w *directory.Workspace) (*int, error) {
	return profileFields(r).Sequence(ctx, w.Owner)
}

func (r workspaceFields) LastChange(ctx context.Context, w *directory.Workspace) (*history.Change, error) {
	return profileFields(r).LastChange(ctx, w.Owner)
}

func (r workspaceFields) ViewerCanWrite(ctx context.Context, w *directory.Workspace) (bool, error) {
	return profileFields(r).ViewerCanWrite(ctx, w.Owner)
}

func (r workspaceFields) PromptDocuments(ctx context.Context, w *directory.Workspace) ([]*history.Document, error) {
	return profileFields(r).PromptDocuments(ctx, w.Owner)
}

func (r workspaceFields) PromptDocument(ctx context.Context, w *directory.Workspace, slot prompt.Slot) (*history.Document, error) {
	return profileFields(r).PromptDocument(ctx, w.Owner, slot)
}

func (r workspaceFields) MemoryDocuments(ctx context.Context, w *directory.Workspace) ([]*history.Memory, error) {
	return profileFields(r).MemoryDocuments(ctx, w.Owner)
}

func (r workspaceFields) Changes(ctx context.Context, w *directory.Workspace, since, until *time.Time, author *node.ID, first *int, after *string, last *int, before *string) (*shape.ChangeConnection, error) {
	return profileFields(r).Changes(ctx, w.Owner, since, until, author, first, after, last, before)
}
