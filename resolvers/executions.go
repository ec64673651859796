package resolvers

import (
	"context"
	"time"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (r query) Executions(ctx context.Context, agent *node.ID, status *lifecycle.ExecutionStatus, documentDigest *string, since, until *time.Time, first *int, after *string, last *int, before *string) (*shape.ExecutionConnection, error) {
	filter := conversation.ExecutionFilter{Agent: agent, Status: status, DocumentDigest: documentDigest, Since: since, Until: until}
	return conversation.ExecutionPage(ctx, viewer(ctx), filter, paging(first, after, last, before))
}

// execute runs a use case that moves one execution.
func execute[In any](ctx context.Context, r mutation, useCase func(context.Context, *account.Viewer, In) (*transcript.Execution, error), in In) (*shape.ExecutionPayload, error) {
	execution, err := useCase(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &shape.ExecutionPayload{Execution: execution, ExecutionEdge: edgeOf(execution), UserErrors: refused}, err
}

func (r mutation) RegenerateTurn(ctx context.Context, in turns.Regeneration) (*shape.ExecutionPayload, error) {
	payload, err := execute(ctx, r, turns.Regenerate, in)
	if payload.UserErrors == nil {
		payload.Inline = in.ExecutionDeclaration
	}
	return payload, err
}

func (r executionPayloadFields) Warnings(ctx context.Context, p *shape.ExecutionPayload) ([]string, error) {
	return declare.InlineWarnings(ctx, viewer(ctx), p.Inline)
}

func (r mutation) CompleteExecution(ctx context.Context, in turns.Completion) (*shape.ExecutionPayload, error) {
	return execute(ctx, r, turns.Complete, in)
}

func (r mutation) CancelExecution(ctx context.Context, in generated.IDInput) (*shape.ExecutionPayload, error) {
	return execute(ctx, r, turns.Cancel, in.ID)
}

func (r executionFields) Turn(ctx context.Context, e *transcript.Execution) (*transcript.Turn, error) {
	return follow(ctx, e, (*transcript.Execution).TurnKey, conversation.Turns)
}

func (r executionFields) Feedback(ctx context.Context, e *transcript.Execution) (*string, error) {
	if allowed, err := follow(ctx, e, func(e *transcript.Execution) int64 { return e.AgentID }, account.TurnsReadable); !allowed {
		return nil, err
	}
	return e.Feedback, nil
}

func (r executionFields) Origin(ctx context.Context, e *transcript.Execution) (*transcript.Execution, error) {
	return follow(ctx, e, func(e *transcript.Execution) int64 { return e.OriginID }, conversation.Executions)
}

func (r executionFields) Capture(ctx context.Context, e *transcript.Execution) (*capture.Capture, error) {
	return follow(ctx, e, func(e *transcript.Execution) int64 { return e.CaptureID }, capture.Captures)
}

func (r executionFields) Route(ctx context.Context, e *transcript.Execution) (*model.Route, error) {
	return edge(ctx, e, as(conversation.Plans, func(p *model.Plan) *model.Route { return &p.Route }))
}

func (r executionFields) ModelSelection(ctx context.Context, e *transcript.Execution) (*model.Selection, error) {
	return edge(ctx, e, as(conversation.Plans, func(p *model.Plan) *model.Selection { return &p.Selection }))
}

func (r executionFields) FallbackModels(ctx context.Context, e *transcript.Execution) ([]string, error) {
	return edge(ctx, e, as(conversation.Plans, func(p *model.Plan) []string { return p.FallbackModels }))
}

func (r executionFields) Request(ctx context.Context, e *transcript.Execution, format provider.Format, step *int) (exact.JSON, error) {
	text, reported, err := requestBody(ctx, e, format, step)
	switch {
	case text == "":
		return nil, err
	case reported:
		return asJSON(exact.JSON(text)), err
	}
	return exact.JSON(text), err
}

func requestBody(ctx context.Context, e *transcript.Execution, format provider.Format, step *int) (text exact.Text, reported bool, err error) {
	body, err := edge(ctx, e, func(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution]capture.Body, error) {
		return capture.Requests(ctx, v, executions, format, step)
	})
	if body.Write == nil || err != nil {
		return "", false, err
	}
	text, err = body.Write()
	return text, body.Reported, err
}

func (r executionFields) Steps(ctx context.Context, e *transcript.Execution) ([]*transcript.Step, error) {
	return edge(ctx, e, conversation.Steps)
}

func (r executionFields) ToolCalls(ctx context.Context, e *transcript.Execution, first *int, after *string, last *int, before *string) (*shape.ToolCallConnection, error) {
	return connection(ctx, e, with(conversation.ToolCallPages, paging(first, after, last, before)))
}
