package transcript

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/amber-graph/amber/ent/steer"
	"github.com/amber-graph/amber/ent/toolcall"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/store/database"
)

// An interlude is a round that comes between two steps: an answer that was sent back, or an input that joined.
type interlude struct {
	*Counted

	// order is twice the number of answers before it, and one more for an answer.
	order int
}

// readInterludes returns those of each span's execution, oldest first.
func readInterludes(ctx context.Context, r database.Reader, spans []Span) (map[int64][]interlude, error) {
	var sentBack, steered []int64
	for _, s := range spans {
		if s.SentBack {
			sentBack = append(sentBack, s.ExecutionID)
		}
		if s.Steered {
			steered = append(steered, s.ExecutionID)
		}
	}
	found := map[int64][]interlude{}
	if err := cmp.Or(addAnswers(ctx, r, sentBack, found), addSteers(ctx, r, steered, found)); err != nil {
		return nil, err
	}
	for _, interludes := range found {
		slices.SortStableFunc(interludes, func(a, b interlude) int { return a.order - b.order })
	}
	return found, nil
}

func addAnswers(ctx context.Context, r database.Reader, executions []int64, to map[int64][]interlude) error {
	if executions == nil {
		return nil
	}
	hooks, err := ReadCalls(ctx, r, database.In(toolcall.FieldExecutionID, executions), toolcall.ProposalNotNil())
	for id, hooks := range collect.GroupBy(hooks, func(c *ToolCall) int64 { return c.ExecutionID }) {
		for i, hook := range hooks {
			if round, ok := hook.SentBack(); ok {
				to[id] = append(to[id], interlude{&Counted{Round: round, Recorded: prompt.Size{Tokens: hook.Tokens}}, 2*i + 1})
			}
		}
	}
	return err
}

func addSteers(ctx context.Context, r database.Reader, executions []int64, to map[int64][]interlude) error {
	steers, err := readSteers(ctx, r, steer.FieldExecutionID, executions)
	if steers == nil || err != nil {
		return err
	}
	posts, err := database.Follow(ctx, r, steers, func(s *Steer) int64 { return s.InputID }, Posts)
	if err != nil {
		return err
	}
	for _, s := range steers {
		round := posts[s].Round(s.Step)
		to[s.ExecutionID] = append(to[s.ExecutionID], interlude{&Counted{Round: round, Recorded: prompt.SizeOf(s.Tokens, round.Files)}, 2 * s.Answers})
	}
	return nil
}

// withInterludes puts each that the span keeps after the step that it followed.
func (s Span) withInterludes(rounds []*Counted, interludes []interlude) []*Counted {
	for _, between := range interludes {
		if between.Step >= s.Trim.Kept && between.Step <= s.Last {
			after := sort.Search(len(rounds), func(i int) bool { return rounds[i].Step > between.Step })
			rounds = slices.Insert(rounds, after, between.Counted)
		}
	}
	return rounds
}
