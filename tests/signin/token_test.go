package signin_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/x509"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
)

func TestAnIDTokenBuysATokenOfTwelveHours(t *testing.T) {
	run(t, func(t *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		answer := s.signIn(person("ada"))
		ada := s.admitted(answer, "ada")
		expect.Contains(t, answer.Header.Get("Cache-Control"), "no-store")
		if left := answer.Get("expires_at").Time().Sub(s.Now()); left > 12*time.Hour || left < 11*time.Hour {
			t.Errorf("it expires in %v", left)
		}
		s.Advance(12*time.Hour - 5*time.Minute)
		ada.Must(`{ viewer { id } }`)
		s.Advance(5 * time.Minute)
		ada.Refused("unauthorized", `{ viewer { id } }`)
	})
}

func TestRevokingEndsOneSignIn(t *testing.T) {
	run(t, func(_ *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		answer := s.signIn(person("ada"))
		here, elsewhere := s.admitted(answer, "ada"), s.admitted(s.signIn(person("ada")), "ada")
		here.Must(`mutation($id: ID!) { revokeToken(input: {id: $id}) { userErrors { code } } }`, vars{"id": answer.Get("token_id").Str})
		here.Refused("unauthorized", `{ viewer { id } }`)
		elsewhere.Must(`{ viewer { id } }`)
	})
}

func TestAFaultyIDTokenIsRefusedAndBindsNobody(t *testing.T) {
	run(t, func(t *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		p, now := s.provider, s.Now()
		other := merged(person("ada"), vars{"sub": "someone-else"})
		with := func(changes vars) string { return p.idToken(other, changes) }
		withMAC := func(secret []byte) string {
			signed, mac := unsigned(vars{"alg": "HS256", "kid": firstKey.id}, p.claims(other)), hmac.New(sha256.New, secret)
			mac.Write([]byte(signed))
			return signed + "." + encode(mac.Sum(nil))
		}
		genuine := p.idToken(person("bob"))
		for _, test := range []struct{ token, cause string }{
			{with(vars{"iss": p.URL + "/"}), "different provider"},
			{with(vars{"iss": nil}), "different provider"},
			{with(vars{"aud": "another-client"}), "audience"},
			{with(vars{"aud": nil}), "audience"},
			{with(vars{"aud": []string{clientID, "another-client"}, "azp": clientID}), "another audience"},
			{with(vars{"azp": "another-client"}), "azp"},
			{with(vars{"azp": 7}), "azp"},
			{with(vars{"exp": now.Add(-time.Second).Unix()}), "expired"},
			{with(vars{"exp": nil}), "expired"},
			{with(vars{"nbf": now.Add(time.Hour).Unix()}), "nbf"},
			{with(vars{"iat": now.Add(-11 * time.Minute).Unix()}), "iat"},
			{with(vars{"iat": nil}), "iat"},
			{with(vars{"sub": nil}), "subject"},
			{with(vars{"sub": "a\x00"}), "subject"},
			{with(vars{"sub": strings.Repeat("a", 256)}), "subject"},
			{with(vars{"events": vars{}}), "another kind"},
			{firstKey.sign(vars{"typ": "at+jwt"}, p.claims(other)), "another kind"},
			{secondKey.sign(nil, p.claims(other)), "signature"},
			{secondKey.sign(vars{"kid": firstKey.id}, p.claims(other)), "signature"},
			{unsigned(vars{"alg": "RS256", "kid": firstKey.id}, p.claims(other)) + genuine[strings.LastIndex(genuine, "."):], "signature"},
			{unsigned(vars{"alg": "none"}, p.claims(other)) + ".", "algorithm"},
			{withMAC([]byte(clientSecret)), "algorithm"},
			{withMAC(x509.MarshalPKCS1PublicKey(&firstKey.PublicKey)), "algorithm"},
			{firstKey.sign(vars{"alg": "PS256"}, p.claims(other)), "algorithm"},
			{"not.a.token", "malformed"},
			{s.Owner.Token, "malformed"},
		} {
			s.refused(s.trade(test.token), http.StatusUnauthorized, test.cause)
			if strings.Contains(s.Log(), test.token) {
				t.Errorf("the log holds %s", test.token)
			}
		}
		s.admitted(s.signIn(person("ada"), vars{"aud": []string{clientID}, "azp": clientID}), "ada")
	})
}

func TestANonceThatIsGivenMustMatch(t *testing.T) {
	run(t, func(_ *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		trade := func(inToken any, given string) *ambertest.Response {
			return s.Client("").HTTP("POST", "/auth/token", vars{"id_token": s.provider.idToken(person("ada"), vars{"nonce": inToken}), "nonce": given})
		}
		s.refused(trade("one", "two"), http.StatusUnauthorized, "nonce")
		s.refused(trade("one", ""), http.StatusUnauthorized, "nonce")
		s.refused(trade(nil, "two"), http.StatusUnauthorized, "nonce")
		s.admitted(trade("one", "one"), "ada")
	})
}

