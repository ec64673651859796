package server_test

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// stoppedClock keeps a rate limit from refilling while a slow machine runs the test.
type stoppedClock struct {
	mu  sync.Mutex
	now time.Time
}

func (c *stoppedClock) read() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *stoppedClock) add(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
}

func startRateLimited(t *testing.T, edit func(*server.Config)) (*ambertest.App, *stoppedClock) {
	t.Helper()
	clock := &stoppedClock{now: time.Now()}
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite), ambertest.Configure(func(c *server.Config) {
		c.Clock = clock.read
		edit(c)
	}))
	return app, clock
}

func TestTokenRateLimitIsSharedByBothAPIs(t *testing.T) {
	app, clock := startRateLimited(t, func(c *server.Config) { c.TokenRate = 4 })
	ada := app.Human("ada")
	clock.add(time.Hour)
	for range 2 {
		ada.REST("GET", "/profile", nil).Want(200)
		ada.Must(`{ viewer { id } }`)
	}
	for _, refused := range []*ambertest.Response{writePersona(ada, "Too soon."), ada.GraphQL(`{ viewer { id } }`)} {
		refused.Want(429).Refused("rate_limited")
		wantHeader(t, refused, "Retry-After", "15")
	}
	app.Owner.REST("GET", "/profile", nil).Want(200)

	clock.add(15 * time.Second)
	ada.REST("GET", "/profile/prompt_documents/persona", nil).Refused("prompt_document_not_found")
	ada.REST("GET", "/profile", nil).Want(429)
}

func TestAddressRateLimitNeedsNoTokenAndNoDatabase(t *testing.T) {
	app, clock := startRateLimited(t, func(c *server.Config) { c.AddressRate = 2 })
	clock.add(time.Hour)
	guesser := app.Client("amber_guess")
	guesser.REST("GET", "/profile", nil, "X-Forwarded-For", "192.0.2.1").Want(401)
	guesser.REST("GET", "/profile", nil, "X-Forwarded-For", "192.0.2.2").Want(401)
	statements := app.Statements(func() {
		wantHeader(t, guesser.REST("GET", "/profile", nil, "X-Forwarded-For", "192.0.2.3").Want(429), "Retry-After", "30")
		app.Owner.GraphQL(`{ viewer { id } }`).Want(429).Refused("rate_limited")
	})
	if len(statements) > 0 {
		t.Errorf("refused requests ran %q", statements)
	}
	guesser.HTTP("GET", "/readyz", nil).Want(200)
}

func TestForwardedAddressesCountOnlyFromTrustedProxies(t *testing.T) {
	app, _ := startRateLimited(t, func(c *server.Config) {
		c.AddressRate = 1 // which Start spends for the proxy's own address
		c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32"), netip.MustParsePrefix("10.0.0.0/8")}
	})
	for _, step := range []struct {
		forwarded string
		want      int
	}{
		{"192.0.2.1", 200},
		{"192.0.2.2", 200},
		{"192.0.2.1", 429},
		{"192.0.2.1:4711", 429},
		{"::ffff:192.0.2.1", 429},
		{"192.0.2.1, 10.1.1.1", 429},     // through two proxies
		{"198.51.100.9, 192.0.2.1", 429}, // the client's own claim
		{"2001:db8::1", 200},
		{"2001:db8::2", 429}, // the same /64
		{"2001:db8:0:1::1", 200},
		{"192.0.2.9, unknown", 429}, // counts for the proxy
	} {
		if got := app.Owner.REST("GET", "/profile", nil, "X-Forwarded-For", step.forwarded); got.Status != step.want {
			t.Errorf("for %s, want %d, got %s", step.forwarded, step.want, got)
		}
	}
}

const shortClientTimeout = 1500 * time.Millisecond

func startImpatient(t *testing.T) *ambertest.App {
	t.Helper()
	return ambertest.Start(t, ambertest.Database(t, ambertest.SQLite),
		ambertest.Configure(func(c *server.Config) { c.ClientTimeout = shortClientTimeout }))
}

// readUntilHangUp returns what the server sent before it closed the connection.
func readUntilHangUp(t *testing.T, conn net.Conn) string {
	t.Helper()
	text, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the server kept the connection open")
	}
	return string(text)
}

