// Package database runs Amber's tables on SQLite or PostgreSQL: connections, migrations,
// transactions, the caches of statements and of unchanging rows, and wake-ups between replicas.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/amber-graph/amber/ent"
)

// Options say which database to open, and how.
type Options struct {
	// DSN is a postgres:// URL, or the path of a SQLite file.
	DSN string
	// MustExist refuses a database that Amber has not set up, instead of setting it up.
	MustExist bool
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
	dialect          string
	readers, writers *sql.DB
	// relay carries wake-ups between replicas until ctx ends; nil where there are no replicas.
	relay func(ctx context.Context, hub *hub)
}

// isRemote reports whether each statement costs a round trip.
func (e engine) isRemote() bool { return e.relay != nil }

// DB is an open database. Its own Reader sees everything that has been committed.
type DB struct {
	Reader

	engine
	options    Options
	generation atomic.Pointer[generation]
	hub        *hub
	stopRelay  func()
}

// Reader runs queries, in a transaction or outside any.
type Reader struct {
	*ent.Client

	db   *DB
	conn conn
	tx   *Tx
}

// Open connects to a database and brings its tables up to date.
func Open(ctx context.Context, options Options) (*DB, error) {
	open := openSQLite
	if strings.HasPrefix(options.DSN, "postgres://") || strings.HasPrefix(options.DSN, "postgresql://") {
		open = openPostgres
	}
	e, err := open(options)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	db := &DB{engine: e, options: options, hub: newHub(e.isRemote()), stopRelay: func() {}}
	db.Reader = db.reader(e.readers, nil)
	db.generation.Store(db.newGeneration(0))
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), db.Close())
	}
	if e.isRemote() {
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

func (db *DB) reader(target queryer, tx *Tx) Reader {
	c := conn{db: db, target: target, tx: tx}
	return Reader{Client: ent.NewClient(ent.Driver(c)), db: db, conn: c, tx: tx}
}

// Close ends every connection.
func (db *DB) Close() error {
	db.stopRelay()
	return errors.Join(db.readers.Close(), db.writers.Close())
}

// Now reads the clock, to the precision that both engines keep.
func (r *Reader) Now() time.Time {
	now := time.Now
	if r.db.options.Clock != nil {
		now = r.db.options.Clock
	}
	return now().UTC().Truncate(time.Microsecond)
}

// Outside returns the reader that is in no transaction. What is cached through it is cached at
// once, which suits a value that follows from its key alone.
func (r *Reader) Outside() *Reader { return &r.db.Reader }
