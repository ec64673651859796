package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"golang.org/x/sync/errgroup"
)

const profileTime = 5 * time.Second

// profile takes a CPU and an allocation profile during a run of its own, which counts for nothing else.
func (s *server) profile(ctx context.Context, name string, l load) error {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	stem := filepath.Join(s.rig.profiles, strings.Join(words, "-"))
	var group errgroup.Group
	for kind, page := range map[string]string{"cpu": "profile", "allocs": "allocs"} {
		group.Go(func() error {
			c := dial("127.0.0.1:" + s.profilePort)
			taken := c.send(http.MethodGet, fmt.Sprintf("/debug/pprof/%s?seconds=%.0f", page, profileTime.Seconds()), "")
			return errors.Join(c.close(), os.WriteFile(stem+"."+kind+".pprof", taken, 0o644))
		})
	}
	_, err := l(ctx, profileTime)
	progress("profiled: go tool pprof -top -cum %s.cpu.pprof", stem)
	return errors.Join(err, group.Wait())
}
