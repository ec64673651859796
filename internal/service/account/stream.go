package account

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/store/database"
)

// Stream yields events, each with the viewer as they then stand, until it fails, ctx ends or yield returns false.
type Stream[T any] func(ctx context.Context, yield func(*Viewer, T) bool) error

// Await calls look each time a topic is woken, until it is done. It checks the viewer's token
// before each look, so a revocation ends the wait.
func Await(ctx context.Context, v *Viewer, topics []database.Topic, look func(*Viewer) (done bool, err error)) error {
	return v.DB.Watch(ctx, topics, func() (bool, error) {
		current, err := v.Again(ctx)
		if err != nil {
			return false, err
		}
		return look(current)
	})
}

// Watch streams what next finds each time a topic is woken, and at once again if next says that there is more.
func Watch[T any](v *Viewer, topics []database.Topic, next func(context.Context, *Viewer) (events []T, more bool, err error)) Stream[T] {
	return func(ctx context.Context, yield func(*Viewer, T) bool) error {
		for stopped := false; !stopped; { // a new wait looks at once
			err := Await(ctx, v, topics, func(v *Viewer) (bool, error) {
				events, more, err := next(ctx, v)
				stopped = err == nil && slices.ContainsFunc(events, func(event T) bool { return !yield(v, event) })
				return stopped || more, err
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
}
