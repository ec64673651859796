package gqlhttp

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

// patience is how long a test waits for something that should happen at once.
const patience = 30 * time.Second

// listen serves on loopback. shutDown cancels the server's base context.
func listen(t *testing.T, handler http.Handler) (address string, shutDown func()) {
	base, shutDown := context.WithCancel(t.Context())
	server := httptest.NewUnstartedServer(handler)
	server.Config.BaseContext = func(net.Listener) context.Context { return base }
	server.Start()
	t.Cleanup(server.Close)
	return server.URL, shutDown
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func (f *fixture) awaitSubscribers(t *testing.T, want int32) {
	t.Helper()
	await(t, fmt.Sprint(want, " subscribers"), func() bool { return f.subscribers.Load() == want })
}

// endings are the ways an operation can go on a stream: its results, and the errors that end it.
var endings = []struct {
	name, query, variables string
	results                []string
	errors                 string
}{
	{"subscription", `subscription { count(to: 2) }`, "", []string{`{"count": 1}`, `{"count": 2}`}, ""},
	{"exact JSON", `subscription($j: JSON) { count(to: 1, with: {z: $j, a: 1.0}) }`, `{"j":{"b":1e-7,"a":[]}}`, []string{`{"count": {"z":{"b":1e-7,"a":[]},"a":1.0}}`}, ""},
	{"query", `{ caller }`, "", []string{`{"caller":["lark",false]}`}, ""},
	{"mutation", `mutation($j: JSON) { echo(json: $j) }`, `{"j":{"b":1.0,"a":2}}`, []string{`{"echo":{"json":{"b":1.0,"a":2}}}`}, ""},
	{"revoked", `subscription { count(to: 1, then: "revoked") }`, "", []string{`{"count": 1}`}, `[{"message":"no such token","extensions":{"code":"unauthorized"}}]`},
	{"database gone", `subscription { count(to: 0, then: "database") }`, "", nil, `[{"message":"the database is down","extensions":{"code":"unavailable"}}]`},
	{"panic", `subscription { count(to: 0, then: "panic") }`, "", nil, `[{"message":"internal error","extensions":{"code":"internal"}}]`},
	{"refused", `subscription { count(to: 0, then: "refuse") }`, "", nil, `[{"message":"nothing to count","extensions":{"code":"not_found"}}]`},
	{"invalid", `subscription($n: Int!) { count(to: $n) }`, "", nil, `[{"message":"$n is required: its type is Int!","extensions":{"code":"GRAPHQL_VALIDATION_FAILED"}}]`},
}

const waiting = `subscription { count(to: 0, then: "wait") }`

var flood = `subscription { count(to: -1, with: "` + strings.Repeat("x", 1<<16) + `") }`

func TestEventStreams(t *testing.T) {
	for _, c := range endings {
		t.Run(c.name, func(t *testing.T) {
			want := ":\n\n"
			for _, result := range c.results {
				want += "event: next\ndata: {\"data\":" + result + "}\n\n"
			}
			if c.errors != "" {
				want += "event: next\ndata: {\"errors\":" + c.errors + "}\n\n"
			}
			a := newFixture().post(body(c.query, c.variables), "Accept", eventStream)
			equal(t, "stream", a.Body.String(), want+"event: complete\ndata:\n\n")
			equal(t, "Content-Type", a.Header().Get("Content-Type"), eventStream+"; charset=utf-8")
		})
	}
	equal(t, "status without a token", newFixture().post(body(waiting, ""), "Accept", eventStream, "Authorization", "").Code, 401)
}

func openEvents(t *testing.T, address, query string) io.ReadCloser {
	t.Helper()
	r, err := http.NewRequest(http.MethodGet, address+"?query="+url.QueryEscape(query), nil)
	if err != nil {
		t.Fatal(err)
	}
	r.Header = http.Header{"Accept": {eventStream}, "Authorization": {"Bearer good"}}
	response, err := (&http.Client{Timeout: 2 * patience}).Do(r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return response.Body
}

func TestAnEventStreamIsKeptAliveUntilShutdown(t *testing.T) {
	f := newFixture()
	f.keepAlive = time.Millisecond
	address, shutDown := listen(t, f)
	stream := bufio.NewReader(openEvents(t, address, waiting))
	opening, _ := stream.Peek(9)
	equal(t, "opening", string(opening), ":\n\n:\n\n:\n\n")
	shutDown()
	rest, err := io.ReadAll(stream)
	equal(t, "error", err, nil)
	equal(t, "events", strings.Trim(string(rest), ":\n"), "")
}

func TestAnEventStreamEndsWithItsReader(t *testing.T) {
	f := newFixture()
	f.writeTimeout = 500 * time.Millisecond
	address, _ := listen(t, f)
	stream := openEvents(t, address, waiting)
	f.awaitSubscribers(t, 1)
	_ = stream.Close()
	f.awaitSubscribers(t, 0)

	_, _ = io.CopyN(io.Discard, openEvents(t, address, flood), 100) // and no more
	f.awaitSubscribers(t, 0)
}

func TestDrainingEndsStreamsButNotPlainRequests(t *testing.T) {
	serving, drain := context.WithCancel(t.Context())
	f := newFixture(func(c *Config) { c.Serving = serving })
	address, _ := listen(t, f)
	stream, socket := openEvents(t, address, waiting), connect(t, address)
	drain()
	events, err := io.ReadAll(stream)
	equal(t, "error", err, nil)
	equal(t, "events", string(events), ":\n\n")
	socket.expectClose(websocket.StatusGoingAway)
	f.ask("{ caller }", "").wantSuccess(t)
}

type client struct {
	*testing.T
	conn *websocket.Conn
}

const goodInit = `{"type":"connection_init","payload":{"Authorization":"Bearer good"}}`

func dial(t *testing.T, address string, protocols ...string) client {
	t.Helper()
	return dialWith(t, address, &websocket.DialOptions{Subprotocols: protocols, HTTPHeader: http.Header{"Origin": {"https://app.example"}}})
}

func dialWith(t *testing.T, address string, options *websocket.DialOptions) client {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), address, options) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return client{t, conn}
}

