package server

import (
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/store/database"
)

// outageLogInterval keeps an outage from writing a line for every request.
const outageLogInterval = 5 * time.Second

// present logs an error that is no refusal, and returns what the client may be told; nil for "internal".
// The transports keep to themselves the cancellation of a request whose client has gone.
func (s *Server) present(ctx context.Context, err error) *fault.Fault {
	if database.IsUnavailable(err) {
		s.logOutage(ctx, err)
		return fault.New(fault.Unavailable, "the database is unreachable, overloaded or full: try again shortly")
	}
	log := s.log
	if x := exchangeOf(ctx); x != nil {
		log = log.With("request_id", x.id)
	}
	log.ErrorContext(ctx, "internal error", "error", err)
	return nil
}

func (s *Server) logOutage(ctx context.Context, err error) {
	if ctx.Err() == nil {
		s.outageLog.Do(func() { s.log.WarnContext(ctx, "the database is unavailable", "error", err) })
	}
}

// postponed is a refusal that says when to come back. The transports turn that into Retry-After.
type postponed struct {
	refusal *fault.Fault
	wait    time.Duration
}

func (p postponed) Error() string             { return p.refusal.Error() }
func (p postponed) Unwrap() error             { return p.refusal }
func (p postponed) RetryAfter() time.Duration { return p.wait }
