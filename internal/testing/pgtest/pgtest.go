// Package pgtest runs a throw-away PostgreSQL cluster for tests and benchmarks,
// and what may stand around one: a standby, a pooler and a proxy.
//
// The variable AMBER_TEST_POSTGRES chooses what Start does:
//
//	(unset)         start a cluster if PostgreSQL's programs are installed
//	required        start a cluster, and fail if they are not
//	off             act as if they were not
//	postgres://…    use that server, where the user must be able to create databases
package pgtest

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/lib/pq"
)

const variable = "AMBER_TEST_POSTGRES"

var (
	// ErrNotInstalled means that the caller should skip PostgreSQL, and say so.
	ErrNotInstalled = errors.New("no PostgreSQL to use")

	// ErrExternal means that the server is not ours to kill or restart.
	ErrExternal = errors.New(variable + " names a server that was started elsewhere")
)

// Options are the settings of a new cluster.
type Options struct {
	// Durable keeps PostgreSQL's default settings, for benchmarks and crash
	// tests. Otherwise nothing is synced to disk.
	Durable bool

	// Dir, if set, is a folder in which the cluster is kept from one Start to
	// the next. It must not be in use, and the server's user must reach it.
	Dir string
}

// A Cluster is a running PostgreSQL server. CreateDatabase is safe for
// concurrent use.
type Cluster struct {
	url    url.URL
	server *server // nil if the server was started elsewhere
}

// Start returns a cluster that is ready for connections. The caller must Stop
// it; on Unix it is also removed if this process dies first.
func Start(options Options) (*Cluster, error) {
	setting := os.Getenv(variable)
	switch setting {
	case "off":
		return nil, fmt.Errorf("%w: %s is off", ErrNotInstalled, variable)
	case "", "required":
	default:
		return attach(setting)
	}

	programs, found := findPrograms()
	switch {
	case !found && setting == "required":
		return nil, fmt.Errorf("%s is required, but PostgreSQL's programs were not found", variable)
	case !found:
		return nil, fmt.Errorf("%w: install it, or set %s to a postgres:// URL", ErrNotInstalled, variable)
	}
	server, err := startServer(programs, options, nil)
	if err != nil {
		return nil, fmt.Errorf("start PostgreSQL: %w", err)
	}
	return &Cluster{url: server.url(), server: server}, nil
}

func attach(dsn string) (*Cluster, error) {
	u, err := url.Parse(dsn)
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" {
		// The value may hold a password, so it is not repeated.
		return nil, fmt.Errorf(`%s must be "required", "off" or a postgres:// URL`, variable)
	}
	cluster := &Cluster{url: *u}
	if err := cluster.exec("SELECT 1"); err != nil {
		return nil, fmt.Errorf("reach the server in %s: %w", variable, err)
	}
	return cluster, nil
}

// CreateDatabase makes an empty database and returns its URL. Calling drop
// removes it, ending any connection that is still open.
func (c *Cluster) CreateDatabase() (dsn string, drop func(), err error) {
	return c.createDatabase("ENCODING 'UTF8'")
}

// CreateEncodedDatabase is CreateDatabase for another encoding, such as "LATIN1".
func (c *Cluster) CreateEncodedDatabase(encoding string) (dsn string, drop func(), err error) {
	return c.createDatabase("ENCODING " + pq.QuoteLiteral(encoding) + " LOCALE 'C'")
}

func (c *Cluster) createDatabase(settings string) (dsn string, drop func(), err error) {
	name := "amber_test_" + strings.ToLower(rand.Text())
	if err := c.exec("CREATE DATABASE " + name + " TEMPLATE template0 " + settings); err != nil {
		return "", nil, fmt.Errorf("create a database: %w", err)
	}
	// A drop fails when the server is down, which failure tests leave it.
	return c.URL(name), func() { _ = c.exec("DROP DATABASE " + name + " WITH (FORCE)") }, nil
}

// URL returns the address of the database with that name.
func (c *Cluster) URL(name string) string {
	u := c.url
	u.Path = "/" + name
	query := u.Query()
	query.Del("dbname") // it would win over the path
	u.RawQuery = query.Encode()
	return u.String()
}

// Address returns the host and port that the server listens on.
func (c *Cluster) Address() string { return c.url.Host }

// External reports whether the server was started elsewhere.
func (c *Cluster) External() bool { return c.server == nil }

// Stop shuts the cluster down and deletes its files, unless they are kept. It
// leaves a server that was started elsewhere running.
func (c *Cluster) Stop() error {
	if c.server == nil {
		return nil
	}
	return c.server.remove()
}

// Kill ends the server and its children as kill -9 does. The files stay, for
// Restart to recover from.
func (c *Cluster) Kill() error {
	if c.server == nil {
		return ErrExternal
	}
	children, err := c.processes("pid <> pg_backend_pid()")
	if err != nil {
		return fmt.Errorf("list PostgreSQL's processes: %w", err)
	}
	return c.server.kill(children)
}

// Restart starts the server again on the same port and files, first shutting it
// down if it is running.
func (c *Cluster) Restart() error {
	if c.server == nil {
		return ErrExternal
	}
	return c.server.restart()
}

// Program returns the path of one of PostgreSQL's programs, such as "pgbench".
// If none is installed it returns the bare name, for PATH to resolve.
func (c *Cluster) Program(name string) string {
	programs, _ := findPrograms()
	return programs.path(name)
}

// exec uses a connection of its own, so that none goes stale over a restart.
func (c *Cluster) exec(statement string) error {
	db, err := sql.Open("postgres", c.url.String())
	if err != nil {
		return err
	}
	_, err = db.Exec(statement)
	return errors.Join(err, db.Close())
}

// processes asks the server for those of its children that meet a condition. Each
// leads a session of its own, so no signal to a process group reaches them.
func (c *Cluster) processes(condition string) (pids []int64, err error) {
	db, err := sql.Open("postgres", c.url.String())
	if err != nil {
		return nil, err
	}
	err = db.QueryRow("SELECT array_agg(pid) FROM pg_stat_activity WHERE " + condition).Scan(pq.Array(&pids))
	return pids, errors.Join(err, db.Close())
}
