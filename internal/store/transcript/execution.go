package transcript

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// Execution is one candidate answer: a capture with a model plan.
type Execution ent.Execution

// NodeID returns the execution's id in the API.
func (e *Execution) NodeID() node.ID { return node.Execution.Row(e.ID) }

// PageCursor marks it among the executions.
func (e *Execution) PageCursor() string {
	return database.Cursor(execution.Table, execution.FieldID, e.ID)
}

// TurnKey returns the key of the turn that it answers.
func (e *Execution) TurnKey() node.Key { return node.KeyOf(e.ConversationID, e.Position) }

// Plans are stored as content, since nearly all of an agent's executions have the same one.
var Plans = content.NewKind(content.Decode[model.Plan])

// PutPlan stores the plan of an execution. One that may hold words of the conversation's own is erased with it.
func PutPlan(ctx context.Context, tx *database.Tx, c *Conversation, plan model.Plan) (int64, error) {
	id, _, err := content.Encode(plan).PutFor(ctx, tx, c.User(plan.ProviderOptions != nil || len(plan.Declared) > 0 || plan.Attempts != nil))
	return id, err
}

// Save stores a new execution, or what may have changed of an old one.
func (e *Execution) Save(ctx context.Context, tx *database.Tx) error {
	if err := tx.Put(ctx, (*ent.Execution)(e)); err != nil {
		return err
	}
	refCache.Put(tx, e.ID, e.ref())
	return nil
}

// ExecutionRef is the part of an execution that must be known before its conversation can be locked. It never changes.
type ExecutionRef struct {
	Turn      node.Key
	CaptureID int64
}

func (e *Execution) ref() ExecutionRef { return ExecutionRef{e.TurnKey(), e.CaptureID} }

var refCache = database.NewCache[int64](func(ExecutionRef) int { return 0 })

// ExecutionRefs loads the turns and captures of executions.
func ExecutionRefs(ctx context.Context, r database.Reader, ids []int64) (map[int64]ExecutionRef, error) {
	return refCache.Get(r, ids, func(missing []int64) (map[int64]ExecutionRef, error) {
		query := database.From[ent.Execution](database.In(execution.FieldID, missing)).
			Only(execution.FieldID, execution.FieldConversationID, execution.FieldPosition, execution.FieldCaptureID)
		return database.Index(ctx, r, query, func(row ent.Execution) (int64, ExecutionRef) { return row.ID, (*Execution)(&row).ref() })
	})
}

// ReadExecutions reads the executions that pass where, oldest first.
func ReadExecutions(ctx context.Context, r database.Reader, where ...database.Predicate) ([]*Execution, error) {
	rows, err := database.From[ent.Execution](where...).All(ctx, r)
	found := collect.Map(rows, func(row *ent.Execution) *Execution { return (*Execution)(row) })
	slices.SortFunc(found, OldestFirst) // in SQL it would tempt the planner off the right index
	return found, err
}

// OldestFirst orders executions by when they started.
func OldestFirst(a, b *Execution) int { return cmp.Compare(a.ID, b.ID) }

// Executions reads executions by id.
func Executions(ctx context.Context, r database.Reader, ids []int64) (map[int64]*Execution, error) {
	if ids = collect.Distinct(ids); len(ids) == 0 {
		return map[int64]*Execution{}, nil
	}
	found, err := ReadExecutions(ctx, r, database.In(execution.FieldID, ids))
	return collect.By(found, func(e *Execution) int64 { return e.ID }), err
}

// Candidates reads the executions of turns, oldest first.
func Candidates(ctx context.Context, r database.Reader, turns []node.Key) (map[node.Key][]*Execution, error) {
	if turns = collect.Distinct(turns); len(turns) == 0 {
		return nil, nil
	}
	found, err := ReadExecutions(ctx, r, database.At(execution.FieldConversationID, execution.FieldPosition, turns))
	return collect.GroupBy(found, (*Execution).TurnKey), err
}

// Active returns the candidate that stands for its turn: the newest to complete, or else the newest.
func Active(candidates []*Execution) *Execution {
	for _, e := range slices.Backward(candidates) {
		if e.Status == lifecycle.Completed {
			return e
		}
	}
	return candidates[len(candidates)-1]
}

// ExecutionsOf is the topic of the executions of a Human's agents.
func ExecutionsOf(humanID int64) database.Topic { return database.TopicOf("executions", humanID) }
