package turns

import (
	"context"

	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// EnvelopeMismatch refuses an idempotency key that has been used with another body.
const EnvelopeMismatch fault.Code = "idempotency_envelope_mismatch"

// Submit admits an input to its conversation, and materializes it at once if it is due and the conversation is idle.
func Submit(ctx context.Context, v *account.Viewer, in admission.Submission) (*transcript.Input, error) {
	conv, err := conversation.Enter(ctx, v, in.Conversation.Row(node.Conversation), "conversation", "conversation")
	if err != nil {
		return nil, err
	}
	if err := in.Check(v, conv); err != nil {
		return nil, err
	}
	admitted, refusal := in.Admit(ctx, v, conv)
	return transit(ctx, v.DB, conv.Conversation, func(t *transition) (*transcript.Input, error) {
		if first, err := repeatedInput(ctx, t.tx, v, conv, in); first != nil || err != nil { // even if it would be refused now
			return first, err
		}
		if refusal != nil {
			return nil, refusal
		}
		if err := content.PutFiles(ctx, t.tx, conv.User(true), admitted.Files); err != nil {
			return nil, err
		}
		posted := new(*admitted.Input) // the transition may run again
		if admitted.Carried != nil {
			if err := t.carry(ctx, conv, &posted.Terms, admitted.Carried, admitted.Source); err != nil {
				return nil, err
			}
		}
		if err := t.post(ctx, conv, posted); err != nil || !in.Claim || posted.Started == nil {
			return posted, err
		}
		return posted, t.runs[posted.Started.ID].takeLease(ctx, defaultLeaseSeconds)
	})
}

// repeatedInput returns the input that the viewer posted before with the same key, if there is one.
func repeatedInput(ctx context.Context, r database.Reader, v *account.Viewer, conv conversation.WithAgent, in admission.Submission) (*transcript.Input, error) {
	if in.IdempotencyKey == nil {
		return nil, nil
	}
	found, err := transcript.ReadInputs(ctx, r, input.ConversationID(conv.ID), input.PosterID(v.ID), input.IdempotencyKey(*in.IdempotencyKey))
	if err != nil || len(found) == 0 {
		return nil, err
	}
	if differs(found[0].Envelope, in.Envelope()) {
		return nil, mismatch()
	}
	return found[0], nil
}

// differs reports whether a repeat has another body than the first. After a redaction that cannot be told, and the key decides.
func differs(first, repeat string) bool { return first != "" && first != repeat }

func mismatch() error {
	return fault.New(EnvelopeMismatch, "this idempotency key has been used with another body").At("idempotency_key")
}

// carry copies a declaration into an input's terms. With none, they are left to the standing one.
func (t *transition) carry(ctx context.Context, conv conversation.WithAgent, terms *transcript.Terms, checked *declaration.Checked, source lifecycle.Source) error {
	if checked == nil {
		terms.Snapshot, terms.Source = nil, ""
		return nil
	}
	snapshot, err := history.TakeSnapshot(ctx, t.tx, conv.User(true), *checked)
	terms.Snapshot, terms.Source = &snapshot, source
	return err
}
