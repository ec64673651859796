package turns

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// A lease only keeps claims away. It refuses no report: of two for one round the first counts,
// whoever sent it, since that model call has been paid for.

// LeaseLost refuses to renew a lease that has ended.
const LeaseLost fault.Code = "lease_lost"

const defaultLeaseSeconds = 120

// CheckLeaseSeconds refuses a lease that is empty, or longer than an execution may be silent.
func CheckLeaseSeconds(seconds int) *fault.Fault {
	return fault.Between(fault.Path{"lease_seconds"}, seconds, 1, int(lifecycle.SilenceLimit/time.Second))
}

type lesseeKey struct{}

// WithLessee returns a context for one request, which may take leases. They are the request's and
// not its token's, because runtimes share tokens.
func WithLessee(ctx context.Context) context.Context {
	return context.WithValue(ctx, lesseeKey{}, rand.Text())
}

func lessee(ctx context.Context) string { return ctx.Value(lesseeKey{}).(string) }

// OwnLease returns an execution's lease if this request took it, and else nil.
func OwnLease(ctx context.Context, e *transcript.Execution) *string {
	if e.Lease != lessee(ctx) {
		return nil
	}
	return &e.Lease
}

// Lease takes an execution that was seen to be free. It returns nil if that has moved or been taken since.
func Lease(ctx context.Context, db *database.Session, seen *transcript.Execution, seconds int) (*transcript.Execution, error) {
	return onRun(ctx, db, seen.ConversationID, seen.ID, func(r *run) (*transcript.Execution, error) {
		if r.Edition != seen.Edition || r.leased() {
			return nil, nil
		}
		return r.Execution, r.takeLease(ctx, seconds)
	})
}

// Renewal asks for more time under a lease.
type Renewal struct {
	Execution    node.ID
	Lease        string
	LeaseSeconds *int
}

// RenewLease extends a lease from now. Like a report, it shows that the runtime is alive.
func RenewLease(ctx context.Context, v *account.Viewer, in Renewal) (*transcript.Execution, error) {
	if in.LeaseSeconds != nil {
		if refusal := CheckLeaseSeconds(*in.LeaseSeconds); refusal != nil {
			return nil, refusal
		}
	}
	return drive(ctx, v, in.Execution, func(r *run) (*transcript.Execution, error) {
		if err := r.requireLease(in.Lease); err != nil {
			return nil, err
		}
		r.LeaseSeconds = cmp.Or(optional.Value(in.LeaseSeconds), r.LeaseSeconds)
		r.startLease(in.Lease, 0)
		if r.Status == lifecycle.Running {
			r.Deadline = new(r.t.now.Add(lifecycle.SilenceLimit))
		}
		return r.Execution, r.Save(ctx, r.t.tx)
	})
}

func (r *run) requireLease(lease string) error {
	var why string
	switch {
	case !r.Status.Open():
		why = "the execution is " + string(r.Status)
	case r.Lease == "" || r.Lease != lease:
		why = "a report or another claim has ended it, or it was never this execution's"
	case !r.leased():
		why = "it has run out"
	default:
		return nil
	}
	return fault.New(LeaseLost, "this lease cannot be renewed: %s", why).At("lease")
}

// passLease is what a report that is no repeat does before it moves the execution. It ends the lease
// that the round ran under, and with claim gives the reporter the next. No one else can claim the
// execution during the pause before a retry.
func (r *run) passLease(ctx context.Context, claim bool, pause time.Duration) {
	r.endLease()
	if claim {
		r.startLease(lessee(ctx), pause)
	} else if pause > 0 {
		r.LeasedUntil = new(r.t.now.Add(pause))
	}
}

// takeLease leases the execution to this request, and saves it. That is no move: subscribers hear
// nothing, and an execution that is claimed again and again without a report is still abandoned.
func (r *run) takeLease(ctx context.Context, seconds int) error {
	if !r.Status.Open() { // its first hook has failed it
		return nil
	}
	r.LeaseSeconds = seconds
	r.startLease(lessee(ctx), 0)
	if r.Deadline != nil && r.Deadline.Before(*r.LeasedUntil) {
		r.Deadline = r.LeasedUntil
	}
	return r.Save(ctx, r.t.tx)
}

func (r *run) startLease(lease string, pause time.Duration) {
	length := time.Duration(cmp.Or(r.LeaseSeconds, defaultLeaseSeconds)) * time.Second
	r.Lease, r.LeasedUntil = lease, new(r.t.now.Add(pause+length))
}

func (r *run) endLease() { r.Lease, r.LeasedUntil = "", nil }

func (r *run) leased() bool { return r.LeasedUntil != nil && !r.t.passed(r.LeasedUntil) }
