package account

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent/executor"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/store/database"
)

const maxHandle = 32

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
func administer[T any](ctx context.Context, db *database.DB, v *Viewer, work func(*database.Tx) (T, error)) (T, error) {
	return database.Writing(ctx, db, func(tx *database.Tx) (none T, err error) {
		if err := lockMembers(ctx, tx, v); err != nil {
			return none, err
		}
		return work(tx)
	})
}

func lockMembers(ctx context.Context, tx *database.Tx, v *Viewer) error {
	if err := tx.LockAccount(ctx); err != nil {
		return err
	}
	present, err := tx.Owner.Query().Where(owner.ID(v.ID), owner.RemovedAtIsNil()).Exist(ctx)
	if err == nil && !present {
		return ErrUnauthorized
	}
	return err
}

// Found gives an account that has no members its first, the Human "owner", and returns their
// token's secret. On any other account it does nothing and returns "".
func (s *Service) Found(ctx context.Context) (secret string, err error) {
	return database.Writing(ctx, s.db, func(tx *database.Tx) (string, error) {
		if err := tx.LockAccount(ctx); err != nil {
			return "", err
		}
		if founded, err := tx.Owner.Query().Exist(ctx); err != nil || founded {
			return "", err
		}
		first, err := enrol(ctx, tx, access.Party{Kind: access.Human, Role: access.Owner, Mode: access.Private}, "owner", new("Owner"))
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
func (s *Service) CreateHuman(ctx context.Context, v *Viewer, in NewHuman) (Issued[*Owner], error) {
	party := access.Party{Kind: access.Human, Role: cmp.Or(in.Role, access.Member), Mode: access.Private}
	if !v.CanAppoint(party.Role) {
		return Issued[*Owner]{}, Forbidden("only an admin adds a member, and only an owner adds an admin or an owner")
	}
	return administer(ctx, s.db, v, func(tx *database.Tx) (Issued[*Owner], error) {
		return enrol(ctx, tx, party, in.Handle, in.DisplayName)
	})
}

// NewAgent asks for an agent's profile.
type NewAgent struct {
	Handle      string
	DisplayName *string
	AccessMode  access.Mode
}

// CreateAgent adds an agent that the viewer, a Human, stewards.
func (s *Service) CreateAgent(ctx context.Context, v *Viewer, in NewAgent) (Issued[*Owner], error) {
	if v.Kind != access.Human {
		return Issued[*Owner]{}, Forbidden("only a Human creates an agent; an agent declares named agents")
	}
	party := access.Party{Kind: access.Agent, Role: access.Member, Mode: cmp.Or(in.AccessMode, access.Private), StewardID: v.ID}
	return administer(ctx, s.db, v, func(tx *database.Tx) (Issued[*Owner], error) {
		return enrol(ctx, tx, party, in.Handle, in.DisplayName)
	})
}

func enrol(ctx context.Context, tx *database.Tx, party access.Party, handle string, name *string) (none Issued[*Owner], err error) {
	var faults fault.List
	faults.Add(declaration.CheckName(handle, fault.Path{"handle"}))
	if name != nil {
		faults.Add(fault.Text(fault.Path{"display_name"}, *name, maxName))
	}
	if err := faults.Err(); err != nil {
		return none, err
	}
	taken, err := tx.Owner.Query().Where(owner.Handle(handle)).Exist(ctx)
	if err != nil {
		return none, err
	}
	if taken {
		return none, fault.New(fault.NameTaken, "the handle %q is taken", handle).At("handle")
	}
	row, err := newOwner(tx, party, handle, *cmp.Or(name, &handle)).Save(ctx)
	if err != nil {
		return none, err
	}
	first, err := mint(ctx, tx, Holder{ProfileID: row.ID}, nil, nil)
	return Issued[*Owner]{current(row), first.Secret}, err
}

// RemoveProfile takes a member out of the account, and with them the agents that they steward, the
// unpublished agents that they declared, and all their executors. Identities and histories stay.
func (s *Service) RemoveProfile(ctx context.Context, v *Viewer, id node.ID) (*Owner, error) {
	return administer(ctx, s.db, v, func(tx *database.Tx) (*Owner, error) {
		profile, err := findProfile(ctx, &tx.Reader, id, "id")
		if err != nil {
			return nil, err
		}
		if !v.CanRemove(profile.Party) {
			return nil, Forbidden("a Human removes their own agents, an admin any member, and only an owner an admin or an owner")
		}
		if profile.Role == access.Owner {
			others, err := tx.Owner.Query().Where(owner.RoleEQ(access.Owner), owner.IDNEQ(profile.ID), owner.RemovedAtIsNil()).Exist(ctx)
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

func remove(ctx context.Context, tx *database.Tx, profile *Owner) (*Owner, error) {
	profile.RemovedAt = new(tx.Now())
	leaving := owner.Or(owner.ID(profile.ID), owner.And(owner.KindEQ(access.Agent),
		owner.Or(owner.StewardID(profile.ID), owner.And(owner.CreatorID(profile.ID), owner.Published(false)))))
	if err := tx.Owner.Update().Where(leaving, owner.RemovedAtIsNil()).SetRemovedAt(*profile.RemovedAt).Exec(ctx); err != nil {
		return nil, err
	}
	err := tx.Executor.Update().Where(executor.Or(executor.HolderID(profile.ID), executor.CircleID(profile.ID)), executor.RemovedAtIsNil()).
		SetRemovedAt(*profile.RemovedAt).Exec(ctx)
	if err != nil {
		return nil, err
	}
	return profile, tx.NextEpoch(ctx)
}

// findProfile reads a present profile from the table, past the cache.
func findProfile(ctx context.Context, r *database.Reader, id node.ID, field string) (*Owner, error) {
	profile, err := findOwner(ctx, r, owner.ID(id.Row(node.Owner)), owner.HandleNotNil(), owner.RemovedAtIsNil())
	if err == nil && profile == nil {
		return nil, NotFound("profile", field)
	}
	return profile, err
}

// Profile returns the profile with a handle, also a removed one; nil if there is none.
func (s *Service) Profile(ctx context.Context, v *Viewer, handle string) (*Owner, error) {
	if handle == v.Profile.Handle {
		return v.Profile, nil
	}
	return findOwner(ctx, &s.db.Reader, hasHandle(handle))
}

// Profiles pages the present members by handle, optionally of one kind or with a text in their handle or name.
func (s *Service) Profiles(ctx context.Context, kind *access.Kind, search *string, args page.Args) (*page.Of[*Owner], error) {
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
	rows, err := ownerRows.Where(&s.db.Reader, matching, database.Seek(w, owner.FieldHandle, false)).All(ctx)
	if err != nil {
		return nil, err
	}
	return page.Cut(w, collect.Map(rows, current), func(o *Owner) string { return o.Handle },
		func() (int, error) { return s.db.Owner.Query().Where(matching).Count(ctx) }), nil
}
