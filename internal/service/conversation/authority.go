package conversation

import (
	"cmp"
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/approval"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// NotServed fails a call to a tool that no reachable executor has announced.
const NotServed fault.Code = "tool_not_served"

// accountPool is the inbox of the account-wide providers. Any other pool is known by its circle.
const accountPool = 0

// target is what a call comes down to, and how long it may take.
type target struct {
	tool.Resolved

	timeout time.Duration
}

// address works out what a call runs as and who runs it, and notes both on the call.
func (r *run) address(ctx context.Context, c *transcript.ToolCall) (t target, err error) {
	if t.Resolved, err = r.resolve(c); err != nil {
		return t, err
	}
	if c.ResolvedName = t.Name; string(t.Arguments) != c.RawArguments {
		c.MappedArguments = string(t.Arguments)
	}
	if t.Definition.Canonical != "" {
		c.Authority, t.timeout = lifecycle.ByKernel, lifecycle.HumanLimit
		return t, nil
	}
	if r.staff == nil {
		if r.staff, err = account.StaffOf(ctx, r.t.r.Aside(), r.place.agent); err != nil {
			return t, err
		}
	}
	server, err := r.server(t.Name, t.Definition.Route)
	if err != nil {
		return t, err
	}
	c.Authority, c.Inbox = inboxOf(server)
	t.timeout, _ = server.Announcement.Value.Serves(t.Name)
	if hook := r.frozen.Configuration.Hook(declaration.Event(c.Event)); hook != nil {
		t.timeout = time.Duration(hook.TimeoutMs) * time.Millisecond
	}
	return t, nil
}

// resolve follows a call through the frozen tools. A hook's tool need not be among them.
func (r *run) resolve(c *transcript.ToolCall) (tool.Resolved, error) {
	arguments := exact.JSON(c.RawArguments)
	if c.Event == "" {
		return r.frozen.Tools.Resolve(c.Name, arguments)
	}
	for _, set := range []tool.Set{r.frozen.Configuration.Tools(), r.frozen.Tools.Set} {
		if declared, ok := set.Get(c.Name); ok && declared.Route != nil {
			return set.Resolve(c.Name, arguments)
		}
	}
	return tool.Resolved{Name: c.Name, Arguments: arguments, Calls: []approval.Call{{Name: c.Name, Arguments: arguments}}}, nil
}

// server picks the one authority for a name: its route's runner, else the agent's application, else
// the circle's providers, else the account's. It returns an executor that serves the name there.
func (r *run) server(name string, route *tool.Route) (*account.Executor, error) {
	serves := func(e *account.Executor) bool {
		_, ok := e.Announcement.Value.Serves(name)
		return ok
	}
	var found *account.Executor
	if route == nil {
		found = cmp.Or(
			r.staff.Find(access.Application, serves),
			r.staff.Find(access.ToolProvider, func(e *account.Executor) bool { return e.Mode == access.Private && serves(e) }),
			r.staff.Find(access.ToolProvider, serves))
	} else if found = r.staff.Runner(route.Runner); found == nil {
		return nil, capture.NotEligible(route.Runner)
	}
	if found == nil || !serves(found) {
		return nil, fault.New(NotServed, "no executor that this agent can reach has announced %s", fault.Quote(name))
	}
	return found, nil
}
