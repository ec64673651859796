package pgtest

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
)

// A Proxy passes TCP connections from a loopback port to a server.
type Proxy struct {
	listener net.Listener
	frozen   atomic.Bool
	running  sync.WaitGroup

	mu     sync.Mutex
	target string
	// Calling cut ends the connections that were made to target.
	connected context.Context
	cut       context.CancelFunc
}

// StartProxy starts a proxy for the server at an address. The caller must Stop it.
func StartProxy(target string) (*Proxy, error) {
	listener, err := net.Listen("tcp", loopback(0))
	if err != nil {
		return nil, err
	}
	p := &Proxy{listener: listener, cut: func() {}}
	p.SwitchTo(target)
	p.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.running.Go(func() { p.serve(client) })
		}
	})
	return p, nil
}

// Address returns the host and port that the proxy listens on.
func (p *Proxy) Address() string { return p.listener.Addr().String() }

// SwitchTo cuts every connection, and sends new ones to another address. There
// is no moment at which a connection is refused.
func (p *Proxy) SwitchTo(target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cutConnections()
	p.target = target
}

// Pause cuts every connection, and keeps new ones waiting until work returns.
func (p *Proxy) Pause(work func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cutConnections()
	work()
}

func (p *Proxy) cutConnections() {
	p.cut()
	p.connected, p.cut = context.WithCancel(context.Background())
}

// Freeze passes nothing more in either direction, and closes nothing: each end
// sees what it would if the other's host were paused.
func (p *Proxy) Freeze() { p.frozen.Store(true) }

// Stop closes the port and every connection.
func (p *Proxy) Stop() {
	_ = p.listener.Close()
	p.mu.Lock()
	p.cut()
	p.mu.Unlock()
	p.running.Wait()
}

func (p *Proxy) serve(client net.Conn) {
	defer client.Close()
	p.mu.Lock()
	target, connected := p.target, p.connected
	p.mu.Unlock()

	server, err := new(net.Dialer).DialContext(connected, "tcp", target)
	if err != nil {
		return
	}
	defer server.Close()
	open, hangUp := context.WithCancel(connected)
	defer hangUp()
	for from, to := range map[net.Conn]net.Conn{client: server, server: client} {
		p.running.Go(func() {
			if p.forward(from, to); !p.frozen.Load() {
				hangUp()
			}
		})
	}
	<-open.Done()
}

// forward copies until either end fails or the proxy is frozen.
func (p *Proxy) forward(from io.Reader, to io.Writer) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil || p.frozen.Load() {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
