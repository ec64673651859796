package server

import (
	"bytes"
	"context"
	"net"
	"net/http"

	"github.com/amber-graph/amber/internal/base/buffers"
)

// net/http sends an answer of over 4 KiB in two writes, and the second costs a seventh of a small read.
// Answers between these sizes go in one. For a larger one, the copy would cost more than the write.
const minJoined, maxJoined = 3 << 10, 64 << 10

// socket is a client's connection, whose writes can be joined.
type socket struct {
	*net.TCPConn

	// held has what has been written while join runs.
	held *bytes.Buffer
}

func (s *socket) Write(data []byte) (int, error) {
	if s.held != nil {
		return s.held.Write(data)
	}
	return s.TCPConn.Write(data)
}

// join writes data to w, which answers on s, and sends it in one write with the headers that wait there.
func (s *socket) join(w http.ResponseWriter, data []byte) (int, error) {
	held := buffers.Get()
	defer buffers.Put(held)
	s.held = held
	n, err := w.Write(data)
	if err == nil {
		err = http.NewResponseController(w).Flush()
	}
	s.held = nil
	if err == nil {
		_, err = s.Write(held.Bytes())
	}
	if err != nil {
		_ = s.Close() // net/http takes the answer to be whole, and would send the next one behind half of it
	}
	return n, err
}

// socketListener makes a socket of each TCP connection.
type socketListener struct{ net.Listener }

func (l socketListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		return &socket{TCPConn: tcp}, err
	}
	return conn, err
}

type socketKey struct{}

func withSocket(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, socketKey{}, conn)
}

// socketOf returns nil for a request that came another way, as when Handler is served by someone else.
func socketOf(ctx context.Context) *socket {
	s, _ := ctx.Value(socketKey{}).(*socket)
	return s
}
