package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const startTimeout = time.Minute

// A process is a server that the benchmark started, on a loopback port.
type process struct {
	address string
	// ready is how long it took from the start to its first answer.
	ready time.Duration
	pid   int
	stop  func()
}

// start runs a server, and returns once probe has had an answer from it.
func start(ctx context.Context, cmd *exec.Cmd, port string, probe func(*client)) (*process, error) {
	var log bytes.Buffer
	cmd.Stderr = &log
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // a server that ends early fails its clients
		close(ended)
	}()
	p := &process{address: "127.0.0.1:" + port, pid: cmd.Process.Pid, stop: func() {
		_ = cmd.Cancel() // it may have ended already
		<-ended
	}}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		c := dial(p.address)
		probe(c)
		if c.close() == nil {
			p.ready = time.Since(began)
			return p, nil
		}
		select {
		case <-time.After(2 * time.Millisecond):
			continue
		case <-ended:
		case <-ctx.Done():
		}
		p.stop()
		return nil, fmt.Errorf("%s did not start: %w\n%s", cmd.Args[0], c.err, &log)
	}
}

func probeAmber(c *client) { c.send(http.MethodGet, "/readyz", "") }

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

// The lines of Linux's /proc/PID/status that give resident memory.
const (
	residentNow  = "VmRSS"
	residentPeak = "VmHWM"
)

// mebibytes sums a measure of memory over the process and its children. It is 0 without /proc.
func (p *process) mebibytes(measure string) (total float64) {
	files, _ := filepath.Glob("/proc/[0-9]*/status") // the pattern is well formed
	for _, file := range files {
		status, _ := os.ReadFile(file) // that process may have ended
		number := func(name string) (n int) {
			_, rest, _ := strings.Cut(string(status), "\n"+name+":")
			_, _ = fmt.Sscan(rest, &n) // a missing line counts as 0
			return n
		}
		if number("Pid") == p.pid || number("PPid") == p.pid {
			total += float64(number(measure)) / 1024
		}
	}
	return total
}

// output runs a program to its end, and returns what it printed.
func output(cmd *exec.Cmd) (string, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%.2000s", filepath.Base(cmd.Path), cmd.Args[1], err, &complaints)
	}
	return string(printed), nil
}
