package resolvers

import (
	"context"

	"github.com/amber-graph/amber/graph/generated"
	"github.com/amber-graph/amber/graph/shape"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/inbox"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

func (query) KernelTools(context.Context) ([]*tool.KernelTool, error) {
	return pointers(tool.Catalogue()), nil
}

func (r query) Executors(ctx context.Context) ([]*directory.Executor, error) {
	return account.Executors(ctx, viewer(ctx))
}

func (r query) ToolAssembly(ctx context.Context, runner *node.ID, configuration *declaration.Configuration) (*generated.ToolAssemblyPayload, error) {
	assembly, err := capture.ToolAssembly(ctx, viewer(ctx), capture.AssemblyRequest{Runner: runner, Configuration: configuration})
	refused, err := r.refusals(ctx, err)
	return &generated.ToolAssemblyPayload{Assembly: assembly, UserErrors: refused}, err
}

func (r query) EvaluateApproval(ctx context.Context, name string, arguments exact.JSON, origin *approval.Origin, mode *approval.Mode, rules []*approval.Rule) (*approval.Decision, error) {
	call := capture.Hypothetical{Name: name, Arguments: arguments, Origin: optional.Value(origin), Mode: optional.Value(mode)}
	if rules != nil {
		call.Rules = make([]approval.Rule, len(rules))
		for i, rule := range rules {
			call.Rules[i] = *rule
		}
	}
	decision, err := capture.EvaluateApproval(ctx, viewer(ctx), call)
	return &decision, err
}

func (r query) ToolCalls(ctx context.Context, status *lifecycle.CallStatus, first *int, after *string, last *int, before *string) (*shape.ToolCallConnection, error) {
	return conversation.ToolCallPage(ctx, viewer(ctx), status, paging(first, after, last, before))
}

func (r mutation) executorPayload(ctx context.Context, executor *directory.Executor, secret *string, err error) (*generated.ExecutorPayload, error) {
	refused, err := r.refusals(ctx, err)
	return &generated.ExecutorPayload{Executor: executor, Secret: secret, UserErrors: refused}, err
}

func (r mutation) RegisterExecutor(ctx context.Context, in account.NewExecutor) (*generated.ExecutorPayload, error) {
	issued, err := account.RegisterExecutor(ctx, viewer(ctx), in)
	return r.executorPayload(ctx, issued.Value, issued.Secret, err)
}

func (r mutation) RemoveExecutor(ctx context.Context, in generated.IDInput) (*generated.ExecutorPayload, error) {
	executor, err := account.RemoveExecutor(ctx, viewer(ctx), in.ID)
	if err == nil {
		err = inbox.Release(context.WithoutCancel(ctx), viewer(ctx), executor)
	}
	return r.executorPayload(ctx, executor, nil, err)
}

func (r mutation) AnnounceTools(ctx context.Context, in generated.AnnounceToolsInput) (*generated.ExecutorPayload, error) {
	announcement, faults := tool.NewAnnouncement(in.Tools, in.Environment, nil)
	announcement.Documents = tool.ReadDocuments(exact.Read(exact.Array(in.Documents), fault.Path{"documents"}, &faults))
	if faults != nil {
		return r.executorPayload(ctx, nil, nil, faults)
	}
	executor, err := account.Announce(ctx, viewer(ctx), announcement)
	if err != nil {
		return r.executorPayload(ctx, nil, nil, err)
	}
	return &generated.ExecutorPayload{Executor: executor, Warnings: announcement.Warnings()}, nil
}

func (r mutation) RecordStep(ctx context.Context, in turns.Reply) (*shape.StepPayload, error) {
	out, err := turns.RecordStep(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &shape.StepPayload{Stepped: out, UserErrors: refused}, err
}

func (r mutation) ClaimToolCalls(ctx context.Context, in inbox.Request) (*generated.ToolCallsPayload, error) {
	leave, err := r.waits.enter(viewer(ctx))
	if err != nil {
		return nil, err
	}
	defer leave()
	calls, err := inbox.ClaimCalls(ctx, r.serving, viewer(ctx), in, fits[*transcript.ToolCall](ctx, "toolCalls"))
	refused, err := r.refusals(ctx, err)
	return &generated.ToolCallsPayload{ToolCalls: calls, UserErrors: refused}, err
}

func (r mutation) DecideToolCall(ctx context.Context, in turns.Decision) (*shape.ToolCallPayload, error) {
	call, err := turns.Decide(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &shape.ToolCallPayload{ToolCall: call, UserErrors: refused}, err
}

func (r mutation) FinishToolCall(ctx context.Context, in turns.Outcome) (*shape.ToolCallPayload, error) {
	out, err := turns.Finish(ctx, viewer(ctx), in)
	refused, err := r.refusals(ctx, err)
	return &shape.ToolCallPayload{ToolCall: out.Call, Moved: out.Execution, UserErrors: refused}, err
}

func (r executorFields) Tokens(ctx context.Context, e *directory.Executor) ([]*account.Token, error) {
	return follow(ctx, e, (*directory.Executor).Holder, account.TokensOf)
}

func (r stepFields) ToolCalls(ctx context.Context, s *transcript.Step) ([]*transcript.ToolCall, error) {
	if p, ok := grandparent(ctx).(interface{ MadeCalls() []*transcript.ToolCall }); ok && p.MadeCalls() != nil {
		return p.MadeCalls(), nil
	}
	return follow(ctx, s, (*transcript.Step).Key, conversation.CallsOfSteps)
}

func (r callFields) ConversationPublicID(ctx context.Context, c *transcript.ToolCall) (string, error) {
	return follow(ctx, c, func(c *transcript.ToolCall) int64 { return c.ConversationID }, conversation.PublicIDs)
}

func (r callFields) Execution(ctx context.Context, c *transcript.ToolCall) (*transcript.Execution, error) {
	if p, ok := grandparent(ctx).(*shape.ToolCallPayload); ok && p.Moved != nil {
		return conversation.IfReadable(ctx, viewer(ctx), p.Moved)
	}
	return follow(ctx, c, func(c *transcript.ToolCall) int64 { return c.ExecutionID }, conversation.Executions)
}

// Approval is for whoever may read the answerer's turns, since it speaks of the rules.
func (r callFields) Approval(ctx context.Context, c *transcript.ToolCall) (*approval.Decision, error) {
	allowed, err := follow(ctx, c, func(c *transcript.ToolCall) int64 { return c.AgentID }, account.TurnsReadable)
	if !allowed || c.Verdict == "" {
		return nil, err
	}
	return &approval.Decision{Verdict: c.Verdict, Rule: c.Rule, Reason: c.Reason}, nil
}

func (r callFields) DecidedBy(ctx context.Context, c *transcript.ToolCall) (*directory.Owner, error) {
	return follow(ctx, c, func(c *transcript.ToolCall) int64 { return c.DeciderID }, account.Owners)
}
