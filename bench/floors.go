package main

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"
)

// floors measures the two halves of a read that no server can do without.
func floors(name string, of func(*server) read) heat {
	return heat{
		name: "floors of " + name, about: "its rows alone, and its answer's bytes alone",
		sides: []side{{"pgbench", barePeer, selecting(name + ".sql")}, {"net/http from memory", bare, fromMemory(of)}},
	}
}

func selecting(script string) traffic {
	return func(_ context.Context, s *server) (load, error) {
		return func(ctx context.Context, duration time.Duration) (result, error) {
			return s.pgbench(ctx, script, duration)
		}, nil
	}
}

// fromMemory serves one of Amber's answers, over and over, from within this process.
func fromMemory(of func(*server) read) traffic {
	return func(_ context.Context, s *server) (load, error) {
		r, c := of(s), dial(s.address)
		answer := r.send(c, 0)
		c.expect(r.right(answer, 0), "what was loaded")
		handler := http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			_, _ = io.Copy(io.Discard, request.Body) // the client checks what comes of both
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Length", strconv.Itoa(len(answer)))
			_, _ = w.Write(answer)
		})
		return func(ctx context.Context, duration time.Duration) (result, error) {
			floor := httptest.NewServer(handler)
			defer floor.Close()
			return repeat(floor.Listener.Addr().String(), func(c *client, agent int) {
				c.expect(bytes.Equal(r.send(c, agent), answer), "the same answer")
			})(ctx, duration)
		}, c.close()
	}
}
