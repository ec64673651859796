package gqlhttp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/amber-graph/amber/internal/transport/wire"
)

// Reservation is memory that is set aside for one WebSocket message.
type Reservation interface {
	// Shrink gives back all but so many bytes. It may be called again, and never takes more.
	Shrink(bytes int64)
}

// unreserved is the Reservation of a message that needs none.
type unreserved struct{}

func (unreserved) Shrink(int64) {}

// socket is a WebSocket whose every read and write is bounded in time and in memory.
type socket struct {
	*handler
	conn *websocket.Conn
	raw  net.Conn
	// ctx ends with the connection, and at shutdown.
	ctx    context.Context
	cancel context.CancelFunc
	// largeReads goes up when a large message is met and again when it has been read, so it is odd in between.
	largeReads atomic.Int64
}

// accept completes the handshake. If it fails, it has answered the request.
func (h *handler) accept(w http.ResponseWriter, r *http.Request) (*socket, error) {
	hijacked := &hijacker{ResponseWriter: w}
	// Any origin may connect. A browser adds no credential of its own, so a page can do only what
	// the token that it already holds allows.
	conn, err := websocket.Accept(hijacked, r, &websocket.AcceptOptions{Subprotocols: []string{subprotocol}, InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	ctx, cancel := h.whileServing(r.Context())
	return &socket{handler: h, conn: conn, raw: hijacked.conn, ctx: ctx, cancel: cancel}, nil
}

// hijacker keeps the network connection, which websocket.Conn does not give out.
type hijacker struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(h.ResponseWriter).Hijack()
	h.conn = conn
	return conn, buffered, err
}

// read appends the next message to into. A large one first waits for room, while TCP holds its
// sender back. The caller must give the room back.
func (s *socket) read(into *bytes.Buffer) (Reservation, error) {
	// A cancelled read would cut the connection without a close frame.
	_, message, err := s.conn.Reader(context.WithoutCancel(s.ctx))
	if err != nil {
		return nil, err
	}
	if n, err := into.ReadFrom(io.LimitReader(message, wire.SmallBodyBytes+1)); err != nil || n <= wire.SmallBodyBytes {
		return unreserved{}, err
	}

	s.largeReads.Add(1)
	defer s.largeReads.Add(1)
	room, err := s.reserve(s.ctx, MaxBodyBytes) // a message does not say how long it is
	if err != nil {
		s.goAway()
		return nil, err
	}
	defer time.AfterFunc(s.messageTimeout, s.cut).Stop()
	if _, err := into.ReadFrom(message); err != nil {
		room.Shrink(0)
		return nil, err
	}
	room.Shrink(int64(into.Len()))
	return room, nil
}

// write reports whether the client took the message. One that is too slow loses its connection.
func (s *socket) write(message []byte) bool {
	ctx, cancel := context.WithTimeout(context.Background(), s.writeTimeout)
	defer cancel()
	if s.conn.Write(ctx, websocket.MessageText, message) != nil {
		return s.drop()
	}
	return true
}

// ping reports whether the client is still there, and drops one that is not. A pong that is stuck
// behind a large message is not held against it.
func (s *socket) ping() bool {
	ctx, cancel := context.WithTimeout(context.Background(), s.writeTimeout)
	defer cancel()
	before := s.largeReads.Load()
	err := s.conn.Ping(ctx)
	stuck := before%2 == 1 || s.largeReads.Load() != before
	if err == nil || stuck && errors.Is(err, context.DeadlineExceeded) {
		return true
	}
	return s.drop()
}

// close ends the connection with a reason. Like drop it returns false, for the callers that report
// whether the connection stays open.
func (s *socket) close(code websocket.StatusCode, reason string) bool {
	const roomInFrame = 123
	// Close skips the rest of a half-read message with no deadline, so a client that stalls would hang it.
	defer time.AfterFunc(s.writeTimeout, s.cut).Stop()
	_ = s.conn.Close(code, strings.ToValidUTF8(reason[:min(len(reason), roomInFrame)], ""))
	s.cancel()
	return false
}

func (s *socket) goAway() { s.close(websocket.StatusGoingAway, "the server is shutting down") }

// drop ends the connection with no close frame, or waits for a close that is under way.
func (s *socket) drop() bool {
	_ = s.conn.CloseNow()
	s.cancel()
	return false
}

// cut fails whatever is reading or writing.
func (s *socket) cut() { _ = s.raw.Close() }
