package turns

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/response"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Response is what a provider answered to a round's request, unread.
type Response struct {
	Execution node.ID
	Round     int
	// Status is HTTP's, or 0 if no answer came.
	Status       int
	Body         string
	LatencyMs    *int
	RetryAfterMs *int
	Claim        bool
}

// Responded is what came of a response. Step is set if it called tools or paused one, and the Recovery if it was a failure.
type Responded struct {
	Stepped
	model.Recovery
}

func (in Response) check() error {
	var faults fault.List
	faults.Add(fault.AtLeast(fault.Path{"round"}, &in.Round, 1), fault.AtLeast(fault.Path{"latency_ms"}, in.LatencyMs, 0),
		fault.AtLeast(fault.Path{"retry_after_ms"}, in.RetryAfterMs, 0), checkStatus(fault.Path{"status"}, in.Status))
	return faults.Err()
}

func checkStatus(at fault.Path, status int) *fault.Fault {
	if status != 0 && (status < 100 || status > 599) {
		return at.Invalid("%d is no HTTP status; send 0 if no answer came", status)
	}
	return nil
}

// RecordResponse reads a provider's response in the format of the round's route, and makes it a step, an
// answer or a failure. A round sent twice counts once.
func RecordResponse(ctx context.Context, v *account.Viewer, in Response) (out Responded, err error) {
	conv, ref, err := findDriven(ctx, v, in.Execution)
	if err := cmp.Or(err, in.check()); err != nil {
		return out, err
	}
	executionID := in.Execution.Row(node.Execution)
	due, err := transcript.DueAt(ctx, v.DB, node.KeyOf(executionID, in.Round))
	if err != nil {
		return out, err
	}
	if in.Round > due.Round {
		return out, fault.New(fault.Stale, "the round that is due is %d, not %d", due.Round, in.Round).At("round")
	}
	plan, err := transcript.Plans.Get(ctx, v.DB, due.PlanID)
	if err != nil {
		return out, err
	}
	read := response.Read(plan.Value.Route.RequestFormat(), in.Status, in.Body)
	read.Usage.LatencyMs = in.LatencyMs
	reply := judgedReply{Reply: in.reply(read, due.Step)}
	reply.envelope = admission.EnvelopeOf(nil, in.Status, exact.Digest([]byte(in.Body)), claimantOf(v, in.Claim))
	failure := in.failure(read, reply.Reply)
	if failure == nil && read.GoesOn() {
		if reply, err = judgeReply(ctx, v, conv, ref, reply.Reply); err != nil {
			return out, err
		}
	}

	r, err := onRun(ctx, v.DB, conv.ID, executionID, func(r *run) (_ *run, err error) {
		if out = (Responded{}); in.Round < r.Round() {
			out, err = r.repeatedRound(ctx, in.Round, reply.envelope)
			return r, err
		}
		switch err = r.requireRunning(); {
		case err != nil:
		case failure != nil:
			out.Recovery, err = r.recordFailure(ctx, *failure, reply.Reported)
		case read.GoesOn():
			out.Step, err = r.recordStep(ctx, reply)
		default:
			err = r.recordAnswer(ctx, Completion{Reported: reply.Reported, Answer: read.Text, ProviderState: reply.ProviderState})
		}
		return r, err
	}, reply.locks...)
	if err != nil {
		return Responded{}, err
	}
	out.Execution, out.calls = r.Execution, r.madeCalls()
	return out, r.finishSearches(ctx, v.DB)
}

func (in Response) reply(read response.Response, number int) Reply {
	reply := Reply{Reported: Reported{Usage: &read.Usage, Claim: in.Claim, stop: read.Stop}, Number: number, ProviderState: read.State}
	if read.Text != "" {
		reply.Text = &read.Text
	}
	if !read.GoesOn() && checkState(read.State) != nil { // an answer is of use without it
		reply.ProviderState = nil
	}
	if reply.Reported.check() != nil { // counts that cannot be true are unknown
		reply.Usage = &model.Usage{LatencyMs: in.LatencyMs}
	}
	for _, call := range read.Calls {
		reply.ToolCalls = append(reply.ToolCalls, ModelCall{CallID: call.ID, Name: call.Name, Arguments: exact.Marshal(call.Arguments)})
	}
	return reply
}

// failure returns nil for a reply that can be recorded. One beyond Amber's limits is the model's
// failure and not the runtime's, which could do nothing about a refusal.
func (in Response) failure(read response.Response, reply Reply) *model.Failure {
	failed := func(kind model.FailureKind, message string) *model.Failure {
		return &model.Failure{Kind: kind, Message: &message, RetryAfterMs: in.RetryAfterMs}
	}
	var faults fault.List
	switch {
	case read.Failure != "":
		return failed(read.Failure, read.Message)
	case !read.GoesOn():
		faults.Add(admission.CheckText(reply.Text, "answer"))
	case reply.Number > maxSteps:
		return failed(model.FailureRequestError, "the turn has had all the steps that it may have")
	default:
		faults = fault.In(reply.check())
	}
	if faults == nil {
		return nil
	}
	return failed(model.FailureTransient, "the reply cannot be recorded: "+faults[0].Error())
}

// repeatedRound gives a response its first result.
func (r *run) repeatedRound(ctx context.Context, number int, envelope string) (out Responded, err error) {
	first, err := database.Only(ctx, r.t.tx, transcript.Rounds, node.KeyOf(r.ID, number))
	if err != nil {
		return out, err
	}
	if first == nil || first.Envelope != envelope {
		return out, fault.New(fault.Stale, "round %d has been recorded with another body: another runtime is driving this turn", number).At("round")
	}
	if first.Step > 0 {
		out.Step, err = r.readStep(ctx, first.Step)
		return out, err
	}
	out.Recovery, err = first.Recovery()
	return out, err
}
