package inbox

import (
	"context"
	"errors"

	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Release keeps turns from waiting on an executor that has been removed. The calls that it held
// fail, since they may have run. Those that waited for it go to whoever serves them now, or fail.
func Release(ctx context.Context, v *account.Viewer, removed *directory.Executor) error {
	calls, err := transcript.ReadCalls(ctx, v.DB, toolcall.DeadlineNotNil(),
		toolcall.Or(toolcall.ClaimantID(removed.ID), toolcall.And(waitingFor(removed), toolcall.StatusEQ(lifecycle.CallQueued))))
	errs := []error{err}
	for _, c := range calls {
		errs = append(errs, turns.TakeBack(ctx, v.DB, c, removed.ID))
	}
	return errors.Join(errs...)
}

// ReleaseAll is Release for the executors of a member who has been removed. Others' agents may have been calling them.
func ReleaseAll(ctx context.Context, v *account.Viewer, removed *directory.Owner) error {
	executors, err := directory.ExecutorsRemovedWith(ctx, v.DB, removed)
	return errors.Join(append(collect.Map(executors, func(e *directory.Executor) error { return Release(ctx, v, e) }), err)...)
}
