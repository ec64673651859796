package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/statistics"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/outcome"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r mutation) ScoreExecution(ctx context.Context, in outcome.NewScore) (*generated.ScorePayload, error) {
	score, err := outcome.PutScore(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.ScorePayload{Score: score, UserErrors: refused}, err
}

func (r inputFields) Metadata(ctx context.Context, in *transcript.Input) (exact.JSON, error) {
	return edge(ctx, in, outcome.InputMetadata)
}

func (r executionFields) Metadata(ctx context.Context, e *transcript.Execution) (exact.JSON, error) {
	return edge(ctx, e, outcome.ExecutionMetadata)
}

func (r executionFields) Scores(ctx context.Context, e *transcript.Execution) ([]*outcome.Score, error) {
	return edge(ctx, e, outcome.Scores)
}

func (r scoreFields) Scorer(ctx context.Context, s *outcome.Score) (*directory.Owner, error) {
	return follow(ctx, s, func(s *outcome.Score) int64 { return s.ScorerID }, account.Owners)
}

func (r profileFields) Statistics(ctx context.Context, agent *directory.Owner, groupBy statistics.Grouping, since, until *time.Time) ([]*statistics.Group, error) {
	return edge(ctx, agent, with(outcome.Statistics, outcome.Selection{By: groupBy, Since: since, Until: until}))
}

func (r changeFields) FirstSequence(ctx context.Context, c *history.Change) (*int, error) {
	return edge(ctx, c, outcome.FirstSequences)
}
