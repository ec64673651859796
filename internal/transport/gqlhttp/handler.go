// Package gqlhttp carries GraphQL over HTTP, server-sent events and WebSockets for any gqlgen
// schema. gqlgen executes; this package does what comes before and after: it admits the caller,
// bounds and validates the query, coerces the variables, and shows only errors that are safe.
//
// Every value of a scalar named JSON reaches its unmarshaler as an [exact.Text], whether it was a
// variable, a literal or a variable's default.
package gqlhttp

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// Config is what a handler serves, and to whom. Schema and Admit are required.
type Config struct {
	Schema graphql.ExecutableSchema
	// Extensions are gqlgen's interceptors and operation context mutators, outermost first.
	Extensions []graphql.HandlerExtension
	// Admit authenticates and rate-limits. It is called for each HTTP request before the body is
	// read, and on a WebSocket at connection_init and again for each operation. Resolvers get the
	// context it returns, which must derive from r's. An error with a RetryAfter() time.Duration
	// method sets Retry-After.
	Admit func(r *http.Request, authorization string) (context.Context, error)
	// CheckToken authenticates, and spends no rate limit. A WebSocket closes once it returns an
	// unauthorized fault; any other error says nothing about the token.
	CheckToken func(ctx context.Context, authorization string) error
	// Reserve waits until there is memory for a large message, and fails only when ctx ends. ctx
	// derives from the request of a WebSocket that has been admitted.
	Reserve func(ctx context.Context, bytes int64) (Reservation, error)
	// Present is given every error that is not a fault, panics included, and is the place to log
	// it. It returns what the client may be told; nil is an internal error.
	Present func(ctx context.Context, err error) *fault.Fault
	// Costs has the fields that cost more than the default, by "Type.field".
	Costs map[string]FieldCost
	// MaxCost is the most that one operation, or one event of a subscription, may cost.
	MaxCost int
	// Serving, if set, ends WebSockets and event streams when it is cancelled. So does the server's
	// base context, but that also cancels the plain requests that a graceful shutdown waits for.
	Serving context.Context
}

type handler struct {
	*engine
	admit      func(*http.Request, string) (context.Context, error)
	checkToken func(context.Context, string) error
	reserve    func(context.Context, int64) (Reservation, error)
	serving    context.Context

	initTimeout, messageTimeout, keepAlive, writeTimeout time.Duration
}

// New returns the handler for a GraphQL endpoint. It panics if a cost names no field of the
// schema, or if an extension cannot be used.
func New(config Config) http.Handler {
	if config.CheckToken == nil {
		config.CheckToken = func(context.Context, string) error { return nil }
	}
	if config.Reserve == nil {
		config.Reserve = func(context.Context, int64) (Reservation, error) { return unreserved{}, nil }
	}
	return &handler{
		engine:         newEngine(config),
		admit:          config.Admit,
		checkToken:     config.CheckToken,
		reserve:        config.Reserve,
		serving:        cmp.Or(config.Serving, context.Background()),
		initTimeout:    InitTimeout,
		messageTimeout: MessageTimeout,
		keepAlive:      KeepAliveInterval,
		writeTimeout:   WriteTimeout,
	}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		h.serveWebSocket(w, r)
		return
	}
	accepts := negotiate(r.Header["Accept"])
	out := reply{w: w, mediaType: cmp.Or(accepts.json, plainJSON)}
	if r.Method != http.MethodGet && r.Method != http.MethodPost {
		w.Header().Set("Allow", "GET, POST")
		out.refuse(refusal(wire.MethodNotAllowed, "send GraphQL by GET or POST"))
		return
	}
	ctx, err := h.admit(r, r.Header.Get("Authorization"))
	if err != nil {
		out.refuse(h.errors(r.Context(), err))
		return
	}
	if accepts.json == "" && !accepts.stream {
		out.refuse(refusal(wire.NotAcceptable, "accept %s, %s or %s", graphqlJSON, plainJSON, eventStream))
		return
	}
	req, err := readRequest(w, r)
	if err != nil {
		out.refuse(h.errors(ctx, err))
		return
	}

	op, errs := h.prepare(ctx, req)
	subscribes := errs == nil && op.Operation.Operation == ast.Subscription
	switch {
	case errs != nil && accepts.json != "":
		out.refuse(errs)
	case errs != nil:
		h.serveEvents(ctx, w, func(context.Context, emitter) gqlerror.List { return errs })
	case op.Operation.Operation == ast.Mutation && r.Method == http.MethodGet:
		w.Header().Set("Allow", "POST")
		out.refuse(refusal(wire.MethodNotAllowed, "send a mutation by POST"))
	case subscribes && !accepts.stream:
		out.refuse(refusal(wire.NotAcceptable, "a subscription needs a WebSocket, or Accept: %s", eventStream))
	case subscribes || accepts.json == "":
		h.serveEvents(ctx, w, func(ctx context.Context, emit emitter) gqlerror.List { return h.run(ctx, op, emit) })
	default:
		if errs := h.run(ctx, op, out.send); errs != nil {
			out.refuse(errs)
		}
	}
}

// whileServing returns a context for a stream, which also ends at shutdown.
func (h *handler) whileServing(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	forget := context.AfterFunc(h.serving, cancel)
	return ctx, func() {
		forget()
		cancel()
	}
}
