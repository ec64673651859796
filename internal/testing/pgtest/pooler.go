package pgtest

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

// ErrNoPooler means that the caller should skip what needs PgBouncer, and say so.
var ErrNoPooler = errors.New("PgBouncer is not installed")

// All that this leaves out has PgBouncer's default, such as a pool of 20.
const poolerSettings = `[databases]
* = host=%s port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = %s
`

// A Pooler is a running PgBouncer.
type Pooler struct {
	address string
	stop    func() error
}

// StartPooler puts PgBouncer in front of the cluster, in "session" or
// "transaction" mode. The caller must Stop it; it also ends with this process.
func (c *Cluster) StartPooler(mode string) (*Pooler, error) {
	if c.server == nil {
		return nil, ErrExternal
	}
	program, err := findPooler()
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	s := c.server
	settings := filepath.Join(s.dir, fmt.Sprintf("pgbouncer-%d.ini", port))
	if err := errors.Join(
		s.account.write(settings, fmt.Sprintf(poolerSettings, c.url.Hostname(), c.url.Port(), port, mode)),
		s.account.write(filepath.Join(s.dir, "users"), fmt.Sprintf("%q %q\n", superuser, s.password)),
	); err != nil {
		return nil, err
	}

	// The shell's input closes however this process ends.
	shell := s.command("/bin/sh", "-c", `"$1" "$2" 2>"$2.log" & read -r _; kill -9 $!; wait`, "pooler", program, settings)
	lifeline, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	p := &Pooler{address: loopback(port), stop: func() error { return errors.Join(lifeline.Close(), shell.Wait()) }}
	if err := await(p.ping); err != nil {
		log, _ := os.ReadFile(settings + ".log") // without it, err alone says what it can
		return nil, errors.Join(fmt.Errorf("start PgBouncer: %w\n%s", err, log), p.Stop())
	}
	return p, nil
}

// Address returns the host and port that the pooler listens on.
func (p *Pooler) Address() string { return p.address }

// Stop ends the pooler and its connections.
func (p *Pooler) Stop() error { return p.stop() }

func (p *Pooler) ping() error {
	conn, err := net.Dial("tcp", p.address)
	if err != nil {
		return err
	}
	return conn.Close()
}

// findPooler also looks in /usr/sbin, which Debian leaves off a user's PATH.
func findPooler() (string, error) {
	onPath, _ := exec.LookPath("pgbouncer")
	program, err := exec.LookPath(cmp.Or(onPath, "/usr/sbin/pgbouncer"))
	switch {
	case err == nil:
		return program, nil
	case os.Getenv(variable) == "required":
		return "", fmt.Errorf("%s is required, but PgBouncer was not found", variable)
	}
	return "", ErrNoPooler
}
