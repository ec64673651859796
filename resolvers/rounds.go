package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/response"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r mutation) RecordResponse(ctx context.Context, in turns.Response) (*shape.ResponsePayload, error) {
	out, err := turns.RecordResponse(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &shape.ResponsePayload{Stepped: out.Stepped, Action: &out.Action, RetryAfterMs: out.RetryAfterMs, UserErrors: refused}, err
}

func (r mutation) ReportModelFailure(ctx context.Context, in turns.ModelFailure) (*generated.ModelFailurePayload, error) {
	out, err := turns.ReportModelFailure(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.ModelFailurePayload{Action: &out.Action, RetryAfterMs: out.RetryAfterMs, Execution: out.Execution, UserErrors: refused}, err
}

func (r executionFields) RequestText(ctx context.Context, e *transcript.Execution, step *int) (*string, error) {
	text, _, err := requestBody(ctx, e, "", step)
	return optional.NonZero(string(text)), err
}

func (r executionFields) Attempts(ctx context.Context, e *transcript.Execution) ([]*model.Attempt, error) {
	return edge(ctx, e, as(conversation.Attempts, pointers[model.Attempt]))
}

func (r executionFields) StopReason(ctx context.Context, e *transcript.Execution) (*response.StopReason, error) {
	return edge(ctx, e, conversation.StopReasons)
}

func (r executionFields) Usage(ctx context.Context, e *transcript.Execution) (*model.Usage, error) {
	return edge(ctx, e, conversation.Usage)
}

func (r stepFields) Usage(ctx context.Context, s *transcript.Step) (*model.Usage, error) {
	return follow(ctx, s, (*transcript.Step).Key, conversation.UsageOfSteps)
}
