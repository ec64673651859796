package sockets

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

const large, largest = 100 << 10, 8 << 20

// start serves SQLite, since the budget is the same on both engines. A body that finds no room is soon refused.
func start(t *testing.T) *ambertest.App {
	return ambertest.Start(t, ambertest.Database(t, ambertest.SQLite), ambertest.Configure(func(c *server.Config) { c.ClientTimeout = 3 * time.Second }))
}

// offer announces an HTTP body. It returns 100 if the server starts to read it, and 503 if there is no room.
func offer(t *testing.T, app *ambertest.App, sender *ambertest.Client, bytes int) int {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(app.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "POST /graphql HTTP/1.1\r\nHost: amber\r\nAuthorization: Bearer %s\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n", sender.Token, bytes)
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	return answer.StatusCode
}

// hold has a new executor keep a large message unanswered, as a long poll with the id "poll".
func hold(t *testing.T, app *ambertest.App, bytes int) (*ambertest.Client, socket) {
	t.Helper()
	runner := app.Executor(app.Owner, "RUNNER")
	s := connect(t, app, runner.Token)
	s.start("poll", `mutation { claimToolCalls(input: {waitSeconds: 60}) { userErrors { code } } }`, bytes)
	s.send(vars{"type": "ping"})
	s.want("pong") // so the message before it has been read
	return runner, s
}

func TestMessagesAndBodiesShareOneBudget(t *testing.T) {
	t.Parallel()
	app := start(t)
	want := func(what string, got, want int) {
		t.Helper()
		if got != want {
			t.Fatalf("%s: got status %d, want %d", what, got, want)
		}
	}
	runner, s := hold(t, app, large)
	want("the largest body, beside the token's message", offer(t, app, runner, largest), 503)
	want("a body that fits beside it", offer(t, app, runner, largest-2*large), 100)
	want("another token's body", offer(t, app, app.Owner, largest), 100)
	s.send(vars{"type": "complete", "id": "poll"})
	want("the largest body, after the message", offer(t, app, runner, largest), 100)
}

func TestMessagesFillTheBudgetOfAllTokens(t *testing.T) {
	t.Parallel()
	app := start(t)
	for range 3 {
		hold(t, app, 6<<20)
	}
	if status := offer(t, app, app.Owner, largest); status != 503 {
		t.Errorf("got status %d for a body that there is no room for", status)
	}
}

func TestASocketDoesNotWaitForItself(t *testing.T) {
	t.Parallel()
	app := start(t)
	s := connect(t, app, app.Owner.Token)
	s.start("changes", `subscription { changed { sequence } }`, large)
	for i := range 3 {
		s.start(fmt.Sprint(i), whoAmI, large)
	}
	for range 3 {
		s.wantAnswer()
	}
}
