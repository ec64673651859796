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
	// A token has room for one body of the largest size, so one that sends slowly holds up only itself.
	roomForToken = wire.MaxBodyBytes
	roomForAll   = 3 * roomForToken
)

// bodyBudget bounds the bytes of the large bodies and WebSocket messages being worked on. The others
// wait unread, where TCP holds their senders back.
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

// reservation is the room that one body or message holds.
type reservation struct {
	own, all *semaphore.Weighted
	bytes    int64
}

// Shrink gives back all but so many bytes.
func (r *reservation) Shrink(bytes int64) {
	if spare := r.bytes - bytes; spare > 0 {
		r.all.Release(spare)
		r.own.Release(spare)
		r.bytes = bytes
	}
}

// reserve waits until there is room for so many bytes, or ctx ends.
func (b *bodyBudget) reserve(ctx context.Context, tokenID, bytes int64) (*reservation, error) {
	own := b.byToken.get(tokenID)
	if err := own.Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	if err := b.all.Acquire(ctx, bytes); err != nil {
		own.Release(bytes)
		return nil, err
	}
	return &reservation{own, b.all, bytes}, nil
}

// reserveBody waits until there is room for r's body. The exchange gives the room back.
func (b *bodyBudget) reserveBody(x *exchange, r *http.Request) error {
	if r.Method == http.MethodGet { // no transport reads its body, and a WebSocket reserves for each message
		return nil
	}
	size := bodySize(r)
	if size <= wire.SmallBodyBytes || size > wire.MaxBodyBytes { // a transport refuses the latter unread
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), x.timeout)
	defer cancel()
	room, err := b.reserve(ctx, x.tokenID.Load(), size)
	if err != nil {
		return postponed{fault.New(fault.Unavailable, "too many large bodies are arriving at once: try again shortly"), time.Second}
	}
	x.body = *room
	_ = http.NewResponseController(x).SetReadDeadline(time.Now().Add(x.timeout)) // the wait was not the client's doing
	return nil
}

// bodySize reads the start of a body of unknown length, and assumes the worst if it goes on.
func bodySize(r *http.Request) int64 {
	if r.ContentLength >= 0 {
		return r.ContentLength
	}
	start, _ := io.ReadAll(io.LimitReader(r.Body, wire.SmallBodyBytes+1)) // the transport meets the same error when it reads on
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
	if len(start) > wire.SmallBodyBytes {
		return wire.MaxBodyBytes
	}
	return int64(len(start))
}
