package database

import (
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
)

// SearchLimit bounds a search, with its wait for a connection.
const SearchLimit = 10 * time.Second

// Searching returns a reader for statements that look through many rows. They share a few
// connections, so that they cannot keep other reads waiting, and each has SearchLimit.
func (s *Session) Searching() Reader { return searcher{s} }

type searcher struct{ *Session }

func (s searcher) run(ctx context.Context, st statement) error {
	bounded, cancel := context.WithTimeout(ctx, SearchLimit)
	defer cancel()
	err := s.runIn(bounded, s.db.searches, st)
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return fault.New(fault.Unavailable, "the search has not finished in %s: narrow it, or try again when fewer are running", SearchLimit)
	}
	return err
}
