package openid

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/account"
)

const (
	// maxTokenAge keeps an ID token that was left lying about from being worth hours of access.
	maxTokenAge = 10 * time.Minute
	maxSubject  = 255 // OpenID Connect Core, section 2
	// fingerprintBytes need only tell one person's ID tokens apart: a collision refuses, and never admits.
	fingerprintBytes = 8
)

// verify checks an ID token as OpenID Connect Core 3.1.3.7 asks, and returns what it says. Unless
// nonce is nil, the token must have that one.
func (p *Provider) verify(ctx context.Context, d *discovery, idToken string, nonce *string) (none account.Claims, err error) {
	keys := &watchedKeys{KeySet: d.keys}
	config := &oidc.Config{ClientID: p.config.ClientID, SupportedSigningAlgs: d.Algorithms, Now: p.now}
	token, err := oidc.NewVerifier(p.config.Issuer, keys, config).Verify(ctx, idToken)
	if keys.fetchErr != nil {
		return none, p.unavailable(ctx, "reading its keys", keys.fetchErr)
	}
	var payload json.RawMessage
	if err == nil {
		err = token.Claims(&payload)
	}
	if err == nil {
		err = p.checkRest(token, headerOf(idToken), gjson.ParseBytes(payload), nonce)
	}
	if err != nil {
		return none, fault.New(fault.Unauthorized, "the ID token is refused: %.300s", strings.TrimPrefix(err.Error(), "oidc: "))
	}
	sum := sha256.Sum256(payload) // not of the token, which has many spellings that all verify
	// The issuer is the configured one, since Google writes its own in two ways.
	claims := account.Claims{Issuer: p.config.Issuer, Subject: token.Subject, Fingerprint: hex.EncodeToString(sum[:fingerprintBytes])}
	claims.Email, claims.EmailVerified = emailIn(payload)
	return claims, nil
}

// checkRest makes the checks that go-oidc leaves to its caller.
func (p *Provider) checkRest(token *oidc.IDToken, header, payload gjson.Result, nonce *string) error {
	party := payload.Get("azp")
	switch {
	case slices.ContainsFunc(token.Audience, func(audience string) bool { return audience != p.config.ClientID }):
		return errors.New("it has another audience beside Amber's client id")
	case party.Exists() && party.Str != p.config.ClientID:
		return errors.New("its azp says that it was issued to another client")
	case payload.Get("events").Exists() || strings.HasSuffix(strings.ToLower(header.Get("typ").Str), "+jwt"):
		return errors.New("it is another kind of token, such as an access token or a logout token")
	case nonce != nil && token.Nonce != *nonce:
		return errors.New("its nonce is not that of this sign-in")
	case p.now().Sub(token.IssuedAt) > maxTokenAge:
		return errors.New("its iat is missing, or over ten minutes ago")
	case fault.Text(nil, token.Subject, maxSubject) != nil:
		return errors.New("its subject is missing or malformed")
	}
	return nil
}

func headerOf(verifiedToken string) gjson.Result {
	encoded, _, _ := strings.Cut(verifiedToken, ".")
	header, _ := base64.RawURLEncoding.DecodeString(encoded) // verifying has decoded it
	return gjson.ParseBytes(header)
}

// emailIn reads the claims by their exact names. Some providers, such as Cognito, send "true" as a string.
func emailIn(claims []byte) (email string, verified bool) {
	flag := gjson.GetBytes(claims, "email_verified")
	return gjson.GetBytes(claims, "email").Str, flag.Type == gjson.True || flag.Str == "true"
}

// watchedKeys notes that the keys could not be fetched, which the verifier would report as a bad signature.
type watchedKeys struct {
	oidc.KeySet

	fetchErr error
}

func (k *watchedKeys) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	payload, err := k.KeySet.VerifySignature(ctx, token)
	k.fetchErr = errors.Unwrap(err) // the only cause that a RemoteKeySet wraps
	return payload, err
}
