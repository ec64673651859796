// Package inbox hands out the work that waits: calls to executors, and executions to runtimes.
package inbox

import (
	"context"
	"errors"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
)

const (
	maxClaim       = 100
	maxWaitSeconds = 60
)

// Request asks for work.
type Request struct{ Limit, WaitSeconds int }

func (in Request) check() (faults fault.List) {
	faults.Add(fault.Between(fault.Path{"limit"}, in.Limit, 1, maxClaim), fault.Between(fault.Path{"wait_seconds"}, in.WaitSeconds, 0, maxWaitSeconds))
	return faults
}

// Fits reports whether the answer to a claim could carry all of some work.
type Fits[T any] func([]T) bool

// source is where a claim finds one kind of work.
type source[T any] interface {
	// offer reads the oldest work that is free.
	offer(ctx context.Context, v *account.Viewer, limit int) ([]T, error)
	// take claims what is still free of an offer. It returns what it took even if it then failed.
	take(ctx context.Context, db *database.Session, offered []T) ([]T, error)
	// topic is woken when there may be more. It is asked for only after an offer.
	topic(v *account.Viewer) database.Topic
}

// poll claims work. If there is none it waits for the first, as long as it was asked to and serving has not ended.
func poll[T any](ctx, serving context.Context, v *account.Viewer, in Request, from source[T], fits Fits[T]) ([]T, error) {
	claimed, err := claim(ctx, v, in.Limit, from, fits)
	if err != nil || len(claimed) > 0 || in.WaitSeconds == 0 {
		return claimed, err
	}

	waiting, stop := context.WithTimeout(ctx, time.Duration(in.WaitSeconds)*time.Second)
	defer stop()
	defer context.AfterFunc(serving, stop)()
	err = account.Await(waiting, v, []database.Topic{from.topic(v)}, func(v *account.Viewer) (_ bool, err error) {
		claimed, err = claim(ctx, v, in.Limit, from, fits)
		return len(claimed) > 0, err
	})
	if err != nil && (ctx.Err() != nil || !errors.Is(err, waiting.Err())) {
		return nil, err
	}
	return claimed, nil
}

// claim takes what it can at once, and what fits. Having taken any, it returns them whatever goes wrong next.
func claim[T any](ctx context.Context, v *account.Viewer, limit int, from source[T], fits Fits[T]) ([]T, error) {
	for { // again if other claimants took all that it saw
		offered, err := from.offer(ctx, v, limit)
		if err != nil || len(offered) == 0 {
			return nil, err
		}
		for len(offered) > 1 && !fits(offered) { // the oldest goes whatever its size, or it would hold up the rest
			offered = offered[:len(offered)/2]
		}
		claimed, err := from.take(ctx, v.DB, offered)
		if len(claimed) > 0 {
			return claimed, nil
		}
		if err != nil {
			return nil, err
		}
	}
}
