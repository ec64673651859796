package capture

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Store makes the draft a capture. Its turn must be recorded in the same transaction.
func (d *Draft) Store(ctx context.Context, tx *database.Tx, c *transcript.Conversation) (*Frozen, error) {
	var err error
	carried := d.Post.Terms.Snapshot
	if carried != nil {
		d.recipe.Configuration = carried.ConfigurationID
	} else if d.recipe.Configuration == 0 {
		if d.recipe.Configuration, _, err = history.Storable(d.Configuration).Put(ctx, tx, d.AgentID); err != nil {
			return nil, err
		}
	}
	if imported := d.assembly.imported; imported != nil {
		if d.recipe.Tools, _, err = imported.PutFor(ctx, tx, c.User(carried != nil)); err != nil {
			return nil, err
		}
	}
	if described := d.assembly.environment; described != noEnvironment {
		if d.recipe.Environment, _, err = described.Put(ctx, tx, d.AgentID); err != nil {
			return nil, err
		}
	}
	listed := manifest{Entries: collect.Map(d.documents, func(in document) entry { return in.entry }), Bindings: d.Bindings, Summarizer: d.summarizer}
	if d.manifestID, err = listed.store(ctx, tx, c); err != nil {
		return nil, err
	}
	d.Digest = d.digest(d.earlier)
	row := &ent.Capture{
		AgentID: d.AgentID, ConversationID: d.TurnKey.Parent, Position: d.TurnKey.Number, Digest: d.Digest, FrozenAt: d.FrozenAt,
		Source: d.Source, Sequence: d.Sequence, Label: d.Label, Revision: d.revision, ManifestID: d.manifestID, Recipe: string(exact.Marshal(d.recipe)),
	}
	if err := tx.Insert(ctx, row); err != nil {
		return nil, err
	}
	d.ID = row.ID
	captureCache.Put(tx, d.ID, new(d.Capture))
	return &d.Frozen, d.backlog.seal(ctx, tx)
}
