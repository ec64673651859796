package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/response"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r mutation) RecordResponse(ctx context.Context, in turns.Response) (*generated.ResponsePayload, error) {
	out, err := turns.RecordResponse(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.ResponsePayload{Execution: out.Execution, Step: out.Step, Action: &out.Action, RetryAfterMs: out.RetryAfterMs, UserErrors: refused}, err
}

func (r mutation) ReportModelFailure(ctx context.Context, in turns.ModelFailure) (*generated.ModelFailurePayload, error) {
	out, err := turns.ReportModelFailure(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &generated.ModelFailurePayload{Action: &out.Action, RetryAfterMs: out.RetryAfterMs, Execution: out.Execution, UserErrors: refused}, err
}

func (r executionFields) RequestText(ctx context.Context, e *transcript.Execution, step *int) (*string, error) {
	body, err := requestBody(ctx, e, "", step, func(sent exact.JSON) exact.JSON { return sent })
	if body == nil {
		return nil, err
	}
	return new(string(body)), err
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
