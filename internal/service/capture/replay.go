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
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// replay is an earlier turn as later ones see it, with its active answer.
type replay struct {
	turn     prompt.Turn
	position int
	digest   string
	bytes    int
	isReply  bool
	// covers is the last position that a compaction summarizes.
	covers int
	// redactions is 0 for a turn that is whole, and grows whenever it loses a text.
	redactions int64
}

// replayer replays turns for the captures of one rendering format.
type replayer struct {
	// A turn is sealed once another follows it, and only then may its replay be cached.
	cache *database.Cache[node.Key, *replay]
	// rounds reads what a turn shows between its input and its answer.
	rounds func(context.Context, database.Reader, map[*transcript.Execution]*Capture) (map[*transcript.Execution][]prompt.Round, error)
	// finish gives a turn its rounds and its end.
	finish func(prompt.Turn, *transcript.Execution, []prompt.Round) prompt.Turn
}

func replayBytes(rp *replay) int { return rp.bytes }

var replays = replayer{database.NewCache[node.Key](replayBytes), shownRounds, finished}

// shownRounds reads the rounds of settled executions as their last requests had them, so a turn is never larger than a window.
func shownRounds(ctx context.Context, r database.Reader, captures map[*transcript.Execution]*Capture) (map[*transcript.Execution][]prompt.Round, error) {
	return database.Follow(ctx, r, collect.Keys(captures), func(e *transcript.Execution) transcript.Span {
		if e.Status.Open() { // only an estimate meets one
			return transcript.Span{}
		}
		s := e.Span(e.Window())
		s.SentBack = s.SentBack || captures[e].isFormat1() && e.CallCount > 0 // it may be older than windows
		return s
	}, transcript.ShownRounds)
}

func finished(turn prompt.Turn, e *transcript.Execution, rounds []prompt.Round) prompt.Turn {
	turn.Rounds, turn.Fresh = rounds, true
	if e.Status == lifecycle.Completed {
		turn.Answer, turn.AnswerState = e.Answer, e.Answered()
	} else if !e.Status.Open() {
		turn.Rounds = append(turn.Rounds, prompt.Interrupted(string(e.Status)))
	}
	return turn
}

// sealed loads the replays of turns that another follows.
func (by replayer) sealed(ctx context.Context, r database.Reader, turns []node.Key) (map[node.Key]*replay, error) {
	return by.cache.Get(r, turns, func(missing []node.Key) (map[node.Key]*replay, error) {
		candidates, err := transcript.Candidates(ctx, r, missing)
		if err != nil {
			return nil, err
		}
		return by.of(ctx, r, collect.Map(collect.Values(candidates), transcript.Active))
	})
}

// of builds the replays of turns from their active executions.
func (by replayer) of(ctx context.Context, r database.Reader, active []*transcript.Execution) (map[node.Key]*replay, error) {
	captures, err := database.Follow(ctx, r, active, func(e *transcript.Execution) int64 { return e.CaptureID }, load)
	b := batch{ctx: ctx, r: r, captures: collect.Values(captures), err: err}
	turns := follow(&b, func(c *Capture) node.Key { return c.TurnKey }, transcript.Turns)
	posts := follow(&b, func(c *Capture) int64 { return turns[c].InputID }, transcript.Posts)
	described := follow(&b, func(c *Capture) int64 { return c.recipe.Environment }, environments.Load)
	if b.err != nil {
		return nil, b.err
	}
	rounds, err := by.rounds(ctx, r, captures)
	if err != nil {
		return nil, err
	}
	built := make(map[node.Key]*replay, len(active))
	for e, c := range captures {
		rp := &replay{position: e.Position, isReply: turns[c].Kind == lifecycle.Reply, covers: c.recipe.History.To}
		if rp.redactions = e.RedactedEpoch; rp.isReply {
			environment := cmp.Or(described[c], noEnvironment)
			rp.turn = turnOf(posts[c], environment.Value)
			rp.redactions += posts[c].RedactedEpoch + environment.RedactedEpoch
		}
		rp.turn = by.finish(rp.turn, e, rounds[e])
		alone := exact.Marshal(prompt.Entries(prompt.Assemble(prompt.Material{History: []prompt.Turn{rp.turn}})))
		rp.digest, rp.bytes, built[c.TurnKey] = exact.Digest(alone), len(alone), rp
	}
	return built, nil
}

// turnOf returns an input as a turn that has no answer yet. A raw input stands in history as its last message from the user.
func turnOf(post *transcript.Post, e environment) prompt.Turn {
	if post.Terms.Entries == nil {
		return prompt.Turn{Environment: e.lead(), Inline: post.Terms.Inline, Prompt: post.Message(), Files: post.Terms.Files}
	}
	entries, _ := prompt.ReadEntries(post.Terms.Entries, nil) // checked at admission
	for _, entry := range slices.Backward(entries) {
		if entry.Role == prompt.User {
			return prompt.Turn{Prompt: strings.Join(collect.Map(entry.Parts, func(p prompt.Part) string { return p.Text }), "\n\n")}
		}
	}
	return prompt.Turn{}
}

// earlier is the part of a conversation that comes before a turn.
type earlier struct {
	// summary is the zero replay if no compaction is in force.
	summary replay
	replies []*replay
	// fresh is as in span.
	fresh int
}

func (e earlier) summaryText() string { return optional.Value(e.summary.turn.Answer) }

func (e earlier) turns() []prompt.Turn {
	return collect.Map(e.replies, func(rp *replay) prompt.Turn {
		turn := rp.turn
		turn.Fresh = e.isFresh(rp)
		return turn
	})
}

func (e earlier) isFresh(rp *replay) bool {
	return e.fresh != 0 && rp.position >= e.fresh
}

func (e earlier) files() (files []media.File) {
	for _, rp := range e.replies {
		files = append(files, rp.turn.AllFiles()...)
	}
	return files
}

func (e earlier) redactions() int64 {
	sum := e.summary.redactions
	for _, rp := range e.replies {
		sum += rp.redactions
	}
	return sum
}

// span returns the references to e.
func (e earlier) span() span {
	s := span{Summary: e.summary.position, Fresh: e.fresh, Redactions: e.redactions()}
	if n := len(e.replies); n > 0 {
		s.From, s.To = e.replies[0].position, e.replies[n-1].position
	}
	return s
}

// pasts follows stored captures' references to the turns before them, in one batch for each format.
func pasts(ctx context.Context, r database.Reader, captures []*Frozen) (map[*Frozen]earlier, error) {
	found := make(map[*Frozen]earlier, len(captures))
	for isFormat1, captures := range collect.GroupBy(captures, (*Frozen).isFormat1) {
		by, keys := replays, []node.Key{}
		if isFormat1 {
			by = format1Replays
		}
		for _, f := range captures {
			keys = append(append(keys, f.summaryKey()), f.historyKeys()...)
		}
		loaded, err := by.sealed(ctx, r, keys)
		if err != nil {
			return nil, err
		}
		for _, f := range captures {
			replies := collect.Map(f.historyKeys(), func(key node.Key) *replay { return loaded[key] })
			replies = slices.DeleteFunc(replies, func(rp *replay) bool { return !rp.isReply })
			found[f] = earlier{optional.Value(loaded[f.summaryKey()]), replies, f.recipe.History.Fresh}
		}
	}
	return found, nil
}

func (c *Capture) summaryKey() node.Key {
	return node.KeyOf(c.TurnKey.Parent, c.recipe.History.Summary)
}

func (c *Capture) historyKeys() []node.Key {
	return node.Between(c.TurnKey.Parent, c.recipe.History.From, c.recipe.History.To)
}
