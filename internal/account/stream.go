package account

import (
	"context"

	"github.com/amber-graph/amber/internal/database"
)

// Stream yields events until it fails, ctx ends or yield returns false.
type Stream[T any] func(ctx context.Context, yield func(T) bool) error

// Watch streams what next finds each time a topic is woken, and at once again if next says that
// there is more. It checks the viewer's token before each look, so a revocation ends the stream.
func Watch[T any](db *database.DB, v *Viewer, topic database.Topic, next func(context.Context, *Viewer) (events []T, more bool, err error)) Stream[T] {
	return func(ctx context.Context, yield func(T) bool) error {
		return db.Watch(ctx, topic, func() (bool, error) {
			for more := true; more; {
				current, err := lookUp(ctx, db, v.Token.hash)
				if err != nil {
					return false, err
				}
				var events []T
				if events, more, err = next(ctx, current); err != nil {
					return false, err
				}
				for _, event := range events {
					if !yield(event) {
						return true, nil
					}
				}
			}
			return false, nil
		})
	}
}
