package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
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
func RegisterExecutor(ctx context.Context, v *Viewer, in NewExecutor) (Issued[*directory.Executor], error) {
	in.AccessMode = cmp.Or(in.AccessMode, access.Private)
	if f := fault.Text(fault.Path{"display_name"}, in.DisplayName, maxName); f != nil {
		return Issued[*directory.Executor]{}, f
	}
	return administer(ctx, v, func(tx *database.Tx) (none Issued[*directory.Executor], err error) {
		holder, err := in.holder(ctx, tx, v)
		if err != nil {
			return none, err
		}
		row := &ent.Executor{
			PublicID: directory.NewPublicID(), Kind: in.Kind, AccessMode: in.AccessMode, DisplayName: in.DisplayName, HolderID: holder.ID, HumanID: holder.HumanID(),
		}
		if err := tx.Insert(ctx, row); err != nil {
			return none, err
		}
		e, err := findExecutor(ctx, tx, v, node.Executor.Row(row.ID))
		if err != nil {
			return none, err
		}
		first, err := mint(ctx, tx, e.Holder(), TokenTerms{})
		return Issued[*directory.Executor]{e, first.Secret}, err
	})
}

func (in NewExecutor) holder(ctx context.Context, tx *database.Tx, v *Viewer) (*directory.Owner, error) {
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

func agentWithoutApplication(ctx context.Context, tx *database.Tx, v *Viewer, id node.ID) (*directory.Owner, error) {
	agent, err := findProfile(ctx, tx, id, "agent")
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
	has, err := database.From[ent.Executor](executor.HolderID(agent.ID), executor.RemovedAtIsNil()).Exists(ctx, tx)
	if err == nil && has {
		return nil, fault.New(fault.NameTaken, "%s has an application: issue that one a token, or remove it first", agent.Handle).At("agent")
	}
	return agent, err
}

// RemoveExecutor ends an executor and its tokens. Whoever may register it may remove it.
func RemoveExecutor(ctx context.Context, v *Viewer, id node.ID) (*directory.Executor, error) {
	return administer(ctx, v, func(tx *database.Tx) (*directory.Executor, error) {
		e, err := findExecutor(ctx, tx, v, id, "id")
		if err != nil {
			return nil, err
		}
		if v.ID != e.HolderID && v.ID != e.HumanID && (e.Mode != access.AccountWide || !v.IsAdmin()) {
			return nil, Forbidden("only its manager removes an executor, or an admin if it is account-wide")
		}
		now := new(tx.Now())
		if _, err := tx.Update(ctx, ent.ExecutorUpdate{}.SetRemovedAt(now), executor.ID(e.ID)); err != nil {
			return nil, err
		}
		_, err = tx.Update(ctx, ent.TokenUpdate{}.SetRevokedAt(now), token.HolderID(e.HolderID), token.ExecutorID(e.ID), token.RevokedAtIsNil())
		return e, err
	})
}
