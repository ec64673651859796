package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r query) ContextEstimate(ctx context.Context, in admission.Submission) (*generated.ContextEstimatePayload, error) {
	estimate, err := admission.Estimate(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.ContextEstimatePayload{Estimate: estimate, UserErrors: refused}, err
}

// frozen resolves a field from what a capture refers to.
func frozen[V any](ctx context.Context, c *capture.Capture, part func(*capture.Frozen) V) (V, error) {
	return edge(ctx, c, as(capture.OpenAll, part))
}

// rendered resolves a field from a capture's prompt.
func rendered[V any](ctx context.Context, c *capture.Capture, part func(*capture.Rendering) V) (V, error) {
	return lazily(ctx, c, as(capture.Render, func(p *capture.Rendering) func() (V, error) {
		return func() (V, error) { return part(p), nil }
	}))
}

func (r captureFields) Configuration(ctx context.Context, c *capture.Capture) (*declaration.Configuration, error) {
	return frozen(ctx, c, func(f *capture.Frozen) *declaration.Configuration { return f.Configuration })
}

func (r captureFields) Documents(ctx context.Context, c *capture.Capture) ([]*history.Version, error) {
	return frozen(ctx, c, (*capture.Frozen).Documents)
}

func (r captureFields) MemoryBindings(ctx context.Context, c *capture.Capture) ([]*prompt.MemoryBinding, error) {
	return frozen(ctx, c, func(f *capture.Frozen) []*prompt.MemoryBinding { return pointers(f.Bindings) })
}

func (r captureFields) SenderRules(ctx context.Context, c *capture.Capture) ([]*capture.Rules, error) {
	return frozen(ctx, c, (*capture.Frozen).SenderRules)
}

func (r captureFields) Tools(ctx context.Context, c *capture.Capture) (*capture.Tools, error) {
	return frozen(ctx, c, func(f *capture.Frozen) *capture.Tools { return f.Tools })
}

func (r captureFields) Redacted(ctx context.Context, c *capture.Capture) (bool, error) {
	return edge(ctx, c, capture.RedactedCaptures)
}

func (r captureFields) Instructions(ctx context.Context, c *capture.Capture) (*string, error) {
	return frozen(ctx, c, (*capture.Frozen).Instructions)
}

func (r captureFields) Entries(ctx context.Context, c *capture.Capture) ([]exact.JSON, error) {
	return rendered(ctx, c, (*capture.Rendering).Entries)
}

func (r captureFields) Blocks(ctx context.Context, c *capture.Capture) ([]*capture.Block, error) {
	return rendered(ctx, c, func(p *capture.Rendering) []*capture.Block { return pointers(p.Blocks()) })
}

func (r captureFields) ConfigurationRevision(ctx context.Context, c *capture.Capture) (*history.Revision, error) {
	return follow(ctx, c, (*capture.Capture).RevisionKey, timeline.Revisions)
}

func (r captureFields) Executions(ctx context.Context, c *capture.Capture) ([]*transcript.Execution, error) {
	return follow(ctx, c, func(c *capture.Capture) int64 { return c.ID }, conversation.OfCaptures)
}

func (r captureFields) Diff(ctx context.Context, c *capture.Capture, from node.ID) ([]*declaration.Difference, error) {
	return edge(ctx, c, as(with(capture.Differences, from), pointers))
}

func (r captureFields) Drift(ctx context.Context, c *capture.Capture) ([]*declaration.Difference, error) {
	return edge(ctx, c, as(capture.Drift, pointers))
}
