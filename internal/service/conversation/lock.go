package conversation

import (
	"context"

	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// lastSeen has, for each tree, how this replica's last transition left its conversation. It is only
// a guess at the present: the lock compares its sequence with the row's.
var lastSeen = database.NewCache[int64]((*transcript.Situation).Size)

// lock takes the lock of a conversation's tree, and returns how the conversation stands under it.
func lock(ctx context.Context, tx *database.Tx, c *transcript.Conversation) (s *transcript.Situation, err error) {
	if !tx.MayPresume() {
		if _, err := tx.Advance(ctx, conversation.Table, c.Top()); err != nil {
			return nil, err
		}
		return transcript.ReadSituation(ctx, &tx.Reader, c)
	}
	if s = lastSeen.Take(&tx.Reader, c.Top()); s == nil || s.Conversation.ID != c.ID {
		if s, err = transcript.ReadSituation(ctx, tx.Outside(), c); err != nil {
			return nil, err
		}
	}
	s.Sequence = tx.Presume(conversation.Table, c.Top(), s.Sequence)
	return s, nil
}

// situation returns how a conversation of the locked tree stands. Its executions are those that the runs move.
func (t *transition) situation(ctx context.Context, c *transcript.Conversation) (*transcript.Situation, error) {
	if s := t.situations[c.ID]; s != nil {
		return s, nil
	}
	s, err := transcript.ReadSituation(ctx, t.r, c)
	if err != nil {
		return nil, err
	}
	for i, e := range s.Candidates {
		if r := t.runs[e.ID]; r != nil {
			s.Candidates[i] = r.Execution
		}
	}
	t.situations[c.ID] = s
	return s, nil
}

func (t *transition) past(ctx context.Context, c *transcript.Conversation) (transcript.Past, error) {
	s, err := t.situation(ctx, c)
	if err != nil {
		return transcript.Past{}, err
	}
	return transcript.PastOf(ctx, t.r, c.ID, s.Candidates)
}
