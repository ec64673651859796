package database

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
)

// Cache is one kind of value that cannot change within an epoch. The values lie in the reader's
// session, and are shared between requests: never modify one.
type Cache[K comparable, V any] struct {
	bytes func(V) int
	seed  maphash.Seed
}

// NewCache declares a kind of value. bytes says roughly how much variable-length data one holds.
func NewCache[K comparable, V any](bytes func(V) int) *Cache[K, V] {
	return &Cache[K, V]{bytes, maphash.MakeSeed()}
}

// cached is a value of any kind as a session holds it, under the hash of its key. Keys of type any would take
// three times as long to look up.
type cached[K comparable, V any] struct {
	kind  *Cache[K, V]
	key   K
	value V
}

// Get returns the values of those keys that have one, loading what is not cached in one call, which
// must return a new map. The zero key stands for nothing, and is never loaded.
func (c *Cache[K, V]) Get(r Reader, keys []K, load func(missing []K) (map[K]V, error)) (map[K]V, error) {
	values, missing := map[K]V{}, keys
	caches := r.session().Caches()
	if caches {
		values, missing = make(map[K]V, len(keys)), nil
		for i, key := range keys {
			if value, ok := c.Peek(r, key); ok {
				values[key] = value
			} else {
				missing = append(slices.Grow(missing, len(keys)-i), key)
			}
		}
	}
	if missing = collect.Distinct(missing); len(missing) == 0 {
		return values, nil
	}
	loaded, err := load(missing)
	if err != nil || !caches {
		return loaded, err
	}
	for key, value := range loaded {
		c.Put(r, key, value)
	}
	maps.Copy(loaded, values)
	return loaded, nil
}

// One returns the value of a key, computing it if it is not cached.
func (c *Cache[K, V]) One(r Reader, key K, compute func() (V, error)) (V, error) {
	value, ok := c.Peek(r, key)
	if ok {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		c.Put(r, key, value)
	}
	return value, err
}

// Derive is One for a value that follows from its key alone, and so need not wait for a commit.
func (c *Cache[K, V]) Derive(r Reader, key K, compute func() (V, error)) (V, error) {
	return c.One(r.session(), key, compute)
}

// Peek returns the value of a key if it is cached.
func (c *Cache[K, V]) Peek(r Reader, key K) (none V, ok bool) {
	if values := r.session().cache.Load(); values != nil {
		found, _ := values.Get(maphash.Comparable(c.seed, key))
		if held, ok := found.(*cached[K, V]); ok && held.kind == c && held.key == key {
			return held.value, true
		}
	}
	return none, false
}

// Take is Peek for a value that is needed once. It makes room, and spares the collector.
func (c *Cache[K, V]) Take(r Reader, key K) (V, bool) {
	value, ok := c.Peek(r, key)
	if values := r.session().cache.Load(); ok && values != nil {
		values.Remove(maphash.Comparable(c.seed, key))
	}
	return value, ok
}

// Put caches a value. A transaction may have read its own writes, so there that waits for the commit.
func (c *Cache[K, V]) Put(r Reader, key K, value V) {
	r.onceCommitted(func() {
		if values := r.session().cache.Load(); values != nil {
			values.Add(maphash.Comparable(c.seed, key), &cached[K, V]{c, key, value}, c.bytes(value))
		}
	})
}

// Release makes room by letting go of a value that tx supersedes, so that a run of writes does not flush the cache.
func (c *Cache[K, V]) Release(tx *Tx, key K) { tx.onceCommitted(func() { c.Take(tx, key) }) }

// WithoutFilling returns a reader that uses the cache and adds nothing to it, for what is large and needed only once.
func WithoutFilling(r Reader) Reader { return unfilling{r} }

type unfilling struct{ Reader }

func (unfilling) onceCommitted(func()) {}
