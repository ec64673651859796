package server

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

const (
	// smallBody never waits: it takes about as much memory as its connection does anyway.
	smallBody = 64 << 10
	// A token has room for one body of the largest size, so one that sends slowly holds up only itself.
	roomForToken = wire.MaxBodyBytes
	roomForAll   = 3 * roomForToken
)

// bodyBudget bounds the bytes of the large bodies being worked on. The others wait unread, where
// TCP holds their senders back.
type bodyBudget struct {
	all     *semaphore.Weighted
	byToken *callers[int64, *semaphore.Weighted]
}

func newBodyBudget() *bodyBudget {
	return &bodyBudget{
		all:     semaphore.NewWeighted(roomForAll),
		byToken: newCallers[int64](func() *semaphore.Weighted { return semaphore.NewWeighted(roomForToken) }),
	}
}

// reserve waits until there is room for r's body. The exchange gives the room back.
func (b *bodyBudget) reserve(x *exchange, r *http.Request, tokenID int64) error {
	if r.Method == http.MethodGet { // no transport reads its body, and a WebSocket is admitted many times
		return nil
	}
	size := bodySize(r)
	if size <= smallBody || size > wire.MaxBodyBytes { // a transport refuses the latter unread
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), x.timeout)
	defer cancel()
	own := b.byToken.get(tokenID)
	if own.Acquire(ctx, size) != nil {
		return noRoom()
	}
	if b.all.Acquire(ctx, size) != nil {
		own.Release(size)
		return noRoom()
	}
	x.releaseBody = func() {
		b.all.Release(size)
		own.Release(size)
	}
	_ = http.NewResponseController(x).SetReadDeadline(time.Now().Add(x.timeout)) // the wait was not the client's doing
	return nil
}

// bodySize reads the start of a body of unknown length, and assumes the worst if it goes on.
func bodySize(r *http.Request) int64 {
	if r.ContentLength >= 0 {
		return r.ContentLength
	}
	start, _ := io.ReadAll(io.LimitReader(r.Body, smallBody+1)) // the transport meets the same error when it reads on
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
	if len(start) > smallBody {
		return wire.MaxBodyBytes
	}
	return int64(len(start))
}

func noRoom() error {
	return postponed{fault.New(fault.Unavailable, "too many large bodies are arriving at once: try again shortly"), time.Second}
}
