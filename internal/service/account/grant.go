package account

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/grant"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// NewAccess asks to replace what a Human may do with an agent.
type NewAccess struct {
	Agent, Member node.ID
	Permissions   []access.Permission
}

// SetAccess gives a Human permissions for an agent and its named agents, in place of those that they had. Only its steward may.
func SetAccess(ctx context.Context, v *Viewer, in NewAccess) (Changed, error) {
	return administer(ctx, v, func(tx *database.Tx) (Changed, error) {
		agent, err := findStewarded(ctx, tx, v, in.Agent, "grants access to it")
		if err != nil {
			return Changed{}, err
		}
		member, err := findHuman(ctx, tx, in.Member, "member")
		if err != nil {
			return Changed{}, err
		}
		if member.ID == agent.StewardID {
			return Changed{}, fault.Path{"member"}.Invalid("%s is the steward, and has every permission", member.Handle)
		}
		row, err := grantRow(ctx, tx, agent, member.ID)
		if err != nil {
			return Changed{}, err
		}
		before := row.Permissions
		if row.Permissions = access.PermissionsOf(in.Permissions...); row.Permissions == before {
			return Changed{Owner: agent}, nil
		}
		if err := tx.Lock(ctx, agent.ChangeLock(), member.Lock()); err != nil {
			return Changed{}, err
		}
		if err := putGrant(ctx, tx, row); err != nil {
			return Changed{}, err
		}
		if err := recordSettings(ctx, tx, v, agent, history.Setting{Path: fault.Path{"access", member.Handle}, Before: permissionsJSON(before), After: permissionsJSON(row.Permissions)}); err != nil {
			return Changed{}, err
		}
		return changedBy(ctx, tx, agent)
	})
}

// permissionsJSON returns nil for no permissions, so that a first grant shows as added and not as changed.
func permissionsJSON(set access.Permissions) exact.JSON {
	if set == 0 {
		return nil
	}
	return exact.Marshal(set.List())
}

// grantRow returns a new row if there is none.
func grantRow(ctx context.Context, tx *database.Tx, agent *directory.Owner, memberID int64) (*ent.Grant, error) {
	row, err := database.From[ent.Grant](grant.MemberID(memberID), grant.AgentID(agent.ID)).First(ctx, tx)
	return cmp.Or(row, &ent.Grant{MemberID: memberID, AgentID: agent.ID}), err
}

// putGrant needs the member's lock.
func putGrant(ctx context.Context, tx *database.Tx, row *ent.Grant) error {
	if _, err := tx.Update(ctx, ent.OwnerUpdate{}.SetHasGrants(true), owner.ID(row.MemberID)); err != nil {
		return err
	}
	return tx.Put(ctx, row)
}

// findStewarded returns the agent that an input's field names, if the viewer is its steward. action ends the refusal of anyone else.
func findStewarded(ctx context.Context, tx *database.Tx, v *Viewer, id node.ID, action string) (*directory.Owner, error) {
	agent, err := findProfile(ctx, tx, id, "agent")
	switch {
	case err != nil:
		return nil, err
	case agent.Kind != access.Agent:
		return nil, fault.New(fault.NotAgent, "%s is no agent", agent.Handle).At("agent")
	case !v.CanGrant(agent.Party):
		return nil, Forbidden("only %s's steward %s", agent.Handle, action)
	case agent.DeclaredName != "":
		return nil, fault.Path{"agent"}.Invalid("%s is a named agent, and follows its declarer", agent.Handle)
	}
	return agent, nil
}

func findHuman(ctx context.Context, r database.Reader, id node.ID, field string) (*directory.Owner, error) {
	human, err := findProfile(ctx, r, id, field)
	if err == nil && human.Kind != access.Human {
		return nil, fault.Path{field}.Invalid("%s is an agent: name a Human", human.Handle)
	}
	return human, err
}

// Grant is what one Human may do with an agent.
type Grant struct {
	Member      *directory.Owner
	Permissions []access.Permission
}

// Access lists, for each agent that the viewer may read, its steward and then the present Humans who have a grant, by handle.
func Access(ctx context.Context, v *Viewer, agents []*directory.Owner) (map[*directory.Owner][]*Grant, error) {
	agents = slices.DeleteFunc(slices.Clone(agents), func(o *directory.Owner) bool { return !v.May(access.Read, o.Party) })
	query := database.From[ent.Grant](database.In(grant.FieldAgentID, collect.Map(agents, (*directory.Owner).ApplicationHolder)), grant.PermissionsNEQ(0))
	rows, err := query.All(ctx, v.DB)
	if err != nil {
		return nil, err
	}
	members, err := directory.Owners(ctx, v.DB, append(collect.Map(rows, func(row *ent.Grant) int64 { return row.MemberID }), collect.Map(agents, (*directory.Owner).HumanID)...))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(rows, func(a, b *ent.Grant) int { return cmp.Compare(members[a.MemberID].Handle, members[b.MemberID].Handle) })
	byAgent, lists := collect.GroupBy(rows, func(row *ent.Grant) int64 { return row.AgentID }), map[*directory.Owner][]*Grant{}
	for _, agent := range agents {
		steward := members[agent.StewardID]
		lists[agent] = []*Grant{{steward, steward.Permissions(agent.Party).List()}}
		for _, row := range byAgent[agent.ApplicationHolder()] {
			if member := members[row.MemberID]; member.RemovedAt == nil {
				lists[agent] = append(lists[agent], &Grant{member, row.Permissions.List()})
			}
		}
	}
	return lists, nil
}
