package pgtest

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

const (
	superuser = "amber"

	// Parallel tests each hold a pool of connections.
	baseSettings = "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nmax_connections = 300\n"
	fastSettings = "fsync = off\nsynchronous_commit = off\nfull_page_writes = off\n" +
		"deadlock_timeout = 20ms\n" // below Amber's lock timeout, which would hide a deadlock

	startAttempts = 5
)

// A server is a PostgreSQL that this process set up.
type server struct {
	programs programs
	account  account
	dir      string // holds the data folder and the log
	kept     bool   // dir outlasts the server
	port     int
	password string
	dismiss  func() // ends the watchdog
}

// startServer starts a new server or, if there is a primary, a standby of that.
func startServer(programs programs, options Options, primary *server) (*server, error) {
	account, err := serverAccount()
	if err != nil {
		return nil, err
	}
	s := &server{programs: programs, account: account, dir: options.Dir, kept: options.Dir != "", dismiss: func() {}}
	if s.kept {
		err = os.MkdirAll(s.dir, 0o700)
	} else {
		s.dir, err = os.MkdirTemp("", "amber-postgres-")
	}
	if err != nil {
		return nil, err
	}
	if err := s.setUp(options, primary); err != nil {
		return nil, errors.Join(err, s.remove())
	}
	return s, nil
}

func (s *server) setUp(options Options, primary *server) error {
	if err := errors.Join(s.account.own(s.dir), s.watch()); err != nil {
		return err
	}
	makeFiles := s.initialize
	if primary != nil {
		makeFiles = func() error { return s.copyFrom(primary) }
	}
	if err := makeFiles(); err != nil {
		return err
	}
	settings := baseSettings
	if !options.Durable {
		settings += fastSettings
	}
	if err := os.WriteFile(s.data("postgresql.auto.conf"), []byte(settings), 0o600); err != nil {
		return err
	}
	// Another process may take the port before PostgreSQL does.
	return retry(func() (err error) {
		if s.port, err = freePort(); err != nil {
			return err
		}
		return s.start()
	})
}

// initialize makes the cluster's files, or takes up those that were kept.
func (s *server) initialize() error {
	passwordFile := filepath.Join(s.dir, "password")
	if _, err := os.Stat(s.data("PG_VERSION")); err == nil {
		password, err := os.ReadFile(passwordFile)
		s.password = string(password)
		return err
	}
	s.password = rand.Text()
	if err := s.account.write(passwordFile, s.password); err != nil {
		return err
	}
	return s.run("initdb", "--username", superuser, "--pwfile", passwordFile, "--auth", "scram-sha-256",
		"--encoding", "UTF8", "--no-locale", "--no-sync")
}

func (s *server) url() url.URL {
	return url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(superuser, s.password),
		Host:     loopback(s.port),
		Path:     "/postgres",
		RawQuery: "sslmode=disable",
	}
}

func (s *server) start() error {
	logFile := filepath.Join(s.dir, "log")
	if err := s.run("pg_ctl", "start", "--log", logFile, "-o", "-p "+strconv.Itoa(s.port)); err != nil {
		log, _ := os.ReadFile(logFile) // without it, err alone says what it can
		return fmt.Errorf("%w\n%s", err, log)
	}
	return nil
}

func (s *server) stop(mode string) error {
	if _, err := os.Stat(s.data("postmaster.pid")); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return s.run("pg_ctl", "stop", "--mode", mode)
}

func (s *server) restart() error {
	if err := s.stop("fast"); err != nil {
		return err
	}
	// Killed processes hold the port and shared memory for a moment longer.
	return retry(s.start)
}

func (s *server) kill(children []int64) error {
	pidFile := s.data("postmaster.pid")
	content, err := os.ReadFile(pidFile)
	if err != nil {
		return err
	}
	var postmaster int
	if _, err := fmt.Sscan(string(content), &postmaster); err != nil {
		return fmt.Errorf("read %s: %w", pidFile, err)
	}
	// The postmaster goes first, or it would replace its children.
	if err := killProcess(postmaster); err != nil {
		return err
	}
	for _, child := range children {
		_ = killProcess(int(child)) // it may have ended by itself
	}
	// Left behind, the file would aim a later stop at whoever gets that id next.
	return os.Remove(pidFile)
}

func (s *server) remove() error {
	defer s.dismiss()
	if s.kept {
		return s.stop("fast")
	}
	return errors.Join(s.stop("immediate"), os.RemoveAll(s.dir))
}

func (s *server) data(name string) string { return filepath.Join(s.dir, "data", name) }

// command prepares a program to run on this cluster, under its account.
func (s *server) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), "PGDATA="+s.data(""))
	cmd.SysProcAttr = s.account.attributes()
	return cmd
}

func (s *server) run(program string, args ...string) error {
	cmd := s.command(s.programs.path(program), args...)
	cmd.WaitDelay = time.Second // on Windows the server inherits the output of pg_ctl
	if output, err := cmd.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w: %s", program, err, bytes.TrimSpace(output))
	}
	return nil
}

func killProcess(pid int) error {
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	return errors.Join(process.Kill(), process.Release())
}

// write makes a file that only the account may read.
func (a account) write(path, content string) error {
	return errors.Join(os.WriteFile(path, []byte(content), 0o600), a.own(path))
}

func loopback(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

func freePort() (int, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func retry(try func() error) error {
	err := try()
	for attempt := 1; err != nil && attempt < startAttempts; attempt++ {
		time.Sleep(time.Duration(attempt) * 100 * time.Millisecond)
		err = try()
	}
	return err
}

// await waits for a server to come up, which is when ready returns nil.
func await(ready func() error) error {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if err := ready(); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}
