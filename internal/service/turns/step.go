package turns

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/step"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/response"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const (
	maxSteps        = 1000
	maxCallsPerStep = 128
)

// Reply is a model's reply that calls tools.
type Reply struct {
	Reported

	Execution     node.ID
	Number        int
	Text          *string
	ToolCalls     []ModelCall
	ProviderState exact.JSON
}

// ModelCall is one call as the model made it.
type ModelCall struct {
	CallID    string
	Name      string
	Arguments exact.JSON
}

// Stepped is a recorded step, with its execution as it then stands.
type Stepped struct {
	Step      *transcript.Step
	Execution *transcript.Execution

	calls []*transcript.ToolCall
}

// MadeCalls returns the step's calls as they then stand; nil if they are not at hand.
func (s Stepped) MadeCalls() []*transcript.ToolCall { return s.calls }

func (in Reply) check() error {
	var faults fault.List
	faults.Add(admission.CheckText(in.Text, "text"), checkState(in.ProviderState),
		fault.Between(fault.Path{"number"}, in.Number, 1, maxSteps))
	faults.Add(in.Reported.check()...)
	if n := len(in.ToolCalls); n == 0 && in.stop != response.Paused || n > maxCallsPerStep {
		faults.Add(fault.Path{"tool_calls"}.Invalid("a step has 1 to %d calls; a reply with none completes the execution", maxCallsPerStep))
		return faults
	}
	seen := map[string]bool{}
	for i, call := range in.ToolCalls {
		at := fault.Path{"tool_calls"}.Index(i)
		faults.Add(fault.Text(at.Key("call_id"), call.CallID, admission.MaxKey), fault.Text(at.Key("name"), call.Name, admission.MaxKey),
			admission.CheckText(new(string(call.Arguments)), at.Key("arguments")...))
		if seen[call.CallID] {
			faults.Add(at.Key("call_id").Invalid("two calls of this step have the id %s", fault.Quote(call.CallID)))
		}
		seen[call.CallID] = true
	}
	return faults.Err()
}

func checkState(state exact.JSON) *fault.Fault {
	return admission.CheckText(new(string(state)), "provider_state")
}

// RecordStep records a reply and judges each of its calls against the execution's capture. The
// same number with the same body gives the first result, so only one runtime can drive a turn.
func RecordStep(ctx context.Context, v *account.Viewer, in Reply) (Stepped, error) {
	if err := in.check(); err != nil {
		return Stepped{}, err
	}
	conv, ref, err := findDriven(ctx, v, in.Execution)
	if err != nil {
		return Stepped{}, err
	}
	reply, err := judgeReply(ctx, v, conv, ref, in)
	if err != nil {
		return Stepped{}, err
	}
	var recorded *transcript.Step
	r, err := onRun(ctx, v.DB, conv.ID, in.Execution.Row(node.Execution), func(r *run) (_ *run, err error) {
		if in.Number <= r.StepCount {
			recorded, err = r.repeatedStep(ctx, in.Number, reply.digest)
		} else {
			recorded, err = r.recordStep(ctx, reply)
		}
		return r, err
	}, reply.locks...)
	if err != nil {
		return Stepped{}, err
	}
	return Stepped{recorded, r.Execution, r.madeCalls()}, r.finishSearches(ctx, v.DB)
}

// judgedReply is a reply with all that can be worked out before its locks are taken.
type judgedReply struct {
	Reply

	digest     string
	claimant   int64
	calls      []*transcript.ToolCall
	judgements []judged
	locks      []database.Lock
}

func judgeReply(ctx context.Context, v *account.Viewer, conv conversation.WithAgent, ref transcript.ExecutionRef, in Reply) (_ judgedReply, err error) {
	reply := judgedReply{Reply: in, claimant: claimantOf(v, in.Claim)}
	reply.digest = admission.EnvelopeOf(nil, in.Text, in.ToolCalls, string(in.ProviderState), reply.claimant)
	frozen, err := capture.Open(ctx, v.DB, ref.CaptureID)
	if err != nil {
		return reply, err
	}
	reply.calls = collect.Map(in.ToolCalls, func(made ModelCall) *transcript.ToolCall { return made.toolCall(frozen) })
	reply.judgements, reply.locks, err = judgeAll(ctx, v.DB, conv, frozen, reply.calls)
	return reply, err
}

