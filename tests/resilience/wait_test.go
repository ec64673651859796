package resilience

import (
	"testing"
	"time"
)

// patience only keeps a failing test from hanging. It is twice the longest timeout that a test waits for.
const patience = 20 * time.Second

// A task is work that runs beside the test. It is closed when the work has ended.
type task chan struct{}

// background starts work, which must end once the test's context does.
func background(t *testing.T, work func()) task {
	done := make(task)
	go func() {
		defer close(done)
		work()
	}()
	t.Cleanup(func() { <-done })
	return done
}

func (done task) ended() bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// eventually waits until a condition holds.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// finish runs each piece of work at the same time, and fails the test if one is stuck.
func finish(t *testing.T, what string, works ...func()) {
	t.Helper()
	var tasks []task
	for _, work := range works {
		tasks = append(tasks, background(t, work))
	}
	for _, started := range tasks {
		eventually(t, what, started.ended)
	}
}
