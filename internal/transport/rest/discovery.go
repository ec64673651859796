package rest

import (
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/directory"
)

// A page of executors ends at whichever of these it reaches first.
const (
	maxListed      = 100
	maxListedBytes = 8 << 20
)

var assignmentScopes = map[access.Mode]string{access.Private: "user_private", access.AccountWide: "account_wide"}

// discovered prints an executor with what it announced. Nexus's client raises on a tool that has no
// effect_profile, and on an environment that is not an object.
func discovered(e *directory.Executor, credentials account.Credentials) pieces {
	environment := e.Environment()
	if environment.Kind() != '{' {
		environment = exact.JSON("null")
	}
	return encode(executorOf(e, credentials)).
		with("assignment_scope", encode(assignmentScopes[e.Mode])).
		with("served_tools", pieces{exact.Array(collect.Map(e.Tools(), tool.WithEffectProfile))}).
		with("served_documents", pieces{exact.Array(e.Documents())}).
		with("environment", pieces{environment})
}

func getExecutor(r *request) (none answer, err error) {
	e, err := account.DiscoverOne(r.Context(), r.viewer, r.PathValue("public_id"))
	if err != nil {
		return none, err
	}
	credentials, err := account.CredentialsOf(r.Context(), r.viewer, e)
	return ok(object("executor", discovered(e, credentials[e.ID]))), err
}

func listExecutors(r *request) (none answer, err error) {
	in := account.Discovery{Limit: maxListed + 1}
	if in.Kind, err = filter(r, "kind", access.Runner, access.ToolProvider); err != nil {
		return none, err
	}
	if after := r.URL.Query().Get("after"); after != "" {
		if in.After = node.Parse(after); in.After.Row(node.Executor) == 0 {
			return none, fault.New(fault.BadRequest, `"after" takes the next_after of the page before, not %s`, fault.Quote(after))
		}
	}
	found, err := account.Discover(r.Context(), r.viewer, in)
	if err != nil {
		return none, err
	}
	page := firstPage(found)
	var next *string
	if len(page) < len(found) {
		next = new(page[len(page)-1].NodeID().String())
	}
	credentials, err := account.CredentialsOf(r.Context(), r.viewer, page...)
	listed := collect.Map(page, func(e *directory.Executor) pieces { return discovered(e, credentials[e.ID]) })
	return ok(object("executors", array(listed)).with("pagination", object("next_after", encode(next)))), err
}

func firstPage(executors []*directory.Executor) []*directory.Executor {
	size := 0
	for i, e := range executors {
		if i == maxListed || size >= maxListedBytes {
			return executors[:i]
		}
		size += len(e.Announcement.JSON)
	}
	return executors
}