func TestAnIDTokenWorksOnceAcrossReplicas(t *testing.T) {
	run(t, func(t *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		idToken, replicas := s.provider.idToken(person("ada")), []site{s, {s.Replica(), t, s.provider}}
		var admitted atomic.Int32
		var racers sync.WaitGroup
		for i := range 8 {
			racers.Go(func() {
				if replicas[i%2].trade(idToken).Status == http.StatusOK {
					admitted.Add(1)
				}
			})
		}
		racers.Wait()
		if admitted.Load() != 1 {
			t.Errorf("it worked %d times", admitted.Load())
		}
		s.Restart()
		// Base64 skips line breaks, so these are the same token.
		for _, spelling := range []string{idToken, idToken + "\n", strings.Replace(idToken, ".", ".\n", 1)} {
			s.refused(s.trade(spelling), http.StatusUnauthorized, "used already")
		}
	})
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	run(t, func(_ *testing.T, s site) {
		for _, test := range []struct{ path, body, cause string }{
			{"token", ``, "not valid JSON"},
			{"token", `id_token=a`, "not valid JSON"},
			{"token", `null`, "object"},
			{"token", `{}`, `"id_token" is required`},
			{"token", `{"id_token": ""}`, "empty"},
			{"token", `{"id_token": 1}`, "string"},
			{"token", `{"idToken": "a"}`, "unknown key"},
			{"start", `{}`, `"origin" is required`},
			{"start", `{"origin": "javascript://a"}`, "scheme and a host"},
			{"start", `{"origin": "https://a.example/path?"}`, "scheme and a host"},
			{"start", `{"origin": "https://user@a.example"}`, "scheme and a host"},
			{"code", `{"origin": "https://a.example", "code": "a"}`, `"code_verifier" is required`},
		} {
			s.refused(s.Client("").HTTP("POST", "/auth/"+test.path, test.body), http.StatusBadRequest, test.cause)
		}
		s.refused(s.trade(strings.Repeat("a", 64<<10)), http.StatusRequestEntityTooLarge, "64 KiB")
		s.Client("").HTTP("GET", "/auth/token", nil).Want(http.StatusMethodNotAllowed)
	})
}

func TestCORSAndTheAddressRateApply(t *testing.T) {
	const frontend = "https://app.example.com"
	run(t, func(t *testing.T, s site) {
		stranger := s.Client("")
		for from, want := range map[string]string{frontend: frontend, "https://other.example.com": ""} {
			preflight := stranger.HTTP("OPTIONS", "/auth/token", nil, "Origin", from, "Access-Control-Request-Method", "POST")
			for _, answer := range []*ambertest.Response{preflight, stranger.HTTP("POST", "/auth/token", `{}`, "Origin", from)} {
				if got := answer.Header.Get("Access-Control-Allow-Origin"); got != want {
					t.Errorf("%s is allowed as %q", from, got)
				}
			}
		}
		s.Restart(ambertest.Configure(func(c *server.Config) { c.AddressRate = 1 }))
		stranger.HTTP("POST", "/auth/token", `{}`).Want(http.StatusBadRequest)
		for _, path := range []string{"/auth/token", "/auth/start", "/auth/code"} {
			if stranger.HTTP("POST", path, `{}`).Want(http.StatusTooManyRequests).Header.Get("Retry-After") == "" {
				t.Error("no Retry-After")
			}
		}
	}, ambertest.Configure(func(c *server.Config) { c.CORSOrigins = []string{frontend} }))
}

func TestAFrontendMaySendAnAccessTokenForTheAddress(t *testing.T) {
	run(t, func(_ *testing.T, s site) {
		s.invite("ada", "ada@example.com")
		p := s.provider
		p.set(func() {
			p.accesses["access-of-ada"] = person("ada")
			p.accesses["access-of-another"] = merged(person("ada"), vars{"sub": "someone-else"})
		})
		bare := p.idToken(vars{"sub": "id-of-ada"})
		trade := func(accessToken any) *ambertest.Response {
			return s.Client("").HTTP("POST", "/auth/token", vars{"id_token": bare, "access_token": accessToken})
		}
		s.refused(trade(nil), http.StatusForbidden, "no usable email address")
		s.refused(trade("access-\r\nX-Header: 1"), http.StatusBadRequest, "printable ASCII")
		s.refused(trade("access-that-expired"), http.StatusUnauthorized, "refused the access token")
		s.refused(trade("access-of-another"), http.StatusUnauthorized, "another subject")
		s.admitted(trade("access-of-ada"), "ada")
		s.logHoldsNone("access-")
	})
}
