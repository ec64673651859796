// Package capture freezes what a turn runs with, and renders it again whenever it is asked for.
//
// A capture is a few references: to a configuration, to a manifest of documents, to its input and
// to a range of earlier turns. None of those can change, so neither can the capture, and its size
// does not depend on theirs. Composing and reading back both end in a Frozen, which is the only
// thing that renders; that is why an estimate, a new capture and an old one always agree.
package capture

import (
	"context"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/capture"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
)

// Redacted refuses to run again on a capture that has lost a text.
const Redacted fault.Code = "capture_redacted"

// Capture is a stored capture. Whoever holds one has been found to manage its agent.
type Capture struct {
	ID, AgentID int64
	TurnKey     node.Key
	Digest      string
	FrozenAt    time.Time
	Source      lifecycle.Source
	// Sequence is the agent's change after which its declaration stood, or 0. Label is what led there, or "".
	Sequence int
	Label    string

	// cleared is set once its digest has been erased.
	cleared    bool
	revision   int
	manifestID int64
	recipe     recipe
}

// recipe is the stored part of a capture that no query looks into.
type recipe struct {
	Format        int   `json:"format"`
	Configuration int64 `json:"configuration"`
	// Tools is the assembled set before the input narrowed it; 0 if that is just the declared tools.
	Tools int64 `json:"tools,omitzero"`
	// Environment is 0 if there are no runners.
	Environment int64         `json:"environment,omitzero"`
	Values      prompt.Values `json:"values,omitzero"`
	History     span          `json:"history,omitzero"`
	// Tokens is what its text and its tools cost, and Files how many files it has.
	Tokens int `json:"tokens,omitzero"`
	Files  int `json:"files,omitzero"`
	// Reported is set if the turn ran elsewhere, and so has no prompt to render.
	Reported bool `json:"reported,omitzero"`
}

// span is the part of a conversation that a capture replays, or that a compaction covers.
type span struct {
	// Summary is the position of the compaction whose text comes first.
	Summary int `json:"summary,omitzero"`
	From    int `json:"from,omitzero"`
	To      int `json:"to,omitzero"`
	Skipped int `json:"skipped,omitzero"`
	// Fresh is the position from which turns follow the very prompt that they ran with; 0 if none does.
	Fresh int `json:"fresh,omitzero"`
	// Room is the tokens that a compaction's transcript may take.
	Room int `json:"room,omitzero"`
	// Redactions is the sum of those of its turns, as it froze them. The sum differs once they have lost another text.
	Redactions int64 `json:"redactions,omitzero"`
}

// NodeID returns the capture's id in the API.
func (c *Capture) NodeID() node.ID { return node.Capture.Row(c.ID) }

// RevisionKey returns the key of the revision that it froze; the zero key unless that came from the agent's own history.
func (c *Capture) RevisionKey() node.Key { return node.KeyOf(c.AgentID, c.revision) }

// HistorySkipped counts the earlier turns that were dropped for lack of room.
func (c *Capture) HistorySkipped() int { return c.recipe.History.Skipped }

var captureCache = database.NewCache[int64](func(*Capture) int { return 256 })

func load(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Capture, error) {
	return captureCache.Get(r, ids, func(missing []int64) (map[int64]*Capture, error) {
		rows, err := database.From[ent.Capture](database.In(capture.FieldID, missing)).All(ctx, r)
		captures := make(map[int64]*Capture, len(rows))
		for _, row := range rows {
			if captures[row.ID], err = captureOf(row); err != nil {
				break
			}
		}
		return captures, err
	})
}

func captureOf(row *ent.Capture) (*Capture, error) {
	c := &Capture{
		ID: row.ID, AgentID: row.AgentID, TurnKey: node.KeyOf(row.ConversationID, row.Position), Digest: row.Digest,
		FrozenAt: row.FrozenAt, Source: row.Source, Sequence: row.Sequence, Label: row.Label,
		revision: row.Revision, manifestID: row.ManifestID, cleared: row.Digest == "",
	}
	return c, exact.Unmarshal(exact.JSON(row.Recipe), &c.recipe)
}
