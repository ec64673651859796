package database

import (
	"bufio"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net"
	"net/url"
	"strings"
	"time"

	"entgo.io/ent/dialect"
	"github.com/lib/pq"
)

const (
	postgresConnections = 16
	dialTimeout         = 5 * time.Second
	// answerTimeout ends the wait for a server that has gone silent without closing the connection.
	answerTimeout = 30 * time.Second

	wakeChannel = "amber_wake"
	// notifyPause spaces notifications out, since all that send one share a lock across the cluster.
	notifyPause = 4 * time.Millisecond
	// maxPayload is below the 8,000 bytes that NOTIFY takes.
	maxPayload = 7000
)

func openPostgres(options Options) (engine, error) {
	connector, err := pq.NewConnector(options.DSN)
	if malformed, ok := errors.AsType[*url.Error](err); ok {
		err = malformed.Err // the whole error quotes the URL, password and all
	}
	if err != nil {
		return engine{}, err
	}
	connector.Dialer(impatientDialer{})
	pool := newPool(indexedSessions{connector}, postgresConnections)
	return engine{
		dialect: dialect.Postgres,
		readers: pool,
		writers: pool,
		relay:   func(ctx context.Context, h *hub) { relay(ctx, options.DSN, pool, h) },
	}, nil
}

// indexedSessions tells the planner what holds for all of Amber's statements: each is written for
// an index. A prepared statement keeps its plan, so one that scanned a small table would go on
// scanning it as it grew.
type indexedSessions struct{ driver.Connector }

const sessionSettings = `SET enable_seqscan = off; SET random_page_cost = 1.1; SET jit = off`

func (c indexedSessions) Connect(ctx context.Context) (driver.Conn, error) {
	session, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := session.(driver.ExecerContext).ExecContext(ctx, sessionSettings, nil); err != nil {
		return nil, errors.Join(err, session.Close())
	}
	return session, nil
}

type impatientDialer struct{}

func (d impatientDialer) Dial(network, address string) (net.Conn, error) {
	return d.DialTimeout(network, address, dialTimeout)
}

func (impatientDialer) DialTimeout(network, address string, timeout time.Duration) (net.Conn, error) {
	c, err := net.DialTimeout(network, address, timeout)
	if err != nil {
		return nil, err
	}
	return impatientConn{c, bufio.NewReaderSize(c, readBytes)}, nil
}

type impatientConn struct {
	net.Conn

	buffered *bufio.Reader
}

// readBytes takes a page of rows in a system call or two. lib/pq would read 4 KiB at a time.
const readBytes = 64 << 10

func (c impatientConn) Read(data []byte) (int, error) { return c.buffered.Read(data) }

func (c impatientConn) Write(data []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(answerTimeout)); err != nil {
		return 0, err
	}
	return c.Conn.Write(data)
}

// relay passes wake-ups to and from the other replicas. It may lose some: watchers also poll.
func relay(ctx context.Context, dsn string, pool *sql.DB, h *hub) {
	listener := pq.NewListener(dsn, 100*time.Millisecond, 2*time.Second, nil)
	defer func() { _ = listener.Close() }()
	go func() { _ = listener.Listen(wakeChannel) }() // blocks until connected, and fails only once closed

	pending, resume := h.pending, (<-chan time.Time)(nil)
	for {
		select {
		case <-ctx.Done():
			return
		case n := <-listener.Notify:
			if n == nil { // reconnected
				h.wake(everything)
			} else if sender, topics, _ := strings.Cut(n.Extra, " "); sender != h.name {
				h.wake(strings.Fields(topics)...)
			}
		case <-pending:
			payload := strings.Join(h.takeOutgoing(), " ")
			if len(payload) > maxPayload {
				payload = everything
			}
			_, _ = pool.ExecContext(context.WithoutCancel(ctx), `SELECT pg_notify($1, $2)`, wakeChannel, h.name+" "+payload)
			pending, resume = nil, time.After(notifyPause)
		case <-resume:
			pending, resume = h.pending, nil
		}
	}
}
