package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

const secretPrefix = "amber_"

// Token is a credential, without its secret.
type Token struct {
	ID                   int64
	Holder               directory.Holder
	Label                *string
	Scope                access.Scope
	CreatedAt            time.Time
	ExpiresAt, RevokedAt *time.Time

	hash string
}

// NodeID returns the token's id in the API.
func (t *Token) NodeID() node.ID { return node.Token.Row(t.ID) }

func tokenOf(row *ent.Token) *Token {
	return &Token{
		ID: row.ID, Holder: directory.Holder{ProfileID: row.HolderID, ExecutorID: row.ExecutorID}, Label: row.Label, Scope: row.Scope,
		CreatedAt: row.CreatedAt, ExpiresAt: row.ExpiresAt, RevokedAt: row.RevokedAt, hash: row.Hash,
	}
}

// Issued is something new, with the secret of its token. The secret is not kept, and never shown again.
type Issued[T any] struct {
	Value  T
	Secret *string
}

func mint(ctx context.Context, tx *database.Tx, holder directory.Holder, terms TokenTerms) (Issued[*Token], error) {
	var random [32]byte
	_, _ = rand.Read(random[:]) // documented never to fail
	secret := secretPrefix + base64.RawURLEncoding.EncodeToString(random[:])
	row := &ent.Token{
		Hash: hash(secret), HolderID: holder.ProfileID, ExecutorID: holder.ExecutorID, CreatedAt: tx.Now(),
		Label: terms.Label, ExpiresAt: terms.ExpiresAt, Scope: cmp.Or(terms.Scope, access.FullScope),
	}
	if err := tx.Insert(ctx, row); err != nil {
		return Issued[*Token]{}, err
	}
	return Issued[*Token]{tokenOf(row), &secret}, nil
}

// TokenTerms say what a token is for. The zero value is a full token that never expires.
type TokenTerms struct {
	Label     *string
	ExpiresAt *time.Time
	Scope     access.Scope
}

// NewToken asks for a token.
type NewToken struct {
	TokenTerms

	Holder node.ID
}

// IssueToken gives a Human a further token for themselves, an agent of theirs, or an executor of either.
func IssueToken(ctx context.Context, v *Viewer, in NewToken) (Issued[*Token], error) {
	return administer(ctx, v, func(tx *database.Tx) (none Issued[*Token], err error) {
		holder, err := findHolder(ctx, tx, v, in.Holder)
		if err != nil {
			return none, err
		}
		profile, err := findProfile(ctx, tx, node.Owner.Row(holder.ProfileID), "holder")
		if err != nil {
			return none, err
		}
		if !v.CanIssueTokens(profile.Party) {
			return none, Forbidden("only a Human issues tokens, and only for themselves, their agents and their executors")
		}
		terms, faults := in.TokenTerms, in.check(profile, tx.Now())
		if holder.ExecutorID != 0 && !terms.Scope.IsFull() {
			faults.Add(fault.Path{"scope"}.Invalid("an executor's token can only serve calls as it is, and takes no scope"))
		}
		if err := faults.Err(); err != nil {
			return none, err
		}
		// A token for oneself ends no later than the one that asks, or an expiring token could renew itself for ever.
		if own := v.Token.ExpiresAt; holder == (directory.Holder{ProfileID: v.ID}) && own != nil && (terms.ExpiresAt == nil || terms.ExpiresAt.After(*own)) {
			terms.ExpiresAt = own
		}
		return mint(ctx, tx, holder, terms)
	})
}

func (terms TokenTerms) check(profile *directory.Owner, now time.Time) (faults fault.List) {
	if profile.DeclaredName != "" {
		faults.Add(fault.Path{"holder"}.Invalid("%s is a named agent: its declarer acts for it, and it holds no token", profile.Handle))
	}
	if terms.Label != nil {
		faults.Add(fault.Text(fault.Path{"label"}, *terms.Label, maxName))
	}
	if hasPassed(terms.ExpiresAt, now) {
		faults.Add(fault.Path{"expires_at"}.Invalid("the token would have expired already"))
	}
	return faults
}

func findHolder(ctx context.Context, r database.Reader, v *Viewer, id node.ID) (directory.Holder, error) {
	if id.Kind != node.Executor {
		return directory.Holder{ProfileID: id.Row(node.Owner)}, nil
	}
	e, err := findExecutor(ctx, r, v, id, "holder")
	if err != nil {
		return directory.Holder{}, err
	}
	return e.Holder(), nil
}

// IssueTokenByHandle issues a member's token with no caller, for whoever has the database itself.
func IssueTokenByHandle(ctx context.Context, db *database.Session, handle string, terms TokenTerms) (string, error) {
	return database.Writing(ctx, db, membership, func(tx *database.Tx) (string, error) {
		profile, err := directory.FindOwner(ctx, tx, hasHandle(handle), owner.RemovedAtIsNil())
		if err != nil {
			return "", err
		}
		if profile == nil {
			return "", fault.New(fault.NotFound, "no member has the handle %s", fault.Quote(handle))
		}
		if faults := terms.check(profile, tx.Now()); faults != nil {
			return "", faults[0].At()
		}
		issued, err := mint(ctx, tx, directory.Holder{ProfileID: profile.ID}, terms)
		if err != nil {
			return "", err
		}
		return *issued.Secret, nil
	})
}

// RevokeToken ends a token from the next request on. Its holder, the steward and admins may.
func RevokeToken(ctx context.Context, v *Viewer, id node.ID) (*Token, error) {
	return administer(ctx, v, func(tx *database.Tx) (*Token, error) {
		tokens, err := manageableTokens(ctx, tx, v, token.ID(id.Row(node.Token)))
		if err != nil {
			return nil, err
		}
		if len(tokens) == 0 {
			return nil, NotFound("token", "id")
		}
		t := tokens[0]
		if t.RevokedAt != nil {
			return t, nil
		}
		t.RevokedAt = new(tx.Now())
		_, err = tx.Update(ctx, ent.TokenUpdate{}.SetRevokedAt(t.RevokedAt), token.ID(t.ID))
		return t, err
	})
}

// Tokens loads those of the tokens that the viewer may see.
func Tokens(ctx context.Context, v *Viewer, ids []int64) (map[int64]*Token, error) {
	tokens, err := manageableTokens(ctx, v.DB, v, database.In(token.FieldID, ids))
	return collect.By(tokens, func(t *Token) int64 { return t.ID }), err
}

// TokensOf lists each holder's tokens, newest first, if the viewer may see them.
func TokensOf(ctx context.Context, v *Viewer, holders []directory.Holder) (map[directory.Holder][]*Token, error) {
	profiles := collect.Map(holders, func(h directory.Holder) int64 { return h.ProfileID })
	tokens, err := manageableTokens(ctx, v.DB, v, database.In(token.FieldHolderID, profiles))
	return collect.GroupBy(tokens, func(t *Token) directory.Holder { return t.Holder }), err
}

func manageableTokens(ctx context.Context, r database.Reader, v *Viewer, where database.Predicate) ([]*Token, error) {
	rows, err := database.From[ent.Token](where, database.Descending(token.FieldID)).All(ctx, r)
	if err != nil {
		return nil, err
	}
	holders, err := directory.Owners(ctx, r, collect.Map(rows, func(row *ent.Token) int64 { return row.HolderID }))
	if err != nil {
		return nil, err
	}
	var tokens []*Token
	for _, row := range rows {
		if v.CanManageTokens(holders[row.HolderID].Party) || v.ExecutorID != 0 && v.ExecutorID == row.ExecutorID {
			tokens = append(tokens, tokenOf(row))
		}
	}
	return tokens, nil
}
