package turns

import (
	"context"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/service/kernel"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// judged is what a capture makes of a call. It follows from those two alone, so it can be worked out before any lock is taken.
type judged struct {
	tool.Resolved

	// refusal is set if the call comes down to no tool.
	refusal  error
	decision approval.Decision
}

func judge(f *capture.Frozen, c *transcript.ToolCall) (j judged) {
	if j.Resolved, j.refusal = resolve(f, c); j.refusal == nil {
		j.decision = f.Judge(c.Origin(), j.Calls...)
	}
	return j
}

// judgeAll judges calls of an execution, and returns the locks of the memory that they would write.
func judgeAll(ctx context.Context, r database.Reader, conv conversation.WithAgent, frozen *capture.Frozen, calls []*transcript.ToolCall) ([]judged, []database.Lock, error) {
	judgements := collect.Map(calls, func(c *transcript.ToolCall) judged { return judge(frozen, c) })
	locks, err := kernel.Locks(ctx, r, kernel.Turn{Conversation: conv.Conversation, Frozen: frozen}, collect.Map(judgements, func(j judged) tool.Resolved { return j.Resolved }))
	return judgements, locks, err
}

// resolve follows a call through the frozen tools. A hook's tool need not be among them.
func resolve(f *capture.Frozen, c *transcript.ToolCall) (tool.Resolved, error) {
	arguments, err := tool.ReadArguments(exact.JSON(c.RawArguments))
	if _, known := f.Tools.Get(c.Name); err != nil && known {
		return tool.Resolved{}, err
	}
	if c.Event == "" {
		return f.Tools.Resolve(c.Name, arguments)
	}
	for _, set := range []tool.Set{f.Configuration.Tools(), f.Tools.Set} {
		if declared, ok := set.Get(c.Name); ok && declared.Route != nil {
			return set.Resolve(c.Name, arguments)
		}
	}
	return tool.Resolved{Name: c.Name, Arguments: arguments, Calls: []approval.Call{{Name: c.Name, Arguments: arguments}}}, nil
}
