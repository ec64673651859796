package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"entgo.io/ent/dialect"
	"github.com/lib/pq"
)

// The bounds of Options.Connections. By default two replicas fit PgBouncer's default pool, and nine PostgreSQL's own limit.
const (
	DefaultConnections = 10
	MinConnections     = 4
)

// idleConnection is how long an unused connection is kept. Behind a pooler, another replica may be waiting for it.
const idleConnection = 5 * time.Second

// requestSettings hold for the connections that serve requests, whatever the database's defaults are.
const requestSettings = `
	SET default_transaction_isolation = 'read committed';` + // a statement must see what was committed while it waited for its lock
	`SET lock_timeout = '250ms';` + // see lane.use
	`SET statement_timeout = '25s';` + // before answerTimeout, so that no statement outlives its caller
	`SET idle_in_transaction_session_timeout = '5s'; SET tcp_user_timeout = '5s';` + // these end a frozen replica's transaction
	// Each statement is written for an index. A prepared one keeps its plan, so one that scanned a small table would go on scanning it.
	`SET enable_seqscan = off; SET random_page_cost = 1.1; SET jit = off;` +
	// Where the server has lz4, it compresses texts several times sooner than the default.
	`DO $$ BEGIN SET default_toast_compression = lz4; EXCEPTION WHEN invalid_parameter_value OR undefined_object THEN END $$`

const migrationSettings = `
	SET default_transaction_isolation = 'read committed'; SET lock_timeout = 0; SET statement_timeout = 0`

// serverSQL names one database in one run of one server. A crash can lose commits and does not change the
// time of the start, but it resets the statistics.
const serverSQL = `
SELECT concat_ws(' ', oid, extract(epoch FROM pg_postmaster_start_time()), (SELECT extract(epoch FROM stats_reset) FROM pg_stat_bgwriter))
FROM pg_database WHERE datname = current_database()`

// primary opens connections to whichever server is the primary.
type primary struct {
	address postgresAddress
	// newest is the server that the last connection found. Those to any other are closed.
	newest atomic.Value
}

func openPostgres(ctx context.Context, options Options) (engine, error) {
	address, err := parsePostgresURL(options.DSN)
	if err != nil {
		return engine{}, err
	}
	size := options.Connections
	if size == 0 {
		size = DefaultConnections
	} else if size < MinConnections {
		return engine{}, fmt.Errorf("%d connections are too few: Amber needs %d", size, MinConnections)
	}
	p := &primary{address: address}
	if err := p.check(ctx); err != nil {
		return engine{}, err
	}
	pool, migrations := sql.OpenDB(connector(p.connectForRequests)), sql.OpenDB(connector(p.connectForMigrations))
	pool.SetConnMaxIdleTime(idleConnection)
	migrations.SetMaxIdleConns(0)
	e := engine{dialect: dialect.Postgres, lanes: newLanes(pool, size-1), migrations: migrations} // the relay listens on the last
	e.relay = func(ctx context.Context, h *hub) { relay(ctx, address, e.entries, h) }
	return e, nil
}

// connect runs setUp within connectTimeout, and gives the server so long for each answer after that; 0 is no limit.
func (p *primary) connect(ctx context.Context, patience time.Duration, setUp func(*connection) error) (*connection, error) {
	opener, err := pq.NewConnector(p.address.dsn)
	if err != nil {
		return nil, err
	}
	dialer := newDialer(p.address, connectTimeout)
	opener.Dialer(dialer)
	opened, err := opener.Connect(ctx)
	if err != nil {
		return nil, unavailable{err}
	}
	c := newConnection(opened)
	if err := setUp(c); err != nil {
		_ = c.Close()
		return nil, unavailable{err}
	}
	dialer.patience.Store(int64(patience))
	return c, nil
}

func (p *primary) connectForRequests(ctx context.Context) (*connection, error) {
	c, err := p.connect(ctx, answerTimeout, func(c *connection) (err error) {
		c.server, err = ask(c, requestSettings+";"+serverSQL)
		return err
	})
	if isTimeout(err) { // a full pooler keeps a new connection waiting, and this has database/sql look for a free one
		return nil, errors.Join(err, driver.ErrBadConn)
	} else if err != nil {
		return nil, err
	}
	p.newest.Store(c.server)
	c.replaced = func() bool { return p.newest.Load() != c.server }
	return c, nil
}

func (p *primary) connectForMigrations(ctx context.Context) (*connection, error) {
	return p.connect(ctx, 0, func(c *connection) error {
		_, err := c.ExecContext(context.Background(), migrationSettings, nil)
		return err
	})
}

// ask returns the one value that some SQL gives. It prepares nothing, and so works behind any pooler.
func ask(c *connection, text string) (string, error) {
	rows, err := c.QueryContext(context.Background(), text, nil)
	if err != nil {
		return "", err
	}
	value := make([]driver.Value, 1)
	err = errors.Join(rows.Next(value), rows.Close())
	return fmt.Sprint(value[0]), err
}
