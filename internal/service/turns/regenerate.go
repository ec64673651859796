package turns

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// The codes with which a regeneration is refused.
const (
	NotLastTurn fault.Code = "turn_not_last"
	Busy        fault.Code = "conversation_busy"
)

// Regeneration asks for another answer to a turn.
type Regeneration struct {
	model.Choice

	Turn node.ID
	// ExecutionDeclaration or UseStanding freezes a new capture. Without either, the old one is used again.
	ExecutionDeclaration *declaration.Declaration
	UseStanding          bool
	IdempotencyKey       *string
}

// Regenerate starts another candidate for a conversation's last turn. The old answer stays active
// until the new one completes. It is for whoever manages the answerer.
func Regenerate(ctx context.Context, v *account.Viewer, in Regeneration) (*transcript.Execution, error) {
	key := in.Turn.Key(node.Turn)
	conv, err := conversation.Enter(ctx, v, key.Parent, "turn", "turn")
	if err != nil {
		return nil, err
	}
	faults := admission.CheckChoice(in.Choice)
	if faults.Add(admission.CheckKey(in.IdempotencyKey)); in.UseStanding && in.ExecutionDeclaration != nil {
		faults.Add(fault.Path{"use_standing"}.Invalid("give a declaration or useStanding, not both"))
	}
	if err := cmp.Or(conv.RequireManager(v, "regenerate its turns"), conv.CheckNotReported("turn"),
		admission.CheckScope(v, in.ExecutionDeclaration, nil, in.Choice), faults.Err()); err != nil {
		return nil, err
	}
	checked, refusal := admission.CheckInline(ctx, v.DB, in.ExecutionDeclaration)
	var releaseRefusal error // set if the viewer may run the agent only on a label
	if checked != nil || in.UseStanding {
		releaseRefusal = conv.RequireRelease(ctx, v)
	}
	return transit(ctx, v.DB, conv.Conversation, func(t *transition) (*transcript.Execution, error) {
		next := transcript.Execution{IdempotencyKey: in.IdempotencyKey}
		if in.IdempotencyKey != nil {
			next.Envelope = admission.EnvelopeOf(in.ExecutionDeclaration, in.Choice, in.UseStanding)
			if first, err := repeatedRegeneration(ctx, t, key, next); first != nil || err != nil {
				return first, err
			}
		}
		past, err := transcript.ReadPast(ctx, t.tx, conv.ID)
		if err := cmp.Or(err, transcript.CheckNotErased(ctx, t.tx, conv.ID, "turn"), regenerable(past, key), capture.CheckPresent(conv.Agent), refusal); err != nil {
			return nil, err
		}
		origin := transcript.Active(past.Candidates)
		frozen, plan, err := in.freeze(ctx, t, conv, past, origin, checked, releaseRefusal)
		if err != nil {
			return nil, err
		}
		next.OriginID = origin.ID
		r, err := t.start(ctx, conv, past, frozen, plan, next)
		if err != nil {
			return nil, err
		}
		return r.Execution, r.keepSteers(ctx, origin)
	})
}

func repeatedRegeneration(ctx context.Context, t *transition, turn node.Key, next transcript.Execution) (*transcript.Execution, error) {
	candidates, err := database.Only(ctx, t.tx, transcript.Candidates, turn)
	i := slices.IndexFunc(candidates, func(e *transcript.Execution) bool { return optional.Value(e.IdempotencyKey) == *next.IdempotencyKey })
	switch {
	case i < 0:
		return nil, err
	case differs(candidates[i].Envelope, next.Envelope):
		return nil, mismatch()
	}
	return candidates[i], nil
}

func regenerable(past transcript.Past, turn node.Key) error {
	switch {
	case turn.Number < 1 || turn.Number > past.Last.Position():
		return account.NotFound("turn", "turn")
	case turn != past.Last.Key || past.Last.Kind != lifecycle.Reply:
		return fault.New(NotLastTurn, "only a conversation's last turn can be regenerated, and only if it is a reply").At("turn")
	case past.Open() != nil:
		return fault.New(Busy, "this turn has an open execution: let it settle, or cancel it").At("turn")
	}
	return nil
}

