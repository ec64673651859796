package turns

import (
	"cmp"
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// NotServed fails a call to a tool that no reachable executor has announced.
const NotServed fault.Code = "tool_not_served"

// address works out what a call runs as and who runs it, and notes both on the call. It returns how long the call may take.
func (r *run) address(ctx context.Context, c *transcript.ToolCall, j judged) (timeout time.Duration, err error) {
	if j.refusal != nil {
		return 0, j.refusal
	}
	if c.ResolvedName = j.Name; string(j.Arguments) != c.RawArguments {
		c.MappedArguments = string(j.Arguments)
	}
	if j.Definition.Canonical != "" {
		c.Authority = lifecycle.ByKernel
		return lifecycle.HumanLimit, nil
	}
	if r.executors == nil {
		if r.executors, err = directory.ExecutorsOf(ctx, r.t.tx, r.conversation.Agent); err != nil {
			return 0, err
		}
	}
	server, err := r.server(j.Name, j.Definition.Route)
	if err != nil {
		return 0, err
	}
	c.Authority, c.Inbox = server.Inbox()
	if hook := r.frozen.Configuration.Hook(declaration.Event(c.Event)); hook != nil {
		return time.Duration(hook.TimeoutMs) * time.Millisecond, nil
	}
	timeout, _ = server.Announcement.Value.Serves(j.Name)
	return timeout, nil
}

// server picks the one authority for a name: its route's runner, else the agent's application, else
// its steward's providers, else the account's. It returns an executor that serves the name there.
func (r *run) server(name string, route *tool.Route) (*directory.Executor, error) {
	serves := func(e *directory.Executor) bool {
		_, ok := e.Announcement.Value.Serves(name)
		return ok
	}
	var found *directory.Executor
	if route == nil {
		found = cmp.Or(
			r.executors.Find(access.Application, serves),
			r.executors.Find(access.ToolProvider, func(e *directory.Executor) bool { return e.Mode == access.Private && serves(e) }),
			r.executors.Find(access.ToolProvider, serves))
	} else if found = r.executors.Runner(route.Runner); found == nil {
		return nil, capture.NotEligible(route.Runner)
	}
	if found == nil || !serves(found) {
		return nil, fault.New(NotServed, "no executor that this agent can reach has announced %s", fault.Quote(name))
	}
	return found, nil
}
