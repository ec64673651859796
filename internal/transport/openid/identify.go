package openid

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/account"
)

// Identify returns what the provider says of the person whom an ID token names. A provider may leave the address
// out of that token (OpenID Connect Core 5.4); it is then asked with the access token, unless that is empty.
func (p *Provider) Identify(ctx context.Context, idToken, accessToken string, nonce *string) (none account.Claims, err error) {
	d, err := p.discover(ctx)
	if err != nil {
		return none, err
	}
	claims, err := p.verify(ctx, d, idToken, nonce)
	if err != nil || claims.EmailVerified || accessToken == "" || d.UserInfoEndpoint() == "" {
		return claims, err
	}
	return p.withUserInfo(ctx, d, accessToken, claims)
}

func (p *Provider) withUserInfo(ctx context.Context, d *discovery, accessToken string, claims account.Claims) (none account.Claims, err error) {
	var answer json.RawMessage
	info, err := d.UserInfo(oidc.ClientContext(ctx, p.client), oauth2.StaticTokenSource(&oauth2.Token{AccessToken: accessToken}))
	if err == nil {
		err = info.Claims(&answer)
	}
	switch {
	case err != nil && refusesToken(err):
		return none, fault.New(fault.Unauthorized, "the provider's UserInfo refused the access token")
	case err != nil:
		return none, p.unavailable(ctx, "reading the user's address", withoutBody(err))
	case info.Subject != claims.Subject:
		return none, fault.New(fault.Unauthorized, "the provider's UserInfo is about another subject than its ID token")
	}
	claims.Email, claims.EmailVerified = emailIn(answer)
	return claims, nil
}

// refusesToken reads the statuses of RFC 6750 from go-oidc's error, which has them only at the start of its text.
func refusesToken(err error) bool {
	return strings.HasPrefix(err.Error(), "401") || strings.HasPrefix(err.Error(), "403")
}
