package lru

import "testing"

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
