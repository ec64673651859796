package capture

import (
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/database"
	"github.com/amber-graph/amber/internal/exact"
	"github.com/amber-graph/amber/internal/model"
	"github.com/amber-graph/amber/internal/prompt"
	"github.com/amber-graph/amber/internal/provider"
	"github.com/amber-graph/amber/internal/transcript"
)

// request returns the body of an execution's round: the one that gave the step with the given
// number, or else the next. There is none for a round not yet reached, while calls of the last
// step are out, or after a redaction.
func (f *Frozen) request(ctx context.Context, r *database.Reader, e *transcript.Execution, progress transcript.Progress, format provider.Format, step *int) (exact.JSON, error) {
	round, planID := e.StepCount+1, e.PlanID
	if step != nil && (*step < 1 || *step > round) {
		return nil, nil
	}
	if step != nil && *step < round {
		round, planID = *step, progress.Steps[*step-1].PlanID
	}
	awaited := func(c *transcript.ToolCall) bool { return c.Event == "" && c.Step < round && c.Status.Open() }
	if f.Redacted() || slices.ContainsFunc(progress.Calls, awaited) {
		return nil, nil
	}
	stored, err := transcript.Plans.Get(ctx, r, planID)
	if err != nil {
		return nil, err
	}
	p, err := f.Render(ctx, r)
	if err != nil {
		return nil, err
	}
	plan := stored.Value
	return provider.Body(format, provider.Request{
		Model: plan.Route.Model, Instructions: transcript.Text(p.instructions), Tools: f.Tools.body(format),
		Entries:          append(p.entries(), p.rounds(progress.Rounds(round), plan)...),
		ReasoningEnabled: plan.Route.ReasoningEnabled, ReasoningEffort: plan.Route.ReasoningEffort,
		MaxOutputTokens: plan.MaxOutputTokens, ModelOutputLimit: plan.Route.MaxOutputTokens, Options: plan.ProviderOptions,
	}), nil
}

// rounds renders what follows the capture, within the room that the plan's model has left.
func (p *Rendering) rounds(rounds []prompt.Round, plan model.Plan) []prompt.Entry {
	if len(rounds) == 0 {
		return nil
	}
	return prompt.RoundEntries(rounds, prompt.RoomLeft(plan.TokenLimit(), p.InputTokens()), p.count)
}

// RequestTokens is what the request that follows rounds costs under a plan.
func (f *Frozen) RequestTokens(ctx context.Context, r *database.Reader, rounds []prompt.Round, plan model.Plan) (int, error) {
	p, err := f.Render(ctx, r)
	if err != nil {
		return 0, err
	}
	return p.InputTokens() + prompt.EntryTokens(p.rounds(rounds, plan), p.count), nil
}
