package capture

import (
	"context"
	"maps"

	"github.com/amber-graph/amber/ent/capture"
	"github.com/amber-graph/amber/ent/capturedocument"
	"github.com/amber-graph/amber/ent/revision"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Captures loads those of the captures whose agent's turns the viewer may read.
func Captures(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*Capture, error) {
	captures, err := load(ctx, v.DB, ids)
	if err != nil {
		return nil, err
	}
	allowed, err := account.TurnsReadable(ctx, v, collect.Map(collect.Values(captures), func(c *Capture) int64 { return c.AgentID }))
	maps.DeleteFunc(captures, func(_ int64, c *Capture) bool { return !allowed[c.AgentID] })
	return captures, err
}

// OpenAll follows the references of captures.
func OpenAll(ctx context.Context, v *account.Viewer, captures []*Capture) (map[*Capture]*Frozen, error) {
	return openAll(ctx, v.DB, captures)
}

// Render writes out the prompts of captures.
func Render(ctx context.Context, v *account.Viewer, captures []*Capture) (map[*Capture]*Rendering, error) {
	opened, err := openAll(ctx, v.DB, captures)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, v.DB, captures, func(c *Capture) *Frozen { return opened[c] }, renderAll)
}

// Requests returns the body to send to the model, for each execution whose agent's turns the viewer may read.
func Requests(ctx context.Context, v *account.Viewer, executions []*transcript.Execution, format provider.Format, step *int) (map[*transcript.Execution]Body, error) {
	captures, err := Captures(ctx, v, collect.Map(executions, func(e *transcript.Execution) int64 { return e.CaptureID }))
	if err != nil {
		return nil, err
	}
	opened, err := openAll(ctx, v.DB, collect.Values(captures))
	if err != nil {
		return nil, err
	}
	current, old := map[*transcript.Execution]*Frozen{}, map[*transcript.Execution]*Frozen{}
	var reported []*transcript.Execution
	for _, e := range executions {
		switch f := opened[captures[e.CaptureID]]; {
		case f == nil || f.Redacted():
		case f.recipe.Reported:
			reported = append(reported, e)
		case f.isFormat1():
			old[e] = f
		default:
			current[e] = f
		}
	}
	bodies, err := requests(ctx, v.DB, current, format, step)
	if err != nil {
		return nil, err
	}
	sent, err := reportedRequests(ctx, v.DB, reported, step)
	if err != nil {
		return nil, err
	}
	maps.Copy(bodies, sent)
	more, err := format1Requests(ctx, v.DB, old, format, step)
	maps.Copy(bodies, more)
	return bodies, err
}

// OfRevisions pages the captures that froze each revision's configuration, under whatever number unless byNumber is set.
func OfRevisions(ctx context.Context, v *account.Viewer, revisions []*history.Revision, byNumber bool, args page.Args) (map[*history.Revision]*page.Of[*Capture], error) {
	if byNumber {
		return pagesOf(ctx, v, revisions, args, func(r *history.Revision) node.Key { return r.Key }, database.AtParent(capture.FieldAgentID, capture.FieldRevision))
	}
	return pagesOf(ctx, v, revisions, args, func(r *history.Revision) node.Key { return node.KeyOf(r.Key.Parent, int(r.ContentID)) },
		database.All(database.OfParent(capture.FieldAgentID),
			database.Among(capture.FieldRevision, revision.Table, revision.FieldNumber, database.AtParent(revision.FieldOwnerID, revision.FieldContentID))))
}

// OfVersions is OfRevisions for the text of each version whose document the viewer may read.
func OfVersions(ctx context.Context, v *account.Viewer, versions []*history.Version, byNumber bool, args page.Args) (map[*history.Version]*page.Of[*Capture], error) {
	versions, err := timeline.Readable(ctx, v, versions)
	if err != nil {
		return nil, err
	}
	if !byNumber {
		return pagesOf(ctx, v, versions, args, database.KeyedByID(func(version *history.Version) int64 { return version.ContentID }),
			madeWith(database.OfParent(capturedocument.FieldContentID)))
	}
	return pagesOf(ctx, v, versions, args, func(version *history.Version) node.Key { return version.Key },
		madeWith(database.AtParent(capturedocument.FieldDocumentID, capturedocument.FieldNumber)))
}

func pagesOf[P comparable](ctx context.Context, v *account.Viewer, parents []P, args page.Args,
	key func(P) node.Key, where database.Predicate,
) (map[P]*page.Of[*Capture], error) {
	return database.PagesByID(ctx, v.DB, transcript.ReaderTopics(v.Party), database.Lists[P]{
		Table: capture.Table, Column: capture.FieldID, Parents: parents, Key: key,
		Where: database.All(where, account.AlsoTurnsReadableBy(v, capture.FieldAgentID)),
	}, args, load)
}

// WithText keeps the rows whose column is a capture that used the text with a digest.
func WithText(column, digest string) database.Predicate {
	return database.Among(column, capture.Table, capture.FieldID, madeWith(content.WithDigest(capturedocument.FieldContentID, digest)))
}
