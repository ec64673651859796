package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
)

// NewExecutor asks for an executor.
type NewExecutor struct {
	Kind        access.ExecutorKind
	DisplayName string
	// Agent is whose application it is; the viewer unless named.
	Agent      *node.ID
	AccessMode access.Mode
}

// RegisterExecutor adds an executor with its first token. A Human registers their own runners and
// providers and their agents' applications, an agent its own application, and an admin account-wide ones.
func (s *Service) RegisterExecutor(ctx context.Context, v *Viewer, in NewExecutor) (Issued[*Executor], error) {
	in.AccessMode = cmp.Or(in.AccessMode, access.Private)
	if f := fault.Text(fault.Path{"display_name"}, in.DisplayName, maxName); f != nil {
		return Issued[*Executor]{}, f
	}
	return administer(ctx, s.db, v, func(tx *database.Tx) (none Issued[*Executor], err error) {
		holder, err := in.holder(ctx, tx, v)
		if err != nil {
			return none, err
		}
		row, err := tx.Executor.Create().SetPublicID(NewPublicID()).SetKind(in.Kind).SetAccessMode(in.AccessMode).
			SetDisplayName(in.DisplayName).SetHolderID(holder.ID).SetCircleID(holder.HumanID()).Save(ctx)
		if err != nil {
			return none, err
		}
		e, err := findExecutor(ctx, &tx.Reader, v, node.Executor.Row(row.ID))
		if err != nil {
			return none, err
		}
		first, err := mint(ctx, tx, e.Holder(), nil, nil)
		return Issued[*Executor]{e, first.Secret}, err
	})
}

func (in NewExecutor) holder(ctx context.Context, tx *database.Tx, v *Viewer) (*Owner, error) {
	switch {
	case in.Kind == access.Application && in.AccessMode != access.Private:
		return nil, fault.Path{"access_mode"}.Invalid("an application serves one agent, so it cannot be account-wide")
	case in.Kind == access.Application:
		return agentWithoutApplication(ctx, tx, v, *cmp.Or(in.Agent, new(v.Profile.NodeID())))
	case in.Agent != nil:
		return nil, fault.Path{"agent"}.Invalid("only an application belongs to an agent")
	case v.Kind != access.Human:
		return nil, Forbidden("an agent registers only its own application")
	case in.AccessMode == access.AccountWide && !v.IsAdmin():
		return nil, Forbidden("only an admin registers an account-wide executor")
	}
	return v.Profile, nil
}

func agentWithoutApplication(ctx context.Context, tx *database.Tx, v *Viewer, id node.ID) (*Owner, error) {
	agent, err := findProfile(ctx, &tx.Reader, id, "agent")
	switch {
	case err != nil:
		return nil, err
	case agent.Kind != access.Agent:
		return nil, fault.New(fault.NotAgent, "an application belongs to an agent: name one of yours").At("agent")
	case !v.Manages(agent.Party):
		return nil, Forbidden("only %s and its steward register its application", agent.Handle)
	case agent.DeclaredName != "":
		return nil, fault.Path{"agent"}.Invalid("%s is a named agent, which uses its declarer's application", agent.Handle)
	}
	has, err := tx.Executor.Query().Where(executor.HolderID(agent.ID), executor.RemovedAtIsNil()).Exist(ctx)
	if err == nil && has {
		return nil, fault.New(fault.NameTaken, "%s has an application: issue that one a token, or remove it first", agent.Handle).At("agent")
	}
	return agent, err
}

// RemoveExecutor ends an executor and its tokens. Whoever may register it may remove it.
func (s *Service) RemoveExecutor(ctx context.Context, v *Viewer, id node.ID) (*Executor, error) {
	return administer(ctx, s.db, v, func(tx *database.Tx) (*Executor, error) {
		e, err := findExecutor(ctx, &tx.Reader, v, id, "id")
		if err != nil {
			return nil, err
		}
		if v.ID != e.HolderID && v.ID != e.CircleID && (e.Mode != access.AccountWide || !v.IsAdmin()) {
			return nil, Forbidden("only its manager removes an executor, or an admin if it is account-wide")
		}
		now := tx.Now()
		if err := tx.Executor.Update().Where(executor.ID(e.ID)).SetRemovedAt(now).Exec(ctx); err != nil {
			return nil, err
		}
		return e, tx.Token.Update().Where(token.HolderID(e.HolderID), token.ExecutorID(e.ID), token.RevokedAtIsNil()).
			SetRevokedAt(now).Exec(ctx)
	})
}

// Announce replaces what the viewer, an executor, says that it serves.
func (s *Service) Announce(ctx context.Context, v *Viewer, announcement tool.Announcement) (*Executor, error) {
	return database.Writing(ctx, s.db, func(tx *database.Tx) (*Executor, error) {
		e, err := OwnExecutor(ctx, &tx.Reader, v)
		if err != nil {
			return nil, err
		}
		e.Announcement = content.Encode(announcement)
		id, _, err := e.Announcement.Put(ctx, tx, e.HolderID)
		if err != nil {
			return nil, err
		}
		return e, tx.Executor.Update().Where(executor.ID(e.ID)).SetAnnouncementID(id).Exec(ctx)
	})
}
