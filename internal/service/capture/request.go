package capture

import (
	"context"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// A Body is a request. It may be large, so it is written only when it is needed.
type Body struct {
	// Write returns "" if there is none.
	Write func() (exact.Text, error)
	// Reported is set if it is what an application sent, and so need not be JSON.
	Reported bool
}

// round is all that one call to a model is made from.
type round struct {
	frozen *Frozen
	planID int64
	span   transcript.Span
}

// roundsOf returns each execution's round: the one that gave the step with the given number, or else
// the next. There is none that has not been reached, nor a next while calls of the last step are out.
func roundsOf(ctx context.Context, r database.Reader, frozen map[*transcript.Execution]*Frozen, step *int) (map[*transcript.Execution]round, error) {
	steps, err := database.Follow(ctx, r, collect.Keys(frozen), func(e *transcript.Execution) node.Key {
		return node.KeyOf(e.ID, min(max(optional.Value(step), 0), e.StepCount))
	}, transcript.StepsAt)
	rounds := make(map[*transcript.Execution]round, len(frozen))
	for e, f := range frozen {
		w := e.Window()
		switch span := e.Span(w); {
		case step == nil || *step == e.StepCount+1:
			if !w.Growing {
				rounds[e] = round{f, e.PlanID, span}
			}
		case steps[e] != nil && steps[e].Number == *step:
			span.Trim, span.Last = steps[e].Trim(), *step-1
			rounds[e] = round{f, steps[e].PlanID, span}
		}
	}
	return rounds, err
}

// requests returns the body of each execution's round. With no format, that is its route's.
func requests(ctx context.Context, r database.Reader, frozen map[*transcript.Execution]*Frozen, format provider.Format, step *int) (map[*transcript.Execution]Body, error) {
	rounds, err := roundsOf(ctx, r, frozen, step)
	if err != nil {
		return nil, err
	}
	all := collect.Values(rounds)
	plans, err := transcript.Plans.Load(ctx, r, collect.Map(all, func(asked round) int64 { return asked.planID }))
	if err != nil {
		return nil, err
	}
	renderings, err := renderAll(ctx, r, collect.Map(all, func(asked round) *Frozen { return asked.frozen }))
	if err != nil {
		return nil, err
	}
	shown, err := transcript.ShownRounds(ctx, r, collect.Map(all, func(asked round) transcript.Span { return asked.span }))
	bodies := make(map[*transcript.Execution]Body, len(rounds))
	for e, asked := range rounds {
		if renderings[asked.frozen].redacted || plans[asked.planID].Redacted() {
			continue
		}
		bodies[e] = Body{Write: func() (exact.Text, error) {
			f, p, plan := asked.frozen, renderings[asked.frozen], plans[asked.planID].Value
			return plan.Route.Target(format).Body(provider.Request{
				Instructions: optional.Value(p.instructions), Entries: p.entries(prompt.RoundEntries(shown[asked.span])...),
				Tools: f.offer(r, plan.Route, format), Names: f.Tools.names,
				ReasoningEnabled: plan.Route.ReasoningEnabled, ReasoningEffort: plan.Route.ReasoningEffort,
				MaxOutputTokens: plan.OutputTokens(), Options: plan.Options(),
				ReadFiles: func(files []media.File) (map[string]string, error) {
					return content.ReadFiles(ctx, r, f.AgentID, files)
				},
			})
		}}
	}
	return bodies, err
}
