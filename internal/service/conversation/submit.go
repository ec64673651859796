package conversation

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// The codes with which an input is refused.
const (
	QueueFull           fault.Code = "input_queue_full"
	EnvelopeMismatch    fault.Code = "idempotency_envelope_mismatch"
	EstimateUnavailable fault.Code = "estimate_unavailable_under_raw"
)

const maxQueue = 32

// Submission is an input as it is posted.
type Submission struct {
	model.Choice

	Conversation node.ID
	Text         *string
	// Entries and Instructions take the place of Text under the raw mechanism.
	Entries      []exact.JSON
	Instructions *string
	Inline       []prompt.Inline
	Variables    []prompt.Variable
	// ExecutionDeclaration or Preset replaces the answerer's standing declaration for this input.
	ExecutionDeclaration *declaration.Declaration
	Preset               *string
	Runner               *node.ID
	ToolNames            []string
	ApprovalMode         approval.Mode
	IdempotencyKey       *string
}

// Submit admits an input to its conversation's queue, and materializes it at once if the conversation is idle.
func (s *Service) Submit(ctx context.Context, v *account.Viewer, in Submission) (*transcript.Input, error) {
	p, err := s.enter(ctx, v, in.Conversation.Row(node.Conversation), "conversation", "conversation")
	if err != nil {
		return nil, err
	}
	if err := in.precheck(v, p); err != nil {
		return nil, err
	}
	return transit(ctx, s.db, p.Conversation, func(t *transition) (*transcript.Input, error) {
		if first, err := in.repeated(ctx, t.r, v, p); first != nil || err != nil {
			return first, err
		}
		s, err := t.situation(ctx, p.Conversation)
		if err != nil {
			return nil, err
		}
		if s.Queued >= maxQueue {
			return nil, fault.New(QueueFull, "%d inputs are waiting already: let some run, or withdraw them", s.Queued)
		}
		carried, err := in.declaration(ctx, t.r, v)
		if err != nil {
			return nil, err
		}
		admitted, err := in.admit(ctx, t.r, v, p, carried)
		if err != nil {
			return nil, err
		}
		if err := t.carry(ctx, p, &admitted.Terms, carried, in.source()); err != nil {
			return nil, err
		}
		return admitted, t.post(ctx, p, admitted)
	})
}

// repeated returns the input that the viewer posted before with the same key, if there is one.
func (in Submission) repeated(ctx context.Context, r *database.Reader, v *account.Viewer, p place) (*transcript.Input, error) {
	if in.IdempotencyKey == nil {
		return nil, nil
	}
	found, err := transcript.ReadInputs(ctx, r, input.ConversationID(p.ID), input.PosterID(v.ID), input.IdempotencyKey(*in.IdempotencyKey))
	if err != nil || len(found) == 0 {
		return nil, err
	}
	if found[0].Envelope != in.envelope() {
		return nil, mismatch()
	}
	return found[0], nil
}

// envelope is the digest by which a repeat is told from another body with the same key.
func (in Submission) envelope() string {
	return envelopeOf(in.ExecutionDeclaration, in.Text, in.terms(), in.Preset, in.Runner)
}

func envelopeOf(d *declaration.Declaration, parts ...any) string {
	if d != nil {
		parts = append(parts, d.JSON())
	}
	return exact.Digest(exact.Marshal(parts))
}

func mismatch() error {
	return fault.New(EnvelopeMismatch, "this idempotency key has been used with another body").At("idempotency_key")
}

func (in Submission) terms() transcript.Terms {
	return transcript.Terms{
		Entries: in.Entries, Instructions: in.Instructions, Inline: in.Inline, Variables: in.Variables,
		ToolNames: in.ToolNames, ApprovalMode: in.ApprovalMode, Choice: in.Choice,
	}
}

// Estimate returns what an input would freeze if it were materialized now, by the same code and
// without writing. It is for the answerer's side.
func (s *Service) Estimate(ctx context.Context, v *account.Viewer, in Submission) (*capture.Estimate, error) {
	p, err := s.enter(ctx, v, in.Conversation.Row(node.Conversation), "conversation", "conversation")
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.requireSide(v, "see its prompts"), in.precheck(v, p)); err != nil {
		return nil, err
	}
	carried, err := in.declaration(ctx, s.r, v)
	if err != nil {
		return nil, err
	}
	configuration, err := configurationFor(ctx, s.r, p, carried)
	if err != nil {
		return nil, err
	}
	if configuration.Mechanism() == prompt.MechanismRaw {
		return nil, fault.New(EstimateUnavailable, "under the raw mechanism the application owns its context, so Amber has nothing to estimate")
	}
	admitted, err := in.admit(ctx, s.r, v, p, carried)
	if err != nil {
		return nil, err
	}
	past, err := transcript.ReadPast(ctx, s.r, p.Conversation)
	if err != nil {
		return nil, err
	}
	order := capture.Order{Conversation: p.Conversation, Past: past, Post: admitted.Post(), Now: s.r.Now(), Declaration: carried}
	draft, err := capture.Compose(ctx, s.r, order)
	if err != nil {
		return nil, err
	}
	return draft.Estimate(s.r), nil
}
