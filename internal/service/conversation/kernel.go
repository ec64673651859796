package conversation

import (
	"cmp"
	"context"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// kernelCall is an approved call to one of Amber's own tools.
type kernelCall struct {
	*run

	call *transcript.ToolCall
	args tool.Arguments
}

// kernelTools run within the transition, and so within the capture's limits. Each returns its
// result, or a refusal that the model will read; a refusal must have written nothing. Two are not
// here: ask is answered by a person, and tool_call has been unwrapped by the time a call runs.
var kernelTools map[string]func(kernelCall, context.Context) (any, error)

func init() { // not a plain initializer, because a delegation leads back to this table
	kernelTools = map[string]func(kernelCall, context.Context) (any, error){
		tool.DelegateTask:  kernelCall.delegate,
		tool.MemoryRead:    kernelCall.readMemory,
		tool.MemoryWrite:   kernelCall.writeMemory,
		tool.MemoryEdit:    kernelCall.editMemory,
		tool.MemoryDelete:  kernelCall.deleteMemory,
		tool.MemoryList:    kernelCall.listMemory,
		tool.MemoryGrep:    kernelCall.grepMemory,
		tool.Skill:         kernelCall.loadSkill,
		tool.SessionSearch: kernelCall.searchSessions,
		tool.SessionRead:   kernelCall.readSession,
		tool.ToolSearch:    kernelCall.searchTools,
		tool.RunnersList:   kernelCall.listRunners,
		tool.ModelsList:    kernelCall.listModels,
	}
}

// object is a kernel tool's result. Its keys are written sorted.
type object = map[string]any

// limit returns the call's limit argument, within bounds.
func (k kernelCall) limit(standard, most int) int {
	return min(cmp.Or(k.args.Int("limit"), standard), most)
}

func (k kernelCall) searchTools(context.Context) (any, error) {
	found := k.frozen.Tools.Search(k.args.Text("query"), k.args.Int("limit"))
	return object{"tools": collect.Map(found, func(d tool.Definition) object {
		return object{"name": d.Name, "description": d.Description, "parameters": d.Parameters()}
	})}, nil
}

func (k kernelCall) listRunners(context.Context) (any, error) {
	environment := gjson.ParseBytes(k.frozen.Tools.Environment)
	return object{
		"selected": exact.JSON(environment.Get("default_runner_executor_public_id").Raw),
		"runners":  exact.JSON(environment.Get("runner_candidates").Raw),
	}, nil
}

func (k kernelCall) listModels(ctx context.Context) (any, error) {
	const most = 100
	catalogue, err := account.Catalogue(ctx, k.t.r)
	if err != nil {
		return nil, err
	}
	var models []object
	for _, m := range catalogue.Models() {
		if m.Available && strings.Contains(strings.ToLower(m.Ref), strings.ToLower(k.args.Text("query"))) {
			models = append(models, object{"ref": m.Ref, "context_window": m.ContextWindow, "reasoning_efforts": m.ReasoningEfforts})
		}
	}
	return object{"models": models[:min(len(models), most)], "truncated": len(models) > most}, nil
}