func connect(t *testing.T, address string) client {
	t.Helper()
	return dial(t, address, subprotocol).initialise()
}

func (c client) initialise() client {
	c.Helper()
	c.send(goodInit)
	c.expect(`{"type":"connection_ack"}`)
	return c
}

// send leaves a failure to show in what is read next.
func (c client) send(message string) {
	_ = c.conn.Write(c.Context(), websocket.MessageText, []byte(message))
}

func subscribeMessage(id, query, variables string) string {
	return fmt.Sprintf(`{"type":"subscribe","id":%q,"payload":%s}`, id, body(query, variables))
}

func (c client) read() (string, error) {
	ctx, cancel := context.WithTimeout(c.Context(), patience)
	defer cancel()
	_, message, err := c.conn.Read(ctx)
	return strings.ReplaceAll(string(message), "\n", " "), err
}

func (c client) expect(want string) {
	c.Helper()
	if got, err := c.read(); got != want {
		c.Fatalf("got %s (%v)\nwant %s", got, err, want)
	}
}

func (c client) expectError(code string) {
	c.Helper()
	message, _ := c.read()
	equal(c.T, message, gjson.Get(message, "payload.0.extensions.code").Str, code)
}

func (c client) expectClose(want websocket.StatusCode) {
	c.Helper()
	message, err := c.read()
	for message == `{"type":"connection_ack"}` {
		message, err = c.read()
	}
	equal(c.T, fmt.Sprint("close code after ", message, err), websocket.CloseStatus(err), want)
}

