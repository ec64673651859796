// Package server puts Amber on HTTP: it opens the database, mounts the APIs behind the limits
// that protect them, and shuts down without cutting a request short.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/transport/openid"
)

const (
	defaultClientTimeout = 30 * time.Second
	idleTimeout          = 2 * time.Minute
	maxHeaderBytes       = 64 << 10
	// shutdownGrace is within the 30 seconds that Kubernetes gives a pod.
	shutdownGrace = 25 * time.Second
)

// Config is a server's settings. Only DSN is required.
type Config struct {
	// DSN is a postgres:// URL, or the path of a SQLite file.
	DSN string
	// Connections bounds those to PostgreSQL; 0 is the default.
	Connections int
	// CacheBytes bounds the cache of unchanging rows; 0 turns it off.
	CacheBytes int64
	// TokenRate and AddressRate are requests a minute; 0 is no limit.
	TokenRate, AddressRate int
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// CORSOrigins are the origins whose pages may read the API's answers.
	CORSOrigins []string
	// OpenID is the provider at which people sign in. With no issuer, nobody does.
	OpenID openid.Config
	// ClientTimeout is how long a client has to send a request, and again to take the answer. The
	// headers must come within a third of it. The default is 30 seconds.
	ClientTimeout time.Duration
	// RetainTurns is how long a conversation may be idle before it is erased; 0 is for ever.
	RetainTurns time.Duration
	// Logger replaces slog's default.
	Logger *slog.Logger
	// Clock replaces time.Now for what is recorded, for deadlines in the database and for rates.
	Clock func() time.Time
	// Observers are told of every request and statement.
	Observers []Observer
}

// Server is one replica.
type Server struct {
	// Tokens is for whoever calls the services without a request.
	Tokens *account.Authenticator

	config    Config
	db        *database.DB
	log       *slog.Logger
	outageLog rate.Sometimes
	handler   http.Handler

	tokenRate   *limiter[int64]
	addressRate *limiter[netip.Addr]
	bodies      *bodyBudget

	stopServing context.CancelFunc
	// background is the sweeper and the WebSockets, which http.Server does not wait for.
	background sync.WaitGroup
}

// Open connects to the database, brings its tables up to date, and starts to settle whatever
// passes its deadline. The caller must Close the server.
func Open(ctx context.Context, config Config) (*Server, error) {
	config.ClientTimeout = cmp.Or(config.ClientTimeout, defaultClientTimeout)
	if config.Clock == nil {
		config.Clock = time.Now
	}
	db, err := database.Open(ctx, database.Options{
		DSN: config.DSN, Connections: config.Connections, CacheBytes: config.CacheBytes, Clock: config.Clock,
		Observers: collect.Map(config.Observers, func(o Observer) database.Observer { return o }),
	})
	if err != nil {
		return nil, err
	}
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	s := &Server{
		Tokens:      account.NewAuthenticator(db),
		config:      config,
		db:          db,
		log:         cmp.Or(config.Logger, slog.Default()),
		outageLog:   rate.Sometimes{Interval: outageLogInterval},
		tokenRate:   newLimiter[int64]("token", config.TokenRate, config.Clock),
		addressRate: newLimiter[netip.Addr]("address", config.AddressRate, config.Clock),
		bodies:      newBodyBudget(),
		stopServing: stopServing,
	}
	s.handler = s.routes(serving)
	s.background.Go(func() { s.sweep(serving) })
	return s, nil
}

// Handler returns everything that the server serves.
func (s *Server) Handler() http.Handler { return s.handler }

// Serve answers on listener until ctx ends. It then ends streams and long polls, and returns once
// the requests under way have been answered.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer context.AfterFunc(ctx, s.stopServing)()
	return s.ServeHandler(ctx, listener, s.handler)
}

// ServeHandler is Serve for something else, such as metrics, under the same timeouts.
func (s *Server) ServeHandler(ctx context.Context, listener net.Listener, handler http.Handler) error {
	// ReadTimeout spares streams and long polls, since net/http lifts it once the body has been
	// read. WriteTimeout would not, so exchange sets that deadline when an answer begins.
	httpServer := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: s.config.ClientTimeout / 3,
		ReadTimeout:       s.config.ClientTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnContext:       withSocket,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(socketListener{listener}) }()
	select {
	case err := <-failed:
		return errors.Join(err, httpServer.Close())
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		s.log.WarnContext(ctx, "cutting off the requests that outlasted the shutdown", "grace", shutdownGrace)
	}
	return httpServer.Close()
}

// Close ends the streams that are left, and closes the database.
func (s *Server) Close() error {
	s.stopServing()
	s.background.Wait()
	return s.db.Close()
}

// CreateOwner gives a new database its owner, and returns their token. For any other it returns "".
func (s *Server) CreateOwner(ctx context.Context) (string, error) {
	db, err := s.db.Session(ctx)
	if err != nil {
		return "", err
	}
	return account.CreateOwner(ctx, db)
}
