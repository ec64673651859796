package database

import (
	"context"
	"strings"
	"time"

	"github.com/lib/pq"
)

const (
	wakeChannel = "amber_wake"
	// notifyPause spaces notifications out, since all that send one share a lock across the cluster.
	notifyPause = 4 * time.Millisecond
	// maxPayload is below the 8,000 bytes that NOTIFY takes.
	maxPayload = 7000
)

// relay passes wake-ups to and from the other replicas. It may lose some: watchers also poll.
func relay(ctx context.Context, address postgresAddress, l lane, h *hub) {
	listener := pq.NewDialListener(newDialer(address, 0), address.dsn, 100*time.Millisecond, 2*time.Second, nil)
	defer func() { _ = listener.Close() }()
	go func() { _ = listener.Listen(wakeChannel) }() // blocks until connected, and fails only once closed

	pending, resume := h.pending, (<-chan time.Time)(nil)
	for {
		select {
		case <-ctx.Done():
			return
		case n := <-listener.Notify:
			if n == nil { // reconnected
				h.wake(everything)
			} else if sender, topics, _ := strings.Cut(n.Extra, " "); sender != h.name {
				h.wake(strings.Fields(topics)...)
			}
		case <-pending:
			payload := strings.Join(h.takeOutgoing(), " ")
			if len(payload) > maxPayload {
				payload = everything
			}
			notify := statement{text: `SELECT pg_notify($1, $2)`, args: []any{wakeChannel, h.name + " " + payload}, dest: []any{new(any)}}
			_ = l.use(context.WithoutCancel(ctx), func(c *connection) error { return c.run(context.WithoutCancel(ctx), notify) })
			pending, resume = nil, time.After(notifyPause)
		case <-resume:
			pending, resume = h.pending, nil
		}
	}
}
