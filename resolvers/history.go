package resolvers

import (
	"cmp"
	"context"
	"time"

	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

func (r query) Changes(ctx context.Context, since, until *time.Time, author *node.ID, changedOnly *bool, first *int, after *string, last *int, before *string) (*shape.ChangeConnection, error) {
	filter := timeline.ChangeFilter{Since: since, Until: until, Author: author, ChangedOnly: optional.Value(changedOnly)}
	return timeline.Feed(ctx, viewer(ctx), filter, paging(first, after, last, before))
}

func (r query) SearchDocuments(ctx context.Context, text string, owner *node.ID, slot *prompt.Slot, first *int, after *string, last *int, before *string) (*shape.DocumentVersionConnection, error) {
	return timeline.Find(ctx, viewer(ctx), timeline.Search{Text: text, Owner: owner, Slot: slot}, paging(first, after, last, before))
}

func (r versionFields) Document(ctx context.Context, v *history.Version) (shape.Document, error) {
	return follow(ctx, v, func(v *history.Version) int64 { return v.Key.Parent }, as(timeline.Documents, asDocument))
}

func (r versionFields) Content(ctx context.Context, v *history.Version) (*string, error) {
	return edge(ctx, v, as(timeline.Texts, func(t content.Text) *string { return t.Body }))
}

func (r versionFields) Author(ctx context.Context, v *history.Version) (*directory.Owner, error) {
	return follow(ctx, v, func(v *history.Version) int64 { return v.AuthorID }, account.Owners)
}

func (r versionFields) Change(ctx context.Context, v *history.Version) (*history.Change, error) {
	return follow(ctx, v, (*history.Version).ChangeKey, timeline.Changes)
}

func (r versionFields) Previous(ctx context.Context, v *history.Version) (*history.Version, error) {
	return follow(ctx, v, func(v *history.Version) node.Key { return v.Key.Previous() }, timeline.Versions)
}

func (r versionFields) Diff(ctx context.Context, v *history.Version, from *int, fromVersion *node.ID, contextLines *int) (*textdiff.Diff, error) {
	return lazily(ctx, v, func(ctx context.Context, viewer *account.Viewer, versions []*history.Version) (map[*history.Version]func() (*textdiff.Diff, error), error) {
		return timeline.Diffs(ctx, viewer, versions, timeline.Base{Number: from, ID: fromVersion}, *cmp.Or(contextLines, new(3)))
	})
}

func (r versionFields) Blame(ctx context.Context, v *history.Version) ([]*timeline.BlameRange, error) {
	return edge(ctx, v, timeline.Blames)
}

func (r versionFields) Captures(ctx context.Context, v *history.Version, byNumber *bool, first *int, after *string, last *int, before *string) (*shape.CaptureConnection, error) {
	return connection(ctx, v, func(ctx context.Context, viewer *account.Viewer, versions []*history.Version) (map[*history.Version]*shape.CaptureConnection, error) {
		return capture.OfVersions(ctx, viewer, versions, optional.Value(byNumber), paging(first, after, last, before))
	})
}

func (r blameFields) Version(ctx context.Context, b *timeline.BlameRange) (*history.Version, error) {
	return follow(ctx, b, func(b *timeline.BlameRange) node.Key { return b.VersionKey }, timeline.Versions)
}

func (r blameFields) UncertainUntil(ctx context.Context, b *timeline.BlameRange) (*history.Version, error) {
	return follow(ctx, b, func(b *timeline.BlameRange) node.Key { return b.UntilKey }, timeline.Versions)
}

func (r changeFields) Cursor(ctx context.Context, c *history.Change) (string, error) {
	return edge(ctx, c, timeline.FeedCursors)
}

func (r changeFields) Owner(ctx context.Context, c *history.Change) (shape.Owner, error) {
	return follow(ctx, c, func(c *history.Change) int64 { return c.OwnerID }, as(account.Owners, asOwner))
}

func (r changeFields) Author(ctx context.Context, c *history.Change) (*directory.Owner, error) {
	return follow(ctx, c, func(c *history.Change) int64 { return c.AuthorID }, account.Owners)
}

func (r changeFields) ConfigurationRevision(ctx context.Context, c *history.Change) (*history.Revision, error) {
	return follow(ctx, c, (*history.Change).Declared, timeline.Revisions)
}

func (r changeFields) Written(ctx context.Context, c *history.Change) ([]*history.Version, error) {
	return edge(ctx, c, byEach((*history.Change).Written, timeline.Versions))
}

func (r changeFields) Deleted(ctx context.Context, c *history.Change) ([]shape.Document, error) {
	return edge(ctx, c, byEach((*history.Change).Deleted, as(timeline.Documents, asDocument)))
}

func (r changeFields) Redacted(ctx context.Context, c *history.Change) ([]*history.Version, error) {
	return follow(ctx, c, (*history.Change).Key, timeline.RedactedBy)
}

func (r changeFields) Differences(ctx context.Context, c *history.Change) ([]*declaration.Difference, error) {
	return edge(ctx, c, as(timeline.Differences, pointers))
}
