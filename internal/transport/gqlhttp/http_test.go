package gqlhttp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
	"unsafe"
	"weak"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

func TestStatuses(t *testing.T) {
	get := func(params ...string) string {
		values := url.Values{}
		for i := 0; i < len(params); i += 2 {
			values.Set(params[i], params[i+1])
		}
		return "/?" + values.Encode()
	}
	fine := body("{ caller }", "")
	for _, c := range []struct {
		name, method, target, body string
		headers                    []string
		plain, graphql             int
		code                       fault.Code
		header                     string
	}{
		{"query", "POST", "/", fine, nil, 200, 200, "", ""},
		{"byte-order mark", "POST", "/", "\uFEFF" + fine + "\r\n", nil, 200, 200, "", ""},
		{"charset", "POST", "/", fine, []string{"Content-Type", "Application/JSON; charset=UTF-8"}, 200, 200, "", ""},
		{"query by GET", "GET", get("query", "query($n: Int!) { echo(int: $n) }", "variables", `{"n": 1}`), "", nil, 200, 200, "", ""},
		{"mutation by GET", "GET", get("query", "mutation { echo }"), "", nil, 405, 405, wire.MethodNotAllowed, "Allow: POST"},
		{"bad variables by GET", "GET", get("query", "{ caller }", "variables", `{"a":1,"a":1}`), "", nil, 400, 400, fault.BadRequest, ""},
		{"bad UTF-8 by GET", "GET", get("query", "{ echo(text: \"\xff\") }"), "", nil, 400, 400, fault.BadRequest, ""},
		{"PUT", "PUT", "/", fine, nil, 405, 405, wire.MethodNotAllowed, "Allow: GET, POST"},
		{"form", "POST", "/", fine, []string{"Content-Type", "text/plain"}, 415, 415, wire.UnsupportedMediaType, ""},
		{"Latin-1", "POST", "/", fine, []string{"Content-Type", "application/json; charset=latin1"}, 415, 415, wire.UnsupportedMediaType, ""},
		{"no body", "POST", "/", "", nil, 400, 400, fault.BadRequest, ""},
		{"not JSON", "POST", "/", `{"query": SECRET`, nil, 400, 400, fault.BadRequest, ""},
		{"batch", "POST", "/", "[" + fine + "]", nil, 400, 400, fault.BadRequest, ""},
		{"no query", "POST", "/", `{"Query":"{ caller }"}`, nil, 400, 400, fault.BadRequest, ""},
		{"variables as text", "POST", "/", body("{ caller }", `"SECRET"`), nil, 400, 400, fault.BadRequest, ""},
		{"repeated key", "POST", "/", body("{ caller }", `{"a":{"b":1,"b":2}}`), nil, 400, 400, fault.BadRequest, ""},
		{"repeated key in a literal", "POST", "/", body("{ echo(json: {b: 1, b: 2}) }", ""), nil, 400, 400, fault.BadRequest, ""},
		{"bad UTF-8", "POST", "/", body("{ caller }", "{\"a\":\"\xff\"}"), nil, 400, 400, fault.BadRequest, ""},
		{"lone surrogate", "POST", "/", body("{ caller }", `{"a":"\ud800"}`), nil, 400, 400, fault.BadRequest, ""},
		{"syntax", "POST", "/", body("{", ""), nil, 200, 400, parseFailed, ""},
		{"only a comment", "POST", "/", body("# nothing", ""), nil, 200, 400, validationFailed, ""},
		{"unknown field", "POST", "/", body("{ nope }", ""), nil, 200, 400, validationFailed, ""},
		{"which operation", "POST", "/", body("query A { caller } query B { caller }", ""), nil, 200, 400, validationFailed, ""},
		{"subscription", "POST", "/", body("subscription { count(to: 1) }", ""), nil, 406, 406, wire.NotAcceptable, ""},
		{"no token", "POST", "/", fine, []string{"Authorization", ""}, 401, 401, fault.Unauthorized, "WWW-Authenticate: Bearer"},
		{"too fast", "POST", "/", fine, []string{"Authorization", "Bearer busy"}, 429, 429, fault.RateLimited, "Retry-After: 2"},
		{"database down", "POST", "/", fine, []string{"Authorization", "Bearer down"}, 503, 503, fault.Unavailable, ""},
		{"admission broken", "POST", "/", fine, []string{"Authorization", "Bearer broken"}, 500, 500, wire.Internal, ""},
		{"resolver fails", "POST", "/", body(`{ fail(how: "raw") }`, ""), nil, 200, 200, wire.Internal, ""},
		{"resolver panics", "POST", "/", body(`{ fail(how: "panic") }`, ""), nil, 200, 200, wire.Internal, ""},
		{"database down, no data", "POST", "/", body(`{ fail(how: "database") }`, ""), nil, 503, 503, fault.Unavailable, ""},
		{"database down, some data", "POST", "/", body(`{ caller fail(how: "database") }`, ""), nil, 200, 200, fault.Unavailable, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			for mediaType, status := range map[string]int{plainJSON: c.plain, graphqlJSON: c.graphql} {
				a := newFixture().serve(newRequest(c.method, c.target, c.body, append(c.headers, "Accept", mediaType)...))
				equal(t, "status under "+mediaType, a.Code, status)
				equal(t, "code", a.code(), c.code)
				equal(t, "Content-Type", a.Header().Get("Content-Type"), mediaType+"; charset=utf-8")
				equal(t, "Content-Length", a.Header().Get("Content-Length"), strconv.Itoa(a.Body.Len()))
				equal(t, "Cache-Control", a.Header().Get("Cache-Control"), "no-store")
				equal(t, "leaks", strings.Contains(a.Body.String(), "SECRET"), false)
				if name, value, ok := strings.Cut(c.header, ": "); ok {
					equal(t, name, a.Header().Get(name), value)
				}
			}
		})
	}
}

