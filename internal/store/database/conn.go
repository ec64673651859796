package database

import (
	"context"
	"errors"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
)

type queryer = entsql.ExecQuerier

// conn is the driver that ent runs on, and the one place through which every statement passes.
//
// A statement that has started is not canceled with its request: watching the context costs two
// goroutines a statement, and lib/pq closes a connection that it cancels, with all that is prepared on it.
type conn struct {
	db *DB
	// A statement runs in tx if that is set, and else on target.
	tx     *Tx
	target queryer
}

func (c conn) Exec(ctx context.Context, statement string, args, result any) error {
	return c.run(ctx, statement, func(ctx context.Context, target queryer) error {
		return entsql.Conn{ExecQuerier: target}.Exec(ctx, statement, args, result)
	})
}

func (c conn) Query(ctx context.Context, statement string, args, rows any) error {
	return c.run(ctx, statement, func(ctx context.Context, target queryer) error {
		return entsql.Conn{ExecQuerier: target}.Query(ctx, statement, args, rows)
	})
}

// each scans every row of a statement into dest, and visits it.
func (c conn) each(ctx context.Context, statement string, args, dest []any, visit func() error) error {
	return c.run(ctx, statement, func(ctx context.Context, target queryer) error {
		rows, err := target.QueryContext(context.WithValue(ctx, destKey{}, dest), statement, args...)
		if err != nil {
			return err
		}
		for err == nil && rows.Next() {
			err = visit()
		}
		return errors.Join(err, rows.Err(), rows.Close())
	})
}

func (c conn) run(ctx context.Context, statement string, do func(context.Context, queryer) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if c.tx != nil {
		if err := c.tx.Flush(ctx); err != nil {
			return err
		}
		c.target = c.tx.open
	}
	for _, observer := range c.db.options.Observers {
		done := observer.Statement(ctx, statement)
		defer func() { done(err) }()
	}
	return c.db.noted(do(context.WithoutCancel(ctx), c.target))
}

// Tx serves ent's own multi-statement writes, which only ever run inside DB.Write.
func (c conn) Tx(context.Context) (dialect.Tx, error) { return dialect.NopTx(c), nil }

func (c conn) Dialect() string { return c.db.dialect }

func (c conn) Close() error { return nil }
