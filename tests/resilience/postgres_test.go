package resilience

import (
	"database/sql"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/lib/pq"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/pgtest"
)

// mustOrSkip skips the test if err says that this machine cannot stage its fault.
func mustOrSkip(t *testing.T, err error) {
	t.Helper()
	for _, reason := range []error{pgtest.ErrNotInstalled, pgtest.ErrExternal, pgtest.ErrNoPooler, errors.ErrUnsupported} {
		if errors.Is(err, reason) {
			t.Skip("PostgreSQL was skipped:", err)
		}
	}
	must(t, err)
}

// ownCluster starts a cluster that no other test uses.
func ownCluster(t *testing.T) *pgtest.Cluster {
	t.Helper()
	cluster, err := pgtest.Start(pgtest.Options{})
	mustOrSkip(t, err)
	t.Cleanup(func() { must(t, cluster.Stop()) })
	if cluster.External() {
		mustOrSkip(t, pgtest.ErrExternal)
	}
	return cluster
}

// newDatabase makes a database that lasts as long as its cluster.
func newDatabase(t *testing.T, cluster *pgtest.Cluster) (dsn string) {
	t.Helper()
	dsn, _, err := cluster.CreateDatabase()
	must(t, err)
	return dsn
}

// startOnPostgres serves a new database of the cluster that the tests share.
func startOnPostgres(t *testing.T) *ambertest.App {
	t.Helper()
	return ambertest.Start(t, ambertest.Database(t, ambertest.Postgres))
}

func parseURL(t *testing.T, dsn string) *url.URL {
	t.Helper()
	u, err := url.Parse(dsn)
	must(t, err)
	return u
}

func databaseName(t *testing.T, dsn string) string {
	t.Helper()
	return strings.TrimPrefix(parseURL(t, dsn).Path, "/")
}

// via returns the URL of the same database at another address, or at several with commas between.
func via(t *testing.T, dsn, address string) string {
	t.Helper()
	u := parseURL(t, dsn)
	u.Host = address
	return u.String()
}

func withDSN(dsn string) ambertest.Option {
	return ambertest.Configure(func(c *server.Config) { c.DSN = dsn })
}

// An outsider uses a database beside the servers, as an operator would.
type outsider struct {
	t  *testing.T
	db *sql.DB
}

func connect(t *testing.T, dsn string) outsider {
	t.Helper()
	db, err := sql.Open("postgres", dsn)
	must(t, err)
	db.SetMaxIdleConns(1)
	t.Cleanup(func() { _ = db.Close() })
	return outsider{t, db}
}

func (o outsider) exec(statements string) {
	o.t.Helper()
	_, err := o.db.ExecContext(o.t.Context(), statements)
	must(o.t, err)
}

// setDefault changes a setting for the sessions that open from now on.
func setDefault(t *testing.T, dsn, setting string) {
	t.Helper()
	o := connect(t, dsn)
	o.exec("ALTER DATABASE " + databaseName(t, dsn) + " SET " + setting)
	must(t, o.db.Close())
}

func (o outsider) number(query string) (n int) {
	o.t.Helper()
	must(o.t, o.db.QueryRowContext(o.t.Context(), query).Scan(&n))
	return n
}

// Conditions on pg_stat_activity.
const (
	waitingForLock    = "wait_event_type = 'Lock'"
	idleInTransaction = "state = 'idle in transaction'"
)

// sessions returns the process ids of the database's other sessions that meet a condition.
func (o outsider) sessions(condition string) (pids []int64) {
	o.t.Helper()
	must(o.t, o.db.QueryRowContext(o.t.Context(), `SELECT array_agg(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid() AND `+condition).Scan(pq.Array(&pids)))
	return pids
}

// awaitLockWaiters waits until at least so many sessions wait for a lock, and returns them.
func (o outsider) awaitLockWaiters(count int) (pids []int64) {
	o.t.Helper()
	eventually(o.t, "a statement to wait for a lock", func() bool {
		pids = o.sessions(waitingForLock)
		return len(pids) >= count
	})
	return pids
}

// hold keeps a statement's locks until release is called, or the test's context ends.
func (o outsider) hold(statement string, args ...any) (release func()) {
	o.t.Helper()
	tx, err := o.db.BeginTx(o.t.Context(), nil)
	must(o.t, err)
	_, err = tx.ExecContext(o.t.Context(), statement, args...)
	must(o.t, err)
	return func() { must(o.t, tx.Rollback()) }
}

// lockOwner holds the row of a profile or a workspace as a writer of it does.
func (o outsider) lockOwner(publicID string) (release func()) {
	o.t.Helper()
	return o.hold(`SELECT FROM owners WHERE public_id = $1 FOR NO KEY UPDATE`, publicID)
}

// holdNextInsert makes the next transaction that inserts into a table wait, just after that insert,
// until release is called. It shows as a session that waits for a lock.
func (o outsider) holdNextInsert(table string) (release func()) {
	o.t.Helper()
	o.exec(`CREATE TABLE gate (); CREATE SEQUENCE arrivals;
		CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS $$ BEGIN
			IF nextval('arrivals') = 1 THEN LOCK TABLE gate IN ROW SHARE MODE; END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER wait_at_gate AFTER INSERT ON ` + table + ` FOR EACH ROW EXECUTE FUNCTION wait_at_gate()`)
	return o.hold(`LOCK TABLE gate IN EXCLUSIVE MODE`)
}

// awaitEndOrLock waits until work has ended, or has come to wait behind a transaction that is held.
func (o outsider) awaitEndOrLock(work task) {
	o.t.Helper()
	eventually(o.t, "the second writer to end or to wait", func() bool { return work.ended() || len(o.sessions(waitingForLock)) > 1 })
}

func withConnections(n int) ambertest.Option {
	return ambertest.Configure(func(c *server.Config) { c.Connections = n })
}