// freeze returns the capture and the plan that the new candidate runs with.
func (in Regeneration) freeze(ctx context.Context, t *transition, conv conversation.WithAgent, past transcript.Past, origin *transcript.Execution, checked *declaration.Checked, releaseRefusal error) (*capture.Frozen, model.Plan, error) {
	frozen, err := capture.Open(ctx, t.tx, origin.CaptureID)
	if err != nil {
		return nil, model.Plan{}, err
	}
	if redacted, err := database.Only(ctx, t.tx, capture.RedactedExecutions, origin); redacted || err != nil {
		return nil, model.Plan{}, cmp.Or[error](err, fault.New(capture.Redacted, "a text that this turn ran with has been redacted").At("turn"))
	}
	post := *frozen.Post
	post.Terms.Choice = in.over(post.Terms.Choice)
	if !in.UseStanding && in.ExecutionDeclaration == nil {
		plan, err := replan(ctx, t, frozen, origin, post.Terms.Choice)
		return frozen, plan, err
	}
	if releaseRefusal != nil && (checked != nil || post.Terms.Draft) {
		return nil, model.Plan{}, releaseRefusal
	}
	post.Terms.Lineage.Sequence, post.Terms.Lineage.Label = 0, ""
	if err := t.carry(ctx, conv, &post.Terms, checked, lifecycle.Inline); err != nil {
		return nil, model.Plan{}, err
	}
	order := capture.Order{Conversation: conv.Conversation, Post: &post, Now: t.now, Counter: t.counter}
	if order.Origin, err = capture.Open(ctx, t.tx, past.Candidates[0].CaptureID); err != nil { // a later one may have left memory out
		return nil, model.Plan{}, err
	}
	if order.Past, err = past.Before(ctx, t.tx); err != nil {
		return nil, model.Plan{}, err
	}
	draft, err := capture.Compose(ctx, t.tx, order)
	if err != nil {
		return nil, model.Plan{}, err
	}
	frozen, err = draft.Store(ctx, t.tx, conv.Conversation)
	return frozen, draft.Plan, err
}

// over fills what the regeneration leaves out from what the input chose. What belongs to one model is not carried to another.
func (in Regeneration) over(first model.Choice) model.Choice {
	c := in.Choice
	if c.MaxOutputTokens = cmp.Or(c.MaxOutputTokens, first.MaxOutputTokens); c.FallbackModels == nil {
		c.FallbackModels = first.FallbackModels
	}
	if c.Model != nil {
		return c
	}
	c.Model, c.ModelSelection = first.Model, cmp.Or(c.ModelSelection, first.ModelSelection)
	c.ReasoningEnabled, c.ReasoningEffort = cmp.Or(c.ReasoningEnabled, first.ReasoningEnabled), cmp.Or(c.ReasoningEffort, first.ReasoningEffort)
	if c.ProviderOptions == nil {
		c.ProviderOptions = first.ProviderOptions
	}
	return c
}

// replan resolves a choice of model for a capture that is used again, and refuses a model that it does not fit.
func replan(ctx context.Context, t *transition, frozen *capture.Frozen, origin *transcript.Execution, choice model.Choice) (model.Plan, error) {
	resolved, err := admission.Plan(ctx, t.tx, choice, frozen.Configuration)
	if err != nil {
		return resolved, err
	}
	request, err := frozen.Request(ctx, t.tx, t.counter, origin)
	if err != nil {
		return resolved, err
	}
	before, err := transcript.Plans.Get(ctx, t.tx, origin.PlanID)
	if err != nil {
		return resolved, err
	}
	size := request.FrozenTokens(resolved.Route)
	if resolved.Route.Model != before.Value.Route.Model { // which may count more
		size = resolved.Route.Meter(model.Reading{}).Estimate(size)
	}
	if limit := resolved.TokenLimit(); limit > 0 && size > limit {
		return resolved, fault.New(prompt.ExceedsModelLimit, "the capture has %d tokens and %s takes %d: use a larger model, or freeze anew with useStanding",
			size, resolved.Route.Model, limit).At("model")
	}
	return resolved, frozen.CheckTools(resolved.Route)
}
