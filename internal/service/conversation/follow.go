package conversation

import (
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/execution"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// executionsOf names the executions of a circle's agents. An agent's side lies within its circle.
func executionsOf(circle int64) database.Topic { return database.TopicOf("executions", circle) }

// Follow streams the executions of the agents on whose side the viewer is: first the open ones,
// then each as it or one of its calls changes. Changes that come faster than they are read arrive as one.
func (s *Service) Follow(ctx context.Context, v *account.Viewer) (account.Stream[*transcript.Execution], error) {
	newest, err := s.r.Execution.Query().Order(ent.Desc(execution.FieldID)).FirstID(ctx)
	f := &follower{r: s.r, newest: newest, editions: map[int64]int{}}
	return account.Watch(s.db, v, []database.Topic{executionsOf(v.HumanID())}, f.next), ent.MaskNotFound(err)
}

type follower struct {
	r *database.Reader
	// newest is the highest id seen, above which even an execution that has already settled is news.
	newest int64
	// editions holds what was last sent of each open execution.
	editions map[int64]int
}

func (f *follower) next(ctx context.Context, v *account.Viewer) ([]*transcript.Execution, bool, error) {
	open, err := f.look(ctx, account.ManagedBy(v, execution.FieldAgentID), execution.SettledAtIsNil())
	if err != nil {
		return nil, false, err
	}
	recent, err := f.look(ctx, account.ManagedBy(v, execution.FieldAgentID), execution.IDGT(f.newest))
	if err != nil {
		return nil, false, err
	}
	var news []int64
	for _, id := range slices.Concat(collect.Keys(open), collect.Keys(recent), collect.Keys(f.editions)) {
		edition, stillOpen := open[id]
		if sent, known := f.editions[id]; !known || !stillOpen || edition != sent {
			news = append(news, id)
		}
	}
	loaded, err := transcript.Executions(ctx, f.r, news)
	changed := slices.SortedFunc(maps.Values(loaded), transcript.OldestFirst)
	for _, e := range changed {
		if f.newest, f.editions[e.ID] = max(f.newest, e.ID), e.Edition; !e.Status.Open() {
			delete(f.editions, e.ID)
		}
	}
	return changed, false, err
}

// look reads the editions of the executions that pass where.
func (f *follower) look(ctx context.Context, where ...database.Predicate) (map[int64]int, error) {
	return database.Index(ctx, f.r.Execution.Query().Where(database.All(where...)).Select(execution.FieldEdition),
		func(row *ent.Execution) (int64, int) { return row.ID, row.Edition })
}
