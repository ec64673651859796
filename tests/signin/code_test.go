package signin_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

// start begins a sign-in as a page does.
func (s site) start() (address, verifier string) {
	s.t.Helper()
	started := s.Client("").HTTP("POST", "/auth/start", vars{"origin": origin}).Want(http.StatusOK)
	address = started.Get("url").Str
	expect.Contains(s.t, address, "state="+started.Get("state").Str)
	return address, started.Get("code_verifier").Str
}

func (s site) finish(code, verifier string) *ambertest.Response {
	s.t.Helper()
	return s.Client("").HTTP("POST", "/auth/code", vars{"origin": origin, "code": code, "code_verifier": verifier})
}

func (s site) signInByCode(claims ...vars) *ambertest.Response {
	s.t.Helper()
	address, verifier := s.start()
	return s.finish(s.provider.authorize(address, claims...), verifier)
}

func (s site) logHoldsNone(secrets ...string) {
	s.t.Helper()
	for _, secret := range secrets {
		if strings.Contains(s.Log(), secret) {
			s.t.Errorf("the log holds %q", secret)
		}
	}
}

func TestASignInBegunOnOneReplicaFinishesOnAnother(t *testing.T) {
	run(t, func(t *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		address, verifier := s.start()
		code, other := s.provider.authorize(address, person("ada")), site{s.Replica(), t, s.provider}
		other.Client("").HTTP("GET", "/auth/callback?code="+code, nil).Want(http.StatusOK)
		ada := s.admitted(other.finish(code, verifier), "ada")
		s.refused(s.finish(code, verifier), http.StatusUnauthorized, "refused the code")
		if n := s.provider.count("/token"); n != 2 {
			t.Errorf("two trades took %d requests", n)
		}
		s.logHoldsNone(code, verifier, ada.Token, "access-", "eyJ", "s3cret", "ada@example.com")
	})
}

func TestACodeIsUselessInAnotherSignIn(t *testing.T) {
	run(t, func(_ *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		address, _ := s.start()
		_, otherVerifier := s.start()
		s.refused(s.finish(s.provider.authorize(address, person("ada")), otherVerifier), http.StatusUnauthorized, "refused the code")
		s.provider.set(func() { s.provider.ignoresPKCE = true })
		s.refused(s.finish(s.provider.authorize(address, person("ada")), otherVerifier), http.StatusUnauthorized, "nonce")
	})
}

func TestTheIDTokenThatACodeBuysIsCheckedToo(t *testing.T) {
	run(t, func(_ *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		s.refused(s.signInByCode(person("ada"), vars{"nonce": "another"}), http.StatusUnauthorized, "nonce")
		s.refused(s.signInByCode(person("ada"), vars{"nonce": nil}), http.StatusUnauthorized, "nonce")
		s.refused(s.signInByCode(person("ada"), vars{"aud": "another"}), http.StatusUnauthorized, "audience")
		s.refused(s.signInByCode(person("ada"), vars{"email_verified": false}), http.StatusForbidden, "not verified")
		s.refused(s.signInByCode(person("stranger")), http.StatusForbidden, "no member")
	})
}

func TestAnAddressMayComeFromUserInfo(t *testing.T) {
	run(t, func(_ *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		p, bare := s.provider, vars{"sub": "id-of-ada"}
		p.set(func() { p.userInfo = merged(person("ada"), vars{"sub": "someone-else"}) })
		s.refused(s.signInByCode(bare), http.StatusUnauthorized, "another subject")

		p.replace("/userinfo", func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.Header.Get("Authorization"), http.StatusBadGateway)
		})
		s.refused(s.signInByCode(bare), http.StatusServiceUnavailable, "address")
		s.logHoldsNone("access-")

		p.replace("/userinfo", nil)
		p.set(func() { p.userInfo = merged(person("ada"), vars{"email_verified": "true"}) })
		s.admitted(s.signInByCode(bare), "ada")
	})
}

func TestTheSecretGoesAsTheProviderWantsAndIsNeverLogged(t *testing.T) {
	run(t, func(t *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		p := s.provider
		p.set(func() {
			p.postsSecret, p.metadata = true, vars{"token_endpoint_auth_methods_supported": []string{"client_secret_post"}}
		})
		s.admitted(s.signInByCode(person("ada")), "ada")

		p.set(func() { p.secret, p.metadata = "", nil })
		s.refused(s.signInByCode(person("ada")), http.StatusServiceUnavailable, "trading the code")
		expect.Contains(t, s.Log(), "invalid_client")
		s.logHoldsNone("s3cret", "code-")

		s.Restart(signInAt(p, ""))
		s.admitted(s.signInByCode(person("ada")), "ada")
	})
}

func TestTheCodeComesAsAFormIfTheProviderCanSendOne(t *testing.T) {
	run(t, func(t *testing.T, s site) {
		if address, _ := s.start(); strings.Contains(address, "response_mode") {
			t.Errorf("it asks for a mode that the provider does not list: %s", address)
		}
		s.provider.set(func() { s.provider.metadata = vars{"response_modes_supported": []string{"query", "form_post"}} })
		s.Restart()
		address, _ := s.start()
		expect.Contains(t, address, "response_mode=form_post")
	})
}

func TestTheCallbackPageIsInert(t *testing.T) {
	run(t, func(t *testing.T, s site) {
		const answer = `state=a&code=%22%3E%3Cb%3E`
		post := func(body string) *ambertest.Response {
			return s.Client("").HTTP("POST", "/auth/callback", body, "Content-Type", "application/x-www-form-urlencoded")
		}
		for _, page := range []*ambertest.Response{post(answer), s.Client("").HTTP("GET", "/auth/callback?"+answer, nil)} {
			expect.Contains(t, page.Want(http.StatusOK).Body, `data-state="a" data-code="&#34;&gt;&lt;b&gt;"`)
			expect.Contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';", "form-action 'none'")
			expect.Contains(t, page.Header.Get("Referrer-Policy"), "no-referrer")
			expect.Contains(t, page.Header.Get("Cache-Control"), "no-store")
		}
		post("code=" + strings.Repeat("a", 64<<10)).Want(http.StatusBadRequest)
	})
}
