package capture

import (
	"context"
	"maps"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent/capture"
	uses "github.com/amber-graph/amber/ent/ingredient"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/history"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Service reads captures, for their agents' sides alone.
type Service struct{ r *database.Reader }

// NewService returns the use cases over db.
func NewService(db *database.DB) *Service { return &Service{&db.Reader} }

// Captures loads those of the captures on whose agent's side the viewer is.
func (s *Service) Captures(ctx context.Context, v *account.Viewer, ids []int64) (map[int64]*Capture, error) {
	captures, err := Captures(ctx, s.r, ids)
	if err != nil {
		return nil, err
	}
	onSide, err := account.Sides(ctx, s.r, v, collect.Map(collect.Values(captures), func(c *Capture) int64 { return c.AgentID }))
	maps.DeleteFunc(captures, func(_ int64, c *Capture) bool { return !onSide[c.AgentID] })
	return captures, err
}

// Open follows the references of captures.
func (s *Service) Open(ctx context.Context, captures []*Capture) (map[*Capture]*Frozen, error) {
	return openAll(ctx, s.r, captures)
}

// Render spells out the prompts of captures.
func (s *Service) Render(ctx context.Context, captures []*Capture) (map[*Capture]*Rendering, error) {
	opened, err := openAll(ctx, s.r, captures)
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, s.r, captures, func(c *Capture) *Frozen { return opened[c] }, renderAll)
}

// Requests returns how to write the body to send to the model, for each execution on whose agent's side the viewer is.
func (s *Service) Requests(ctx context.Context, v *account.Viewer, executions []*transcript.Execution, format provider.Format, step *int) (map[*transcript.Execution]func() exact.JSON, error) {
	captures, err := s.Captures(ctx, v, collect.Map(executions, func(e *transcript.Execution) int64 { return e.CaptureID }))
	if err != nil {
		return nil, err
	}
	opened, err := openAll(ctx, s.r, collect.Values(captures))
	if err != nil {
		return nil, err
	}
	progress, err := transcript.ReadProgress(ctx, s.r, executions)
	if err != nil {
		return nil, err
	}
	rounds := map[*transcript.Execution]round{}
	for _, e := range executions {
		if f := opened[captures[e.CaptureID]]; f != nil && !f.Redacted() {
			if asked, ok := roundOf(f, e, progress[e], step); ok {
				rounds[e] = asked
			}
		}
	}
	return requests(ctx, s.r, rounds, format)
}

// OfRevisions pages the captures that froze each revision.
func (s *Service) OfRevisions(ctx context.Context, v *account.Viewer, revisions []*history.Revision, args page.Args) (map[*history.Revision]*page.Of[*Capture], error) {
	return pagesOf(ctx, s.r, v, revisions, args, func(r *history.Revision) node.Key { return r.Key },
		database.AtParent(capture.FieldAgentID, capture.FieldRevision))
}

// OfVersions pages the captures that froze each version whose document the viewer may read.
func (s *Service) OfVersions(ctx context.Context, v *account.Viewer, versions []*history.Version, args page.Args) (map[*history.Version]*page.Of[*Capture], error) {
	versions, err := history.Readable(ctx, s.r, v, versions)
	if err != nil {
		return nil, err
	}
	return pagesOf(ctx, s.r, v, versions, args, func(version *history.Version) node.Key { return version.Key },
		madeWith(database.AtParent(uses.FieldDocumentID, uses.FieldNumber)))
}

func pagesOf[P comparable](ctx context.Context, r *database.Reader, v *account.Viewer, parents []P, args page.Args,
	key func(P) node.Key, where database.Predicate,
) (map[P]*page.Of[*Capture], error) {
	return database.PagesByID(ctx, r, database.Lists[P]{
		Table: capture.Table, Column: capture.FieldID, Parents: parents, Key: key,
		Where: database.All(where, account.AlsoManagedBy(v, capture.FieldAgentID)),
	}, args, Captures)
}

func madeWith(where ...database.Predicate) database.Predicate {
	return database.Among(capture.FieldManifestID, uses.Table, uses.FieldManifestID, where...)
}

// WithText keeps the rows whose column is a capture that used the text with a digest.
func WithText(column, digest string) database.Predicate {
	return database.Among(column, capture.Table, capture.FieldID, madeWith(content.WithDigest(uses.FieldContentID, digest)))
}
