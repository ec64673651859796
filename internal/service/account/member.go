package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

func isHandle(text string) bool { return declaration.CheckName(text, nil) == nil }

// hasHandle matches nothing if handle cannot be one, and so keeps text that PostgreSQL refuses out of the query.
func hasHandle(handle string) database.Predicate {
	if !isHandle(handle) {
		handle = ""
	}
	return owner.Handle(handle)
}

// administer runs a write to the account's membership. Such writes take turns, and none goes
// through for a caller who was removed while it waited.
func administer[T any](ctx context.Context, v *Viewer, work func(*database.Tx) (T, error)) (T, error) {
	return database.Writing(ctx, v.DB, membership, func(tx *database.Tx) (none T, err error) {
		if err := requirePresent(ctx, tx, v); err != nil {
			return none, err
		}
		return work(tx)
	})
}

var membership = []database.Lock{database.AccountLock}

func requirePresent(ctx context.Context, tx *database.Tx, v *Viewer) error {
	present, err := database.From[ent.Owner](owner.ID(v.ID), owner.RemovedAtIsNil()).Exists(ctx, tx)
	if err == nil && !present {
		return ErrUnauthorized
	}
	return err
}

// Found gives an account that has no members its first, the Human "owner", and returns their
// token's secret. On any other account it does nothing and returns "".
func Found(ctx context.Context, db *database.Session) (secret string, err error) {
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
}

// CreateHuman adds a person. Admins add members, and only an owner adds admins and owners.
func CreateHuman(ctx context.Context, v *Viewer, in NewHuman) (Issued[*directory.Owner], error) {
	row := ent.Owner{Kind: access.Human, Role: cmp.Or(in.Role, access.Member), AccessMode: access.Private}
	if !v.CanAppoint(row.Role) {
		return Issued[*directory.Owner]{}, Forbidden("only an admin adds a member, and only an owner adds an admin or an owner")
	}
	return administer(ctx, v, func(tx *database.Tx) (Issued[*directory.Owner], error) {
		return enroll(ctx, tx, row, in.Handle, in.DisplayName)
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

func enroll(ctx context.Context, tx *database.Tx, row ent.Owner, handle string, name *string) (none Issued[*directory.Owner], err error) {
	var faults fault.List
	faults.Add(declaration.CheckName(handle, fault.Path{"handle"}))
	if name != nil {
		faults.Add(fault.Text(fault.Path{"display_name"}, *name, maxName))
	}
	if err := faults.Err(); err != nil {
		return none, err
	}
	taken, err := database.From[ent.Owner](owner.Handle(handle)).Exists(ctx, tx)
	if err != nil {
		return none, err
	}
	if taken {
		return none, fault.New(fault.NameTaken, "the handle %q is taken", handle).At("handle")
	}
	row.Handle, row.Name = &handle, *cmp.Or(name, &handle)
	profile, err := insertOwner(ctx, tx, row)
	if err != nil {
		return none, err
	}
	first, err := mint(ctx, tx, directory.Holder{ProfileID: profile.ID}, nil, nil)
	return Issued[*directory.Owner]{profile, first.Secret}, err
}

// RemoveProfile takes a member out of the account, and with them the agents that they steward, the
// unpublished agents that they declared, and all their executors. Identities and histories stay.
func RemoveProfile(ctx context.Context, v *Viewer, id node.ID) (*directory.Owner, error) {
	return administer(ctx, v, func(tx *database.Tx) (*directory.Owner, error) {
		profile, err := findProfile(ctx, tx, id, "id")
		if err != nil {
			return nil, err
		}
		if !v.CanRemove(profile.Party) {
			return nil, Forbidden("a Human removes their own agents, an admin any member, and only an owner an admin or an owner")
		}
		if profile.Role == access.Owner {
			others, err := database.From[ent.Owner](owner.RoleEQ(access.Owner), owner.IDNEQ(profile.ID), owner.RemovedAtIsNil()).Exists(ctx, tx)
			if err != nil {
				return nil, err
			}
			if !others {
				return nil, Forbidden("the account's last owner cannot be removed")
			}
		}
		return remove(ctx, tx, profile)
	})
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
	return profile, tx.NextEpoch(ctx)
}

// findProfile reads a present profile from the table, past the cache.
func findProfile(ctx context.Context, r database.Reader, id node.ID, field string) (*directory.Owner, error) {
	profile, err := directory.FindOwner(ctx, r, owner.ID(id.Row(node.Owner)), owner.HandleNotNil(), owner.RemovedAtIsNil())
	if err == nil && profile == nil {
		return nil, NotFound("profile", field)
	}
	return profile, err
}

// Profile returns the profile with a handle, also a removed one; nil if there is none.
func Profile(ctx context.Context, v *Viewer, handle string) (*directory.Owner, error) {
	if handle == v.Profile.Handle {
		return v.Profile, nil
	}
	return directory.FindOwner(ctx, v.DB, hasHandle(handle))
}

// Profiles pages the present members by handle, optionally of one kind or with a text in their handle or name.
func Profiles(ctx context.Context, v *Viewer, kind *access.Kind, search *string, args page.Args) (*page.Of[*directory.Owner], error) {
	w, err := page.Open[string](owner.Table, args)
	if err != nil {
		return nil, err
	}
	if search != nil {
		if f := fault.Storable(fault.Path{"search"}, *search); f != nil {
			return nil, f
		}
	}
	matching := database.All(owner.HandleNotNil(), owner.RemovedAtIsNil(),
		database.If(kind, func(kind access.Kind) database.Predicate { return database.IsWord(owner.FieldKind, kind) }),
		database.If(search, func(text string) database.Predicate { return database.Holds(owner.FieldFolded, database.Fold(text)) }))
	profiles, err := directory.ReadOwners(ctx, v.DB, matching, database.Seek(w, owner.FieldHandle, false))
	if err != nil {
		return nil, err
	}
	return page.Cut(w, profiles, func(o *directory.Owner) string { return o.Handle },
		func() (int, error) { return database.From[ent.Owner](matching).Count(ctx, v.DB) }), nil
}
