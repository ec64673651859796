package account

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/identity"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// The longest address that mail can be sent to.
const maxEmail = 254

// Only the provider can tell whether an address is real. This catches a name, a list or a stray space.
var emailShape = regexp.MustCompile(`^[^@<>,\pZ\pC]+@[^@<>,\pZ\pC]+$`)

// parseEmail returns an address as it is stored and compared. It lowers only A to Z: Unicode's rules
// would turn the Kelvin sign into k, and so one person's address into another's.
func parseEmail(text string) (string, error) {
	at := fault.Path{"email"}
	if f := fault.Text(at, text, maxEmail); f != nil {
		return "", f
	}
	if !emailShape.MatchString(text) {
		return "", at.Invalid("%s is not an address such as ada@example.com", fault.Quote(text))
	}
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + 'a'
		}
		return r
	}, text), nil
}

// Emails loads those of the profiles' addresses that the viewer may see: their own, or any for an admin.
func Emails(ctx context.Context, v *Viewer, profiles []int64) (map[int64]*string, error) {
	visible := slices.DeleteFunc(slices.Clone(profiles), func(id int64) bool { return id != v.ID && !v.IsAdmin() })
	return database.Index(ctx, v.DB, database.From[ent.Identity](database.In(identity.FieldHumanID, visible)),
		func(row ent.Identity) (int64, *string) { return row.HumanID, row.Email })
}

// SetEmail sets the address of the viewer, a Human who has not signed in yet. Nil takes it away.
func SetEmail(ctx context.Context, v *Viewer, email *string) (*directory.Owner, error) {
	if v.Kind != access.Human {
		return nil, Forbidden("only a Human signs in, so an agent has no address")
	}
	if email != nil {
		parsed, err := parseEmail(*email)
		if err != nil {
			return nil, err
		}
		email = &parsed
	}
	return administer(ctx, v, func(tx *database.Tx) (*directory.Owner, error) {
		own, err := database.From[ent.Identity](identity.HumanID(v.ID)).First(ctx, tx)
		if err != nil {
			return nil, err
		}
		if own == nil {
			own = &ent.Identity{HumanID: v.ID}
		}
		if own.Subject != "" {
			return nil, Forbidden("you have signed in, so your address is the provider's: change it there, and sign in again").At("email")
		}
		if email != nil {
			other, err := findLogin(ctx, tx, identity.Email(*email))
			if err != nil {
				return nil, err
			}
			if other != nil && other.HumanID != v.ID {
				return nil, fault.New(fault.NameTaken, "another member has the address %s", fault.Quote(*email)).At("email")
			}
		}
		own.Email = email
		return v.Profile, tx.Put(ctx, own)
	})
}

// invite gives a new Human the address that an admin has chosen.
func invite(ctx context.Context, tx *database.Tx, human int64, email string) error {
	email, err := parseEmail(email)
	if err != nil {
		return err
	}
	keeper, err := freeEmail(ctx, tx, email)
	if err != nil {
		return err
	}
	if keeper != nil {
		return fault.New(fault.NameTaken, "%s has the address %s", keeper.human.Handle, fault.Quote(email)).At("email")
	}
	return tx.Insert(ctx, &ent.Identity{HumanID: human, Email: &email})
}

// freeEmail takes an address from a member who has only claimed it, so that nobody can keep a colleague
// out by getting there first. If an admin or the provider gave it to its holder, it stays, and that holder is returned.
func freeEmail(ctx context.Context, tx *database.Tx, email string) (keeper *login, err error) {
	holder, err := findLogin(ctx, tx, identity.Email(email))
	if err != nil || holder == nil {
		return nil, err
	}
	if claimed, err := holder.onlyClaimed(ctx, tx); err != nil || !claimed {
		return holder, err
	}
	holder.Email = nil
	return nil, tx.Save(ctx, holder.Identity)
}
