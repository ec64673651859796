package ambertest

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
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

func (j *journal) failOnErrors(t testing.TB) {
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
