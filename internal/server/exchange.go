package server

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"sync/atomic"
	"time"
)

const (
	requestIDHeader = "X-Request-Id"
	maxRequestID    = 128
)

// An id that a client or a proxy chose is kept if it is safe in a log and a header.
var validRequestID = regexp.MustCompile(`^[\w.:=-]+$`)

// exchange is one request and its answer. It is the writer that the transports see, and is in their context.
type exchange struct {
	http.ResponseWriter

	socket  *socket
	id      string
	timeout time.Duration
	// tokenID is set on admission, which a WebSocket's operations go through concurrently.
	tokenID atomic.Int64
	// body is the room that a large body took.
	body     reservation
	status   int
	streamed bool
}

type exchangeKey struct{}

// exchangeOf returns nil for work that no request asked for.
func exchangeOf(ctx context.Context) *exchange {
	x, _ := ctx.Value(exchangeKey{}).(*exchange)
	return x
}

// exchanges is the outermost handler: it names each request, bounds the time that its answer may
// take to leave, and reports it.
func (s *Server) exchanges(next http.Handler) http.Handler {
	for _, observer := range s.config.Observers {
		next = observe(observer, next)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := &exchange{ResponseWriter: w, socket: socketOf(r.Context()), id: r.Header.Get(requestIDHeader), timeout: s.config.ClientTimeout}
		if len(x.id) > maxRequestID || !validRequestID.MatchString(x.id) {
			x.id = strconv.FormatUint(rand.Uint64(), 36) //nolint:gosec // it only has to be distinct
		}
		w.Header()[requestIDHeader] = []string{x.id}
		r = r.WithContext(context.WithValue(r.Context(), exchangeKey{}, x))
		if upgrades(r) {
			s.background.Add(1)
			defer s.background.Done()
		}
		if s.log.Enabled(r.Context(), slog.LevelDebug) {
			defer s.logRequest(r, x, time.Now())
		}
		defer x.finish()
		next.ServeHTTP(x, r)
	})
}

// logRequest names the route and not the URL, which may hold a query and its variables.
func (s *Server) logRequest(r *http.Request, x *exchange, start time.Time) {
	s.log.LogAttrs(r.Context(), slog.LevelDebug, "request",
		slog.String("request_id", x.id), slog.String("method", r.Method), slog.String("route", r.Pattern),
		slog.Int("status", x.finalStatus()), slog.Duration("took", time.Since(start)),
		slog.Int64("token_id", x.tokenID.Load()), slog.String("address", sourceOf(r, s.config.TrustedProxies).String()))
}

func (x *exchange) WriteHeader(status int) {
	x.begin(status)
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(data []byte) (int, error) {
	x.begin(http.StatusOK)
	if x.socket != nil && len(data) > minJoined && len(data) <= maxJoined && x.Header()["Content-Length"] != nil {
		return x.socket.join(x.ResponseWriter, data)
	}
	return x.ResponseWriter.Write(data)
}

// FlushError is how an event stream sends. Such a stream keeps its own deadlines.
func (x *exchange) FlushError() error {
	x.streamed = true
	x.body.Shrink(0)
	return http.NewResponseController(x.ResponseWriter).Flush()
}

func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) begin(status int) {
	if x.status == 0 {
		x.status = status
		x.limitWriting()
	}
}

func (x *exchange) finish() {
	x.body.Shrink(0)
	if x.streamed {
		x.limitWriting() // for the last chunk, which net/http writes
	}
}

func (x *exchange) limitWriting() {
	_ = http.NewResponseController(x.ResponseWriter).SetWriteDeadline(time.Now().Add(x.timeout)) // not every writer has deadlines
}

func (x *exchange) finalStatus() int { return cmp.Or(x.status, http.StatusOK) }
