// Package buffers lends out memory for large texts that are needed only briefly.
package buffers

import (
	"bytes"
	"sync"
)

var pool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Get returns an empty buffer, to be given back with Put.
func Get() *bytes.Buffer { return pool.Get().(*bytes.Buffer) }

// Put takes back a buffer to whose bytes nothing refers any more.
func Put(buffer *bytes.Buffer) {
	const worthKeeping = 2 << 20
	if buffer.Cap() <= worthKeeping {
		buffer.Reset()
		pool.Put(buffer)
	}
}
