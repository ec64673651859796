package capture

import (
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/provider"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// The codes with which a runner is refused.
const (
	RunnerNotDeclared fault.Code = "runner_not_declared"
	RunnerNotEligible fault.Code = "runner_not_eligible"
)

// Tools are what a turn may call, and the runners around it.
type Tools struct {
	*toolset

	Environment exact.JSON
}

// toolset is a set of tools with what is costly to derive from it, each derived once.
type toolset struct {
	tool.Set

	digest string
	names  provider.Names
	bytes  int
	cost   counted[int]
}

func (t *toolset) tokens(counter Counter) int {
	return t.cost.get(counter, func(count func(string) int) int {
		return count(string(provider.Format1Tools(provider.OpenAIChat, t.Offered())))
	})
}

var toolsets = database.NewCache[[2]string](func(t *toolset) int { return 2 * t.bytes })

// narrowed returns the tools of a set, which is known by the given digest, that have one of names; all if names is nil.
func narrowed(r database.Reader, set tool.Set, digest string, names []string) (*toolset, error) {
	key := [2]string{digest}
	if names != nil {
		key[1] = exact.Digest(exact.Marshal(names))
	}
	return toolsets.Derive(r, key, func() (*toolset, error) {
		kept, faults := set.Narrow(names, fault.Path{"tool_names"})
		stored := kept.JSON()
		return &toolset{Set: kept, digest: exact.Digest(stored), names: provider.NewNames(kept.Names()), bytes: len(stored)}, faults.Err()
	})
}

// environment describes the runners of a turn.
type environment struct {
	Selected *string `json:"default_runner_executor_public_id"`
	// Executors are the selected runner and those that tools are routed to.
	Executors  []runner `json:"executors"`
	Candidates []runner `json:"runner_candidates"`
}

type runner struct {
	PublicID    string     `json:"runner_executor_public_id"`
	DisplayName string     `json:"display_name"`
	Environment exact.JSON `json:"environment"`
}

// lead returns the selected runner's environment; nil if there is nothing to say.
func (e environment) lead() exact.JSON {
	if e.Selected == nil || string(e.Executors[0].Environment) == "{}" {
		return nil
	}
	return e.Executors[0].Environment
}

var (
	sets          = content.NewKind(tool.ParseSet)
	environments  = content.NewKind(content.Decode[environment])
	noEnvironment = content.Encode(environment{})
	assemblies    = database.NewCache[[3]string](func(set *content.Value[tool.Set]) int { return 2 * len(set.JSON) })
)

// assembly is a configuration's tools with their imports, before an input narrows them.
type assembly struct {
	// imported is nil if the declared tools serve as they are.
	imported    *content.Value[tool.Set]
	environment *content.Value[environment]
}

func (a assembly) tools(r database.Reader, c *declaration.Configuration, names []string) (*Tools, error) {
	set, digest := c.Tools(), c.Digest()
	if a.imported != nil {
		set, digest = a.imported.Value, a.imported.Digest
	}
	t, err := narrowed(r, set, digest, names)
	return &Tools{t, a.environment.JSON}, err
}

// assemble joins a configuration's declared tools, its kernel tools and those of the selected runner, if any.
func assemble(ctx context.Context, r database.Reader, agent *directory.Owner, c *declaration.Configuration, selectedID string) (assembly, error) {
	a := assembly{environment: noEnvironment}
	key := [3]string{c.Digest()}
	var imports *tool.Runner
	if routed := c.Tools().Runners(); selectedID != "" || len(routed)+len(c.RunnerExecutorPublicIDs) > 0 {
		executors, err := directory.ExecutorsOf(ctx, r, agent)
		if err != nil {
			return a, err
		}
		if a.environment, err = describe(executors, c.RunnerExecutorPublicIDs, routed, selectedID); err != nil {
			return a, err
		}
		if selected := executors.Runner(selectedID); selected != nil {
			imports = &tool.Runner{PublicID: selected.PublicID, Announcement: selected.Announcement.Value}
			key[1], key[2] = selected.PublicID, selected.Announcement.Digest
		}
	}
	if imports == nil && len(c.KernelTools) == 0 && c.DelegationCatalog == nil && c.Tools().Plain() {
		return a, nil
	}
	var err error
	a.imported, err = assemblies.Derive(r, key, func() (*content.Value[tool.Set], error) {
		set, err := tool.Assemble(c.Tools(), c.KernelTools, imports, c.RunnerToolNames)
		if c.DelegationCatalog != nil {
			set = set.Noting(tool.Spawn, c.RolesNote())
		}
		return content.NewValue(set, set.JSON()), err
	})
	return a, err
}

func describe(executors directory.Executors, declared, routed []string, selectedID string) (*content.Value[environment], error) {
	var e environment
	if selectedID != "" {
		if !ListsRunner(declared, selectedID) {
			return nil, fault.New(RunnerNotDeclared, "the runner %s is not among the configuration's runner_executor_public_ids", fault.Quote(selectedID))
		}
		e.Selected, routed = &selectedID, slices.Concat([]string{selectedID}, routed)
	}
	for _, id := range collect.Distinct(routed) {
		executor := executors.Runner(id)
		if executor == nil {
			return nil, NotEligible(id)
		}
		e.Executors = append(e.Executors, runnerOf(executor))
	}
	for _, id := range declared {
		if executor := executors.Runner(id); executor != nil {
			e.Candidates = append(e.Candidates, runnerOf(executor))
		}
	}
	return content.Encode(e), nil
}

// RunnerPublicID returns the public id of the runner that an input's field names; "" if it names none.
func RunnerPublicID(ctx context.Context, r database.Reader, agent *directory.Owner, id *node.ID) (string, error) {
	if id == nil {
		return "", nil
	}
	executors, err := directory.ExecutorsOf(ctx, r, agent)
	if err != nil {
		return "", err
	}
	if e := executors.Find(access.Runner, func(e *directory.Executor) bool { return e.NodeID() == *id }); e != nil {
		return e.PublicID, nil
	}
	return "", NotEligible(id.String()).At("runner")
}

// NotEligible refuses a runner that the agent cannot reach, in the same words whether or not it exists.
func NotEligible(publicID string) *fault.Fault {
	return fault.New(RunnerNotEligible, "this agent can reach no runner %s", fault.Quote(publicID))
}

func runnerOf(e *directory.Executor) runner {
	return runner{e.PublicID, e.DisplayName, e.Environment()}
}

// ListsRunner reports whether a runner is among a configuration's.
func ListsRunner(runners []string, publicID string) bool {
	return slices.ContainsFunc(runners, func(id string) bool { return strings.EqualFold(id, publicID) })
}
