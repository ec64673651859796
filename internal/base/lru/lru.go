// Package lru is a cache that is bounded in bytes.
package lru

import (
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache evicts by recency alone: what was written last is what the next write reads, and a cache
// that admits by frequency turns it away when full. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu      sync.Mutex
	entries *simplelru.LRU[K, entry[V]]
	room    int64
	// largest keeps one value from pushing out most of the others.
	largest int64
	// lifetime is zero if values do not expire.
	lifetime time.Duration
}

type entry[V any] struct {
	value  V
	bytes  int64
	expiry *time.Timer
}

// entryOverhead is roughly what an entry costs beside its value's own text.
const entryOverhead = 640

// New returns a cache that holds about so many bytes.
func New[K comparable, V any](bytes int64) *Cache[K, V] {
	c := &Cache[K, V]{room: bytes, largest: bytes / 4}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, c.removed) // fails only for no size
	return c
}

// NewExpiring is New for values that must not stay in memory. Each is let go when lifetime has
// passed since it was added, whether or not the cache is in use.
func NewExpiring[K comparable, V any](bytes int64, lifetime time.Duration) *Cache[K, V] {
	c := New[K, V](bytes)
	c.lifetime = lifetime
	return c
}

// Get returns the value of a key, and whether it has one.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, ok := c.entries.Get(key)
	return e.value, ok
}

// Add keeps a value that holds so many bytes. A key that has a value already keeps that one.
func (c *Cache[K, V]) Add(key K, value V, bytes int) {
	e := entry[V]{value: value, bytes: int64(bytes) + entryOverhead}
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.bytes > c.largest || c.entries.Contains(key) {
		return
	}
	if c.lifetime > 0 {
		e.expiry = time.AfterFunc(c.lifetime, func() { c.Remove(key) })
	}
	c.entries.Add(key, e)
	for c.room -= e.bytes; c.room < 0; {
		c.entries.RemoveOldest()
	}
}

// Remove lets go of a key's value.
func (c *Cache[K, V]) Remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}

// removed is called, under the lock, for each entry that leaves.
func (c *Cache[K, V]) removed(_ K, e entry[V]) {
	c.room += e.bytes
	if e.expiry != nil {
		e.expiry.Stop()
	}
}
