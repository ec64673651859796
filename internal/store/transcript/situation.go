package transcript

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/store/database"
)

// Situation is all that can change of a conversation, but for its calls, as of one moment.
type Situation struct {
	Conversation *Conversation
	// Sequence counts the transitions of the conversation's whole tree.
	Sequence int
	// Queued counts the inputs that wait.
	Queued int
	// Candidates are the executions of the last turn, oldest first.
	Candidates []*Execution
}

var situationSQL = `
SELECT top.sequence, (SELECT count(*) FROM inputs WHERE conversation_id = $1 AND position IS NULL), ` + executionRows.Selection() + `
FROM conversations top LEFT JOIN executions
  ON executions.conversation_id = $1 AND executions.position = (SELECT max(position) FROM turns WHERE conversation_id = $1)
WHERE top.id = $2`

// Top returns the id of the conversation's topmost ancestor, or else its own.
func (c *Conversation) Top() int64 { return cmp.Or(c.RootID, c.ID) }

// ReadSituation reads how a conversation stands, in one statement.
func ReadSituation(ctx context.Context, r *database.Reader, c *Conversation) (*Situation, error) {
	s := Situation{Conversation: c}
	var row ent.Execution
	err := r.Each(ctx, situationSQL, []any{c.ID, c.Top()}, append([]any{&s.Sequence, &s.Queued}, executionRows.Addresses(&row)...), func() {
		if row.ID != 0 {
			s.Candidates = append(s.Candidates, new(Execution(row)))
		}
	})
	slices.SortFunc(s.Candidates, OldestFirst)
	return &s, err
}

// Count notes an input that is about to be saved: a new one, or one that has waited until now.
func (s *Situation) Count(in *Input) {
	if in.ID != 0 {
		s.Queued--
	}
	if in.Position == nil {
		s.Queued++
	}
}

// Start notes a new execution: of the last turn, or the first of the next.
func (s *Situation) Start(e *Execution) {
	if len(s.Candidates) > 0 && s.Candidates[0].Position != e.Position {
		s.Candidates = nil
	}
	s.Candidates = append(s.Candidates, e)
}

// Clone returns a copy whose executions can be moved without moving those of s.
func (s *Situation) Clone() *Situation {
	clone := *s
	clone.Candidates = collect.Map(s.Candidates, func(e *Execution) *Execution { return new(*e) })
	return &clone
}

// Size is roughly the bytes that s holds.
func (s *Situation) Size() (bytes int) {
	for _, e := range s.Candidates {
		bytes += 512 + size(e.Answer) + size(e.Feedback)
	}
	return bytes
}
