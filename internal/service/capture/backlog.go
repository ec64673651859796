package capture

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// backlog is what a new turn could replay: the summary in force, and the costs of the newest replies that it
// does not cover. No reply is read until it is known to be shown.
type backlog struct {
	past    transcript.Past
	summary replay
	// costs are oldest first.
	costs []prompt.TurnCost
	// live counts all such replies, also those too old to have a cost here.
	live int
	// last is the replay of the last turn, which the new one is about to seal; nil until it is needed.
	last *replay
	// measured has, by execution, the costs that were not stored.
	measured map[int64]prompt.TurnCost
}

// readBacklog reads the costs of so many replies, if there are as many.
func readBacklog(ctx context.Context, r database.Reader, past transcript.Past, most int, counter Counter) (*backlog, error) {
	b := &backlog{past: past, measured: map[int64]prompt.TurnCost{}}
	conversationID := past.Last.Key.Parent
	if position := past.Summary(); position != 0 {
		summary, err := b.replay(ctx, r, []prompt.TurnCost{{Position: position}})
		if err != nil {
			return nil, err
		}
		b.summary = *summary[0]
	}
	covered, err := database.Only(ctx, r, transcript.Turns, node.KeyOf(conversationID, b.summary.covers))
	if err != nil {
		return nil, err
	}
	b.live = past.Last.Replies - cmp.Or(covered, &transcript.Turn{}).Replies
	for wanted, to := min(b.live, most), past.Last.Position(); len(b.costs) < wanted && to > 0; { // again for as many as were compactions
		from := to - (wanted - len(b.costs)) + 1
		older, err := b.readCosts(ctx, r, node.Between(conversationID, from, to), counter)
		if err != nil {
			return nil, err
		}
		b.costs, to = append(older, b.costs...), from-1
	}
	return b, nil
}

var sealedCosts = database.NewCache[node.Key](func(cost prompt.TurnCost) int { return 128 * len(cost.Files) })

// readCosts returns the costs of those of some turns that are replies.
func (b *backlog) readCosts(ctx context.Context, r database.Reader, keys []node.Key, counter Counter) ([]prompt.TurnCost, error) {
	turns, err := transcript.Turns(ctx, r, keys)
	if err != nil {
		return nil, err
	}
	keys = slices.DeleteFunc(keys, func(key node.Key) bool { return turns[key].Kind != lifecycle.Reply })
	active := map[node.Key]*transcript.Execution{b.past.Last.Key: transcript.Active(b.past.Candidates)}
	known, err := sealedCosts.Get(r, b.sealedAmong(keys), func(missing []node.Key) (map[node.Key]prompt.TurnCost, error) {
		found, err := transcript.Costs(ctx, r, missing)
		stored := map[node.Key]prompt.TurnCost{}
		for key, e := range found {
			if cost, ok := e.Cost(); ok {
				stored[key] = cost
			}
		}
		maps.Copy(active, found)
		return stored, err
	})
	costs := make([]prompt.TurnCost, len(keys))
	for i := 0; i < len(keys) && err == nil; i++ {
		var ok bool
		if costs[i], ok = known[keys[i]]; !ok {
			costs[i], err = b.costOf(ctx, r, active[keys[i]], counter)
		}
	}
	return costs, err
}

// costOf has to count only a turn of the first format, and then once.
func (b *backlog) costOf(ctx context.Context, r database.Reader, e *transcript.Execution, counter Counter) (prompt.TurnCost, error) {
	cost, stored := e.Cost()
	if stored {
		return cost, nil
	}
	read, err := b.replay(ctx, r, []prompt.TurnCost{cost})
	if err != nil {
		return cost, err
	}
	cost = read[0].turn.Cost(counter.Count)
	cost.Position, b.measured[e.ID] = e.Position, cost
	return cost, nil
}

func (b *backlog) sealedAmong(keys []node.Key) []node.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key node.Key) bool { return key == b.past.Last.Key })
}

// replay reads the turns that have the given costs.
func (b *backlog) replay(ctx context.Context, r database.Reader, costs []prompt.TurnCost) ([]*replay, error) {
	last := b.past.Last.Key
	keys := collect.Map(costs, func(cost prompt.TurnCost) node.Key { return node.KeyOf(last.Parent, cost.Position) })
	if b.last == nil && slices.Contains(keys, last) {
		built, err := replays.of(ctx, r, []*transcript.Execution{transcript.Active(b.past.Candidates)})
		if err != nil {
			return nil, err
		}
		b.last = built[last]
	}
	sealed, err := replays.sealed(ctx, r, b.sealedAmong(keys))
	return collect.Map(keys, func(key node.Key) *replay { return cmp.Or(sealed[key], b.last) }), err
}

// costsFor returns the costs with their files as a route's provider counts them.
func (b *backlog) costsFor(route model.Route) []prompt.TurnCost {
	return collect.Map(b.costs, func(cost prompt.TurnCost) prompt.TurnCost {
		cost.Tokens = cost.Total(route.FileTokens)
		return cost
	})
}

// seal keeps what has been learnt of the earlier turns, once tx has added one after them.
func (b *backlog) seal(ctx context.Context, tx *database.Tx) error {
	last := b.past.Last
	if b.last != nil {
		replays.cache.Put(tx, last.Key, b.last)
	}
	if n := len(b.costs); n > 0 && b.costs[n-1].Position == last.Position() {
		sealedCosts.Put(tx, last.Key, b.costs[n-1])
	}
	for executionID, cost := range b.measured {
		if err := transcript.SaveCost(ctx, tx, executionID, cost); err != nil {
			return err
		}
	}
	return nil
}
