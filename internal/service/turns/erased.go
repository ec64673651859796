package turns

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// This file ends the work that cannot go on after a redaction or an erasure.

// FailRedacted fails each open execution that has lost a text, so that its queue moves on. It checks no access.
func FailRedacted(ctx context.Context, db *database.Session) error {
	const together = 32 // each may have a window's worth of history
	open, err := database.From[ent.Execution](execution.SettledAtIsNil()).
		Only(execution.FieldID, execution.FieldConversationID, execution.FieldCaptureID, execution.FieldPlanID).All(ctx, db)
	if err != nil {
		return err
	}
	reader := db.Apart()
	for some := range slices.Chunk(collect.Map(open, func(row *ent.Execution) *transcript.Execution { return (*transcript.Execution)(row) }), together) {
		redacted, err := capture.RedactedExecutions(ctx, reader, some)
		for _, e := range some {
			if redacted[e] && err == nil {
				_, err = onRun(ctx, db, e.ConversationID, e.ID, func(r *run) (*run, error) { return r, r.failRedacted(ctx) })
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) failRedacted(ctx context.Context) error {
	if !r.Status.Open() {
		return nil
	}
	return r.fail(ctx, string(capture.Redacted))
}

// StopErased withdraws the inputs that wait in a conversation which is being erased, and cancels its open execution. It checks no access.
func StopErased(ctx context.Context, db *database.Session, id int64) error {
	return onConversation(ctx, db, id, func(t *transition, conv conversation.WithAgent) error {
		_, _, err := t.stop(ctx, conv)
		return err
	})
}
