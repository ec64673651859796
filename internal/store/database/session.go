package database

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/epoch"
	"github.com/amber-graph/amber/internal/base/lru"
)

// Reader is what a query runs on: a Session or a Tx.
type Reader interface {
	// Now reads the clock, to the precision that both engines keep.
	Now() time.Time

	session() *Session
	run(context.Context, statement) error
	// onceCommitted calls f when all that has been read so far is known to be committed.
	onceCommitted(f func())
}

// Session is the database as a request found it: one server in one epoch, with the cache that was
// filled there. Only reading the epoch gives one, and its statements run on no other server. So
// nothing that was read before a failover, a token or a cached row, can meet a row from after it.
type Session struct {
	db            *DB
	server, epoch string
	// number is the epoch's.
	number int64
	// cache is nil if caching is off, and once the epoch is known to have ended.
	cache atomic.Pointer[lru.Cache[uint64, any]]
}

// sessionAt returns the session of a server and an epoch. Any change, up or down, starts an empty
// cache: an answer that arrives late can only cost one more.
func (db *DB) sessionAt(server, epoch string) *Session {
	db.mu.Lock()
	defer db.mu.Unlock()
	if s := db.latest; s != nil {
		if s.server == server && s.epoch == epoch {
			return s
		}
		s.cache.Store(nil)
	}
	db.latest = &Session{db: db, server: server, epoch: epoch}
	number, _, _ := strings.Cut(epoch, "/")
	db.latest.number, _ = strconv.ParseInt(number, 10, 64) // epochSQL wrote it
	if db.options.CacheBytes > 0 {
		db.latest.cache.Store(lru.New[uint64, any](db.options.CacheBytes))
	}
	return db.latest
}

// Session reads the epoch, for work that starts without a token.
func (db *DB) Session(ctx context.Context) (s *Session, err error) {
	err = db.enter(ctx, entsql.Dialect(db.dialect).Select(), nil, func(found *Session) { s = found })
	return s, err
}

// Enter is EachJoined for the first statement of a request, which also reads the epoch and so gives
// a session. It has a connection that no other work can take.
func Enter[A, B any](ctx context.Context, db *DB, a Query[A], b Query[B], visit func(*Session, A, B)) error {
	selector, left, right, dest := join(db.dialect, a, b)
	return db.enter(ctx, selector, dest, func(s *Session) { visit(s, *left, *right) })
}

// epochSQL reads the epoch's number with a stamp that differs if a backup has been restored over it.
var epochSQL = map[string]string{
	dialect.Postgres: `(SELECT ` + epoch.FieldNumber + ` || '/' || xmin FROM ` + epoch.Table + ` WHERE id = 1)`,
	dialect.SQLite:   `(SELECT ` + epoch.FieldNumber + ` || '/' || schema_version FROM ` + epoch.Table + `, pragma_schema_version WHERE id = 1)`,
}

func (db *DB) enter(ctx context.Context, selector *entsql.Selector, dest []any, visit func(*Session)) error {
	var server, epoch string
	st := newStatement(selector.AppendSelectExpr(entsql.Raw(epochSQL[db.dialect])), append(dest, &epoch), func() error {
		if epoch == "" {
			return errNoEpoch
		}
		visit(db.sessionAt(server, epoch))
		return nil
	})
	return db.observe(ctx, st, func() error {
		return db.entries.use(ctx, func(c *connection) error {
			server = c.server
			return c.run(ctx, st)
		})
	})
}

var errNoEpoch = errors.New("the epoch row is missing")

// NextEpoch makes every replica drop its cache at its next request. Call it when changing a row
// that is cached as if it could not change. It needs AccountLock.
//
// A request that is under way keeps its cache, but not once it has locked a tree that tx holds. So a turn
// is never frozen from texts that were erased while it waited.
func (tx *Tx) NextEpoch(ctx context.Context) error {
	if err := tx.Lock(ctx, AccountLock); err != nil {
		return err
	}
	row, err := From[ent.Epoch](epoch.ID(1)).First(ctx, tx)
	if row == nil {
		return errors.Join(err, errNoEpoch)
	}
	row.Number++
	tx.epoch = row.Number
	tx.onceCommitted(func() { tx.in.cache.Store(nil) })
	if trees := tx.trees(); trees != nil {
		if _, err := tx.Update(ctx, ent.ConversationUpdate{}.SetEpoch(row.Number), In(conversation.FieldID, trees)); err != nil {
			return err
		}
	}
	return tx.Save(ctx, row)
}

// Epoch returns the number of the epoch that tx has begun; 0 if it has begun none.
func (tx *Tx) Epoch() int64 { return tx.epoch }

// Apart returns the session with an empty cache of its own, for a long walk that would flush the shared one.
func (s *Session) Apart() *Session {
	const cacheBytes = 32 << 20
	apart := &Session{db: s.db, server: s.server, epoch: s.epoch, number: s.number}
	apart.cache.Store(lru.New[uint64, any](cacheBytes))
	return apart
}

// Now reads the clock, to the precision that both engines keep.
func (s *Session) Now() time.Time {
	now := time.Now
	if s.db.options.Clock != nil {
		now = s.db.options.Clock
	}
	return now().UTC().Truncate(time.Microsecond)
}

// Caches reports whether the session has a cache.
func (s *Session) Caches() bool { return s.cache.Load() != nil }

// Continues refuses a session on another server than an earlier one, whose ids may mean other rows there.
func (s *Session) Continues(earlier *Session) error {
	if s.server != earlier.server {
		return errOtherServer
	}
	return nil
}

func (s *Session) session() *Session { return s }

func (s *Session) onceCommitted(f func()) { f() }

func (s *Session) run(ctx context.Context, st statement) error { return s.runIn(ctx, s.db.reads, st) }

func (s *Session) runIn(ctx context.Context, l lane, st statement) error {
	return s.db.observe(ctx, st, func() error {
		return s.use(ctx, l, func(c *connection) error { return c.run(ctx, st) })
	})
}

// use lends work a connection to the session's server.
func (s *Session) use(ctx context.Context, l lane, work func(*connection) error) error {
	return l.use(ctx, func(c *connection) error {
		if c.server != s.server {
			return errOtherServer
		}
		return work(c)
	})
}
