package signin

import (
	"time"

	"github.com/amber-graph/amber/internal/service/account"
)

// start tells one of Amber's pages where to send the browser.
func (c Config) start(r *request) (object, error) {
	origin := originIn(r.object("origin"))
	if err := r.faults.Err(); err != nil {
		return nil, err
	}
	attempt, err := c.Provider.Begin(r.Context(), origin)
	return object{"url": attempt.URL, "state": attempt.State, "code_verifier": attempt.Verifier}, err
}

// tradeCode finishes the sign-in of one of Amber's pages.
func (c Config) tradeCode(r *request) (object, error) {
	body := r.object("origin", "code", "code_verifier")
	origin, code, verifier := originIn(body), required(body, "code"), required(body, "code_verifier")
	if err := r.faults.Err(); err != nil {
		return nil, err
	}
	claims, err := c.Provider.Finish(r.Context(), origin, code, verifier)
	if err != nil {
		return nil, err
	}
	return c.issue(r, claims)
}

// tradeIDToken is for a frontend that has been to the provider by itself.
func (c Config) tradeIDToken(r *request) (object, error) {
	body := r.object("id_token", "access_token", "nonce")
	idToken, accessToken, nonce := required(body, "id_token"), accessTokenIn(body), body.Get("nonce").Text()
	if err := r.faults.Err(); err != nil {
		return nil, err
	}
	claims, err := c.Provider.Identify(r.Context(), idToken, accessToken, nonce)
	if err != nil {
		return nil, err
	}
	return c.issue(r, claims)
}

func (c Config) issue(r *request, claims account.Claims) (object, error) {
	in, err := c.Tokens.SignIn(r.Context(), claims, r.Header.Get("Authorization"))
	if err != nil {
		return nil, err
	}
	return object{
		"token": in.Secret, "token_id": in.Value.NodeID().String(),
		"expires_at": in.Value.ExpiresAt.UTC().Format(time.RFC3339), "handle": in.Human.Handle,
	}, nil
}
