package erasure

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/capture"
	"github.com/amber-graph/amber/ent/content"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/input"
	"github.com/amber-graph/amber/ent/round"
	"github.com/amber-graph/amber/ent/steer"
	"github.com/amber-graph/amber/ent/step"
	"github.com/amber-graph/amber/ent/version"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

// This file has what else changes in the transaction in which a row loses a text.

func idsOf[T any, P database.Row[T]](rows []*T) []int64 {
	return collect.Map(rows, func(row *T) int64 { return ent.ID(P(row)) })
}

func documentsErased(ctx context.Context, tx *database.Tx, rows []*ent.Document) (err error) {
	for _, row := range rows {
		if row.Live && err == nil {
			err = history.EndMemory(ctx, tx, node.KeyOf(row.ID, row.Latest))
		}
	}
	return err
}

func versionsErased(ctx context.Context, tx *database.Tx, rows []*ent.Version) error {
	_, err := tx.Update(ctx, ent.VersionUpdate{}.SetRedactedIn(new(0)), withIDs(idsOf(rows)...), version.RedactedInIsNil())
	return err
}

func descriptionsRedacted(ctx context.Context, tx *database.Tx, rows []*ent.Version) error {
	_, err := tx.Update(ctx, ent.VersionUpdate{}.SetDescriptionRedacted(true), withIDs(idsOf(rows)...))
	return err
}

func contentsRedacted(ctx context.Context, tx *database.Tx, rows []*ent.Content) error {
	return tx.Overwrite(ctx, &ent.Content{RedactedEpoch: tx.Epoch()}, []string{content.FieldRedactedEpoch}, withIDs(idsOf(rows)...))
}

func inputsRedacted(ctx context.Context, tx *database.Tx, rows []*ent.Input) error {
	if err := tx.Overwrite(ctx, &ent.Input{RedactedEpoch: tx.Epoch()}, []string{input.FieldRedactedEpoch}, withIDs(idsOf(rows)...)); err != nil {
		return err
	}
	steers, err := database.From[ent.Steer](database.In(steer.FieldInputID, idsOf(rows))).All(ctx, tx)
	if len(steers) == 0 {
		return err
	}
	return repliesRedacted(ctx, tx, collect.Map(steers, func(row *ent.Steer) node.Key { return node.Key{Parent: row.ExecutionID} }))
}

// answersRedacted leaves their captures whole: an answer was in none of its own turn's requests.
func answersRedacted(ctx context.Context, tx *database.Tx, rows []*ent.Execution) error {
	return executionsRedacted(ctx, tx, idsOf(rows))
}

func stepsRedacted(ctx context.Context, tx *database.Tx, rows []*ent.Step) error {
	return repliesRedacted(ctx, tx, collect.Map(rows, func(row *ent.Step) node.Key { return node.Key{Parent: row.ExecutionID, Number: row.Number} }))
}

func callsRedacted(ctx context.Context, tx *database.Tx, rows []*ent.ToolCall) error {
	return repliesRedacted(ctx, tx, collect.Map(rows, func(row *ent.ToolCall) node.Key {
		if row.Event != "" { // a hook's call is in no step
			return node.Key{Parent: row.ExecutionID}
		}
		return node.Key{Parent: row.ExecutionID, Number: row.Step}
	}))
}

// repliesRedacted is for steps that have lost a text, and with them the requests that followed.
func repliesRedacted(ctx context.Context, tx *database.Tx, steps []node.Key) error {
	for _, key := range collect.Distinct(steps) {
		err := cmp.Or(
			tx.Overwrite(ctx, &ent.Step{}, []string{step.FieldProviderState, step.FieldEnvelope},
				database.All(step.ExecutionID(key.Parent), step.Number(key.Number), step.EnvelopeNEQ(""))),
			tx.Overwrite(ctx, &ent.Round{}, []string{round.FieldEnvelope}, database.All(round.ExecutionID(key.Parent), round.Step(key.Number))))
		if err != nil {
			return err
		}
	}
	executions := collect.Distinct(collect.Map(steps, func(key node.Key) int64 { return key.Parent }))
	if err := clearCaptures(ctx, tx, executions); err != nil {
		return err
	}
	return executionsRedacted(ctx, tx, executions)
}

// executionsRedacted tells the captures that have these executions in their history.
func executionsRedacted(ctx context.Context, tx *database.Tx, ids []int64) error {
	if err := tx.Overwrite(ctx, &ent.Execution{RedactedEpoch: tx.Epoch()}, []string{execution.FieldRedactedEpoch}, withIDs(ids...)); err != nil {
		return err
	}
	answers := database.All(database.In(round.FieldExecutionID, ids), round.Step(0), round.Attempt(0))
	return tx.Overwrite(ctx, &ent.Round{}, []string{round.FieldEnvelope}, answers)
}

// clearCaptures erases the digests of executions' captures, which then count as redacted.
func clearCaptures(ctx context.Context, tx *database.Tx, executions []int64) error {
	return tx.Overwrite(ctx, &ent.Capture{}, []string{capture.FieldDigest},
		database.All(capture.DigestNEQ(""), database.Among(capture.FieldID, execution.Table, execution.FieldCaptureID, withIDs(executions...))))
}
