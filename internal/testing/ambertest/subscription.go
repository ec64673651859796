package ambertest

import (
	"bufio"
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

// Transport is a way to carry a subscription.
type Transport string

// The transports.
const (
	SSE       Transport = "sse"
	WebSocket Transport = "websocket"
)

// Transports lists them, for a test that holds for both.
var Transports = []Transport{SSE, WebSocket}

// patience only keeps a broken test from hanging: nothing should take nearly as long.
const patience = time.Minute

// Subscription is a running subscription. It is closed when the test ends.
type Subscription struct {
	client *Client
	events chan *Response
	cancel context.CancelFunc
	// settled ends once the server is watching, or has answered.
	settled context.Context
	settle  context.CancelFunc
}

// Subscribe starts a subscription and waits until the server is watching, so that it misses
// nothing written afterwards. A refusal arrives as an event.
func (c *Client) Subscribe(transport Transport, query string, variables ...Vars) *Subscription {
	c.t.Helper()
	ctx, cancel := context.WithCancel(c.t.Context())
	s := &Subscription{client: c, events: make(chan *Response, 1024), cancel: cancel}
	s.settled, s.settle = context.WithTimeout(ctx, patience)

	open := s.openEvents
	if transport == WebSocket {
		open = s.openSocket
	}
	id := rand.Text()
	c.app.observer.awaited.Store(id, s.settle)
	defer c.app.observer.awaited.Delete(id)
	read := open(ctx, id, operation(query, variables))

	var reading sync.WaitGroup
	c.t.Cleanup(reading.Wait)
	reading.Go(func() {
		defer s.settle()
		defer close(s.events)
		read()
	})
	<-s.settled.Done()
	return s
}

func (s *Subscription) openEvents(ctx context.Context, id string, operation Vars) (read func()) {
	c := s.client
	request := c.request(http.MethodPost, "/graphql", operation, "Accept", "text/event-stream", "X-Request-Id", id)
	answer, err := c.app.http.Do(request.WithContext(ctx)) //nolint:bodyclose // read closes it
	check(c.t, err)
	return func() {
		defer func() { _ = answer.Body.Close() }()
		if answer.StatusCode != http.StatusOK {
			body, _ := io.ReadAll(answer.Body)
			s.deliver(ctx, answer.StatusCode, string(body))
			return
		}
		for lines := bufio.NewReader(answer.Body); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return
			}
			if data, ok := strings.CutPrefix(line, "data: "); ok {
				s.deliver(ctx, http.StatusOK, strings.TrimSpace(data))
			}
		}
	}
}

func (s *Subscription) openSocket(ctx context.Context, id string, operation Vars) (read func()) {
	c := s.client
	conn, _, err := websocket.Dial(ctx, c.app.URL+"/graphql", &websocket.DialOptions{ //nolint:bodyclose // Dial closes it
		HTTPClient: c.app.http, Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: http.Header{"X-Request-Id": {id}},
	})
	check(c.t, err)
	conn.SetReadLimit(-1)
	for _, message := range []Vars{
		{"type": "connection_init", "payload": Vars{"Authorization": "Bearer " + c.Token}},
		{"type": "subscribe", "id": "1", "payload": operation},
	} {
		text, _ := io.ReadAll(c.encode(message))
		_ = conn.Write(ctx, websocket.MessageText, text) // if the server has hung up, read finds out why
	}
	return func() {
		defer func() { _ = conn.CloseNow() }()
		for {
			_, message, err := conn.Read(ctx)
			if websocket.CloseStatus(err) == 4403 { // the protocol's way to refuse a token
				s.deliver(ctx, http.StatusUnauthorized, `{"errors":[{"extensions":{"code":"unauthorized"}}]}`)
			}
			switch kind, payload := gjson.GetBytes(message, "type").Str, gjson.GetBytes(message, "payload").Raw; {
			case err != nil, kind == "complete":
				return
			case kind == "next":
				s.deliver(ctx, http.StatusOK, payload)
			case kind == "error":
				s.deliver(ctx, http.StatusOK, `{"errors":`+payload+`}`)
				return
			}
		}
	}
}

func (s *Subscription) deliver(ctx context.Context, status int, body string) {
	event := &Response{Status: status, Body: body, t: s.client.t}
	s.client.forbidFailure(event)
	s.settle()
	select {
	case s.events <- event:
	case <-ctx.Done():
	}
}

// Event waits for the next event, whatever it holds. It returns nil once the stream has ended.
func (s *Subscription) Event() *Response {
	s.client.t.Helper()
	select {
	case event := <-s.events:
		return event
	case <-time.After(patience):
		s.client.t.Fatal("the subscription neither sent an event nor ended")
		return nil
	}
}

// Next waits for an event that has no errors, and returns its data.
func (s *Subscription) Next() gjson.Result {
	s.client.t.Helper()
	event := s.Event()
	if event == nil || len(event.Errors()) > 0 {
		s.client.t.Fatalf("want an event with data, got %v", event)
	}
	return event.Get("data")
}

// Refused waits for an event, which has to be an error with the code, and returns that error.
func (s *Subscription) Refused(code string) gjson.Result {
	s.client.t.Helper()
	event := s.Event()
	if event == nil {
		s.client.t.Fatalf("the subscription ended without the refusal %q", code)
	}
	return event.Refused(code)
}

// Close hangs up.
func (s *Subscription) Close() { s.cancel() }
