package database

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// lru is a cache bounded in bytes. It goes by recency alone: the row that was written last is the
// one that the next write reads, and a cache that admits by frequency turns it away when full.
type lru struct {
	mu      sync.Mutex
	entries *simplelru.LRU[any, entry]
	room    int64
	// largest keeps one value from pushing out most of the others.
	largest int64
}

type entry struct {
	value any
	bytes int64
}

// entryOverhead is roughly what an entry costs beside its value's own text.
const entryOverhead = 640

func newLRU(bytes int64) *lru {
	c := &lru{room: bytes, largest: bytes / 4}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ any, e entry) { c.room += e.bytes }) // fails only for no size
	return c
}

// get returns nil for a key that is not there.
func (c *lru) get(key any) any {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, _ := c.entries.Get(key)
	return e.value
}

// take is get, and removes the key.
func (c *lru) take(key any) any {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, _ := c.entries.Peek(key)
	c.entries.Remove(key)
	return e.value
}

func (c *lru) add(key, value any, bytes int) {
	e := entry{value, int64(bytes) + entryOverhead}
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.bytes > c.largest || c.entries.Contains(key) { // a key's value never changes
		return
	}
	c.entries.Add(key, e)
	for c.room -= e.bytes; c.room < 0; {
		c.entries.RemoveOldest()
	}
}
