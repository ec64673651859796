package server

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/amber-graph/amber/internal/base/fault"
)

// maxCallers bounds the tokens, and the addresses, that are remembered. The one that has been
// quiet for longest is forgotten, and starts afresh.
const maxCallers = 1 << 16

// callers holds a value for each recent caller.
type callers[K comparable, V any] struct {
	fresh func() V

	mu     sync.Mutex
	recent *simplelru.LRU[K, V]
}

func newCallers[K comparable, V any](fresh func() V) *callers[K, V] {
	recent, _ := simplelru.NewLRU[K, V](maxCallers, nil) // fails only for a size below 1
	return &callers[K, V]{fresh: fresh, recent: recent}
}

func (c *callers[K, V]) get(key K) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, ok := c.recent.Get(key)
	if !ok {
		value = c.fresh()
		c.recent.Add(key, value)
	}
	return value
}

// limiter gives each caller a minute's requests to spend at once, and refills them evenly.
type limiter[K comparable] struct {
	kind      string
	perMinute int
	now       func() time.Time
	buckets   *callers[K, *rate.Limiter]
}

func newLimiter[K comparable](kind string, perMinute int, now func() time.Time) *limiter[K] {
	fresh := func() *rate.Limiter { return rate.NewLimiter(rate.Limit(perMinute)/60, perMinute) }
	return &limiter[K]{kind, perMinute, now, newCallers[K](fresh)}
}

func (l *limiter[K]) take(key K) error {
	if l.perMinute == 0 {
		return nil
	}
	bucket, now := l.buckets.get(key), l.now()
	if bucket.AllowN(now, 1) {
		return nil
	}
	return postponed{
		fault.New(fault.RateLimited, "this %s has spent its %d requests a minute", l.kind, l.perMinute),
		time.Duration((1 - bucket.TokensAt(now)) / float64(bucket.Limit()) * float64(time.Second)),
	}
}
