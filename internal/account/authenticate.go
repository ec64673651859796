package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/internal/access"
	"github.com/amber-graph/amber/internal/database"
	"github.com/amber-graph/amber/internal/fault"
)

// Viewer is whoever presented a token: a member, or an executor.
type Viewer struct {
	// Party is access.Nobody for an executor.
	access.Party

	// Profile is the member as it stood when the token was checked; nil for an executor.
	Profile    *Owner
	ExecutorID int64
	Token      Token
	// Epoch is the database's when the token was checked.
	Epoch int64
}

// ErrUnauthorized is the one answer to every token that does not work, whatever is wrong with it.
var ErrUnauthorized error = fault.New(fault.Unauthorized,
	"this request needs a valid token of the right kind, sent as: Authorization: Bearer amber_…")

// authenticateSQL is the one statement that every request runs. With the token it reads all that
// says whether cached rows still hold: the epoch, and the number of the holder's latest change.
const authenticateSQL = `
SELECT e.number, t.id, t.executor_id, t.label, t.expires_at,
       o.id, o.public_id, o.kind, o.role, o.access_mode, o.handle, o.name, o.steward_id, o.sequence
FROM tokens t JOIN owners o ON o.id = t.holder_id JOIN epochs e ON e.id = 1
WHERE t.hash = $1 AND t.revoked_at IS NULL AND o.removed_at IS NULL`

// Authenticate returns the holder of the token in an Authorization header, or ErrUnauthorized.
func (s *Service) Authenticate(ctx context.Context, authorization string) (*Viewer, error) {
	scheme, secret, _ := strings.Cut(strings.TrimSpace(authorization), " ")
	if secret = strings.TrimSpace(secret); !strings.EqualFold(scheme, "Bearer") || !strings.HasPrefix(secret, secretPrefix) {
		return nil, ErrUnauthorized
	}
	return lookUp(ctx, s.db, hash(secret))
}

func lookUp(ctx context.Context, db *database.DB, hash string) (*Viewer, error) {
	var (
		holder ent.Owner // never a named agent, which has no token
		v      = &Viewer{Party: access.Nobody, Token: Token{hash: hash}}
	)
	found, err := db.Scan(ctx, authenticateSQL, []any{hash},
		&v.Epoch, &v.Token.ID, &v.ExecutorID, &v.Token.Label, &v.Token.ExpiresAt,
		&holder.ID, &holder.PublicID, &holder.Kind, &holder.Role, &holder.AccessMode, &holder.Handle, &holder.Name,
		&holder.StewardID, &holder.Sequence)
	if err != nil {
		return nil, err
	}
	if !found || hasPassed(v.Token.ExpiresAt, db.Now()) {
		return nil, ErrUnauthorized
	}
	db.Observe(v.Epoch)
	if v.ExecutorID == 0 {
		v.Profile = current(&holder)
		v.Party = v.Profile.Party
	}
	return v, nil
}

func hasPassed(deadline *time.Time, now time.Time) bool {
	return deadline != nil && !deadline.After(now)
}

// hash needs no salt and no stretching: a secret is 256 random bits.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
