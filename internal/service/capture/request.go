package capture

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// round is all that one call to a model is made from.
type round struct {
	frozen *Frozen
	planID int64
	before []prompt.Round
}

// roundOf returns an execution's round: the one that gave the step with the given number, or else
// the next. There is none that has not been reached, nor a next while calls of the last step are out.
func roundOf(f *Frozen, e *transcript.Execution, progress transcript.Progress, step *int) (round, bool) {
	number, planID := e.StepCount+1, e.PlanID
	if step != nil && (*step < 1 || *step > number) {
		return round{}, false
	}
	if step != nil && *step < number {
		number, planID = *step, progress.Steps[*step-1].PlanID
	}
	awaited := func(c *transcript.ToolCall) bool { return c.Event == "" && c.Step < number && c.Status.Open() }
	return round{f, planID, progress.Rounds(number)}, !slices.ContainsFunc(progress.Calls, awaited)
}

// requests returns how to write the body of each execution's round. With no format, that is its route's.
func requests(ctx context.Context, r database.Reader, rounds map[*transcript.Execution]round, format provider.Format) (map[*transcript.Execution]func() exact.JSON, error) {
	all := collect.Values(rounds)
	plans, err := transcript.Plans.Load(ctx, r, collect.Map(all, func(asked round) int64 { return asked.planID }))
	if err != nil {
		return nil, err
	}
	renderings, err := renderAll(ctx, r, collect.Map(all, func(asked round) *Frozen { return asked.frozen }))
	if err != nil {
		return nil, err
	}
	bodies := make(map[*transcript.Execution]func() exact.JSON, len(rounds))
	for e, asked := range rounds {
		bodies[e] = func() exact.JSON {
			plan := plans[asked.planID].Value
			return renderings[asked.frozen].request(cmp.Or(format, plan.Route.RequestFormat()), asked.before, plan)
		}
	}
	return bodies, nil
}

func (p *Rendering) request(format provider.Format, rounds []prompt.Round, plan model.Plan) exact.JSON {
	return provider.Body(format, provider.Request{
		Model: plan.Route.Model, Instructions: optional.Value(p.instructions), Tools: p.tools.body(format),
		Entries:          append(p.entries(), p.rounds(rounds, plan)...),
		ReasoningEnabled: plan.Route.ReasoningEnabled, ReasoningEffort: plan.Route.ReasoningEffort,
		MaxOutputTokens: plan.MaxOutputTokens, ModelOutputLimit: plan.Route.MaxOutputTokens, Options: plan.Options(),
	})
}

// rounds renders what follows the capture, within the room that the plan's model has left.
func (p *Rendering) rounds(rounds []prompt.Round, plan model.Plan) []prompt.Entry {
	if len(rounds) == 0 {
		return nil
	}
	return prompt.RoundEntries(rounds, prompt.RoomLeft(plan.TokenLimit(), p.InputTokens()), p.counter.Count)
}

// RequestTokens is what the request that follows rounds costs under a plan.
func (f *Frozen) RequestTokens(ctx context.Context, r database.Reader, counter Counter, rounds []prompt.Round, plan model.Plan) (int, error) {
	p, err := f.Render(ctx, r, counter)
	if err != nil {
		return 0, err
	}
	return p.InputTokens() + prompt.EntryTokens(p.rounds(rounds, plan), p.counter.Count), nil
}
