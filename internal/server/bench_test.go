package server

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"
)

// BenchmarkMiddleware times what the server adds to a request, without the two APIs and the database.
func BenchmarkMiddleware(b *testing.B) {
	const plenty = 1 << 30
	s := &Server{config: Config{ClientTimeout: time.Minute}, log: slog.New(slog.NewTextHandler(io.Discard, nil))}
	addresses, tokens := newLimiter[netip.Addr]("address", plenty, time.Now), newLimiter[int64]("token", plenty, time.Now)
	limited := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if addresses.take(subscriber(sourceOf(r, nil))) != nil || tokens.take(1) != nil {
			b.Fatal("the limit was reached")
		}
		alive(w, r)
	})
	for _, c := range []struct {
		name    string
		handler http.Handler
	}{{"without", http.HandlerFunc(alive)}, {"with", s.exchanges(compress(limited))}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			request := httptest.NewRequestWithContext(b.Context(), http.MethodGet, "/", nil)
			for b.Loop() {
				c.handler.ServeHTTP(httptest.NewRecorder(), request)
			}
		})
	}
}
