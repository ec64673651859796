package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// Transfer asks to give an agent another steward.
type Transfer struct {
	Agent, Steward node.ID
	// KeepTokens is false to revoke those of the agent and its application, which the old steward may have seen.
	KeepTokens bool
}

// TransferAgent gives an agent, with its named agents and its application, to another Human. Only its steward may.
func TransferAgent(ctx context.Context, v *Viewer, in Transfer) (Changed, error) {
	return administer(ctx, v, func(tx *database.Tx) (Changed, error) {
		agent, err := findStewarded(ctx, tx, v, in.Agent, "transfers it")
		if err != nil {
			return Changed{}, err
		}
		to, err := findHuman(ctx, tx, in.Steward, "steward")
		if err != nil || to.ID == v.ID {
			return Changed{Owner: agent}, err
		}
		agents, err := directory.ReadOwners(ctx, tx, owner.KindEQ(access.Agent), directory.Granted([]int64{agent.ID}))
		if err != nil {
			return Changed{}, err
		}
		if err := transfer(ctx, tx, v, agents, v.Profile, to, in.KeepTokens); err != nil {
			return Changed{}, err
		}
		return changedBy(ctx, tx, agent)
	})
}

func transfer(ctx context.Context, tx *database.Tx, v *Viewer, agents []*directory.Owner, from, to *directory.Owner, keepTokens bool) error {
	if err := tx.Lock(ctx, append(collect.Map(agents, (*directory.Owner).ChangeLock), from.Lock(), to.Lock())...); err != nil {
		return err
	}
	for _, agent := range agents {
		if err := recordSettings(ctx, tx, v, agent, history.SettingOf("steward", from.Handle, to.Handle)); err != nil {
			return err
		}
		if err := cmp.Or(markTransfer(ctx, tx, agent, from.ID), markTransfer(ctx, tx, agent, to.ID)); err != nil {
			return err
		}
	}
	tx.Wake(directory.Audience(to.Party)...)
	ids := collect.Map(agents, func(o *directory.Owner) int64 { return o.ID })
	if _, err := tx.Update(ctx, ent.OwnerUpdate{}.SetStewardID(to.ID), database.In(owner.FieldID, ids)); err != nil {
		return err
	}
	if _, err := tx.Update(ctx, ent.ExecutorUpdate{}.SetHumanID(to.ID), database.In(executor.FieldHolderID, ids)); err != nil || keepTokens {
		return err
	}
	_, err := tx.Update(ctx, ent.TokenUpdate{}.SetRevokedAt(new(tx.Now())), database.In(token.FieldHolderID, ids), token.RevokedAtIsNil())
	return err
}

// markTransfer also ends a grant that the new steward had, so that it does not come back when they pass the agent on.
func markTransfer(ctx context.Context, tx *database.Tx, agent *directory.Owner, humanID int64) error {
	row, err := grantRow(ctx, tx, agent, humanID)
	if err != nil {
		return err
	}
	row.Permissions, row.Transferred = 0, true
	return putGrant(ctx, tx, row)
}
