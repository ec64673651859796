// Package conversation holds the use cases that move a conversation on: its queue of inputs, its
// turns, their executions and their tool calls.
//
// Amber decides and records. The agent's runtime calls the model and reports back, and executors
// run the tools. Each report is one transition, made under the conversation's lock.
package conversation

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Service runs the use cases of conversations.
type Service struct {
	db *database.DB
	r  *database.Reader

	serving context.Context
	drain   context.CancelFunc
}

// NewService returns the use cases over db.
func NewService(db *database.DB) *Service {
	s := &Service{db: db, r: &db.Reader}
	s.serving, s.drain = context.WithCancel(context.Background())
	return s
}

// Drain ends the long polls, now and from now on, so that a shutdown need not wait for them.
func (s *Service) Drain() { s.drain() }

const (
	maxTitle        = 256
	maxParticipants = 100
)

// NewConversation asks for a conversation.
type NewConversation struct {
	Workspace node.ID
	// Answerer is the viewer unless named.
	Answerer     *node.ID
	Participants []node.ID
	Title        *string
}

// Create opens a conversation in a workspace that the viewer may enter, with an agent that answers the viewer.
func (s *Service) Create(ctx context.Context, v *account.Viewer, in NewConversation) (*transcript.Conversation, error) {
	if in.Title != nil && *in.Title != "" {
		if f := fault.Text(fault.Path{"title"}, *in.Title, maxTitle); f != nil {
			return nil, f
		}
	}
	workspace, err := account.Find(ctx, s.r, v, in.Workspace, "workspace")
	if err != nil {
		return nil, err
	}
	if workspace.Kind != access.Workspace {
		return nil, account.NotFound("workspace", "workspace")
	}
	answerer, err := account.Find(ctx, s.r, v, *cmp.Or(in.Answerer, new(v.Profile.NodeID())), "answerer")
	if err != nil {
		return nil, err
	}
	if answerer.Kind != access.Agent {
		return nil, fault.New(fault.NotAgent, "a conversation's answerer is an agent: name one").At("answerer")
	}
	if err := mayAddress(v, answerer); err != nil {
		return nil, err
	}
	invited, err := s.participants(ctx, v, in.Participants)
	if err != nil {
		return nil, err
	}
	c := &transcript.Conversation{WorkspaceID: workspace.ID, CreatorID: v.ID, AnswererID: answerer.ID, Title: in.Title}
	for _, p := range slices.Concat([]*account.Owner{v.Profile}, invited) {
		c.Participants, c.Seats = append(c.Participants, p.ID), append(c.Seats, p.ID, p.StewardID)
	}
	c.Participants = collect.Distinct(c.Participants)
	c.Seats = collect.Distinct(append(c.Seats, answerer.ID, answerer.CreatorID, answerer.StewardID))
	return database.Writing(ctx, s.db, func(tx *database.Tx) (*transcript.Conversation, error) { return insertConversation(ctx, tx, *c) })
}

func mayAddress(v *account.Viewer, agent *account.Owner) error {
	if v.CanUse(agent.Party) {
		return nil
	}
	return account.Forbidden("%s answers only its steward's circle", agent.Handle)
}

func (s *Service) participants(ctx context.Context, v *account.Viewer, ids []node.ID) ([]*account.Owner, error) {
	if len(ids) > maxParticipants {
		return nil, fault.Path{"participants"}.Invalid("a conversation has at most %d participants", maxParticipants)
	}
	owners, err := account.Visible(ctx, s.r, v, collect.Map(ids, func(id node.ID) int64 { return id.Row(node.Owner) }))
	if err != nil {
		return nil, err
	}
	profiles := make([]*account.Owner, len(ids))
	for i, id := range ids {
		p := owners[id.Row(node.Owner)]
		if p == nil || !p.IsMember() || p.RemovedAt != nil {
			return nil, account.NotFound("profile", "participants", strconv.Itoa(i))
		}
		profiles[i] = p
	}
	return profiles, nil
}

func insertConversation(ctx context.Context, tx *database.Tx, c transcript.Conversation) (*transcript.Conversation, error) {
	row, err := tx.Conversation.Create().SetPublicID(account.NewPublicID()).SetWorkspaceID(c.WorkspaceID).SetCreatorID(c.CreatorID).
		SetAnswererID(c.AnswererID).SetParentID(c.ParentID).SetRootID(c.RootID).SetDepth(c.Depth).
		SetNillableTitle(c.Title).SetCreatedAt(tx.Now()).Save(ctx)
	if err != nil {
		return nil, err
	}
	c.ID, c.PublicID, c.CreatedAt = row.ID, row.PublicID.String(), row.CreatedAt
	return &c, tx.Seat.CreateBulk(collect.Map(c.Seats, func(id int64) *ent.SeatCreate {
		return tx.Seat.Create().SetConversationID(c.ID).SetProfileID(id).SetParticipant(slices.Contains(c.Participants, id))
	})...).Exec(ctx)
}
