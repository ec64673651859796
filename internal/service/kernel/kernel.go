// Package kernel has the tools that Amber runs itself, each within the limits that its turn's capture froze.
package kernel

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Turn is what a kernel tool needs of the turn that calls it.
type Turn struct {
	Conversation *transcript.Conversation
	Frozen       *capture.Frozen
}

// Search is the result of a tool that may be slow: the work that is left for when no lock is held.
type Search func(context.Context, database.Reader) (any, error)

// Run runs an approved call within a transaction that holds its Locks. It returns the result, a
// Search, or a refusal that the model will read, and that has changed nothing. The tools that move
// conversations are left to a messenger, whose result is nil if the call waits for an answer.
func Run(ctx context.Context, tx *database.Tx, turn Turn, called tool.Resolved, messenger func(tool.Arguments) tool.Messenger) (any, error) {
	args, err := called.KernelArguments()
	if err != nil {
		return nil, err
	}
	return called.Run(ctx, call{turn, messenger(args), tx, args})
}

// call has the handler of each kernel tool.
type call struct {
	Turn
	tool.Messenger

	tx   *database.Tx
	args tool.Arguments
}

// object is a kernel tool's result. Its keys are written sorted.
type object = map[string]any

// limit returns the call's limit argument, within bounds.
func (k call) limit(standard, most int) int {
	return min(cmp.Or(k.args.Int("limit"), standard), most)
}

func (k call) SearchTools(context.Context) (any, error) {
	return Search(func(ctx context.Context, _ database.Reader) (any, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found := k.Frozen.Tools.Search(k.args.Text("query"), k.args.Int("limit"))
		return object{"tools": collect.Map(found, func(d tool.Definition) object {
			return object{"name": d.Name, "description": d.Description, "parameters": d.Parameters()}
		})}, nil
	}), nil
}

func (k call) ListRunners(context.Context) (any, error) {
	environment := gjson.ParseBytes(k.Frozen.Tools.Environment)
	return object{
		"selected": exact.JSON(environment.Get("default_runner_executor_public_id").Raw),
		"runners":  exact.JSON(environment.Get("runner_candidates").Raw),
	}, nil
}

func (k call) ListModels(ctx context.Context) (any, error) {
	const most = 100
	catalogue, err := directory.Catalogue(ctx, k.tx)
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

func clip(text string, characters int) string { return fmt.Sprintf("%.*s", characters, text) }