func TestNegotiation(t *testing.T) {
	for header, want := range map[string]acceptable{
		"":                                    {json: plainJSON},
		"*/*":                                 {json: plainJSON},
		"text/html":                           {},
		"*/*, " + graphqlJSON:                 {json: graphqlJSON},
		graphqlJSON + ";q=0.5, " + plainJSON:  {json: plainJSON},
		graphqlJSON + ", " + plainJSON:        {json: graphqlJSON},
		plainJSON + ";q=0":                    {},
		eventStream:                           {stream: true},
		plainJSON + ";q=0.9 , " + eventStream: {json: plainJSON, stream: true},
	} {
		equal(t, header, negotiate([]string{header}), want)
	}
	equal(t, "status", newFixture().post(body("{ caller }", ""), "Accept", "text/html").Code, http.StatusNotAcceptable)
}

func TestFaultsAreShownAndTheRestIsLogged(t *testing.T) {
	f := newFixture()
	a := f.ask(`{ a: fail(how: "fault") b: fail(how: "list") c: fail(how: "raw") caller }`, "")
	equal(t, "response", a.Body.String(), `{"errors":[`+
		`{"message":"unknown_model: no such model","locations":[{"line":1,"column":3}],"path":["a"],"extensions":{"code":"validation_failed","reason":"unknown_model"}},`+
		`{"message":"one","locations":[{"line":1,"column":25}],"path":["b"],"extensions":{"code":"not_found"}},`+
		`{"message":"two","locations":[{"line":1,"column":25}],"path":["b"],"extensions":{"code":"stale_object"}},`+
		`{"message":"internal error","locations":[{"line":1,"column":46}],"path":["c"],"extensions":{"code":"internal"}}],`+
		`"data":{"a":null,"b":null,"c":null,"caller":["lark",false]}}`)
	if len(f.logged) != 1 || !strings.Contains(f.logged[0], "SECRET") {
		t.Errorf("logged %q, want the raw error once", f.logged)
	}
}

func TestTheBodyIsNotReadBeforeItMustBe(t *testing.T) {
	send := func(length int64, content io.Reader, headers ...string) int {
		r := newRequest(http.MethodPost, "/", "", headers...)
		r.ContentLength, r.Body = length, io.NopCloser(content)
		return newFixture().serve(r).Code
	}
	unreadable := iotest.ErrReader(io.ErrUnexpectedEOF)
	equal(t, "read", send(10, unreadable), 400)
	equal(t, "not admitted", send(10, unreadable, "Authorization", ""), 401)
	equal(t, "declared too large", send(100<<20, unreadable), 413)

	full := body("{ caller }", "")
	full += strings.Repeat(" ", MaxBodyBytes-len(full))
	equal(t, "at the limit", send(-1, strings.NewReader(full)), 200)
	equal(t, "past the limit", send(-1, io.MultiReader(strings.NewReader(full+" "), unreadable)), 413)
}

// extension records its field and response hooks, and may misbehave in the latter.
type extension struct {
	name  string
	calls *[]string
	after func(*graphql.Response)
}

func (e extension) ExtensionName() string                 { return e.name }
func (extension) Validate(graphql.ExecutableSchema) error { return nil }

func (e extension) InterceptField(ctx context.Context, next graphql.Resolver) (any, error) {
	*e.calls = append(*e.calls, e.name+" field")
	return next(ctx)
}

func (e extension) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	*e.calls = append(*e.calls, e.name+" response")
	response := next(ctx)
	if e.after != nil {
		e.after(response)
	}
	return response
}

