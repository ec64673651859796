package database

import "testing"

func TestTheCacheKeepsWhatWasUsedLastWithinItsBytes(t *testing.T) {
	c := newLRU(4 * (entryOverhead + 100))
	for key := range 4 {
		c.add(key, key, 100)
	}
	c.get(0)
	c.add(4, 4, 100)
	c.add(5, 5, 101)
	for key, want := range []any{0, nil, 2, 3, 4, nil} {
		if got := c.get(key); got != want {
			t.Errorf("key %d has %v, want %v", key, got, want)
		}
	}
}
