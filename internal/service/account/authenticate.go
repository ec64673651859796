package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// Viewer is whoever presented a token: a member, or an executor.
type Viewer struct {
	// Party is access.Nobody for an executor.
	access.Party

	// Profile is the member as it stood when the token was checked; nil for an executor.
	Profile    *directory.Owner
	ExecutorID int64
	Token      Token
	// DB is the database in which the token was checked. In any other, the viewer's ids might be someone else's.
	DB *database.Session

	authenticator *Authenticator
}

// Authenticator turns tokens into viewers.
type Authenticator struct {
	db      *database.DB
	viewers *database.Gatherer[string, *Viewer]
	// profiles lets viewers share their reads by handle in the same way.
	profiles *database.Gatherer[handleIn, *directory.Owner]
}

// NewAuthenticator returns the authenticator of db's tokens.
func NewAuthenticator(db *database.DB) *Authenticator {
	a := &Authenticator{db: db, profiles: database.NewGatherer(readProfiles)}
	a.viewers = database.NewGatherer(a.readViewers)
	return a
}

// ErrUnauthorized is the one answer to every token that does not work, whatever is wrong with it.
var ErrUnauthorized error = fault.New(fault.Unauthorized,
	"this request needs a valid token of the right kind, sent as: Authorization: Bearer amber_…")

// Authenticate returns the holder of the token in an Authorization header, or ErrUnauthorized.
func (a *Authenticator) Authenticate(ctx context.Context, authorization string) (*Viewer, error) {
	scheme, secret, _ := strings.Cut(strings.TrimSpace(authorization), " ")
	if secret = strings.TrimSpace(secret); !strings.EqualFold(scheme, "Bearer") || !strings.HasPrefix(secret, secretPrefix) {
		return nil, ErrUnauthorized
	}
	return a.lookUp(ctx, hash(secret))
}

// lookUp returns the holder of the token with a hash. Requests that have the same token may share the viewer.
func (a *Authenticator) lookUp(ctx context.Context, hash string) (*Viewer, error) {
	v, err := a.viewers.Get(ctx, hash)
	if err == nil && (v == nil || hasPassed(v.Token.ExpiresAt, v.DB.Now())) {
		return nil, ErrUnauthorized
	}
	return v, err
}

// readViewers is the one statement that every request runs. With the token it reads all that says
// whether cached rows still hold: the epoch, and the number of the holder's latest change.
func (a *Authenticator) readViewers(ctx context.Context, hashes []string) (map[string]*Viewer, error) {
	tokens := database.From[ent.Token](database.OneOf(token.FieldHash, collect.Distinct(hashes)), token.RevokedAtIsNil()).
		Only(token.FieldID, token.FieldHash, token.FieldExecutorID, token.FieldLabel, token.FieldExpiresAt, token.FieldScope)
	holders := database.From[ent.Owner](database.Matches(owner.FieldID, token.Table, token.FieldHolderID), owner.RemovedAtIsNil()).
		Only(owner.FieldID, owner.FieldPublicID, owner.FieldKind, owner.FieldRole, owner.FieldAccessMode, // the rest is for a named agent, which has no token
			owner.FieldHandle, owner.FieldName, owner.FieldStewardID, owner.FieldSequence, owner.FieldHasGrants)
	viewers := make(map[string]*Viewer, len(hashes))
	err := database.Enter(ctx, a.db, tokens, holders, func(db *database.Session, t ent.Token, holder ent.Owner) {
		if holder.ID == 0 {
			return
		}
		v := &Viewer{Party: access.Nobody, ExecutorID: t.ExecutorID, Token: *tokenOf(&t), DB: db, authenticator: a}
		if v.ExecutorID == 0 {
			v.Profile = directory.OwnerOf(holder)
		}
		viewers[t.Hash] = v
	})
	if err != nil {
		return nil, err
	}
	for _, v := range viewers {
		if v.Profile == nil {
			continue
		}
		if v.Party, err = v.Profile.Acting(ctx, v.DB); err != nil {
			return nil, err
		}
		v.Scope = v.Token.Scope
	}
	return viewers, nil
}

// Again checks the viewer's token once more, for work that outlasts a request.
func (v *Viewer) Again(ctx context.Context) (*Viewer, error) {
	current, err := v.authenticator.lookUp(ctx, v.Token.hash)
	if err != nil {
		return nil, err
	}
	return current, current.DB.Continues(v.DB)
}

func hasPassed(deadline *time.Time, now time.Time) bool {
	return deadline != nil && !deadline.After(now)
}

// hash needs no salt and no stretching: a secret is 256 random bits.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// RequireScope refuses a mutation that the viewer's token is not for.
func (v *Viewer) RequireScope(mutation string) error {
	if v.Scope.Allows(mutation) {
		return nil
	}
	return Forbidden("a token of the scope %s cannot be used for %s", strings.ToUpper(string(v.Scope)), mutation).Because("token_scope")
}

// Author returns the viewer as the author of a change.
func (v *Viewer) Author(message *string) history.Author {
	return history.Author{ID: v.ID, TokenLabel: v.Token.Label, Message: message}
}
