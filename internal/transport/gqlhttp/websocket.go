package gqlhttp

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/coder/websocket"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

const subprotocol = "graphql-transport-ws"

// The protocol's close codes.
const (
	closeBadMessage     websocket.StatusCode = 4400
	closeNotInitialised websocket.StatusCode = 4401
	closeForbidden      websocket.StatusCode = 4403
	closeSubprotocol    websocket.StatusCode = 4406
	closeInitTimeout    websocket.StatusCode = 4408
	closeDuplicateID    websocket.StatusCode = 4409
	closeSecondInit     websocket.StatusCode = 4429
)

// socket is one graphql-transport-ws connection.
type socket struct {
	*handler
	conn      *websocket.Conn
	handshake *http.Request // its context ends with the connection
	initTimer *time.Timer
	workers   sync.WaitGroup

	// Set once, by connection_init.
	admitted      bool
	authorization string

	mu      sync.Mutex
	running map[string]context.CancelFunc
}

func (h *handler) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	// Any origin may connect. A browser adds no credential of its own, so a page can do only what
	// the token that it already holds allows.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{subprotocol}, InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	ctx, cancel := h.whileServing(r.Context())
	s := &socket{handler: h, conn: conn, handshake: r.WithContext(ctx), running: map[string]context.CancelFunc{}}
	defer s.workers.Wait()
	defer cancel()
	defer s.drop()
	if conn.Subprotocol() != subprotocol {
		s.close(closeSubprotocol, "the subprotocol must be "+subprotocol)
		return
	}
	conn.SetReadLimit(MaxInitBytes)
	s.initTimer = time.AfterFunc(h.initTimeout, func() { s.close(closeInitTimeout, "connection_init did not arrive in time") })
	defer s.initTimer.Stop()
	defer context.AfterFunc(ctx, func() { s.close(websocket.StatusGoingAway, "the server is shutting down") })()
	s.workers.Go(func() { every(ctx, h.keepAlive, s.ping) })

	for {
		// A cancelled read would cut the connection without a close frame.
		_, message, err := conn.Read(context.WithoutCancel(ctx))
		if err != nil || !s.receive(message) {
			return
		}
	}
}

// receive acts on one message, and reports whether the connection stays open.
func (s *socket) receive(data []byte) bool {
	message, err := exact.Parse(data)
	if err != nil {
		return s.close(closeBadMessage, err.Error())
	}
	var kind, id string
	var payload exact.Node
	for key, value := range message.Members() {
		switch key {
		case "type":
			kind = value.Str
		case "id":
			id = strings.Clone(value.Str)
		case "payload":
			payload = value
		}
	}
	switch kind {
	case "connection_init":
		return s.initialise(payload)
	case "ping":
		return s.send("pong", "", nil)
	case "pong":
		return true
	case "subscribe":
		return s.subscribe(id, payload)
	case "complete":
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stop(id)
		return true
	}
	return s.close(closeBadMessage, "the message has no type that "+subprotocol+" lets a client send")
}

func (s *socket) initialise(payload exact.Node) bool {
	if s.admitted {
		return s.close(closeSecondInit, "connection_init was sent twice")
	}
	s.initTimer.Stop()
	s.authorization = cmp.Or(payload.Get("Authorization").Str, payload.Get("authorization").Str, s.handshake.Header.Get("Authorization"))
	if _, err := s.admit(s.handshake, s.authorization); err != nil {
		refused := fault.In(s.present(s.handshake.Context(), err))[0]
		code := websocket.StatusTryAgainLater
		if refused.Code == fault.Unauthorized || refused.Code == fault.NotAuthorized {
			code = closeForbidden
		}
		return s.close(code, string(refused.Code)+": "+refused.Message)
	}
	s.admitted = true
	s.conn.SetReadLimit(MaxBodyBytes)
	return s.send("connection_ack", "", nil)
}

func (s *socket) subscribe(id string, payload exact.Node) bool {
	s.mu.Lock()
	_, taken := s.running[id]
	full := len(s.running) >= MaxOperations
	s.mu.Unlock()
	switch {
	case !s.admitted:
		return s.close(closeNotInitialised, "send connection_init first")
	case id == "" || len(id) > MaxNameBytes:
		return s.close(closeBadMessage, "subscribe needs a short string as its id")
	case taken:
		return s.close(closeDuplicateID, "an operation is already running with the id "+fault.Quote(id))
	case full:
		return s.fail(id, refusal(fault.RateLimited, "a connection runs at most %d operations at once", MaxOperations))
	}
	ctx, cancel := context.WithCancel(s.handshake.Context())
	s.mu.Lock()
	s.running[id] = cancel
	s.mu.Unlock()
	s.workers.Go(func() {
		errs := s.operate(ctx, id, payload)
		s.mu.Lock()
		wanted := ctx.Err() == nil // if not, the id may already be another operation's
		if wanted {
			s.stop(id)
		}
		s.mu.Unlock()
		switch {
		case wanted && errs != nil:
			s.fail(id, errs)
		case wanted:
			s.send("complete", id, nil)
		}
	})
	return true
}

func (s *socket) operate(ctx context.Context, id string, payload exact.Node) (errs gqlerror.List) {
	defer s.catch(ctx, &errs) // net/http does not guard this goroutine
	admitted, err := s.admit(s.handshake.WithContext(ctx), s.authorization)
	if err != nil {
		return s.errors(ctx, err)
	}
	req, err := requestFromJSON(payload)
	if err != nil {
		return s.errors(admitted, err)
	}
	op, errs := s.prepare(admitted, req)
	if errs != nil {
		return errs
	}
	return s.run(admitted, op, func(response *graphql.Response) bool {
		return ctx.Err() == nil && s.send("next", id, func(out *bytes.Buffer) { encodeResponse(out, response) })
	})
}

// stop cancels an operation and frees its id. The caller holds s.mu.
func (s *socket) stop(id string) {
	if cancel, ok := s.running[id]; ok {
		cancel()
		delete(s.running, id)
	}
}

func (s *socket) fail(id string, errs gqlerror.List) bool {
	return s.send("error", id, func(out *bytes.Buffer) { out.Write(encodeErrors(errs)) })
}

// send reports whether the client took the message. One that is too slow loses its connection.
func (s *socket) send(kind, id string, payload func(*bytes.Buffer)) bool {
	message := wire.NewBuffer()
	defer wire.Release(message)
	message.WriteString(`{"type":"` + kind + `"`)
	if id != "" {
		message.WriteString(`,"id":`)
		message.Write(exact.Marshal(id))
	}
	if payload != nil {
		message.WriteString(`,"payload":`)
		payload(message)
	}
	message.WriteByte('}')
	return s.inTime(func(ctx context.Context) error { return s.conn.Write(ctx, websocket.MessageText, message.Bytes()) })
}

func (s *socket) ping() bool { return s.inTime(s.conn.Ping) }

func (s *socket) inTime(write func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(context.Background(), s.writeTimeout)
	defer cancel()
	if err := write(ctx); err != nil {
		s.drop()
		return false
	}
	return true
}

// close ends the connection with a reason. It returns false, for the callers that report on it.
func (s *socket) close(code websocket.StatusCode, reason string) bool {
	const roomInFrame = 123
	_ = s.conn.Close(code, strings.ToValidUTF8(reason[:min(len(reason), roomInFrame)], ""))
	return false
}

func (s *socket) drop() { _ = s.conn.CloseNow() }
