package turns

import (
	"cmp"
	"context"
	"errors"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Report is a turn that an application ran by itself.
type Report struct {
	// Agent is the viewer unless named.
	Agent *node.ID
	// Sequence is the agent's change whose declaration it ran with, and Label what led there.
	Sequence       *int
	Label          *string
	Thread         *string
	IdempotencyKey string
	EndUser        *string
	Metadata       exact.JSON
	Exchanges      []SentExchange
}

func (in Report) check() error {
	var faults fault.List
	faults.Add(admission.CheckKey(&in.IdempotencyKey), fault.AtLeast(fault.Path{"sequence"}, in.Sequence, 1))
	if in.Label != nil {
		faults.Add(declaration.CheckName(*in.Label, fault.Path{"label"}))
	}
	if in.Thread != nil {
		faults.Add(fault.Text(fault.Path{"thread"}, *in.Thread, admission.MaxKey))
	}
	faults.Add(fault.In(conversation.CheckEndUser(in.EndUser))...)
	faults.Add(admission.CheckMetadata(in.Metadata)...)
	faults.Add(checkExchanges(in.Exchanges)...)
	return faults.Err()
}

var errKeyTaken = errors.New("the idempotency key was taken meanwhile")

// RecordTurn stores a turn as it ran, and neither queues nor judges anything. It is for whoever manages the agent.
func RecordTurn(ctx context.Context, v *account.Viewer, in Report) (*transcript.Execution, error) {
	agent, err := in.findAgent(ctx, v)
	if err := cmp.Or(err, in.check()); err != nil {
		return nil, err
	}
	change, err := in.findChange(ctx, v.DB, agent)
	if err != nil {
		return nil, err
	}
	envelope := admission.EnvelopeOf(nil, in.Sequence, in.Label, in.Thread, in.EndUser, string(in.Metadata), in.Exchanges)
	for {
		switch first, err := transcript.FindReported(ctx, v.DB, agent.ID, in.IdempotencyKey); {
		case err != nil:
			return nil, err
		case first != nil && differs(first.Envelope, envelope):
			return nil, mismatch()
		case first != nil:
			return first, nil
		}
		turn, err := readExchanges(ctx, v.DB, in.Exchanges)
		if err != nil {
			return nil, err
		}
		turn.execution.Envelope = envelope
		e, err := database.Writing(ctx, v.DB, nil, func(tx *database.Tx) (*transcript.Execution, error) {
			return in.store(ctx, tx, v.ID, agent, change, turn)
		})
		if !errors.Is(err, errKeyTaken) {
			return e, err
		}
	}
}

func (in Report) findAgent(ctx context.Context, v *account.Viewer) (*directory.Owner, error) {
	switch agent, err := account.Find(ctx, v, *cmp.Or(in.Agent, new(v.Profile.NodeID())), "agent"); {
	case err != nil:
		return nil, err
	case agent.Kind != access.Agent:
		return nil, fault.New(fault.NotAgent, "a turn is an agent's: name one").At("agent")
	case !v.Manages(agent.Party):
		return nil, account.Forbidden("only %s, its declarer and its steward may record its turns", agent.Handle)
	default:
		return agent, nil
	}
}

// findChange returns nil if the report names none.
func (in Report) findChange(ctx context.Context, r database.Reader, agent *directory.Owner) (*history.Change, error) {
	if in.Sequence == nil {
		return nil, nil
	}
	change, err := database.Only(ctx, r, history.Changes, node.KeyOf(agent.ID, *in.Sequence))
	if change == nil && err == nil {
		return nil, account.NotFound("change", "sequence")
	}
	return change, err
}

func (in Report) store(ctx context.Context, tx *database.Tx, posterID int64, agent *directory.Owner, change *history.Change, turn *reportedTurn) (*transcript.Execution, error) {
	conv, err := in.enter(ctx, tx, posterID, agent)
	if err != nil {
		return nil, err
	}
	past, err := transcript.ReadPast(ctx, tx, conv.ID)
	if err != nil {
		return nil, err
	}
	key, terms := node.KeyOf(conv.ID, past.Last.Position()+1), transcript.Terms{Metadata: in.Metadata}
	posted := &transcript.Input{Terms: terms, Input: ent.Input{
		ConversationID: conv.ID, PosterID: posterID, State: lifecycle.InputMaterialized, Position: &key.Number,
		CreatedAt: tx.Now(), Text: turn.prompt, RawTerms: string(exact.Marshal(terms)),
	}}
	if err := posted.Save(ctx, tx); err != nil {
		return nil, err
	}
	if err := past.Append(ctx, tx, lifecycle.Reply, posted, posted.CreatedAt); err != nil {
		return nil, err
	}
	frozen, err := capture.StoreReported(ctx, tx, conv, key, posted.Post(), change, optional.Value(in.Label))
	if err != nil {
		return nil, err
	}
	e, err := turn.store(ctx, tx, conv, frozen)
	if err != nil {
		return nil, err
	}
	log := &ent.ExchangeLog{ExecutionID: e.ID, AgentID: agent.ID, IdempotencyKey: &in.IdempotencyKey, Packed: turn.packed}
	if err := tx.InsertUnlessTaken(ctx, log); err != nil || log.ID == 0 {
		return nil, cmp.Or(err, errKeyTaken)
	}
	tx.Wake(transcript.ExecutionsOf(agent.HumanID()))
	return e, nil
}

// enter finds or makes the turn's conversation, which no one else can add to until tx ends.
func (in Report) enter(ctx context.Context, tx *database.Tx, creatorID int64, agent *directory.Owner) (_ *transcript.Conversation, err error) {
	c := transcript.Conversation{WorkspaceID: agent.HumanID(), CreatorID: creatorID, AnswererID: agent.ID, Reported: true, Thread: optional.Value(in.Thread)}
	c.SetReaders(agent, nil)
	tx.Concerns(collect.Map(c.Readers, transcript.ReaderTopic)...)
	if in.EndUser != nil {
		if c.EndUserID, err = transcript.EnsureEndUser(ctx, tx, agent.ID, *in.EndUser); err != nil {
			return nil, err
		}
	}
	return c.EnsureThread(ctx, tx)
}
