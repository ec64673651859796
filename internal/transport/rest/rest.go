// Package rest is the shim that speaks the Nexus Agent API. Each route parses its request, calls the
// service that GraphQL calls, and prints the result.
package rest

import (
	"context"
	_ "embed"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// Prefix opens the path of every route. The handler expects it not to have been stripped.
const Prefix = "/agent_api/v1"

// Config is what the shim serves, and to whom.
type Config struct {
	// Admit authenticates and rate-limits, before the body is read. An error with a
	// RetryAfter() time.Duration method sets Retry-After.
	Admit func(*http.Request) (*account.Viewer, error)
	// Present is given every error that is not a fault, panics included, and is the place to log
	// it. It returns what the client may be told; nil is an internal error.
	Present func(context.Context, error) *fault.Fault
}

// action is what one method of one route does.
type action func(*request) (answer, error)

// methods are the handlers of one path.
type methods map[string]http.HandlerFunc

//go:embed openapi.yaml
var openAPI []byte

// New returns the handler for all that is under Prefix.
func New(c Config) http.Handler {
	member := func(act action) http.HandlerFunc { return c.serve(memberToken, act) }
	documents := methods{http.MethodGet: member(listDocuments)}
	document := methods{http.MethodGet: member(getDocument), http.MethodPut: member(putDocument), http.MethodDelete: member(deleteDocument)}

	mux := http.NewServeMux()
	for path, handlers := range map[string]methods{
		"/profile":                         {http.MethodGet: member(getProfile)},
		"/profile/configuration":           {http.MethodPut: member(putConfiguration)},
		"/profile/declaration":             {http.MethodGet: member(getDeclaration)},
		"/profile/prompt_documents":        documents,
		"/profile/prompt_documents/{slot}": document,
		"/profile/agents":                  {http.MethodGet: member(listAgents)},
		"/profile/agents/{name}":           {http.MethodPut: member(putAgent), http.MethodDelete: member(deleteAgent)},

		"/workspaces/{workspace}/prompt_documents":        documents,
		"/workspaces/{workspace}/prompt_documents/{slot}": document,

		"/tools":                 {http.MethodGet: member(listTools)},
		"/tools/assembly":        {http.MethodPost: member(assembleTools)},
		"/models":                {http.MethodGet: member(listModels)},
		"/executors":             {http.MethodGet: member(listExecutors)},
		"/executors/{public_id}": {http.MethodGet: member(getExecutor)},
		"/executor":              {http.MethodGet: c.serve(executorToken, getOwnExecutor)},
		"/executor/announcement": {http.MethodPut: c.serve(executorToken, announce)},
		"/openapi.yaml":          {http.MethodGet: describe},
	} {
		mux.Handle(Prefix+path, handlers)
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		refuse(w, fault.New(fault.NotFound, "there is no route %s; %s/openapi.yaml lists them", fault.Quote(r.URL.Path), Prefix))
	})
	return mux
}

// ServeHTTP picks the method itself, because the mux's own 405 has no envelope.
func (m methods) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	method := r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	if handle := m[method]; handle != nil {
		handle(w, r)
		return
	}
	allowed := strings.Replace(strings.Join(slices.Sorted(maps.Keys(m)), ", "), "GET", "GET, HEAD", 1)
	w.Header().Set("Allow", allowed)
	refuse(w, fault.New(wire.MethodNotAllowed, "this route takes %s, not %s", allowed, fault.Quote(r.Method)))
}

// tokenKind is the kind of token that a route takes. The Nexus API calls it a "plane".
type tokenKind string

const (
	memberToken   tokenKind = "member"
	executorToken tokenKind = "executor"
)

func tokenKindOf(v *account.Viewer) tokenKind {
	if v.ExecutorID != 0 {
		return executorToken
	}
	return memberToken
}

func (c Config) serve(wanted tokenKind, act action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if answer, err := c.run(&request{Request: r, w: w}, wanted, act); err != nil {
			refuse(w, wire.Safe(r.Context(), err, c.Present))
		} else {
			answer.send(w)
		}
	}
}

func (c Config) run(r *request, wanted tokenKind, act action) (a answer, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = wire.Recovered(r.Context(), value)
		}
	}()
	if r.viewer, err = c.Admit(r.Request); err != nil {
		return a, err
	}
	if tokenKindOf(r.viewer) != wanted {
		return a, account.ErrUnauthorized
	}
	if r.Method == http.MethodPut || r.Method == http.MethodDelete { // the one POST is a preview
		if err := r.viewer.RequireScope(r.Method); err != nil {
			return a, err
		}
	}
	return act(r)
}

func describe(w http.ResponseWriter, _ *http.Request) {
	wire.Send(w, http.StatusOK, "application/yaml", openAPI)
}