func TestSlowSendersAreDropped(t *testing.T) {
	t.Parallel()
	app := startImpatient(t)
	slowHead := dialServer(t, app)
	sendText(t, slowHead, "GET /healthz HTTP/1.1\r\n")
	slowBody := sendHead(t, app, "PUT /agent_api/v1/profile/prompt_documents/persona", app.Owner.Token, 100)
	sendText(t, slowBody, `{"prompt_document": {"content": "whole, but shorter than announced"}}`)

	readUntilHangUp(t, slowHead)
	if answer := readUntilHangUp(t, slowBody); !strings.Contains(answer, "the body did not arrive whole") {
		t.Errorf("the answer is %q", answer)
	}
	app.Owner.REST("GET", "/profile/prompt_documents/persona", nil).Want(404)
}

func TestSlowReadersAreDropped(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]int{"answers sent in one write": 32 << 10, "larger answers": 64 << 10} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := startImpatient(t)
			writePersona(app.Owner, strings.Repeat("x", size)).Want(200)
			const requests = 1000 // their answers are more than the kernel will buffer
			request := "GET /agent_api/v1/profile/prompt_documents/persona HTTP/1.1\r\nHost: amber\r\nAuthorization: Bearer " + app.Owner.Token + "\r\n\r\n"
			conn := dialServer(t, app)
			var err error
			for err == nil {
				_, err = io.WriteString(conn, strings.Repeat(request, requests))
			}
			if errors.Is(err, os.ErrDeadlineExceeded) {
				t.Error("the server is still waiting for a client that reads nothing")
			}
		})
	}
}

func TestStreamsAndLongPollsOutliveTheClientTimeout(t *testing.T) {
	t.Parallel()
	app := startImpatient(t)
	var streams []*ambertest.Subscription
	for _, transport := range ambertest.Transports {
		streams = append(streams, app.Owner.Subscribe(transport, `subscription { changed { sequence } }`))
	}
	app.Executor(app.Owner, "RUNNER").Must(`mutation { claimToolCalls(input: {waitSeconds: 4}) { userErrors { code } } }`)

	writePersona(app.Owner, "Still there?").Want(200)
	for _, stream := range streams {
		if got := stream.Next().Get("changed.sequence").Int(); got != 1 {
			t.Errorf("the stream sent change %d", got)
		}
	}
}

func TestLargeBodiesWaitUnreadForRoom(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	const query, largest = `{"query": "{ viewer { id } }"}`, 8 << 20
	// The server sends "100 Continue" when it starts to read a body.
	offer := func(sender *ambertest.Client) net.Conn {
		return sendHead(t, app, "POST /graphql", sender.Token, largest, "Expect: 100-continue")
	}
	wantRead := func(conn net.Conn) {
		t.Helper()
		if answer, _ := readAnswer(t, conn); answer.Status != 100 {
			t.Fatalf("want the body to be read, got status %d", answer.Status)
		}
	}
	wantWaiting := func(conn net.Conn) {
		t.Helper()
		_ = conn.SetReadDeadline(time.Now().Add(300 * time.Millisecond))
		if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("want the body to wait, got an answer (%v)", err)
		}
		_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	}
	finish := func(conn net.Conn) {
		t.Helper()
		sendText(t, conn, query+strings.Repeat(" ", largest-len(query)))
		if answer, _ := readAnswer(t, conn); answer.Status != 200 {
			t.Fatalf("a body of the largest size got status %d", answer.Status)
		}
	}

	first := offer(app.Owner)
	wantRead(first)
	sameToken := offer(app.Owner)
	wantWaiting(sameToken)
	second, third := offer(app.Human("ada")), offer(app.Human("bo"))
	wantRead(second)
	wantRead(third)
	fourth := offer(app.Human("cy"))
	wantWaiting(fourth)
	app.Owner.HTTP("POST", "/graphql", io.MultiReader(strings.NewReader(query))).Want(200) // small, of unknown length

	_ = second.Close()
	wantRead(fourth)
	finish(first)
	wantRead(sameToken)
	finish(sameToken)
}

func TestBodiesOfUnknownLengthAreReadWholeAndBounded(t *testing.T) {
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	padded := func(spaces int) io.Reader {
		return io.MultiReader(strings.NewReader(strings.Repeat(" ", spaces)), strings.NewReader(`{"query": "{ viewer { id } }"}`))
	}
	app.Owner.HTTP("POST", "/graphql", padded(8<<20)).Want(413).Refused("content_too_large")
	app.Owner.HTTP("POST", "/graphql", padded(1<<20)).Want(200)
}
