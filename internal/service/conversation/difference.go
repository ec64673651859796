package conversation

import (
	"cmp"
	"context"
	"slices"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Differences compares each execution with the one that from names: their captures, and then their models, options
// and usage. It passes over those whose captures the viewer may not read.
func Differences(ctx context.Context, v *account.Viewer, executions []*transcript.Execution, from node.ID) (map[*transcript.Execution][]declaration.Difference, error) {
	found, err := Executions(ctx, v, []int64{from.Row(node.Execution)})
	base := found[from.Row(node.Execution)]
	if base == nil {
		return nil, cmp.Or(err, timeline.NoBase("execution"))
	}
	all := append(slices.Clip(executions), base)
	captures, err := capture.Captures(ctx, v, collect.Map(all, func(e *transcript.Execution) int64 { return e.CaptureID }))
	if err != nil || captures[base.CaptureID] == nil {
		return nil, err
	}
	frozen, err := capture.Differences(ctx, v, collect.Values(captures), captures[base.CaptureID].NodeID())
	if err != nil {
		return nil, err
	}
	uses, err := modelUses(ctx, v, all)
	if err != nil {
		return nil, err
	}
	differences := make(map[*transcript.Execution][]declaration.Difference, len(executions))
	for _, e := range executions {
		if c := captures[e.CaptureID]; c != nil {
			before, after := uses[base], uses[e]
			differences[e] = slices.Concat(frozen[c],
				declaration.ValueDifference(fault.Path{"model"}, before.model, after.model),
				declaration.ValueDifference(fault.Path{"options"}, before.options, after.options),
				declaration.ValueDifference(fault.Path{"usage"}, before.usage, after.usage))
		}
	}
	return differences, nil
}

// modelUse is how an execution used its model. The usage is nil if none was reported.
type modelUse struct{ model, options, usage exact.JSON }

func modelUses(ctx context.Context, v *account.Viewer, executions []*transcript.Execution) (map[*transcript.Execution]modelUse, error) {
	plans, err := database.Follow(ctx, v.DB, executions, func(e *transcript.Execution) int64 { return e.PlanID }, transcript.Plans.Load)
	if err != nil {
		return nil, err
	}
	usage, err := Usage(ctx, v, executions)
	uses := make(map[*transcript.Execution]modelUse, len(executions))
	for e, plan := range plans {
		use := modelUse{model: exact.Marshal(plan.Value.Route.Model), options: exact.Marshal(plan.Value.Settings())}
		if usage[e] != nil {
			use.usage = exact.Marshal(usage[e])
		}
		uses[e] = use
	}
	return uses, err
}
