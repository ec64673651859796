package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// The bounds of the prepared statements on one connection. A longer text is a batch of many parts,
// whose plan is large and seldom needed again.
const (
	maxStatements      = 192
	maxStatementLength = 8 << 10
)

// newPool returns connections that each prepare a statement once. That halves lib/pq's round trips
// and spares SQLite its parsing. Doing it below database/sql makes it work in transactions too.
func newPool(connector driver.Connector, size int) *sql.DB {
	pool := sql.OpenDB(preparingConnector{connector})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool
}

type preparingConnector struct{ driver.Connector }

// fullConn is what both engines' connections offer.
type fullConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (c preparingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	raw, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	full, ok := raw.(fullConn)
	if !ok {
		return nil, errors.Join(fmt.Errorf("%T is not a usable connection", raw), raw.Close())
	}
	prepared, err := simplelru.NewLRU(maxStatements, func(_ string, s statement) { _ = s.Close() })
	return &preparingConn{full, prepared}, err
}

type preparingConn struct {
	fullConn

	prepared *simplelru.LRU[string, statement]
}

func (c *preparingConn) QueryContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.query(ctx, text, args)
	if dest, ok := ctx.Value(destKey{}).([]any); ok && err == nil {
		return scanning{rows, dest}, nil
	}
	return rows, err
}

func (c *preparingConn) query(ctx context.Context, text string, args []driver.NamedValue) (driver.Rows, error) {
	if len(text) > maxStatementLength {
		return c.fullConn.QueryContext(ctx, text, args)
	}
	s, err := c.prepare(ctx, text)
	if err != nil {
		return nil, err
	}
	return s.QueryContext(ctx, args)
}

func (c *preparingConn) ExecContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Result, error) {
	if len(text) > maxStatementLength || len(args) == 0 { // a migration, or a pragma
		return c.fullConn.ExecContext(ctx, text, args)
	}
	s, err := c.prepare(ctx, text)
	if err != nil {
		return nil, err
	}
	return s.ExecContext(ctx, args)
}

func (c *preparingConn) prepare(ctx context.Context, text string) (statement, error) {
	if s, ok := c.prepared.Get(text); ok {
		return s, nil
	}
	raw, err := c.PrepareContext(ctx, text)
	if err != nil {
		return nil, err
	}
	s, ok := raw.(statement)
	if !ok {
		return nil, errors.Join(fmt.Errorf("%T is not a usable statement", raw), raw.Close())
	}
	c.prepared.Add(text, s)
	return s, nil
}

func (c *preparingConn) Close() error {
	c.prepared.Purge()
	return c.fullConn.Close()
}
