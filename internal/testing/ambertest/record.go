package ambertest

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/server"
)

// journal keeps the servers' log.
type journal struct {
	failuresExpected atomic.Bool

	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(line []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(line)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

func (j *journal) judge(t testing.TB) {
	for line := range strings.Lines(j.String()) {
		if strings.Contains(line, `"level":"ERROR"`) && !j.failuresExpected.Load() {
			t.Errorf("the server logged an error: %s", line)
		}
	}
}

// Log returns all that the servers have logged, down to the debug level, as lines of JSON.
func (d *deployment) Log() string { return d.journal.String() }

// ExpectFailures keeps a 500, an "internal" error and an error in the log from failing the test.
func (d *deployment) ExpectFailures() { d.journal.failuresExpected.Store(true) }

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
