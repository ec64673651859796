package transcript

import (
	"context"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/ent/turn"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/store/database"
)

// Turn is one position of a conversation. It never changes.
type Turn struct {
	Key  node.Key
	Kind lifecycle.TurnKind
	// InputID and PosterID are, for a compaction, those of the input that waits on it.
	InputID, PosterID int64
	CreatedAt         time.Time
	// Replies counts the turns up to this one that are replies.
	Replies int
	// Summary is the position of the compaction that was in force when it began; 0 if none was.
	Summary int
}

// NodeID returns the turn's id in the API.
func (t *Turn) NodeID() node.ID { return node.Turn.At(t.Key) }

// PageCursor marks it among its conversation's turns.
func (t *Turn) PageCursor() string {
	return database.Cursor(turn.Table, turn.FieldPosition, t.Position())
}

// Position returns its number in the conversation.
func (t *Turn) Position() int { return t.Key.Number }

var turnCache = database.NewCache[node.Key](func(*Turn) int { return 0 })

func turnOf(row ent.Turn) (node.Key, *Turn) {
	key := node.KeyOf(row.ConversationID, row.Position)
	return key, &Turn{key, row.Kind, row.InputID, row.PosterID, row.CreatedAt, row.Replies, row.Summary}
}

// Turns loads turns by key.
func Turns(ctx context.Context, r database.Reader, keys []node.Key) (map[node.Key]*Turn, error) {
	return turnCache.Get(r, keys, func(missing []node.Key) (map[node.Key]*Turn, error) {
		return database.Index(ctx, r, database.From[ent.Turn](database.At(turn.FieldConversationID, turn.FieldPosition, missing)), turnOf)
	})
}

// Past is how far a conversation has come. Only its last turn can still change.
type Past struct {
	// Last is the zero Turn in a conversation that has none.
	Last Turn
	// Candidates are the executions of the last turn, oldest first.
	Candidates []*Execution
}

// ReadPast reads the end of a conversation.
func ReadPast(ctx context.Context, r database.Reader, conversationID int64) (Past, error) {
	candidates, err := ReadExecutions(ctx, r, execution.ConversationID(conversationID),
		database.Greatest(execution.FieldPosition, turn.Table, turn.FieldPosition, turn.ConversationID(conversationID)))
	if err != nil {
		return Past{}, err
	}
	return pastOf(ctx, r, conversationID, candidates)
}

// pastOf returns the end of a conversation whose last turn has the given executions.
func pastOf(ctx context.Context, r database.Reader, conversationID int64, candidates []*Execution) (Past, error) {
	if len(candidates) == 0 {
		return Past{Last: Turn{Key: node.Key{Parent: conversationID}}}, nil
	}
	last, err := database.Only(ctx, r, Turns, candidates[0].TurnKey())
	if err != nil {
		return Past{}, err
	}
	return Past{*last, candidates}, nil
}

// Before returns the conversation as it was when its last turn began.
func (p Past) Before(ctx context.Context, r database.Reader) (Past, error) {
	candidates, err := database.Only(ctx, r, Candidates, p.Last.Key.Previous())
	if err != nil {
		return Past{}, err
	}
	return pastOf(ctx, r, p.Last.Key.Parent, candidates)
}

// Open returns the execution that has yet to settle; nil if the conversation is idle.
func (p Past) Open() *Execution {
	if n := len(p.Candidates); n > 0 && p.Candidates[n-1].Status.Open() {
		return p.Candidates[n-1]
	}
	return nil
}

// Summary returns the position of the compaction in force; 0 if none is.
func (p Past) Summary() int {
	if p.Last.Kind == lifecycle.Compaction && !p.CompactionFailed() {
		return p.Last.Position()
	}
	return p.Last.Summary
}

// Reading returns what a provider last reported of the conversation's size.
func (p Past) Reading() model.Reading {
	if len(p.Candidates) == 0 {
		return model.Reading{}
	}
	return p.Candidates[len(p.Candidates)-1].Window().Reading
}

// CompactionFailed reports whether the last turn is a compaction that gave no summary.
func (p Past) CompactionFailed() bool {
	return p.Last.Kind == lifecycle.Compaction && Active(p.Candidates).Status != lifecycle.Completed
}

// Append records the next turn, for an input that has been saved.
func (p Past) Append(ctx context.Context, tx *database.Tx, kind lifecycle.TurnKind, in *Input, now time.Time) error {
	row := ent.Turn{
		ConversationID: p.Last.Key.Parent, Position: p.Last.Position() + 1, Kind: kind, InputID: in.ID, PosterID: in.PosterID, CreatedAt: now,
		Replies: p.Last.Replies, Summary: p.Summary(),
	}
	if kind == lifecycle.Reply {
		row.Replies++
	}
	key, stored := turnOf(row)
	turnCache.Put(tx, key, stored)
	postCache.Put(tx, in.ID, in.Post())
	return tx.Insert(ctx, &row)
}
