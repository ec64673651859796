package account

import (
	"context"
	"errors"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/identity"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

const signInLifetime = 12 * time.Hour

// Claims are what an OpenID provider has said of a person, in an ID token that has been verified.
type Claims struct {
	Issuer, Subject string
	Email           string
	EmailVerified   bool
	// Fingerprint tells this ID token from any other.
	Fingerprint string
}

// SignedIn is a Human, with the token that a sign-in has earned them.
type SignedIn struct {
	Issued[*Token]

	Human *directory.Owner
}

// SignIn issues a token to the Human whom the claims stand for, once for each ID token. The request's
// Authorization header matters only to the first sign-in of a Human who has set their own address.
func (a *Authenticator) SignIn(ctx context.Context, claims Claims, authorization string) (none SignedIn, err error) {
	db, caller, err := a.optionalCaller(ctx, authorization)
	if err != nil {
		return none, err
	}
	return database.Writing(ctx, db, membership, func(tx *database.Tx) (SignedIn, error) {
		l, err := recognize(ctx, tx, claims, caller)
		if err != nil {
			return none, err
		}
		// The label records, for every replica, that the ID token has been spent.
		label := "sign-in " + claims.Fingerprint
		spent, err := database.From[ent.Token](token.HolderID(l.HumanID), token.LabelEQ(label)).Exists(ctx, tx)
		if err != nil {
			return none, err
		}
		if spent {
			return none, fault.New(fault.Unauthorized, "this ID token has been used already: get a new one from the provider")
		}
		issued, err := mint(ctx, tx, directory.Holder{ProfileID: l.HumanID}, TokenTerms{Label: &label, ExpiresAt: new(tx.Now().Add(signInLifetime))})
		return SignedIn{issued, l.human}, err
	})
}

// optionalCaller returns the id of the member whose token a header holds, or 0, and the database
// in which that is so.
func (a *Authenticator) optionalCaller(ctx context.Context, authorization string) (*database.Session, int64, error) {
	v, err := a.Authenticate(ctx, authorization)
	if errors.Is(err, ErrUnauthorized) {
		db, err := a.db.Session(ctx)
		return db, 0, err
	}
	if err != nil {
		return nil, 0, err
	}
	return v.DB, v.ID, nil
}

// recognize finds a person by their subject or, the first time, by their address.
func recognize(ctx context.Context, tx *database.Tx, claims Claims, caller int64) (*login, error) {
	l, err := findLogin(ctx, tx, identity.Issuer(claims.Issuer), identity.Subject(claims.Subject), database.Partial(identity.FieldSubject, "<> ''"))
	if err != nil {
		return nil, err
	}
	if l == nil {
		return bind(ctx, tx, claims, caller)
	}
	return l, l.followEmail(ctx, tx, claims)
}

// bind ties the profile that has a person's address to their issuer and subject, for good.
func bind(ctx context.Context, tx *database.Tx, claims Claims, caller int64) (*login, error) {
	email, err := claims.verifiedEmail()
	if err != nil {
		return nil, err
	}
	l, err := findLogin(ctx, tx, identity.Email(email))
	if err != nil {
		return nil, err
	}
	if l == nil {
		return nil, Forbidden("no member has the address %s: ask an admin to add you", fault.Quote(email))
	}
	if l.Subject != "" {
		return nil, Forbidden("the member with the address %s signs in with another account, or at another provider", fault.Quote(email))
	}
	claimed, err := l.onlyClaimed(ctx, tx)
	if err != nil {
		return nil, err
	}
	if claimed && caller != l.HumanID { // or a colleague would walk into a profile whose tokens someone else holds
		return nil, Forbidden("the profile with the address %s has tokens already, so its first sign-in must present one. "+
			"If it is yours, paste or send that token and sign in again; if not, ask an admin to add you", fault.Quote(email))
	}
	l.Issuer, l.Subject = claims.Issuer, claims.Subject
	return l, tx.Save(ctx, l.Identity)
}

func (c Claims) verifiedEmail() (string, error) {
	email, err := parseEmail(c.Email)
	if err != nil {
		return "", Forbidden("the provider gave no usable email address, and a first sign-in needs one")
	}
	if !c.EmailVerified {
		return "", Forbidden("the provider has not verified the address %s", fault.Quote(email))
	}
	return email, nil
}
