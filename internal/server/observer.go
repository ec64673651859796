package server

import (
	"context"
	"net/http"

	"github.com/amber-graph/amber/internal/store/database"
)

// Observer measures or traces what a server does.
type Observer interface {
	database.Observer

	// Request is told of a request as it arrives. It returns the context to serve it with, which
	// derives from r's, and what to call when it has been answered.
	Request(r *http.Request) (context.Context, func(Outcome))
}

// Outcome is how a request ended.
type Outcome struct {
	RequestID string
	// Route is the pattern that matched, so there are few of them; empty if none did.
	Route  string
	Status int
	// Stream is set for a WebSocket or an event stream, which lasts as long as its client likes.
	Stream bool
}

func observe(observer Observer, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := exchangeOf(r.Context())
		ctx, done := observer.Request(r)
		observed := r.WithContext(ctx)
		defer func() {
			r.Pattern = observed.Pattern
			done(Outcome{x.id, r.Pattern, x.finalStatus(), x.streamed || x.status == http.StatusSwitchingProtocols})
		}()
		next.ServeHTTP(w, observed)
	})
}
