package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// CreateOwner gives an account that has no members its first, the Human "owner", and returns their
// token's secret. On any other account it does nothing and returns "".
func CreateOwner(ctx context.Context, db *database.Session) (secret string, err error) {
	return database.Writing(ctx, db, membership, func(tx *database.Tx) (string, error) {
		if founded, err := database.From[ent.Owner]().Exists(ctx, tx); err != nil || founded {
			return "", err
		}
		first, err := enroll(ctx, tx, ent.Owner{Kind: access.Human, Role: access.Owner, AccessMode: access.Private}, "owner", new("Owner"))
		if err != nil {
			return "", err
		}
		return *first.Secret, nil
	})
}

// NewHuman asks for a person's profile.
type NewHuman struct {
	Handle      string
	DisplayName *string
	Role        access.Role
	// Email is the address with which they will sign in, in place of getting a token now.
	Email *string
}

// CreateHuman adds a person. Admins add members, and only an owner adds admins and owners.
func CreateHuman(ctx context.Context, v *Viewer, in NewHuman) (Issued[*directory.Owner], error) {
	row := ent.Owner{Kind: access.Human, Role: cmp.Or(in.Role, access.Member), AccessMode: access.Private}
	if !v.CanAppoint(row.Role) {
		return Issued[*directory.Owner]{}, Forbidden("only an admin adds a member, and only an owner adds an admin or an owner")
	}
	return administer(ctx, v, func(tx *database.Tx) (none Issued[*directory.Owner], err error) {
		if in.Email == nil {
			return enroll(ctx, tx, row, in.Handle, in.DisplayName)
		}
		profile, err := insertProfile(ctx, tx, row, in.Handle, in.DisplayName)
		if err != nil {
			return none, err
		}
		return Issued[*directory.Owner]{Value: profile}, invite(ctx, tx, profile.ID, *in.Email)
	})
}

// NewAgent asks for an agent's profile.
type NewAgent struct {
	Handle      string
	DisplayName *string
	AccessMode  access.Mode
}

// CreateAgent adds an agent that the viewer, a Human, stewards.
func CreateAgent(ctx context.Context, v *Viewer, in NewAgent) (Issued[*directory.Owner], error) {
	if v.Kind != access.Human {
		return Issued[*directory.Owner]{}, Forbidden("only a Human creates an agent; an agent declares named agents")
	}
	row := ent.Owner{Kind: access.Agent, Role: access.Member, AccessMode: cmp.Or(in.AccessMode, access.Private), StewardID: v.ID}
	return administer(ctx, v, func(tx *database.Tx) (Issued[*directory.Owner], error) {
		return enroll(ctx, tx, row, in.Handle, in.DisplayName)
	})
}

// enroll adds a member with a first token.
func enroll(ctx context.Context, tx *database.Tx, row ent.Owner, handle string, name *string) (none Issued[*directory.Owner], err error) {
	profile, err := insertProfile(ctx, tx, row, handle, name)
	if err != nil {
		return none, err
	}
	first, err := mint(ctx, tx, directory.Holder{ProfileID: profile.ID}, TokenTerms{})
	return Issued[*directory.Owner]{profile, first.Secret}, err
}

func insertProfile(ctx context.Context, tx *database.Tx, row ent.Owner, handle string, name *string) (*directory.Owner, error) {
	var faults fault.List
	faults.Add(declaration.CheckName(handle, fault.Path{"handle"}))
	if name != nil {
		faults.Add(fault.Text(fault.Path{"display_name"}, *name, maxName))
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	taken, err := database.From[ent.Owner](owner.Handle(handle)).Exists(ctx, tx)
	if err != nil {
		return nil, err
	}
	if taken {
		return nil, fault.New(fault.NameTaken, "the handle %q is taken", handle).At("handle")
	}
	row.Handle, row.Name = &handle, *cmp.Or(name, &handle)
	return insertOwner(ctx, tx, row)
}
