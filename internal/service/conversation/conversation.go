// Package conversation holds the use cases that open a conversation, and that read its inputs, turns,
// executions and tool calls. Package turns moves it on.
package conversation

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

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
	// EndUser names the customer of the answerer's for whom it is.
	EndUser *string
	Label   *string
}

// Create opens a conversation in a workspace that the viewer may enter, with an agent that answers the viewer.
func Create(ctx context.Context, v *account.Viewer, in NewConversation) (*transcript.Conversation, error) {
	if in.Title != nil && *in.Title != "" {
		if f := fault.Text(fault.Path{"title"}, *in.Title, maxTitle); f != nil {
			return nil, f
		}
	}
	workspace, err := account.Find(ctx, v, in.Workspace, "workspace")
	if err != nil {
		return nil, err
	}
	if workspace.Kind != access.Workspace {
		return nil, account.NotFound("workspace", "workspace")
	}
	answerer, err := account.Find(ctx, v, *cmp.Or(in.Answerer, new(v.Profile.NodeID())), "answerer")
	if err != nil {
		return nil, err
	}
	if answerer.Kind != access.Agent {
		return nil, fault.New(fault.NotAgent, "a conversation's answerer is an agent: name one").At("answerer")
	}
	if err := MayAddress(v, answerer); err != nil {
		return nil, err
	}
	invited, err := participants(ctx, v, in.Participants)
	if err != nil {
		return nil, err
	}
	c := &transcript.Conversation{WorkspaceID: workspace.ID, CreatorID: v.ID, AnswererID: answerer.ID, Title: in.Title, Label: optional.Value(in.Label)}
	c.SetReaders(answerer, slices.Concat([]*directory.Owner{v.Profile}, invited))
	if err := cmp.Or(checkEndUser(v, answerer, in.EndUser), CheckLabel(ctx, v, answerer, in.Label)); err != nil {
		return nil, err
	}
	return database.Writing(ctx, v.DB, nil, func(tx *database.Tx) (_ *transcript.Conversation, err error) {
		if in.EndUser != nil {
			tx.Concerns(collect.Map(c.Readers, transcript.ReaderTopic)...)
			if c.EndUserID, err = transcript.EnsureEndUser(ctx, tx, answerer.ID, *in.EndUser); err != nil {
				return nil, err
			}
		}
		return c.Insert(ctx, tx)
	})
}

// MayAddress refuses an agent that does not answer the viewer.
func MayAddress(v *account.Viewer, agent *directory.Owner) error {
	if v.CanUse(agent.Party) {
		return nil
	}
	return account.Forbidden("%s answers only its steward and their agents", agent.Handle)
}

func participants(ctx context.Context, v *account.Viewer, ids []node.ID) ([]*directory.Owner, error) {
	if len(ids) > maxParticipants {
		return nil, fault.Path{"participants"}.Invalid("a conversation has at most %d participants", maxParticipants)
	}
	owners, err := account.Owners(ctx, v, collect.Map(ids, func(id node.ID) int64 { return id.Row(node.Owner) }))
	if err != nil {
		return nil, err
	}
	profiles := make([]*directory.Owner, len(ids))
	for i, id := range ids {
		p := owners[id.Row(node.Owner)]
		if p == nil || !p.IsMember() || p.RemovedAt != nil {
			return nil, account.NotFound("profile", "participants", strconv.Itoa(i))
		}
		profiles[i] = p
	}
	return profiles, nil
}
