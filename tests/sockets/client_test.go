// Package sockets tests what a WebSocket may hold, and when it closes, against the production wiring.
package sockets

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

type vars = ambertest.Vars

// patience only keeps a broken test from hanging.
const patience = time.Minute

const whoAmI = `{ viewer { id } }`

// socket is a graphql-transport-ws client.
type socket struct {
	t    *testing.T
	conn *websocket.Conn
}

func connect(t *testing.T, app *ambertest.App, token string) socket {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), app.URL+"/graphql", &websocket.DialOptions{ //nolint:bodyclose // Dial closes it
		Subprotocols: []string{"graphql-transport-ws"},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	s := socket{t, conn}
	s.send(vars{"type": "connection_init", "payload": vars{"Authorization": "Bearer " + token}})
	s.want("connection_ack")
	return s
}

// send leaves a failure to show in what is read next.
func (s socket) send(message vars) {
	text, _ := json.Marshal(message)
	_ = s.conn.Write(s.t.Context(), websocket.MessageText, text)
}

// start sends an operation, with so many bytes in a variable that it does not use.
func (s socket) start(id, query string, padding int) {
	s.send(vars{"type": "subscribe", "id": id, "payload": vars{"query": query, "variables": vars{"unused": strings.Repeat("x", padding)}}})
}

func (s socket) read() (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	_, message, err := s.conn.Read(ctx)
	return gjson.ParseBytes(message), err
}

func (s socket) want(kind string) gjson.Result {
	s.t.Helper()
	message, err := s.read()
	if message.Get("type").Str != kind {
		s.t.Fatalf("want a message of type %s, got %s (%v)", kind, message, err)
	}
	return message
}

func (s socket) wantAnswer() {
	s.t.Helper()
	if next := s.want("next"); next.Get("payload.errors").Exists() {
		s.t.Fatalf("want an answer, got %s", next)
	}
	s.want("complete")
}

func (s socket) wantError(code string) {
	s.t.Helper()
	if message := s.want("error"); message.Get("payload.0.extensions.code").Str != code {
		s.t.Fatalf("want the error %s, got %s", code, message)
	}
}

func (s socket) wantForbidden() {
	s.t.Helper()
	if message, err := s.read(); websocket.CloseStatus(err) != 4403 {
		s.t.Fatalf("want the socket to close with 4403, got %s (%v)", message, err)
	}
}
