package capture

import (
	"context"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/exchange"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// StoreReported stores the capture of a turn that ran elsewhere. It holds the declaration that stood after a
// change, or none if that is nil, and no prompt: the turn's requests are kept as they were sent.
func StoreReported(ctx context.Context, tx *database.Tx, c *transcript.Conversation, turn node.Key, post *transcript.Post, after *history.Change, label string) (_ *Frozen, err error) {
	d := &Draft{Frozen: Frozen{
		Capture: Capture{
			AgentID: c.AnswererID, TurnKey: turn, FrozenAt: tx.Now(), Source: lifecycle.Unknown, Label: label,
			recipe: recipe{Format: prompt.Format, Reported: true},
		},
		Kind: lifecycle.Reply, Configuration: undeclared, Post: post, assembly: assembly{environment: noEnvironment},
	}, backlog: &backlog{}}
	if after != nil {
		if err := d.declareAs(ctx, tx, after); err != nil {
			return nil, err
		}
	}
	if d.Tools, err = d.assembly.tools(tx, d.Configuration, nil); err != nil && !d.Redacted() {
		return nil, err
	}
	return d.Store(ctx, tx, c)
}

func (d *Draft) declareAs(ctx context.Context, r database.Reader, after *history.Change) error {
	snapshot, err := after.Snapshot(ctx, r)
	if err != nil {
		return err
	}
	var v view
	if err := v.load(ctx, r, snapshot.ConfigurationID, snapshot.Texts); err != nil {
		return err
	}
	d.Source, d.Sequence, d.revision = lifecycle.Standing, after.Sequence, after.Standing().Number
	if d.Label != "" {
		d.Source = lifecycle.Label
	}
	d.Configuration, d.recipe.Configuration = v.configuration, snapshot.ConfigurationID
	if system, written := v.slots[prompt.SystemPrompt]; written {
		d.documents = []document{system}
	}
	return nil
}

// reportedRequests returns the bodies that executions sent, which need not be JSON.
func reportedRequests(ctx context.Context, r database.Reader, executions []*transcript.Execution, step *int) (map[*transcript.Execution]Body, error) {
	logs, err := transcript.PackedLogs(ctx, r, collect.Map(executions, func(e *transcript.Execution) int64 { return e.ID }))
	bodies := make(map[*transcript.Execution]Body, len(executions))
	for _, e := range executions {
		bodies[e] = Body{Reported: true, Write: func() (exact.Text, error) {
			log, err := exchange.Unpack(logs[e.ID])
			if err != nil {
				return "", err
			}
			request, _ := log.Request(step)
			return exact.Text(request), nil
		}}
	}
	return bodies, err
}
