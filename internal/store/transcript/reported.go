package transcript

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/exchangelog"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/store/database"
)

// Reported refuses to run or keep anything in a conversation that only records what ran elsewhere.
const Reported fault.Code = "conversation_reported"

// CheckNotReported refuses the conversation that an input's field leads to, if its turns are reported.
func (c *Conversation) CheckNotReported(field string) error {
	if c.Reported {
		return fault.New(Reported, "this conversation only holds turns that ran elsewhere: add to it with recordTurn, or open another with createConversation").At(field)
	}
	return nil
}

// EnsureThread locks and returns the conversation that has c's answerer, end user and thread. It stores c if
// there is none, or if c has no thread. An erased conversation has given up its thread.
func (c Conversation) EnsureThread(ctx context.Context, tx *database.Tx) (*Conversation, error) {
	if c.Thread == "" {
		return c.Insert(ctx, tx)
	}
	query := database.From[ent.Conversation](conversation.AnswererID(c.AnswererID), conversation.EndUserID(c.EndUserID), conversation.Thread(c.Thread),
		database.Partial(conversation.FieldThread, "<> ''"), conversation.ErasedAtIsNil())
	var made *Conversation
	id, err := ensureLocked(ctx, tx, query, collect.Map(c.Readers, ReaderTopic), func() (_ int64, err error) {
		made, err = c.Insert(ctx, tx)
		return optional.Value(made).ID, err
	})
	if made != nil || err != nil {
		return made, err
	}
	return database.Only(ctx, tx, Conversations, id)
}

// FindReported returns the execution that was reported for an agent with a key; nil if none was.
func FindReported(ctx context.Context, r database.Reader, agentID int64, key string) (*Execution, error) {
	row, err := database.From[ent.ExchangeLog](exchangelog.AgentID(agentID), exchangelog.IdempotencyKey(key)).Only(exchangelog.FieldExecutionID).First(ctx, r)
	if row == nil {
		return nil, err
	}
	return database.Only(ctx, r, Executions, row.ExecutionID)
}

// PackedLogs reads the exchanges of those executions that were reported, still packed.
func PackedLogs(ctx context.Context, r database.Reader, executions []int64) (map[int64]string, error) {
	if len(executions) == 0 {
		return nil, nil
	}
	query := database.From[ent.ExchangeLog](database.In(exchangelog.FieldExecutionID, executions))
	return database.Index(ctx, r, query, func(row ent.ExchangeLog) (int64, string) { return row.ExecutionID, row.Packed })
}
