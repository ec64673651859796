package lru

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTheCacheKeepsWhatWasUsedLastWithinItsBytes(t *testing.T) {
	c := New[int, any](4 * (entryOverhead + 100))
	for key := range 4 {
		c.Add(key, key, 100)
	}
	c.Get(0)
	c.Add(4, 4, 100)
	c.Add(5, 5, 101)
	for key, want := range []any{0, nil, 2, 3, 4, nil} {
		if got, _ := c.Get(key); got != want {
			t.Errorf("key %d has %v, want %v", key, got, want)
		}
	}
}

func TestALifetimeRunsFromTheAddThatKeptTheValue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := NewExpiring[int, any](4*entryOverhead, 10*time.Minute)
		for key := range 5 { // the last pushes 0 out
			c.Add(key, "first", 0)
		}
		time.Sleep(9 * time.Minute)
		c.Add(0, "second", 0)
		c.Add(4, "second", 0)
		c.Get(3)
		time.Sleep(2 * time.Minute)
		for key, want := range []any{"second", nil, nil, nil, nil} {
			if got, _ := c.Get(key); got != want {
				t.Errorf("key %d has %v, want %v", key, got, want)
			}
		}
		if c.room != 3*entryOverhead {
			t.Errorf("%d bytes are free, want all but one entry's", c.room)
		}
	})
}
