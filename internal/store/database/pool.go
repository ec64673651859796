package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"
)

// lanes share out an engine's connections, so that no kind of work can take them all.
type lanes struct {
	// entries is for tokens, the readiness check and wake-ups, which never wait behind other work.
	entries                 lane
	reads, searches, writes lane
}

// A lane is a pool, with the limits that its users stay within. A limit is a channel with room for each user.
type lane struct {
	pool   *sql.DB
	limits []chan struct{}
}

// newLanes shares out a pool of so many connections, at least three.
func newLanes(pool *sql.DB, size int) lanes {
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	shared := make(chan struct{}, size-1)
	part := func(n int) lane { return lane{pool, []chan struct{}{make(chan struct{}, max(n, 1)), shared}} }
	return lanes{
		entries: lane{pool: pool}, reads: lane{pool, []chan struct{}{shared}},
		searches: part(cap(shared) / 4), writes: part(cap(shared) * 3 / 4),
	}
}

// lockPatience is how long work may wait for locks in all. It outlasts idleInTransaction, after which
// PostgreSQL takes a frozen replica's locks away.
const lockPatience = 8 * time.Second

// use lends work a connection. It tries again if the connection turns out to have died in the pool,
// and if work has waited for a lock as long as it may at one time, which lets others use the lane meanwhile.
func (l lane) use(ctx context.Context, work func(*connection) error) error {
	for start := time.Now(); ; {
		err := l.lend(ctx, work)
		_, wasDead := errors.AsType[deadOnArrival](err)
		switch {
		case err != nil && ctx.Err() != nil:
			return ctx.Err() // and not the driver's word for it
		case !wasDead && !isLockConflict(err) || time.Since(start) > lockPatience:
			return err
		}
	}
}

func (l lane) lend(ctx context.Context, work func(*connection) error) error {
	for _, limit := range l.limits {
		select {
		case limit <- struct{}{}:
			defer func() { <-limit }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	pooled, err := l.pool.Conn(ctx)
	if err != nil {
		return err
	}
	var failure error // kept from database/sql, which asks the connection itself whether it is still good
	err = pooled.Raw(func(c any) error {
		failure = work(c.(*connection))
		return nil
	})
	_ = pooled.Close() // it only goes back to the pool
	return cmp.Or(failure, err)
}
