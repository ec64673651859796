package capture

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// replay is an earlier turn as later ones see it, with its active answer.
type replay struct {
	turn prompt.Turn
	// bound is the turn's cost if every byte were a token; cost counts them, when that matters.
	bound   prompt.TurnCost
	cost    *counted[prompt.TurnCost]
	digest  string
	bytes   int
	isReply bool
	// covers is the last position that a compaction summarizes.
	covers int
}

// A turn is sealed once another follows it, and only then may its replay be cached.
var sealedTurns = database.NewCache[node.Key](func(r *replay) int { return r.bytes })

// sealed loads the replays of turns that another follows.
func sealed(ctx context.Context, r database.Reader, turns []node.Key) (map[node.Key]*replay, error) {
	return sealedTurns.Get(r, turns, func(missing []node.Key) (map[node.Key]*replay, error) {
		candidates, err := transcript.Candidates(ctx, r, missing)
		if err != nil {
			return nil, err
		}
		return replaysOf(ctx, r, collect.Map(collect.Values(candidates), transcript.Active))
	})
}

// between returns the keys of a conversation's positions from…to.
func between(conversationID int64, from, to int) []node.Key {
	keys := make([]node.Key, 0, to-from+1)
	for position := max(from, 1); position <= to; position++ {
		keys = append(keys, node.KeyOf(conversationID, position))
	}
	return keys
}

// replaysOf builds the replays of turns from their active executions.
func replaysOf(ctx context.Context, r database.Reader, active []*transcript.Execution) (map[node.Key]*replay, error) {
	captures, err := database.Follow(ctx, r, active, func(e *transcript.Execution) int64 { return e.CaptureID }, load)
	b := batch{ctx: ctx, r: r, captures: collect.Values(captures), err: err}
	turns := follow(&b, func(c *Capture) node.Key { return c.TurnKey }, transcript.Turns)
	posts := follow(&b, func(c *Capture) int64 { return turns[c].InputID }, transcript.Posts)
	described := follow(&b, func(c *Capture) int64 { return c.recipe.Environment }, environments.Load)
	if b.err != nil {
		return nil, b.err
	}
	progress, err := transcript.ReadProgress(ctx, r, active)
	if err != nil {
		return nil, err
	}
	replays := make(map[node.Key]*replay, len(active))
	for _, e := range active {
		c := captures[e]
		rp := &replay{isReply: turns[c].Kind == lifecycle.Reply, covers: c.recipe.History.To}
		if rp.isReply {
			rp.turn = turnOf(posts[c], cmp.Or(described[c], noEnvironment).Value)
		}
		if e.Status == lifecycle.Completed {
			rp.turn.Rounds, rp.turn.Answer = progress[e].Rounds(e.StepCount+1), e.Answer
		}
		rp.measure(e.Position)
		replays[c.TurnKey] = rp
	}
	return replays, nil
}

// turnOf returns an input as a turn that has no answer yet. A raw input stands in history as its last message from the user.
func turnOf(post *transcript.Post, e environment) prompt.Turn {
	if post.Terms.Entries == nil {
		return prompt.Turn{Environment: e.lead(), Inline: post.Terms.Inline, Prompt: optional.Value(post.Text)}
	}
	entries, _ := prompt.ReadEntries(post.Terms.Entries, nil) // checked at admission
	for _, entry := range slices.Backward(entries) {
		if entry.Role == prompt.User {
			return prompt.Turn{Prompt: strings.Join(collect.Map(entry.Parts, func(p prompt.Part) string { return p.Text }), "\n\n")}
		}
	}
	return prompt.Turn{}
}

func (rp *replay) measure(position int) {
	rp.bound, rp.cost = rp.costBy(position, countBytes), &counted[prompt.TurnCost]{}
	rendered := renderTurn(rp.turn)
	rp.digest, rp.bytes = exact.Digest(rendered), len(rendered)
}

func (rp *replay) costBy(position int, count func(string) int) prompt.TurnCost {
	cost := prompt.TurnCost{Position: position, Tokens: rp.turn.Tokens(count)}
	cost.LeadTokens, cost.LeadDigest = rp.turn.LeadCost(count)
	return cost
}

// renderTurn writes out one turn alone, for its digest.
func renderTurn(t prompt.Turn) exact.JSON {
	return exact.Marshal(prompt.Entries(prompt.Assemble(prompt.Material{History: []prompt.Turn{t}})))
}

