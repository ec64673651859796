package ambertest

import (
	"strings"
)

func (a *App) member(token string) *Client {
	a.t.Helper()
	c := a.Client(token)
	viewer := c.Must(`{ viewer { id publicId handle } }`).Get("viewer")
	c.ID, c.PublicID, c.Handle = viewer.Get("id").Str, viewer.Get("publicId").Str, viewer.Get("handle").Str
	return c
}

// Human has the owner add a person. Any fields, such as {"role": "ADMIN"}, go into the input.
func (a *App) Human(handle string, fields ...Vars) *Client {
	a.t.Helper()
	return a.member(a.Owner.create("createHuman", "secret", Vars{"handle": handle}, fields).Get("secret").Str)
}

// Agent has a Human add an agent. Any fields, such as {"accessMode": "ACCOUNT_WIDE"}, go into the input.
func (a *App) Agent(steward *Client, handle string, fields ...Vars) *Client {
	a.t.Helper()
	return a.member(steward.create("createAgent", "secret", Vars{"handle": handle}, fields).Get("secret").Str)
}

// Executor has a member register an executor of a kind: APPLICATION, RUNNER or TOOL_PROVIDER. Any
// fields go into the input.
func (a *App) Executor(manager *Client, kind string, fields ...Vars) *Client {
	a.t.Helper()
	input := Vars{"kind": kind, "displayName": strings.ToLower(kind)}
	created := manager.create("registerExecutor", "secret executor { id publicId }", input, fields)
	c := a.Client(created.Get("secret").Str)
	c.ID, c.PublicID = created.Get("executor.id").Str, created.Get("executor.publicId").Str
	return c
}

// Workspace is a workspace's id in GraphQL, and its id in REST.
type Workspace struct{ ID, PublicID string }

// Workspace has a member create a workspace. Any fields, such as {"accessMode": "ACCOUNT_WIDE"}, go into the input.
func (a *App) Workspace(creator *Client, fields ...Vars) Workspace {
	a.t.Helper()
	created := creator.create("createWorkspace", "workspace { id publicId }", Vars{"name": "Studio"}, fields)
	return Workspace{created.Get("workspace.id").Str, created.Get("workspace.publicId").Str}
}
