//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// asAmber makes the test binary be the program, so that tests meet its real streams, signals and statuses.
const asAmber = "RUN_AS_AMBER"

func TestMain(m *testing.M) {
	if os.Getenv(asAmber) != "" {
		main()
	}
	ambertest.Main(m)
}

// amber returns a command that inherits no setting, and runs in a folder of its own.
func amber(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	succeed(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir, cmd.Env = t.TempDir(), []string{asAmber + "=1", "GORACE=atexit_sleep_ms=0"}
	return cmd
}

type outcome struct {
	status         int
	stdout, stderr string
}

// run runs a command to its end, which must come with the status.
func run(t *testing.T, status int, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := amber(t, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		succeed(t, err)
	}
	got := outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	if got.status != status {
		t.Fatalf("amber %q: want status %d, got %+v", args, status, got)
	}
	return got
}

// process is a running server.
type process struct {
	t   *testing.T
	url string
	// preamble is what it wrote to standard error before it listened.
	preamble string
	// stop sends SIGTERM, and waits for a clean exit.
	stop func() outcome
}

var listening = regexp.MustCompile(`listening on (http://[\d.:]+)`)

func serveCommand(t *testing.T, dsn string, args ...string) *exec.Cmd {
	t.Helper()
	return amber(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--database", dsn}, args...)...)
}

func serve(t *testing.T, dsn string, args ...string) *process {
	t.Helper()
	return start(t, serveCommand(t, dsn, args...))
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	var stdout, rest bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Cancel = nil // the clean-up stops it
	pipe, err := cmd.StderrPipe()
	succeed(t, err)
	succeed(t, cmd.Start())

	p, stderr := &process{t: t}, bufio.NewReader(pipe)
	for p.url == "" {
		line, err := stderr.ReadString('\n')
		if p.preamble += line; err != nil {
			t.Fatalf("the server did not start (%v):\n%s", cmd.Wait(), p.preamble)
		}
		if match := listening.FindStringSubmatch(line); match != nil {
			p.url = match[1]
		}
	}
	var draining sync.WaitGroup
	draining.Go(func() { _, _ = rest.ReadFrom(stderr) })
	p.stop = sync.OnceValue(func() outcome {
		_ = cmd.Process.Signal(syscall.SIGTERM) // Wait tells if it had died
		draining.Wait()
		if err := cmd.Wait(); err != nil {
			t.Errorf("the server ended with %v:\n%s", err, &rest)
		}
		return outcome{stdout: stdout.String(), stderr: p.preamble + rest.String()}
	})
	t.Cleanup(func() { p.stop() })
	return p
}

// as returns a caller with a fresh token, which it gets from amber token.
func (p *process) as(handle, dsn string) *ambertest.Client {
	p.t.Helper()
	return ambertest.Dial(p.t, p.url, strings.TrimSuffix(run(p.t, 0, "token", handle, "--database", dsn).stdout, "\n"))
}

func writePersona(human *ambertest.Client, content string) *ambertest.Response {
	return human.REST("PUT", "/profile/prompt_documents/persona", ambertest.Vars{"prompt_document": ambertest.Vars{"content": content}})
}

func wantText(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
