package gqlhttp

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// events is a response in graphql-sse's "distinct connections" mode.
type events struct {
	timeout time.Duration

	mu     sync.Mutex
	w      http.ResponseWriter
	failed bool
}

// serveEvents streams what run emits, and then the errors that it returns.
func (h *handler) serveEvents(ctx context.Context, w http.ResponseWriter, run func(context.Context, emitter) gqlerror.List) {
	wire.SetContentType(w.Header(), eventStream+inUTF8)
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back
	stream := &events{w: w, timeout: h.writeTimeout}
	keepAlive := func() bool { return stream.write([]byte(":\n\n")) }
	if !keepAlive() {
		return
	}

	ctx, stop := h.whileServing(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop()
	wg.Go(func() { every(ctx, h.keepAlive, keepAlive) })

	errs := run(ctx, stream.next)
	if ctx.Err() != nil {
		return // at shutdown: without a complete event, the client reconnects
	}
	if errs != nil {
		stream.next(&graphql.Response{Errors: errs})
	}
	stream.write([]byte("event: complete\ndata:\n\n"))
}

func (s *events) next(response *graphql.Response) bool {
	event := buffers.Get()
	defer buffers.Put(event)
	event.WriteString("event: next\ndata: ")
	start := event.Len()
	encodeResponse(event, response)
	// A scalar may write line ends as white space, and here they would end the data.
	for i, data := 0, event.Bytes()[start:]; i < len(data); i++ {
		if data[i] == '\n' || data[i] == '\r' {
			data[i] = ' '
		}
	}
	event.WriteString("\n\n")
	return s.write(event.Bytes())
}

// write reports whether the client took the event in time. When one does not, net/http cancels the
// request's context, which ends the operation.
func (s *events) write(event []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failed {
		return false
	}
	controller := http.NewResponseController(s.w)
	_ = controller.SetWriteDeadline(time.Now().Add(s.timeout)) // not every writer has deadlines
	if _, err := s.w.Write(event); err != nil || controller.Flush() != nil {
		s.failed = true
		return false
	}
	_ = controller.SetWriteDeadline(time.Time{}) // HTTP/2 enforces it even while nothing is written
	return true
}

// every calls do at each interval, until it returns false or ctx ends.
func every(ctx context.Context, interval time.Duration, do func() bool) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if !do() {
				return
			}
		}
	}
}
