package rest

import (
	"net/http"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/timeline"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

type namedAgent struct {
	identity

	AgentIdentifier     string            `json:"agent_identifier"`
	StewardPublicID     string            `json:"steward_public_id"`
	Scope               declaration.Scope `json:"scope"`
	Name                string            `json:"name"`
	Description         string            `json:"description"`
	DerivedFromPublicID string            `json:"derived_from_public_id"`
	SystemPrompt        *string           `json:"system_prompt"`
}

// showAgents prints named agents, each with its current configuration and system prompt.
func showAgents(r *request, agents []*directory.Owner, states map[*directory.Owner]history.State) ([]pieces, error) {
	var ids []int64
	for _, agent := range agents {
		ids = append(ids, agent.CreatorID, agent.StewardID)
	}
	profiles, err := account.Owners(r.Context(), r.viewer, ids)
	if err != nil {
		return nil, err
	}
	shown := make([]pieces, len(agents))
	for i, agent := range agents {
		declarer := profiles[agent.CreatorID]
		a := namedAgent{
			identity: identityOf(agent), AgentIdentifier: declarer.Handle + "/" + agent.DeclaredName,
			StewardPublicID: profiles[agent.StewardID].PublicID, DerivedFromPublicID: declarer.PublicID,
			Scope: declaration.ScopeInstance, Name: agent.DeclaredName, Description: agent.Description,
		}
		if agent.Published {
			a.Scope = declaration.ScopeSteward
		}
		if draft := states[agent].Drafts[prompt.SystemPrompt]; draft != nil {
			a.SystemPrompt = &draft.Content
		}
		shown[i] = encode(a).with("configuration", configurationOf(states[agent]))
	}
	return shown, nil
}

func listAgents(r *request) (none answer, err error) {
	me := r.viewer.Profile
	lists, err := account.NamedAgents(r.Context(), r.viewer, []*directory.Owner{me})
	if err != nil {
		return none, err
	}
	states, err := timeline.Standing(r.Context(), r.viewer, lists[me])
	if err != nil {
		return none, err
	}
	shown, err := showAgents(r, lists[me], states)
	return ok(object("agents", array(shown))), err
}

// agentName returns the name in the path of a write to a named agent.
func (r *request) agentName() (string, error) {
	name := r.PathValue("name")
	if f := declaration.CheckName(name, fault.Path{"name"}); f != nil {
		return "", fault.New(fault.NotFound, "no agent can have that name: %s", f.Message)
	}
	if err := account.RequireAgent(r.viewer.Party); err != nil {
		return "", err
	}
	return name, r.unconditional("If-Match", "If-None-Match")
}

func putAgent(r *request) (none answer, err error) {
	name, err := r.agentName()
	if err != nil {
		return none, err
	}
	body, err := r.body()
	if err != nil {
		return none, err
	}
	read, missing := declaration.ReadNamedAgent(name, body)
	if missing != nil {
		return none, missing
	}
	declared, created, err := declare.NamedAgent(r.Context(), r.viewer, read)
	if err != nil {
		return none, err
	}
	shown, err := showAgents(r, []*directory.Owner{declared.Profile}, map[*directory.Owner]history.State{declared.Profile: declared.State})
	if err != nil {
		return none, err
	}
	warnings, err := declare.Warnings(r.Context(), r.viewer, declared)
	a := ok(object("agent", shown[0])).withWarnings(warnings)
	if created {
		a.status = http.StatusCreated
	}
	return a, err
}

func deleteAgent(r *request) (answer, error) {
	name, err := r.agentName()
	if err == nil {
		_, err = turns.DeleteNamedAgent(r.Context(), r.viewer, name)
	}
	return noContent, err
}
