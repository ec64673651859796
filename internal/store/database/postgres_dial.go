package database

import (
	"bufio"
	"context"
	"net"
	"sync/atomic"
	"time"
)

const (
	connectTimeout = 5 * time.Second
	// answerTimeout ends the wait for a server that has gone silent without closing the connection.
	answerTimeout = 30 * time.Second
	// readBytes takes a page of rows in a system call or two. lib/pq would read 4 KiB at a time.
	readBytes = 64 << 10
)

// dialer opens sockets on which each write must be answered in time.
type dialer struct {
	net.Dialer

	// patience is that time, as a time.Duration; 0 is no limit.
	patience atomic.Int64
}

func newDialer(address postgresAddress, patience time.Duration) *dialer {
	d := &dialer{Dialer: net.Dialer{Timeout: connectTimeout, KeepAlive: -1, KeepAliveConfig: address.keepAlive}}
	d.patience.Store(int64(patience))
	return d
}

// DialContext is what lib/pq calls, in place of the other two methods of its interface.
func (d *dialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	c, err := d.Dialer.DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return socket{c, d, bufio.NewReaderSize(c, readBytes)}, nil
}

func (d *dialer) DialTimeout(network, address string, _ time.Duration) (net.Conn, error) {
	return d.Dial(network, address)
}

type socket struct {
	net.Conn

	dialer   *dialer
	buffered *bufio.Reader
}

func (s socket) Read(data []byte) (int, error) { return s.buffered.Read(data) }

func (s socket) Write(data []byte) (int, error) {
	var deadline time.Time
	if patience := s.dialer.patience.Load(); patience != 0 {
		deadline = time.Now().Add(time.Duration(patience))
	}
	if err := s.SetDeadline(deadline); err != nil {
		return 0, err
	}
	return s.Conn.Write(data)
}
