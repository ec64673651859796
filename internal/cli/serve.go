package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/server/demo"
	"github.com/amber-graph/amber/internal/server/telemetry"
	"github.com/amber-graph/amber/internal/transport/openid"
)

type serveCommand struct {
	Listen string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (${default}). Port 0 takes a free one."`
	databaseFlag
	DatabaseConnections int        `default:"${connections}" placeholder:"N" help:"The most connections to PostgreSQL (${default})."`
	Demo                bool       `help:"Fill a new database with an agent, its history and a finished turn."`
	CacheMB             uint32     `default:"64" placeholder:"N" help:"MiB of memory for rows that cannot change (${default}). 0 turns the cache off."`
	RateLimit           uint32     `default:"6000" placeholder:"N" help:"Requests a minute for a token (${default}). 0 turns the limit off."`
	IPRateLimit         uint32     `default:"600000" placeholder:"N" help:"Requests a minute for a source address (${default}). 0 turns the limit off."`
	TrustedProxy        []string   `placeholder:"CIDR" help:"Addresses or networks whose X-Forwarded-For is believed."`
	CORSOrigin          []string   `placeholder:"URL" help:"Origins whose pages may call the API, such as https://app.example.com."`
	OIDCIssuer          string     `name:"oidc-issuer" placeholder:"URL" help:"The OpenID provider at which people sign in, such as https://accounts.google.com."`
	OIDCClientID        string     `name:"oidc-client-id" placeholder:"ID" help:"The id under which that provider knows Amber."`
	OIDCClientSecret    string     `name:"oidc-client-secret" placeholder:"SECRET" help:"Its secret, if the provider wants one. Prefer the variable: others can read a command line."`
	RetainTurns         lifetime   `placeholder:"DURATION" help:"Erase conversations that have been idle for so long, such as 90d. By default none is."`
	MetricsListen       string     `placeholder:"HOST:PORT" help:"Where to serve Prometheus metrics, which need no token."`
	LogLevel            slog.Level `default:"info" placeholder:"LEVEL" help:"debug (a line for each request), info (the default), warn or error."`
	LogFormat           string     `default:"text" enum:"text,json" placeholder:"FORMAT" help:"text (the default) or json."`
}

func (c *serveCommand) Run(ctx context.Context, out streams) (err error) {
	config, err := c.config(out.stderr)
	if err != nil {
		return err
	}
	// Ports come first: a start that fails must not use up a new database's one chance to show its tokens.
	listener, err := listen(ctx, c.Listen, "--listen")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	var metrics *telemetry.Metrics
	var metricsListener net.Listener
	if c.MetricsListen != "" {
		if metricsListener, err = listen(ctx, c.MetricsListen, "--metrics-listen"); err != nil {
			return err
		}
		defer func() { _ = metricsListener.Close() }()
		metrics = telemetry.NewMetrics(version)
		config.Observers = append(config.Observers, metrics)
	}
	if traces := telemetry.StartTraces(ctx, version, config.Logger); traces != nil {
		defer traces.Close(ctx)
		config.Observers = append(config.Observers, traces)
	}

	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	notify := c.notifier(ctx, config.Logger, out.stderr)
	if err := c.initialize(context.WithoutCancel(ctx), s, out.stdout, notify); err != nil {
		return err
	}
	serving, ctx := errgroup.WithContext(ctx)
	if metrics != nil {
		notify(fmt.Sprintf("Metrics are at http://%s/metrics", metricsListener.Addr()))
		serving.Go(func() error { return s.ServeHandler(ctx, metricsListener, metrics.Handler()) })
	}
	notify(fmt.Sprintf("Amber %s is listening on http://%s", version, listener.Addr()))
	serving.Go(func() error { return s.Serve(ctx, listener) })
	return serving.Wait()
}

func (c *serveCommand) config(stderr io.Writer) (server.Config, error) {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	config := server.Config{
		DSN: c.Database, Connections: c.DatabaseConnections, CacheBytes: int64(c.CacheMB) << 20, TokenRate: int(c.RateLimit), AddressRate: int(c.IPRateLimit),
		RetainTurns: time.Duration(c.RetainTurns), Logger: slog.New(slog.NewTextHandler(stderr, options)),
		OpenID: openid.Config{Issuer: c.OIDCIssuer, ClientID: c.OIDCClientID, ClientSecret: c.OIDCClientSecret},
	}
	if c.LogFormat == "json" {
		config.Logger = slog.New(slog.NewJSONHandler(stderr, options))
	}
	for _, text := range c.TrustedProxy {
		proxy, err := parseNetwork(strings.TrimSpace(text))
		if err != nil {
			return config, fmt.Errorf("--trusted-proxy: %q is neither an address nor a network such as 10.0.0.0/8", text)
		}
		config.TrustedProxies = append(config.TrustedProxies, proxy)
	}
	for _, text := range c.CORSOrigin {
		origin := strings.TrimSuffix(strings.TrimSpace(text), "/")
		if u, err := url.Parse(origin); origin != "*" && (err != nil || u.Host == "" || !strings.EqualFold(origin, u.Scheme+"://"+u.Host)) {
			return config, fmt.Errorf("--cors-origin: %q is not an origin: give a scheme and a host, such as https://app.example.com", text)
		}
		config.CORSOrigins = append(config.CORSOrigins, origin)
	}
	return config, checkOpenID(config.OpenID)
}

// checkOpenID quotes no value, since a secret may have been given to the wrong flag.
func checkOpenID(config openid.Config) error {
	switch {
	case config == openid.Config{}:
		return nil
	case config.Issuer == "" || config.ClientID == "":
		return errors.New("sign-in needs both --oidc-issuer and --oidc-client-id")
	case !openid.IsIssuer(config.Issuer):
		return errors.New("--oidc-issuer takes an https:// URL with no user, query or fragment; http:// is only for loopback")
	}
	return nil
}

func parseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	return netip.ParsePrefix(text)
}

func listen(ctx context.Context, address, flag string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w (choose another address with %s)", err, flag)
	}
	return listener, nil
}

// notifier returns how to tell the operator something, whatever the log's level: as a plain line,
// unless a machine expects JSON.
func (c *serveCommand) notifier(ctx context.Context, log *slog.Logger, stderr io.Writer) func(string) {
	if c.LogFormat == "json" {
		return func(note string) { _ = log.Handler().Handle(ctx, slog.NewRecord(time.Now(), slog.LevelInfo, note, 0)) }
	}
	return func(note string) { fmt.Fprintln(stderr, note) }
}

// initialize gives a new database its owner, and the demo if it was asked for.
func (c *serveCommand) initialize(ctx context.Context, s *server.Server, stdout io.Writer, notify func(string)) error {
	ownerToken, err := s.CreateOwner(ctx)
	if err != nil {
		return err
	}
	if ownerToken == "" {
		if c.Demo {
			notify("The database is not new, so --demo has added nothing.")
		}
		notify("Need a token? Run 'amber token HANDLE' on this database: 'owner' is the first member, 'lark' the demo's agent.")
		return nil
	}
	notify("The database is new. Each token below is shown only once; 'amber token HANDLE' issues another.")
	if _, err := fmt.Fprintln(stdout, "owner", ownerToken); err != nil || !c.Demo {
		return err
	}
	larkToken, err := demo.Fill(ctx, s.Tokens, ownerToken)
	if err != nil {
		return fmt.Errorf("fill the demo: %w", err)
	}
	_, err = fmt.Fprintln(stdout, "lark", larkToken)
	return err
}
