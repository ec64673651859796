//go:build linux

package soak

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/server"
)

// The real binary has no way to move its clock, so the test binary stands in for it, with the production wiring.
const (
	// asSweeper is the first argument of a test binary that is to serve. The path of its clock comes next.
	asSweeper = "as-sweeper"
	// A sweep answers with a line before each of its writes, and a last one if it lives to finish.
	writeLine, sweptLine = "write", "swept"
)

// sharedClock is a file that says how far ahead of the real time its servers are.
type sharedClock string

func newSharedClock(t *testing.T) sharedClock {
	t.Helper()
	clock := sharedClock(filepath.Join(t.TempDir(), "clock"))
	clock.setAhead(t, 0)
	return clock
}

// setAhead renames the file into place, so that no server reads half of it.
func (c sharedClock) setAhead(t *testing.T, by time.Duration) {
	t.Helper()
	draft := string(c) + ".new"
	succeed(t, os.WriteFile(draft, []byte(by.String()), 0o600))
	succeed(t, os.Rename(draft, string(c)))
}

func (c sharedClock) now() time.Time {
	text, readErr := os.ReadFile(string(c))
	ahead, err := time.ParseDuration(string(text))
	if err := errors.Join(readErr, err); err != nil {
		panic(err)
	}
	return time.Now().Add(ahead)
}

// startSweeper starts a server that reads the clock. It sweeps by itself as any does, and also when it is told to.
func startSweeper(t *testing.T, dsn string, clock sharedClock) *process {
	t.Helper()
	return launch(t, []string{must(os.Executable())(t), asSweeper, string(clock)}, dsn)
}

// serveAsSweeper is that server's main function. It runs until it is killed.
func serveAsSweeper(dsn string, clock sharedClock) error {
	ctx := context.Background()
	s, err := server.Open(ctx, server.Config{
		DSN: dsn, CacheBytes: 64 << 20, Clock: clock.now, Observers: []server.Observer{writeTeller{}},
		Logger: slog.New(slog.NewTextHandler(os.Stderr, nil)), // the form in which launch knows an error
	})
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("/", s.Handler())
	routes.HandleFunc("POST /sweep", func(w http.ResponseWriter, r *http.Request) {
		if err := s.Sweep(context.WithValue(r.Context(), writeTeller{}, w)); err != nil {
			fmt.Fprintf(w, "%q\n", err)
			return
		}
		fmt.Fprintln(w, sweptLine)
	})
	fmt.Fprintf(os.Stderr, "listening on http://%s\n", listener.Addr())
	return s.ServeHandler(ctx, listener, routes)
}

// writeTeller tells whoever asked for a sweep of each write that it is about to make. It does not hold the sweep up.
type writeTeller struct{}

func (writeTeller) Statement(ctx context.Context, text string) func(error) {
	if w, asked := ctx.Value(writeTeller{}).(http.ResponseWriter); asked && (strings.HasPrefix(text, "INSERT") || strings.HasPrefix(text, "UPDATE")) {
		fmt.Fprintln(w, writeLine)
		_ = http.NewResponseController(w).Flush() // the test reports an answer that is cut short
	}
	return func(error) {}
}

func (writeTeller) Watch(context.Context) func() { return func() {} }

func (writeTeller) Request(r *http.Request) (context.Context, func(server.Outcome)) {
	return r.Context(), func(server.Outcome) {}
}

// A fuse kills a server some time after a write of its sweep, counted from 1. The zero fuse never does.
type fuse struct {
	write int
	// delay lets the kill land between statements and in commits too.
	delay time.Duration
}

// sweep has a sweeper sweep. It reports whether the fuse killed it, and whether that cut the sweep short.
func (p *process) sweep(f fuse) (killed, cut bool, err error) {
	answer, err := httpClient.Post(p.url+"/sweep", "", nil)
	if err != nil {
		return false, false, err
	}
	defer answer.Body.Close()
	lines := bufio.NewScanner(answer.Body)
	for writes := 1; lines.Scan(); writes++ {
		switch line := lines.Text(); {
		case line == sweptLine:
			return killed, false, nil
		case line != writeLine:
			return killed, false, fmt.Errorf("the sweep failed: %s", line)
		case writes == f.write:
			time.Sleep(f.delay)
			p.kill()
			killed = true
		}
	}
	if !killed {
		return false, false, errors.Join(errors.New("the sweep broke off by itself"), lines.Err())
	}
	return true, true, nil
}
