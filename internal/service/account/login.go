package account

import (
	"context"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/identity"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// login is how a present Human signs in.
type login struct {
	*ent.Identity

	human *directory.Owner
}

// findLogin returns the login that passes the conditions; nil if there is none.
func findLogin(ctx context.Context, tx *database.Tx, where ...database.Predicate) (*login, error) {
	row, err := database.From[ent.Identity](where...).First(ctx, tx)
	if err != nil || row == nil {
		return nil, err
	}
	human, err := directory.FindOwner(ctx, tx, owner.ID(row.HumanID))
	return &login{row, human}, err
}

// forgetLogin frees the address and the subject of a Human who is being removed.
func forgetLogin(ctx context.Context, tx *database.Tx, human int64) error {
	_, err := tx.Update(ctx, ent.IdentityUpdate{}.SetEmail(nil).SetIssuer("").SetSubject(""), identity.HumanID(human))
	return err
}

// onlyClaimed reports whether the address may rest on the member's own word. Setting it takes a
// token, and someone whom an admin has added by address gets none before they sign in.
func (l *login) onlyClaimed(ctx context.Context, tx *database.Tx) (bool, error) {
	if l.Subject != "" {
		return false, nil
	}
	return database.From[ent.Token](token.HolderID(l.HumanID)).Exists(ctx, tx)
}

// followEmail keeps the address in step with the provider, so that an old one can go to someone new.
func (l *login) followEmail(ctx context.Context, tx *database.Tx, claims Claims) error {
	email, unusable := claims.verifiedEmail()
	if unusable != nil {
		return nil
	}
	if keeper, err := freeEmail(ctx, tx, email); err != nil || keeper != nil {
		return err
	}
	l.Email = &email
	return tx.Save(ctx, l.Identity)
}
