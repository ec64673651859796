package ambertest

import (
	"context"
	"net/http"
	"sync"

	"github.com/amber-graph/amber/internal/server"
)

// observer passes the statements of requests, and not the sweeper's, to whoever listens.
type observer struct {
	listeners sync.Map
	// awaited has, by request id, what to call once that request is watching.
	awaited sync.Map
}

type listener func(statement string)

type requestIDKey struct{}

func (o *observer) Request(r *http.Request) (context.Context, func(server.Outcome)) {
	return context.WithValue(r.Context(), requestIDKey{}, r.Header.Get("X-Request-Id")), func(server.Outcome) {}
}

func (o *observer) Statement(ctx context.Context, text string) func(error) {
	if ctx.Value(requestIDKey{}) != nil {
		for key := range o.listeners.Range {
			if hear, ok := key.(*listener); ok {
				(*hear)(text)
			}
		}
	}
	return func(error) {}
}

func (o *observer) Watch(ctx context.Context) func() {
	if watching, ok := o.awaited.Load(ctx.Value(requestIDKey{})); ok {
		watching.(context.CancelFunc)()
	}
	return func() {}
}

func (o *observer) listen(hear listener) (stop func()) {
	o.listeners.Store(&hear, nil)
	return func() { o.listeners.Delete(&hear) }
}

// Statements returns the SQL that requests to any replica ran during do, without BEGIN and COMMIT.
func (d *deployment) Statements(do func()) []string {
	var mu sync.Mutex
	var statements []string
	defer d.observer.listen(func(statement string) {
		mu.Lock()
		defer mu.Unlock()
		statements = append(statements, statement)
	})()
	do()
	mu.Lock()
	defer mu.Unlock()
	return append([]string(nil), statements...)
}

// OnStatement calls hook before each statement of a request, until the test ends. The statement
// waits for it, so a test can hold a request at a known point.
func (d *deployment) OnStatement(hook func(statement string)) {
	d.t.Cleanup(d.observer.listen(hook))
}
