package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// ProfileUpdate asks to change what is given of a profile.
type ProfileUpdate struct {
	ID          node.ID
	DisplayName *string
	AccessMode  access.Mode
	Role        access.Role
}

// UpdateProfile renames a profile, changes whom an agent answers, or gives a Human another role.
func UpdateProfile(ctx context.Context, v *Viewer, in ProfileUpdate) (Changed, error) {
	return administer(ctx, v, func(tx *database.Tx) (Changed, error) {
		profile, err := findProfile(ctx, tx, in.ID, "id")
		if err != nil {
			return Changed{}, err
		}
		if err := in.check(v, profile); err != nil {
			return Changed{}, err
		}
		if in.Role != "" && in.Role != profile.Role {
			if err := keepAnOwner(ctx, tx, profile); err != nil {
				return Changed{}, err
			}
		}
		return update(ctx, tx, v, profile, "display_name", in)
	})
}

func (in ProfileUpdate) check(v *Viewer, profile *directory.Owner) error {
	switch {
	case !v.CanRename(profile.Party):
		return Forbidden("a profile is changed by itself, its steward, and whoever may appoint its role")
	case profile.DeclaredName != "":
		return fault.Path{"id"}.Invalid("%s is a named agent: its declarer puts it anew", profile.Handle)
	case in.AccessMode != "" && profile.Kind != access.Agent:
		return fault.Path{"access_mode"}.Invalid("only an agent has an access mode")
	case in.AccessMode != "" && !v.CanShare(profile.Party):
		return Forbidden("only %s's steward says whom it answers", profile.Handle).At("access_mode")
	case in.Role != "" && profile.Kind != access.Human:
		return fault.Path{"role"}.Invalid("an agent is always a member")
	case in.Role != "" && (!v.CanAppoint(in.Role) || !v.CanAppoint(profile.Role)):
		return Forbidden("a change of role takes the right to appoint both roles, and only an owner appoints an admin or an owner").At("role")
	}
	return nil
}

// keepAnOwner refuses to let the account's last owner go.
func keepAnOwner(ctx context.Context, tx *database.Tx, leaving *directory.Owner) error {
	if leaving.Role != access.Owner {
		return nil
	}
	others, err := database.From[ent.Owner](owner.RoleEQ(access.Owner), owner.IDNEQ(leaving.ID), owner.RemovedAtIsNil()).Exists(ctx, tx)
	if err == nil && !others {
		return Forbidden("%s is the account's last owner: appoint another first", leaving.Handle)
	}
	return err
}

// WorkspaceUpdate asks to change what is given of a workspace.
type WorkspaceUpdate struct {
	ID         node.ID
	Name       *string
	AccessMode access.Mode
}

// UpdateWorkspace renames a workspace, or changes who may enter it.
func UpdateWorkspace(ctx context.Context, v *Viewer, in WorkspaceUpdate) (Changed, error) {
	return administer(ctx, v, func(tx *database.Tx) (Changed, error) {
		workspace, err := directory.FindOwner(ctx, tx, owner.ID(in.ID.Row(node.Owner)), owner.KindEQ(access.Workspace), usable(v.Party))
		switch {
		case workspace == nil:
			return Changed{}, cmp.Or[error](err, NotFound("workspace", "id"))
		case !v.CanRename(workspace.Party):
			return Changed{}, Forbidden("a workspace is changed by its owner, its creator and, if it is account-wide, admins")
		case in.AccessMode != "" && !v.CanShare(workspace.Party):
			return Changed{}, Forbidden("only a workspace's owner says who may enter it").At("access_mode")
		}
		return update(ctx, tx, v, workspace, "name", ProfileUpdate{DisplayName: in.Name, AccessMode: in.AccessMode})
	})
}

// update stores what has been allowed, as a change in the owner's timeline.
func update(ctx context.Context, tx *database.Tx, v *Viewer, o *directory.Owner, nameField string, to ProfileUpdate) (Changed, error) {
	name, mode, role := *cmp.Or(to.DisplayName, &o.Name), cmp.Or(to.AccessMode, o.Mode), cmp.Or(to.Role, o.Role)
	if f := fault.Text(fault.Path{nameField}, name, maxName); f != nil {
		return Changed{}, f
	}
	err := recordSettings(ctx, tx, v, o,
		history.SettingOf(nameField, o.Name, name), history.SettingOf("access_mode", o.Mode, mode), history.SettingOf("role", o.Role, role))
	if err != nil {
		return Changed{}, err
	}
	updated := ent.OwnerUpdate{}.SetName(name).SetFolded(searchable(o.Handle, name)).SetAccessMode(mode).SetRole(role)
	if _, err := tx.Update(ctx, updated, owner.ID(o.ID)); err != nil {
		return Changed{}, err
	}
	return changedBy(ctx, tx, o)
}
