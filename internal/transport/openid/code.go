package openid

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/account"
)

// CallbackPath is where the provider sends a person back to.
const CallbackPath = "/auth/callback"

// Attempt is a sign-in that has begun. The browser goes to the URL, and keeps the rest.
type Attempt struct{ URL, State, Verifier string }

// Begin starts a sign-in by authorization code for the pages at an origin. The provider decides
// whether that origin is Amber's, by the redirect URIs that are registered there.
func (p *Provider) Begin(ctx context.Context, origin string) (Attempt, error) {
	d, err := p.discover(ctx)
	if err != nil {
		return Attempt{}, err
	}
	state, verifier := rand.Text(), oauth2.GenerateVerifier()
	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(verifier), oidc.Nonce(nonceOf(verifier))}
	if slices.Contains(d.ResponseModes, "form_post") { // it keeps the code out of every URL
		options = append(options, oauth2.SetAuthURLParam("response_mode", "form_post"))
	}
	return Attempt{p.oauth(d, origin).AuthCodeURL(state, options...), state, verifier}, nil
}

// Finish trades the code that an attempt brought back for what the provider says of the person.
func (p *Provider) Finish(ctx context.Context, origin, code, verifier string) (none account.Claims, err error) {
	d, err := p.discover(ctx)
	if err != nil {
		return none, err
	}
	const step = "trading the code"
	tokens, err := p.oauth(d, origin).Exchange(oidc.ClientContext(ctx, p.client), code, oauth2.VerifierOption(verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode == "invalid_grant" {
		return none, fault.New(fault.Unauthorized, "the provider refused the code, which is spent, expired or not of this sign-in")
	}
	if err != nil {
		return none, p.unavailable(ctx, step, withoutBody(err))
	}
	idToken, _ := tokens.Extra("id_token").(string)
	if idToken == "" {
		return none, p.unavailable(ctx, step, errors.New("the answer has no id_token"))
	}
	return p.Identify(ctx, idToken, tokens.AccessToken, new(nonceOf(verifier)))
}

func (p *Provider) oauth(d *discovery, origin string) *oauth2.Config {
	return &oauth2.Config{
		ClientID: p.config.ClientID, ClientSecret: p.config.ClientSecret, Endpoint: d.endpoint(p.config.ClientSecret),
		RedirectURL: origin + CallbackPath, Scopes: []string{oidc.ScopeOpenID, oidc.ScopeEmail},
	}
}

// nonceOf ties the ID token to the verifier, so a stolen code is useless even where a provider ignores PKCE.
func nonceOf(verifier string) string { return oauth2.S256ChallengeFromVerifier("nonce " + verifier) }

// withoutBody makes an error fit for the log. The libraries quote the provider's answer, which may
// repeat a code, a token or the secret.
func withoutBody(err error) error {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return fmt.Errorf("status %d, error %q", refusal.Response.StatusCode, refusal.ErrorCode)
	}
	if unreachable, ok := errors.AsType[*url.Error](err); ok {
		return unreachable
	}
	return errors.New("the answer is a refusal, or cannot be read")
}