func TestWebSocketOperations(t *testing.T) {
	f := newFixture()
	address, _ := listen(t, f)
	c := connect(t, address)
	for _, ending := range endings { // on one connection, under one id
		c.send(subscribeMessage("a", ending.query, ending.variables))
		for _, result := range ending.results {
			c.expect(`{"type":"next","id":"a","payload":{"data":` + result + `}}`)
		}
		if ending.errors != "" {
			c.expect(`{"type":"error","id":"a","payload":` + ending.errors + `}`)
		} else {
			c.expect(`{"type":"complete","id":"a"}`)
		}
	}
	equal(t, "admissions", int(f.admissions.Load()), 1+len(endings))

	c.send(subscribeMessage("large", "{ nope }", `{"t":"`+strings.Repeat("x", 2*MaxInitBytes)+`"}`))
	c.expectError(string(validationFailed))
	f.revoked.Store(true)
	c.send(subscribeMessage("b", "{ caller }", ""))
	c.expectError("unauthorized")
	c.expectClose(closeForbidden)
}

func TestWebSocketProtocolErrors(t *testing.T) {
	address, _ := listen(t, newFixture())
	running := subscribeMessage(strings.Repeat("é", 100), waiting, "")
	for name, c := range map[string]struct {
		messages []string
		want     websocket.StatusCode
	}{
		"no token":          {[]string{`{"type":"connection_init"}`}, closeForbidden},
		"too fast":          {[]string{strings.Replace(goodInit, "good", "busy", 1)}, websocket.StatusTryAgainLater},
		"before init":       {[]string{running}, closeNotInitialised},
		"large before init": {[]string{goodInit + strings.Repeat(" ", MaxInitBytes)}, websocket.StatusMessageTooBig},
		"second init":       {[]string{goodInit, goodInit}, closeSecondInit},
		"not JSON":          {[]string{"{"}, closeBadMessage},
		"repeated key":      {[]string{goodInit, subscribeMessage("a", waiting, `{"a":1,"a":2}`)}, closeBadMessage},
		"unknown type":      {[]string{goodInit, `{"type":"start"}`}, closeBadMessage},
		"no id":             {[]string{goodInit, subscribeMessage("", waiting, "")}, closeBadMessage},
		"same id":           {[]string{goodInit, running, running}, closeDuplicateID},
	} {
		t.Run(name, func(t *testing.T) {
			client := dial(t, address, subprotocol)
			for _, message := range c.messages {
				client.send(message)
			}
			client.expectClose(c.want)
		})
	}
	dial(t, address, "graphql-ws").expectClose(closeSubprotocol)
}

func TestAWebSocketMustInitialiseInTime(t *testing.T) {
	f := newFixture()
	f.initTimeout = time.Millisecond
	address, _ := listen(t, f)
	dial(t, address, subprotocol).expectClose(closeInitTimeout)
}

func TestAWebSocketBoundsItsOperationsAndClosesAtShutdown(t *testing.T) {
	f := newFixture()
	address, shutDown := listen(t, f)
	c := connect(t, address)
	for i := range MaxOperations + 1 {
		c.send(subscribeMessage(fmt.Sprint(i), waiting, ""))
	}
	c.expectError("rate_limited")
	f.awaitSubscribers(t, MaxOperations)
	c.send(`{"type":"complete","id":"0"}`)
	f.awaitSubscribers(t, MaxOperations-1)
	c.send(subscribeMessage("0", waiting, ""))
	f.awaitSubscribers(t, MaxOperations)
	c.send(`{"type":"ping"}`)
	c.expect(`{"type":"pong"}`)

	shutDown()
	c.expectClose(websocket.StatusGoingAway)
	f.awaitSubscribers(t, 0)
}

func TestAWebSocketThatDoesNotReadIsDropped(t *testing.T) {
	for name, c := range map[string]struct {
		query     string
		keepAlive time.Duration
	}{"events": {flood, time.Hour}, "pings": {waiting, 500 * time.Millisecond}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture()
			f.keepAlive, f.writeTimeout = c.keepAlive, time.Second
			address, _ := listen(t, f)
			connect(t, address).send(subscribeMessage("a", c.query, ""))
			f.awaitSubscribers(t, 1)
			f.awaitSubscribers(t, 0)
		})
	}
}
