package database

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
)

// generation is the cache of one epoch. It holds only what cannot change within an epoch, and each
// request reads the epoch along with its token, so no replica serves anything stale.
type generation struct {
	epoch  int64
	values *lru // nil if caching is off
}

func (db *DB) newGeneration(epoch int64) *generation {
	g := &generation{epoch: epoch}
	if db.Caches() {
		g.values = newLRU(db.options.CacheBytes)
	}
	return g
}

// Observe drops the cache if the database has moved on to a later epoch.
func (db *DB) Observe(epoch int64) {
	for g := db.generation.Load(); g.epoch < epoch; g = db.generation.Load() {
		db.generation.CompareAndSwap(g, db.newGeneration(epoch))
	}
}

// Refresh reads the epoch and observes it. Work that no request's token has done that for calls it.
func (db *DB) Refresh(ctx context.Context) error {
	var epoch int64
	_, err := db.Scan(ctx, `SELECT number FROM epochs WHERE id = 1`, nil, &epoch)
	db.Observe(epoch)
	return err
}

// Caches reports whether there is a cache at all.
func (db *DB) Caches() bool { return db.options.CacheBytes > 0 }

// Cache is one kind of unchanging value. Its values are shared between requests: never modify one.
type Cache[K comparable, V any] struct{ bytes func(V) int }

// NewCache declares a kind of value. bytes says roughly how much variable-length data one holds.
func NewCache[K comparable, V any](bytes func(V) int) *Cache[K, V] { return &Cache[K, V]{bytes} }

type cacheKey[K comparable, V any] struct {
	cache *Cache[K, V]
	key   K
}

// Get returns the values of those keys that have one, loading what is not cached in one call, which
// must return a new map. The zero key stands for nothing, and is never loaded.
func (c *Cache[K, V]) Get(r *Reader, keys []K, load func(missing []K) (map[K]V, error)) (map[K]V, error) {
	g := r.currentGeneration()
	values := map[K]V{}
	if g.values != nil {
		values = make(map[K]V, len(keys))
	}
	var missing []K
	for i, key := range keys {
		if value, ok := c.peek(g, key); ok {
			values[key] = value
		} else {
			missing = append(slices.Grow(missing, len(keys)-i), key)
		}
	}
	if missing = collect.Distinct(missing); len(missing) == 0 {
		return values, nil
	}
	loaded, err := load(missing)
	if err != nil {
		return nil, err
	}
	if g.values == nil {
		return loaded, nil
	}
	for key, value := range loaded {
		c.put(r, g, key, value)
	}
	maps.Copy(loaded, values)
	return loaded, nil
}

// One returns the value of a key, computing it if it is not cached.
func (c *Cache[K, V]) One(r *Reader, key K, compute func() (V, error)) (V, error) {
	g := r.currentGeneration()
	value, ok := c.peek(g, key)
	if ok {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		c.put(r, g, key, value)
	}
	return value, err
}

// Peek returns the value of a key if it is cached.
func (c *Cache[K, V]) Peek(r *Reader, key K) (V, bool) { return c.peek(r.currentGeneration(), key) }

// Take removes the value of a key, which is then the caller's to modify; the zero value if there is none.
func (c *Cache[K, V]) Take(r *Reader, key K) (value V) {
	if g := r.currentGeneration(); g.values != nil {
		value, _ = g.values.take(cacheKey[K, V]{c, key}).(V)
	}
	return value
}

// Put caches a value that a transaction has written, once it has committed. Outside a transaction,
// use it only for what no epoch can change.
func (c *Cache[K, V]) Put(r *Reader, key K, value V) { c.put(r, r.currentGeneration(), key, value) }

func (c *Cache[K, V]) peek(g *generation, key K) (value V, ok bool) {
	if g.values == nil {
		return value, false
	}
	value, ok = g.values.get(cacheKey[K, V]{c, key}).(V)
	return value, ok
}

func (c *Cache[K, V]) put(r *Reader, g *generation, key K, value V) {
	if g.values == nil {
		return
	}
	set := func() { g.values.add(cacheKey[K, V]{c, key}, value, c.bytes(value)) }
	if r.tx == nil {
		set()
	} else { // the transaction may have read its own writes
		r.tx.AfterCommit(set)
	}
}

func (r *Reader) currentGeneration() *generation {
	if r.tx != nil {
		return r.tx.generation
	}
	return r.db.generation.Load()
}