// earlier is the part of a conversation that comes before a turn.
type earlier struct {
	// summary is the zero replay if no compaction is in force.
	summary replay
	replies []*replay
}

func (e earlier) summaryText() string { return optional.Value(e.summary.turn.Answer) }

func (e earlier) turns() []prompt.Turn {
	return collect.Map(e.replies, func(rp *replay) prompt.Turn { return rp.turn })
}

func (e earlier) costs(counter Counter) []prompt.TurnCost {
	return collect.Map(e.replies, func(rp *replay) prompt.TurnCost {
		return rp.cost.get(counter, func(count func(string) int) prompt.TurnCost { return rp.costBy(rp.bound.Position, count) })
	})
}

func (e earlier) bounds() []prompt.TurnCost {
	return collect.Map(e.replies, func(rp *replay) prompt.TurnCost { return rp.bound })
}

// span returns the references to e.
func (e earlier) span() span {
	s := span{Summary: e.summary.bound.Position}
	if n := len(e.replies); n > 0 {
		s.From, s.To = e.replies[0].bound.Position, e.replies[n-1].bound.Position
	}
	return s
}

// repliesAt picks the turns that are replies, in the order of their keys.
func repliesAt(keys []node.Key, replays map[node.Key]*replay) []*replay {
	replies := make([]*replay, 0, len(keys))
	for _, key := range keys {
		if rp := replays[key]; rp.isReply {
			replies = append(replies, rp)
		}
	}
	return replies
}

// pasts follows stored captures' references to the turns before them, in one batch.
func pasts(ctx context.Context, r database.Reader, captures []*Frozen) (map[*Frozen]earlier, error) {
	summaryKey := func(f *Frozen) node.Key { return node.KeyOf(f.TurnKey.Parent, f.recipe.History.Summary) }
	spans := collect.Map(captures, func(f *Frozen) []node.Key {
		return between(f.TurnKey.Parent, f.recipe.History.From, f.recipe.History.To)
	})
	replays, err := sealed(ctx, r, slices.Concat(append(spans, collect.Map(captures, summaryKey))...))
	if err != nil {
		return nil, err
	}
	found := make(map[*Frozen]earlier, len(captures))
	for i, f := range captures {
		e := earlier{replies: repliesAt(spans[i], replays)}
		if f.recipe.History.Summary != 0 {
			e.summary = *replays[summaryKey(f)]
		}
		found[f] = e
	}
	return found, nil
}

// backlog is what a new turn could replay: the summary in force, and the newest replies that it does not cover.
type backlog struct {
	earlier

	// live counts all such replies, also those too old to have been loaded.
	live int
	// last is the replay of the conversation's last turn, which the new one is about to seal.
	last *replay
}

func readBacklog(ctx context.Context, r database.Reader, past transcript.Past) (b backlog, err error) {
	last := past.Last
	if last.Position() == 0 {
		return b, nil
	}
	replays, err := replaysOf(ctx, r, []*transcript.Execution{transcript.Active(past.Candidates)})
	if err != nil {
		return b, err
	}
	b.last = replays[last.Key]
	if b.summary, err = summaryAt(ctx, r, past, b.last); err != nil {
		return b, err
	}
	covered, err := database.Only(ctx, r, transcript.Turns, node.KeyOf(last.Key.Parent, b.summary.covers))
	if err != nil {
		return b, err
	}
	b.live, b.replies = last.Replies-cmp.Or(covered, &transcript.Turn{}).Replies, repliesAt([]node.Key{last.Key}, replays)
	wanted := min(b.live, prompt.MaxHistoryTurns+1)
	for to := last.Position() - 1; len(b.replies) < wanted && to > 0; { // again for as many as turned out to be compactions
		from := to - (wanted - len(b.replies)) + 1
		keys := between(last.Key.Parent, from, to)
		older, err := sealed(ctx, r, keys)
		if err != nil {
			return b, err
		}
		b.replies, to = append(repliesAt(keys, older), b.replies...), from-1
	}
	return b, nil
}

func summaryAt(ctx context.Context, r database.Reader, past transcript.Past, last *replay) (replay, error) {
	position := past.Summary()
	if position == past.Last.Position() {
		return *last, nil
	}
	found, err := database.Only(ctx, r, sealed, node.KeyOf(past.Last.Key.Parent, position))
	if found == nil {
		return replay{}, err
	}
	return *found, nil
}
