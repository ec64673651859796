// Package database runs Amber's tables on SQLite or PostgreSQL: connections, migrations, queries,
// transactions and their locks, the cache of unchanging rows, and wake-ups between replicas.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"
)

// Options say which database to open, and how.
type Options struct {
	// DSN is a postgres:// URL, or the path of a SQLite file.
	DSN string
	// MustExist refuses a database that Amber has not set up, instead of setting it up.
	MustExist bool
	// Connections bounds those to PostgreSQL; 0 is DefaultConnections.
	Connections int
	// CacheBytes bounds the cache of unchanging rows; 0 turns it off.
	CacheBytes int64
	// Clock replaces time.Now.
	Clock     func() time.Time
	Observers []Observer
}

// Observer measures or traces what a database does. Each method is told of something as it starts,
// and returns what to call when it has ended.
type Observer interface {
	// Statement is given a text that has placeholders, never values.
	Statement(ctx context.Context, text string) (done func(error))
	// Watch is told of a subscription or a long poll, once it can no longer miss a wake-up.
	Watch(ctx context.Context) (done func())
}

// engine is what differs between SQLite and PostgreSQL outside of queries.
type engine struct {
	dialect string
	lanes
	// migrations has connections without deadlines.
	migrations *sql.DB
	// relay carries wake-ups between replicas until ctx ends; nil where there are no replicas.
	relay func(ctx context.Context, hub *hub)
}

// DB is an open database. All reading and writing goes through a Session.
type DB struct {
	engine

	options   Options
	queues    queues
	hub       *hub
	stopRelay func()

	mu     sync.Mutex
	latest *Session
}

// Open connects to a database and brings its tables up to date.
func Open(ctx context.Context, options Options) (*DB, error) {
	open := openSQLite
	if isPostgres(options.DSN) {
		open = openPostgres
	}
	e, err := open(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	db := &DB{engine: e, options: options, queues: queues{byKey: map[lockKey]*queue{}}, hub: newHub(e.relay != nil), stopRelay: func() {}}
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), db.Close())
	}
	if e.relay != nil {
		db.startRelay(ctx)
	}
	return db, nil
}

func (db *DB) startRelay(ctx context.Context) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		db.relay(ctx, db.hub)
	}()
	db.stopRelay = func() { cancel(); <-done }
}

// Close ends every connection.
func (db *DB) Close() error {
	db.stopRelay()
	return db.close()
}

func (e engine) close() error {
	return errors.Join(e.reads.pool.Close(), e.writes.pool.Close(), e.migrations.Close())
}

// observe runs a statement, and tells the observers.
func (db *DB) observe(ctx context.Context, st statement, run func() error) (err error) {
	for _, observer := range db.options.Observers {
		done := observer.Statement(ctx, st.text)
		defer func() { done(err) }()
	}
	return run()
}
