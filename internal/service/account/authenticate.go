package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/token"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/store/database"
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

	service *Service
}

// ErrUnauthorized is the one answer to every token that does not work, whatever is wrong with it.
var ErrUnauthorized error = fault.New(fault.Unauthorized,
	"this request needs a valid token of the right kind, sent as: Authorization: Bearer amber_…")

// Authenticate returns the holder of the token in an Authorization header, or ErrUnauthorized.
func (s *Service) Authenticate(ctx context.Context, authorization string) (*Viewer, error) {
	scheme, secret, _ := strings.Cut(strings.TrimSpace(authorization), " ")
	if secret = strings.TrimSpace(secret); !strings.EqualFold(scheme, "Bearer") || !strings.HasPrefix(secret, secretPrefix) {
		return nil, ErrUnauthorized
	}
	return s.lookUp(ctx, hash(secret))
}

// lookUp returns the holder of the token with a hash. Requests that have the same token may share the viewer.
func (s *Service) lookUp(ctx context.Context, hash string) (*Viewer, error) {
	v, err := s.viewers.Get(ctx, hash)
	if err == nil && (v == nil || hasPassed(v.Token.ExpiresAt, s.db.Now())) {
		return nil, ErrUnauthorized
	}
	return v, err
}

// viewersSQL is the one statement that every request runs. With the token it reads all that says
// whether cached rows still hold: the epoch, and the number of the holder's latest change.
const viewersSQL = `
SELECT (SELECT number FROM epochs WHERE id = 1), tokens.hash, tokens.id, tokens.executor_id, tokens.label, tokens.expires_at,
       o.id, o.public_id, o.kind, o.role, o.access_mode, o.handle, o.name, o.steward_id, o.sequence
FROM tokens JOIN owners o ON o.id = tokens.holder_id
WHERE tokens.revoked_at IS NULL AND o.removed_at IS NULL AND`

func (s *Service) readViewers(ctx context.Context, hashes []string) (map[string]*Viewer, error) {
	viewers := make(map[string]*Viewer, len(hashes))
	row := Viewer{Party: access.Nobody, service: s}
	var holder ent.Owner // never a named agent, which has no token
	columns := []any{
		&row.Epoch, &row.Token.hash, &row.Token.ID, &row.ExecutorID, &row.Token.Label, &row.Token.ExpiresAt,
		&holder.ID, &holder.PublicID, &holder.Kind, &holder.Role, &holder.AccessMode, &holder.Handle, &holder.Name, &holder.StewardID, &holder.Sequence,
	}
	statement, args := s.db.Complete(viewersSQL, token.Table, database.OneOf(token.FieldHash, collect.Distinct(hashes)))
	return viewers, s.db.Each(ctx, statement, args, columns, func() {
		v := row
		if v.ExecutorID == 0 {
			v.Profile = current(&holder)
			v.Party = v.Profile.Party
		}
		s.db.Observe(v.Epoch)
		viewers[v.Token.hash] = &v
	})
}

func hasPassed(deadline *time.Time, now time.Time) bool {
	return deadline != nil && !deadline.After(now)
}

// hash needs no salt and no stretching: a secret is 256 random bits.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
