package ambertest

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/server/demo"
)

// App is one running server.
type App struct {
	*deployment

	// URL has no slash at its end. It changes on a restart, which clients follow.
	URL string
	// Owner is the account's first Human. Lark is the demo's agent; nil without the option Demo.
	Owner, Lark *Client
	// Server is for the few tests that must bypass the APIs.
	Server *server.Server

	http *http.Client
	stop func() error
}

// deployment is what an App shares with its replicas.
type deployment struct {
	DSN, Engine string

	t        testing.TB
	config   server.Config
	demo     bool
	advanced atomic.Int64 // nanoseconds
	journal  journal
	observer observer
}

// Start serves an empty database until the test ends. The catalogue has the demo's two models.
func Start(t testing.TB, dsn string, options ...Option) *App {
	t.Helper()
	d := &deployment{DSN: dsn, Engine: SQLite, t: t}
	if strings.HasPrefix(dsn, "postgres") {
		d.Engine = Postgres
	}
	d.config = server.Config{
		DSN: dsn, CacheBytes: 64 << 20, Clock: d.Now, Observers: []server.Observer{&d.observer},
		Logger: slog.New(slog.NewJSONHandler(&d.journal, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	for _, option := range options {
		option(d)
	}
	t.Cleanup(func() { d.journal.failOnErrors(t) })
	app := d.start()

	ownerToken, err := app.Server.CreateOwner(t.Context())
	check(t, err)
	app.Owner = app.member(ownerToken)
	if !d.demo {
		check(t, demo.AddModels(t.Context(), app.Server.Tokens, ownerToken))
		return app
	}
	larkToken, err := demo.Fill(t.Context(), app.Server.Tokens, ownerToken)
	check(t, err)
	app.Lark = app.member(larkToken)
	return app
}

func (d *deployment) start() *App {
	d.t.Helper()
	app := &App{deployment: d, http: newHTTPClient()}
	app.serve()
	d.t.Cleanup(app.Stop)
	return app
}

func (a *App) serve() {
	a.t.Helper()
	listener, err := new(net.ListenConfig).Listen(a.t.Context(), "tcp", "127.0.0.1:0")
	check(a.t, err)
	s, err := server.Open(a.t.Context(), a.config)
	check(a.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- s.Serve(ctx, listener) }()
	a.Server, a.URL = s, "http://"+listener.Addr().String()
	a.stop = sync.OnceValue(func() error {
		a.http.CloseIdleConnections() // a shutdown waits five seconds for one that was never used
		cancel()
		return errors.Join(<-served, s.Close())
	})
}

// Stop shuts the server down as a signal would, and waits until it has.
func (a *App) Stop() {
	if err := a.stop(); err != nil {
		a.t.Errorf("shut down: %v", err)
	}
}

// Restart stops the server and starts a new one, with empty caches, on the same database. Any
// options hold from then on.
func (a *App) Restart(options ...Option) {
	a.t.Helper()
	a.Stop()
	for _, option := range options {
		option(a.deployment)
	}
	a.serve()
}

// Replica starts another server on the same database and clock. On SQLite its subscribers learn of
// the other's writes only by polling, every few seconds.
func (a *App) Replica() *App {
	a.t.Helper()
	replica := a.start()
	replica.Owner = a.Owner.On(replica)
	if a.Lark != nil {
		replica.Lark = a.Lark.On(replica)
	}
	return replica
}

// Now reads the servers' clock: the real one, plus all that Advance has added.
func (d *deployment) Now() time.Time { return time.Now().Add(time.Duration(d.advanced.Load())) }

// Advance moves the clock forward, and settles whatever is then past its deadline.
func (a *App) Advance(by time.Duration) {
	a.t.Helper()
	a.advanced.Add(int64(by))
	check(a.t, a.Server.Sweep(a.t.Context()))
}

// Client returns a caller who presents token, or no credential if it is empty.
func (a *App) Client(token string) *Client { return &Client{Token: token, app: a, t: a.t} }

// Dial returns a caller of a server that runs elsewhere, such as in a process of its own. It cannot Subscribe.
func Dial(t testing.TB, url, token string) *Client {
	app := &App{deployment: &deployment{t: t}, URL: url, http: newHTTPClient()}
	t.Cleanup(app.http.CloseIdleConnections)
	return app.Client(token)
}

func newHTTPClient() *http.Client {
	return &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
}

// SQL runs a statement behind the servers' backs, to damage a row or to age one.
func (d *deployment) SQL(statement string, args ...any) {
	d.t.Helper()
	source := d.DSN
	if d.Engine == SQLite {
		source += "?_pragma=busy_timeout(10000)"
	}
	db, err := sql.Open(d.Engine, source) // each engine is named as its driver is
	check(d.t, err)
	_, err = db.ExecContext(d.t.Context(), statement, args...)
	check(d.t, errors.Join(err, db.Close()))
}
