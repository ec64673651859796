package account

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// HasAgents refuses to remove a Human unless the request says what becomes of their agents.
const HasAgents fault.Code = "has_agents"

// Removal asks to take a member out of the account. A Human's agents go too if RemoveAgents is set, or to TransferTo.
type Removal struct {
	ID           node.ID
	RemoveAgents bool
	TransferTo   *node.ID
	KeepTokens   *bool
}

func (in Removal) check() error {
	switch {
	case in.RemoveAgents && in.TransferTo != nil:
		return fault.Path{"transfer_to"}.Invalid("remove the agents or transfer them, not both")
	case (in.TransferTo == nil) != (in.KeepTokens == nil):
		return fault.Path{"keep_tokens"}.Invalid("transferTo and keepTokens go together: say whether the agents' tokens go on working")
	}
	return nil
}

// RemoveProfile takes a member out of the account, and with them the unpublished agents that they
// declared, and all their executors. Identities and histories stay.
func RemoveProfile(ctx context.Context, v *Viewer, in Removal) (*directory.Owner, error) {
	return administer(ctx, v, func(tx *database.Tx) (*directory.Owner, error) {
		profile, err := findProfile(ctx, tx, in.ID, "id")
		if err != nil {
			return nil, err
		}
		if !v.CanRemove(profile.Party) {
			return nil, Forbidden("a Human removes their own agents, an admin any member, and only an owner an admin or an owner")
		}
		if err := cmp.Or(in.check(), keepAnOwner(ctx, tx, profile)); err != nil {
			return nil, err
		}
		if !in.RemoveAgents {
			if err := in.handOver(ctx, tx, v, profile); err != nil {
				return nil, err
			}
		}
		return remove(ctx, tx, profile)
	})
}

// handOver transfers the agents that a profile stewards, or refuses if it has any and there is no one to take them.
func (in Removal) handOver(ctx context.Context, tx *database.Tx, v *Viewer, profile *directory.Owner) error {
	agents, err := directory.ReadOwners(ctx, tx, owner.KindEQ(access.Agent), owner.StewardID(profile.ID), owner.ByHandle())
	present := slices.DeleteFunc(slices.Clone(agents), func(o *directory.Owner) bool { return o.RemovedAt != nil })
	switch {
	case err != nil || len(present) == 0:
		return err
	case in.TransferTo == nil:
		return fault.New(HasAgents, "%s stewards agents, such as %s: name a Human in transferTo, or set removeAgents", profile.Handle, present[0].Handle).At("id")
	}
	to, err := findHuman(ctx, tx, *in.TransferTo, "transfer_to")
	switch {
	case err != nil:
		return err
	case to.ID == profile.ID:
		return fault.Path{"transfer_to"}.Invalid("%s is the one who is being removed", to.Handle)
	case to.ID == v.ID && v.Role != access.Owner:
		return Forbidden("only an owner takes over another's agents themselves: name someone else").At("transfer_to")
	}
	return transfer(ctx, tx, v, agents, profile, to, *in.KeepTokens)
}

func remove(ctx context.Context, tx *database.Tx, profile *directory.Owner) (*directory.Owner, error) {
	profile.RemovedAt = new(tx.Now())
	leaving := database.All(owner.RemovedAtIsNil(), owner.Or(owner.ID(profile.ID), owner.And(owner.KindEQ(access.Agent),
		owner.Or(owner.StewardID(profile.ID), owner.And(owner.CreatorID(profile.ID), owner.Published(false))))))
	owners, err := directory.ReadOwners(ctx, tx, leaving)
	if err != nil {
		return nil, err
	}
	if err := tx.Lock(ctx, collect.Map(owners, (*directory.Owner).Lock)...); err != nil { // the update would lock them in any order
		return nil, err
	}
	if _, err := tx.Update(ctx, ent.OwnerUpdate{}.SetRemovedAt(profile.RemovedAt), leaving); err != nil {
		return nil, err
	}
	theirs := executor.Or(executor.HolderID(profile.ID), executor.HumanID(profile.ID))
	if _, err := tx.Update(ctx, ent.ExecutorUpdate{}.SetRemovedAt(profile.RemovedAt), theirs, executor.RemovedAtIsNil()); err != nil {
		return nil, err
	}
	if err := forgetLogin(ctx, tx, profile.ID); err != nil {
		return nil, err
	}
	return profile, tx.NextEpoch(ctx)
}
