package gqlhttp

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/coder/websocket"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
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

// session speaks graphql-transport-ws over a socket.
type session struct {
	*socket
	handshake *http.Request // with the socket's context
	initTimer *time.Timer
	workers   sync.WaitGroup

	// Set once, by connection_init.
	admitted      bool
	authorization string

	mu      sync.Mutex
	running map[string]context.CancelFunc
}

func (h *handler) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	accepted, err := h.accept(w, r)
	if err != nil {
		return
	}
	s := &session{socket: accepted, handshake: r.WithContext(accepted.ctx), running: map[string]context.CancelFunc{}}
	defer s.workers.Wait()
	defer s.drop()
	if s.conn.Subprotocol() != subprotocol {
		s.close(closeSubprotocol, "the subprotocol must be "+subprotocol)
		return
	}
	s.conn.SetReadLimit(MaxInitBytes)
	s.initTimer = time.AfterFunc(h.initTimeout, func() { s.close(closeInitTimeout, "connection_init did not arrive in time") })
	defer s.initTimer.Stop()
	defer context.AfterFunc(s.ctx, s.goAway)()
	s.workers.Go(func() { every(s.ctx, h.keepAlive, s.ping) })

	for open := true; open; {
		open = s.receive()
	}
}

// receive acts on the next message, and reports whether the connection stays open.
func (s *session) receive() bool {
	data := buffers.Get()
	defer buffers.Put(data)
	room, err := s.read(data)
	if err != nil {
		return false
	}
	defer func() { room.Shrink(0) }()
	message, err := exact.Parse(data.Bytes())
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
		started, open := s.subscribe(id, payload, room)
		if started {
			room = unreserved{}
		}
		return open
	case "complete":
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stop(id)
		return true
	}
	return s.close(closeBadMessage, "the message has no type that "+subprotocol+" lets a client send")
}

func (s *session) initialise(payload exact.Node) bool {
	if s.admitted {
		return s.close(closeSecondInit, "connection_init was sent twice")
	}
	s.initTimer.Stop()
	s.authorization = cmp.Or(payload.Get("Authorization").Str, payload.Get("authorization").Str, s.handshake.Header.Get("Authorization"))
	if _, err := s.admit(s.handshake, s.authorization); err != nil {
		return s.refuse(err)
	}
	s.admitted = true
	s.conn.SetReadLimit(MaxBodyBytes)
	s.workers.Go(func() { every(s.ctx, s.keepAlive, s.recheckToken) })
	return s.send("connection_ack", "", nil)
}

// refuse closes the connection of a caller who is not admitted.
func (s *session) refuse(err error) bool {
	refused := fault.In(s.present(s.ctx, err))[0]
	code := websocket.StatusTryAgainLater
	if refused.Code == fault.Unauthorized || refused.Code == fault.NotAuthorized {
		code = closeForbidden
	}
	return s.close(code, string(refused.Code)+": "+refused.Message)
}

// subscribe starts an operation, and reports whether the connection stays open. An operation that
// starts takes over the message's room.
func (s *session) subscribe(id string, payload exact.Node, room Reservation) (started, open bool) {
	s.mu.Lock()
	_, taken := s.running[id]
	full := len(s.running) >= MaxOperations
	s.mu.Unlock()
	switch {
	case !s.admitted:
		return false, s.close(closeNotInitialised, "send connection_init first")
	case id == "" || len(id) > MaxNameBytes:
		return false, s.close(closeBadMessage, "subscribe needs a short string as its id")
	case taken:
		return false, s.close(closeDuplicateID, "an operation is already running with the id "+fault.Quote(id))
	case full:
		return false, s.fail(id, refusal(fault.RateLimited, "a connection runs at most %d operations at once", MaxOperations))
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.mu.Lock()
	s.running[id] = cancel
	s.mu.Unlock()
	s.workers.Go(func() {
		unauthorized := false
		errs := s.operate(ctx, payload, room, func(response *graphql.Response) bool {
			unauthorized = unauthorized || isUnauthorized(response.Errors)
			return ctx.Err() == nil && s.send("next", id, func(out *bytes.Buffer) { encodeResponse(out, response) })
		})
		s.finish(ctx, id, errs)
		room.Shrink(0)
		if unauthorized || isUnauthorized(errs) {
			s.recheckToken() // a good token of the wrong kind gets the same refusal
		}
	})
	return true, true
}

func (s *session) operate(ctx context.Context, payload exact.Node, room Reservation, emit emitter) (errs gqlerror.List) {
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
	if op.Operation.Operation == ast.Subscription {
		room.Shrink(0) // it may never end, and the socket's next message may need the room
	}
	return s.run(admitted, op, emit)
}

// finish tells the client how an operation ended, unless the client has stopped it.
func (s *session) finish(ctx context.Context, id string, errs gqlerror.List) {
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
}

// recheckToken closes the connection if its token no longer works, and reports whether it stays open.
func (s *session) recheckToken() bool {
	// Not the socket's context: the check is no part of the request's trace.
	ctx, cancel := context.WithTimeout(s.serving, KeepAliveInterval)
	defer cancel()
	if err := s.checkToken(ctx, s.authorization); fault.Is(err, fault.Unauthorized) {
		return s.refuse(err)
	}
	return true
}

func isUnauthorized(errs gqlerror.List) bool {
	return slices.ContainsFunc(errs, func(err *gqlerror.Error) bool { return fault.Is(err, fault.Unauthorized) })
}

// stop cancels an operation and frees its id. The caller holds s.mu.
func (s *session) stop(id string) {
	if cancel, ok := s.running[id]; ok {
		cancel()
		delete(s.running, id)
	}
}

func (s *session) fail(id string, errs gqlerror.List) bool {
	return s.send("error", id, func(out *bytes.Buffer) { out.Write(encodeErrors(errs)) })
}

// send reports whether the client took the message.
func (s *session) send(kind, id string, payload func(*bytes.Buffer)) bool {
	message := buffers.Get()
	defer buffers.Put(message)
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
	return s.write(message.Bytes())
}
