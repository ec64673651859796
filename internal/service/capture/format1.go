package capture

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// The first rendering format stored no trim and no counts. Its requests are worked out from all of a turn's
// rounds at each read, and must stay as they are, byte for byte.

func (c *Capture) isFormat1() bool { return c.recipe.Format == 1 }

// In the first format, a turn that did not complete is only its input.
var format1Replays = replayer{
	cache: database.NewCache[node.Key](replayBytes),
	rounds: func(ctx context.Context, r database.Reader, captures map[*transcript.Execution]*Capture) (map[*transcript.Execution][]prompt.Round, error) {
		progress, err := transcript.ReadFormat1Progress(ctx, r, collect.Keys(captures))
		rounds := make(map[*transcript.Execution][]prompt.Round, len(progress))
		for e, p := range progress {
			rounds[e] = p.Rounds(e.StepCount + 1)
		}
		return rounds, err
	},
	finish: func(turn prompt.Turn, e *transcript.Execution, rounds []prompt.Round) prompt.Turn {
		if e.Status == lifecycle.Completed {
			turn.Rounds, turn.Answer = rounds, e.Answer
		}
		return turn
	},
}

func format1Requests(ctx context.Context, r database.Reader, frozen map[*transcript.Execution]*Frozen, format provider.Format, step *int) (map[*transcript.Execution]Body, error) {
	progress, err := transcript.ReadFormat1Progress(ctx, r, collect.Keys(frozen))
	if err != nil {
		return nil, err
	}
	renderings, err := renderAll(ctx, r, collect.Values(frozen))
	bodies := make(map[*transcript.Execution]Body, len(frozen))
	for e, f := range frozen {
		number, planID := *cmp.Or(step, new(e.StepCount+1)), e.PlanID
		awaited := func(c *transcript.ToolCall) bool { return c.Event == "" && c.Step < number && c.Status.Open() }
		if err != nil || renderings[f].redacted || number < 1 || number > e.StepCount+1 || slices.ContainsFunc(progress[e].Calls, awaited) {
			continue
		}
		if number <= e.StepCount {
			planID = progress[e].Steps[number-1].PlanID
		}
		bodies[e] = Body{Write: func() (exact.Text, error) {
			stored, err := transcript.Plans.Get(ctx, r, planID)
			if err != nil {
				return "", err
			}
			p, plan := renderings[f], stored.Value
			format := cmp.Or(format, plan.Route.RequestFormat())
			return exact.Text(provider.Format1Body(format, provider.Format1Request{
				Model: plan.Route.Model, Instructions: optional.Value(p.instructions), Tools: provider.Format1Tools(format, f.Tools.Offered()),
				Entries:          append(p.entries(), f.format1Rounds(p, progress[e].Rounds(number), plan)...),
				ReasoningEnabled: plan.Route.ReasoningEnabled, ReasoningEffort: plan.Route.ReasoningEffort,
				MaxOutputTokens: plan.MaxOutputTokens, ModelOutputLimit: plan.Route.MaxOutputTokens, Options: plan.Options(),
			})), nil
		}}
	}
	return bodies, err
}

// format1Rounds renders what follows the capture, within the room that the plan's model has left.
func (f *Frozen) format1Rounds(p *Rendering, rounds []prompt.Round, plan model.Plan) []prompt.Entry {
	if len(rounds) == 0 {
		return nil
	}
	return prompt.Format1RoundEntries(rounds, prompt.RoomLeft(plan.TokenLimit(), f.format1Tokens(p)), p.counter.Count)
}

func (f *Frozen) format1Tokens(p *Rendering) int {
	return f.Tools.tokens(p.counter) + p.tokens(p.counter.Count)
}

// format1RoundTokens is what the rounds of the next request cost under a plan.
func (q *Request) format1RoundTokens(ctx context.Context, plan model.Plan) (int, error) {
	progress, err := database.Only(ctx, q.r, transcript.ReadFormat1Progress, q.execution)
	if err != nil {
		return 0, err
	}
	p, err := q.frozen.Render(ctx, q.r, q.counter)
	if err != nil {
		return 0, err
	}
	return prompt.EntryTokens(q.frozen.format1Rounds(p, progress.Rounds(q.execution.StepCount+1), plan), q.counter.Count), nil
}
