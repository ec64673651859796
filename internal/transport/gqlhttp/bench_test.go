package gqlhttp

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

// statusOnly is a response writer that costs nothing.
type statusOnly struct {
	header http.Header
	status int
}

func (w *statusOnly) Header() http.Header         { return w.header }
func (w *statusOnly) WriteHeader(status int)      { w.status = status }
func (w *statusOnly) Write(p []byte) (int, error) { return len(p), nil }

func benchmark(b *testing.B, name, content string, succeeds bool) {
	b.Run(name, func(b *testing.B) {
		f := newFixture()
		r := newRequest(http.MethodPost, "/", content, "Accept", graphqlJSON)
		w := &statusOnly{header: http.Header{}}
		b.ReportAllocs()
		for b.Loop() {
			r.Body = io.NopCloser(strings.NewReader(content))
			if f.ServeHTTP(w, r); (w.status == http.StatusOK) != succeeds {
				b.Fatalf("status %d", w.status)
			}
		}
	})
}

func BenchmarkRequest(b *testing.B) {
	asJSON, asLiteral := toolList()
	benchmark(b, "point", body(`{ page { id body } }`, ""), true)
	benchmark(b, "variables", body(`query($n: Int) { pages(first: $n) { nodes { id body } } }`, `{"n":20}`), true)
	benchmark(b, "tools as a variable", body(`mutation($l: [JSON!]) { echo(list: $l) }`, `{"l":`+asJSON+`}`), true)
	benchmark(b, "tools as a literal", body(`mutation { echo(list: `+asLiteral+`) }`, ""), true)
}

func BenchmarkRefusal(b *testing.B) {
	for _, c := range excesses() {
		benchmark(b, c.name, c.body, false)
	}
}
