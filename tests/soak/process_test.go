//go:build linux

package soak

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// alarm finds an error in a server's log, or a race if it was built to detect them.
var alarm = regexp.MustCompile(`level=ERROR|WARNING: DATA RACE`)

// process is a running amber serve. It fails the test if it logs an error or ends unasked.
type process struct {
	url string
	pid int
	// kill is kill -9, and returns once the process is gone.
	kill func()
}

// serve starts the checkout's binary.
func serve(t *testing.T, dsn string, flags ...string) *process {
	t.Helper()
	return launch(t, []string{binary(t)}, dsn, flags...)
}

// launch runs serve under a command line that ends in a binary.
func launch(t *testing.T, program []string, dsn string, flags ...string) *process {
	t.Helper()
	cmd := exec.Command(program[0], append(program[1:], "serve", "--listen=127.0.0.1:0", "--rate-limit=0", "--database", dsn)...)
	cmd.Args, cmd.Dir, cmd.Env = append(cmd.Args, flags...), binaryFolder, []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	stderr := bufio.NewReader(must(cmd.StderrPipe())(t))
	succeed(t, cmd.Start())

	var log strings.Builder
	var logging sync.WaitGroup
	p := &process{pid: cmd.Process.Pid, kill: sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // its status tells if it had died
		logging.Wait()
		if err := cmd.Wait(); err == nil || err.Error() != "signal: killed" || alarm.MatchString(log.String()) {
			t.Errorf("the server ended with %v, having logged:\n%.4000s", err, &log)
		}
	})}
	t.Cleanup(p.kill)
	for p.url == "" {
		line, err := stderr.ReadString('\n')
		if log.WriteString(line); err != nil {
			t.Fatal("the server did not start")
		}
		_, p.url, _ = strings.Cut(strings.TrimSpace(line), "listening on ")
	}
	logging.Go(func() { _, _ = stderr.WriteTo(&log) })
	return p
}

// replicas serves a database from two processes.
func replicas(t *testing.T, dsn string) []*process {
	t.Helper()
	return []*process{serve(t, dsn), serve(t, dsn)}
}

// dial returns a member's client of the process, for requests that have to be answered.
func (p *process) dial(t *testing.T, member *ambertest.Client) *ambertest.Client {
	return ambertest.Dial(t, p.url, member.Token)
}

// mebibytes reads a figure from the process's status: VmRSS is its resident memory, and VmHWM the peak of that.
func (p *process) mebibytes(t *testing.T, figure string) int {
	t.Helper()
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid)))(t)
	_, value, _ := strings.Cut(string(status), figure+":")
	var kibibytes int
	if _, err := fmt.Sscan(value, &kibibytes); err != nil {
		t.Fatalf("the server has no %s, so it has died", figure)
	}
	return kibibytes >> 10
}

// run runs a program that has to succeed, and returns its standard output.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%.4000s%.4000s", program, args[0], err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

func verify(t *testing.T, dsn string) {
	t.Helper()
	t.Log("amber verify:", run(t, binary(t), "verify", "--database", dsn))
}
