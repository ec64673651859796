package signin_test

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	clientID     = "amber-client"
	clientSecret = "s3cret +/:%"
	origin       = "https://amber.example.com"
)

var encode = base64.RawURLEncoding.EncodeToString

// key signs with RS256.
type key struct {
	*rsa.PrivateKey

	id string
}

var firstKey, secondKey = newKey("first"), newKey("second")

func newKey(id string) key { return key{must(rsa.GenerateKey(rand.Reader, 2048)), id} }

func (k key) sign(header, claims vars) string {
	signed := unsigned(merged(vars{"alg": "RS256", "kid": k.id}, header), claims)
	sum := sha256.Sum256([]byte(signed))
	return signed + "." + encode(must(rsa.SignPKCS1v15(nil, k.PrivateKey, crypto.SHA256, sum[:])))
}

func unsigned(header, claims vars) string {
	return encode(must(json.Marshal(header))) + "." + encode(must(json.Marshal(claims)))
}

// provider is an OpenID provider that lets nothing pass. Change it only within set.
type provider struct {
	URL string

	t   *testing.T
	mu  sync.Mutex
	now func() time.Time
	key key
	// metadata replaces members of its discovery document.
	metadata vars
	// postsSecret wants the secret in the form, and not in a header.
	secret      string
	postsSecret bool
	ignoresPKCE bool
	// userInfo replaces what that endpoint says.
	userInfo vars
	// instead answers for a path.
	instead map[string]http.HandlerFunc

	grants   map[string]grant
	accesses map[string]vars
	requests map[string]int
}

// grant is what a code stands for.
type grant struct {
	challenge string
	claims    vars
}

func startProvider(t *testing.T) *provider {
	p := &provider{
		t: t, key: firstKey, secret: clientSecret, instead: map[string]http.HandlerFunc{},
		grants: map[string]grant{}, accesses: map[string]vars{}, requests: map[string]int{},
	}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

func (p *provider) set(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

// replace has a path answered otherwise; nil puts it right.
func (p *provider) replace(path string, handler http.HandlerFunc) {
	p.set(func() { p.instead[path] = handler })
}

func (p *provider) count(path string) (n int) {
	p.set(func() { n = p.requests[path] })
	return n
}

const metadataPath = "/.well-known/openid-configuration"

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var instead http.HandlerFunc
	p.set(func() {
		p.requests[r.URL.Path]++
		if instead = p.instead[r.URL.Path]; instead != nil {
			return
		}
		answer := p.answer(r)
		w.Header().Set("Content-Type", "application/json")
		if answer["error"] == "invalid_token" {
			w.WriteHeader(http.StatusUnauthorized)
		} else if answer["error"] != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = w.Write(must(json.Marshal(answer)))
	})
	if instead != nil {
		instead(w, r)
	}
}

func (p *provider) answer(r *http.Request) vars {
	switch r.Method + " " + r.URL.Path {
	case "GET " + metadataPath:
		return merged(vars{
			"issuer": p.URL, "authorization_endpoint": p.URL + "/authorize", "token_endpoint": p.URL + "/token",
			"jwks_uri": p.URL + "/keys", "userinfo_endpoint": p.URL + "/userinfo",
			"id_token_signing_alg_values_supported": []string{"RS256", "HS256", "none"},
		}, p.metadata)
	case "GET /keys":
		return vars{"keys": []vars{{"kty": "RSA", "kid": p.key.id, "n": encode(p.key.N.Bytes()), "e": "AQAB"}}}
	case "POST /token":
		return p.redeem(r)
	case "GET /userinfo":
		if claims, ok := p.accesses[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]; ok {
			return merged(claims, p.userInfo)
		}
		return vars{"error": "invalid_token"}
	}
	return vars{"error": "invalid_request"}
}

// redeem repeats what it refuses, as a careless provider does.
func (p *provider) redeem(r *http.Request) vars {
	id, secret, inHeader := r.BasicAuth()
	if id, secret = must(url.QueryUnescape(id)), must(url.QueryUnescape(secret)); !inHeader {
		id, secret = r.PostFormValue("client_id"), r.PostFormValue("client_secret")
	}
	code := r.PostFormValue("code")
	if id != clientID || secret != p.secret || inHeader != (p.secret != "" && !p.postsSecret) {
		return vars{"error": "invalid_client", "error_description": secret + " is wrong for " + code}
	}
	g, issued := p.grants[code]
	delete(p.grants, code)
	proof := sha256.Sum256([]byte(r.PostFormValue("code_verifier")))
	if !issued || encode(proof[:]) != g.challenge && !p.ignoresPKCE ||
		r.PostFormValue("grant_type") != "authorization_code" || r.PostFormValue("redirect_uri") != origin+"/auth/callback" {
		return vars{"error": "invalid_grant", "error_description": code}
	}
	access := "access-" + rand.Text()
	p.accesses[access] = g.claims
	return vars{"access_token": access, "token_type": "Bearer", "id_token": p.key.sign(nil, g.claims)}
}

// authorize stands for a person's visit to the provider, and returns their code.
func (p *provider) authorize(address string, claims ...vars) string {
	p.t.Helper()
	query := must(url.Parse(address)).Query()
	got := fmt.Sprint(query["client_id"], query["response_type"], query["scope"], query["code_challenge_method"], query["redirect_uri"])
	want := fmt.Sprintf("[%s] [code] [openid email] [S256] [%s/auth/callback]", clientID, origin)
	if got != want || !strings.HasPrefix(address, p.URL+"/authorize?") || len(query.Get("state")) < 22 || len(query.Get("nonce")) < 22 {
		p.t.Fatalf("the provider refuses %s", address)
	}
	code, all := "code-"+rand.Text(), p.claims(vars{"nonce": query.Get("nonce")})
	p.set(func() { p.grants[code] = grant{query.Get("code_challenge"), merged(all, claims...)} })
	return code
}

// claims returns those of a new ID token, with changes.
func (p *provider) claims(changes ...vars) vars {
	now := p.now()
	return merged(vars{"iss": p.URL, "aud": clientID, "iat": now.Unix(), "exp": now.Add(time.Hour).Unix(), "jti": rand.Text()}, changes...)
}

func (p *provider) idToken(changes ...vars) string { return p.key.sign(nil, p.claims(changes...)) }

// merged applies changes to a copy. A nil value takes its member away.
func merged(base vars, changes ...vars) vars {
	all := maps.Clone(base)
	for _, change := range changes {
		maps.Copy(all, change)
	}
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