func TestExtensions(t *testing.T) {
	var calls []string
	with := func(after func(*graphql.Response)) answer {
		return newFixture(func(c *Config) {
			c.Extensions = []graphql.HandlerExtension{extension{"outer", &calls, after}, extension{"inner", &calls, nil}}
		}).ask("{ caller }", "")
	}
	a := with(func(r *graphql.Response) { r.Extensions = map[string]any{"n": 1} })
	equal(t, "order", strings.Join(calls, ", "), "outer response, inner response, outer field, inner field")
	equal(t, "extensions", a.get("extensions").Raw, `{"n":1}`)

	a = with(func(r *graphql.Response) { r.Errors = gqlerror.List{gqlerror.Errorf("SECRET")} })
	equal(t, "an added error", a.get("errors").Raw, `[{"message":"internal error","extensions":{"code":"internal"}}]`)

	a = with(func(*graphql.Response) { panic("SECRET") })
	a.wantRefusal(t, wire.Internal, "internal error")
	equal(t, "status of a panic", a.Code, 500)
}

func TestPersistedQueries(t *testing.T) {
	const query = "query($n: Int) { echo(int: $n) }"
	extensions := fmt.Sprintf(`{"persistedQuery":{"version":1,"sha256Hash":"%x"}}`, sha256.Sum256([]byte(query)))
	f := newFixture()
	byHash := func() answer {
		return f.serve(newRequest("GET", "/?"+url.Values{"extensions": {extensions}, "variables": {`{"n":7}`}}.Encode(), ""))
	}
	register := func(query string) answer {
		return f.post(fmt.Sprintf(`{"query":%q,"extensions":%s}`, query, extensions))
	}

	f.ask(query, "").wantSuccess(t)
	byHash().wantRefusal(t, persistedNotFound, "PersistedQueryNotFound")
	register("{ caller }").wantRefusal(t, fault.BadRequest, "not the hash")
	register(query).wantSuccess(t)
	equal(t, "by GET", byHash().get("data.echo").Raw, `{"int":7}`)
	f.post(`{"extensions":` + extensions + `}`).wantSuccess(t)
	f.post(`{"extensions":{"persistedQuery":{"version":2,"sha256Hash":"00"}}}`).wantRefusal(t, fault.BadRequest, "version 1")
}

func TestWhatIsCached(t *testing.T) {
	for query, want := range map[string]bool{
		`{ echo(text: "lark") }`: true,
		`mutation($t: String, $j: JSON) { echo(text: $t, json: $j) }`:            true,
		`mutation { echo(text: "x") }`:                                           false,
		`mutation { echo(json: {password: 1234}) }`:                              false,
		`mutation($t: String = "x") { echo(text: $t) }`:                          false,
		`mutation { ...F } fragment F on Mutation { echo(text: """x""") }`:       false,
		`{ echo(text: "` + strings.Repeat("x", MaxCachedLiteralBytes+1) + `") }`: false,
		"{ caller }" + strings.Repeat(" ", MaxCachedQueryBytes):                  false,
	} {
		f := newFixture()
		f.ask(query, "").wantSuccess(t)
		_, cached := f.documents.cache.Get(sha256.Sum256([]byte(query)))
		equal(t, fault.Quote(query), cached, want)
	}
}

func TestTheCacheIsBoundedInBytes(t *testing.T) {
	f := newFixture()
	var keys []digest
	for i := range 40 {
		query := fmt.Sprintf("{ a%d: caller }%s", i, strings.Repeat(" ", MaxCachedQueryBytes-100))
		f.ask(query, "").wantSuccess(t)
		keys = append(keys, sha256.Sum256([]byte(query)))
	}
	kept := 0
	for _, key := range keys {
		if doc, ok := f.documents.cache.Get(key); ok {
			kept += doc.size()
		}
	}
	if kept < MaxCacheBytes/2 || kept > MaxCacheBytes {
		t.Errorf("the cache holds %d bytes, and has room for %d", kept, MaxCacheBytes)
	}
}

func TestAQueryLeavesMemoryAtTheEndOfItsLifetime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const query = `{ echo(text: "a name that is in no other query") }`
		f := newFixture()
		f.ask(query, "").wantSuccess(t)
		doc, _ := f.documents.cache.Get(sha256.Sum256([]byte(query)))
		text := weak.Make(unsafe.StringData(doc.text))
		inMemory := func() bool {
			synctest.Wait()
			runtime.GC()
			runtime.GC() // a sync.Pool takes two
			return text.Value() != nil
		}

		time.Sleep(CacheLifetime - time.Second)
		f.ask(query, "").wantSuccess(t)
		equal(t, "in memory before the end", inMemory(), true)
		time.Sleep(time.Second)
		equal(t, "in memory after the end", inMemory(), false)
		runtime.KeepAlive(f)
	})
}

func TestRequestsShareAQueryButNotItsValues(t *testing.T) {
	f := newFixture()
	var wg sync.WaitGroup
	for i := range 50 {
		wg.Go(func() {
			a := f.ask(`query($n: Int) { echo(json: {z: $n, a: []}) }`, string(exact.Marshal(map[string]int{"n": i})))
			equal(t, "echo", a.get("data.echo.json").Raw, fmt.Sprintf(`{"z":%d,"a":[]}`, i))
		})
	}
	wg.Wait()
}