// claimantOf returns the token that claims, or 0. It is part of a report's digest, or a repeat would
// tell a second runtime that the calls are its own.
func claimantOf(v *account.Viewer, claim bool) int64 {
	if claim {
		return v.Token.ID
	}
	return 0
}

// recordStep counts the round that is due as a step, and makes its calls.
func (r *run) recordStep(ctx context.Context, reply judgedReply) (*transcript.Step, error) {
	recorded, err := r.insertStep(ctx, reply)
	if err != nil {
		return nil, err
	}
	r.passLease(ctx, reply.Claim, 0)
	r.made = collect.Map(reply.calls, func(c *transcript.ToolCall) *transcript.ToolCall { return new(*c) }) // as the transition may run again
	for i, made := range r.made {
		if err := r.callTool(ctx, made, reply.judgements[i], reply.claimant); err != nil {
			return nil, err
		}
	}
	return recorded, r.proceed(ctx)
}

// madeCalls returns the calls of the step that the transition recorded, unless a search has yet to finish one.
func (r *run) madeCalls() []*transcript.ToolCall {
	if len(r.searches) > 0 {
		return nil
	}
	return r.made
}

func (made ModelCall) toolCall(f *capture.Frozen) *transcript.ToolCall {
	return &transcript.ToolCall{CallID: &made.CallID, Name: f.DeclaredName(made.Name), RawArguments: made.arguments()}
}

// arguments keeps those that cannot be read as they came, for the model to see what it wrote.
func (made ModelCall) arguments() string {
	if object, err := tool.ReadArguments(made.Arguments); err == nil {
		return string(object)
	}
	return string(made.Arguments)
}

// readStep returns nil if the execution has no step with that number.
func (r *run) readStep(ctx context.Context, number int) (*transcript.Step, error) {
	row, err := database.From[ent.Step](step.ExecutionID(r.ID), step.Number(number)).First(ctx, r.t.tx)
	return (*transcript.Step)(row), err
}

func (r *run) repeatedStep(ctx context.Context, number int, envelope string) (*transcript.Step, error) {
	first, err := r.readStep(ctx, number)
	if first != nil && first.Envelope != envelope {
		err = fault.New(fault.Stale, "step %d has been recorded with another body: another runtime is driving this turn", number).At("number")
	}
	return first, err
}

func (r *run) insertStep(ctx context.Context, in judgedReply) (*transcript.Step, error) {
	if err := r.requireRunning(); err != nil {
		return nil, err
	}
	if in.Number != r.StepCount+1 {
		return nil, fault.New(fault.Stale, "the next step is number %d", r.StepCount+1).At("number")
	}
	plan, err := r.plan(ctx)
	if err != nil {
		return nil, err
	}
	recorded := &transcript.Step{
		ExecutionID: r.ID, Number: in.Number, PlanID: r.PlanID, Model: plan.Route.Model, Envelope: in.digest,
		CreatedAt: r.t.now, Text: in.Text, ProviderState: string(in.ProviderState), RawTrim: transcript.Encode(r.window.Trim),
	}
	recorded.Tokens = recorded.Reply(collect.Map(in.calls, (*transcript.ToolCall).Shown)).Size(r.t.counter.Count).Tokens
	if err := r.recordRound(ctx, in.Reported, transcript.Round{Step: in.Number}, (*ent.Step)(recorded)); err != nil {
		return nil, err
	}
	recorded.NoteMade(r.t.tx, len(in.calls))
	r.StepCount++
	r.window.Rounds.Tokens, r.window.Growing = r.window.Rounds.Tokens+recorded.Tokens, true
	r.window.Paused = len(in.calls) == 0 || provider.AwaitsHostedResult(in.ProviderState)
	return recorded, r.setPlan(ctx, plan.Stepped())
}
