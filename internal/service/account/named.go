package account

import (
	"context"
	"strconv"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
)

// Identity is what a declarer says of a named agent beside its configuration.
type Identity struct {
	Name, DisplayName, Description string
	Published                      bool
	// CreateOnly refuses to replace an agent of that name, or to bring one back.
	CreateOnly bool
}

// Name creates, updates or brings back the viewer's named agent. It reports whether the agent is new.
// tx must hold database.AccountLock.
func Name(ctx context.Context, tx *database.Tx, v *Viewer, id Identity) (agent *directory.Owner, created bool, err error) {
	if err := requirePresent(ctx, tx, v); err != nil {
		return nil, false, err
	}
	agent, err = directory.FindOwner(ctx, tx, owner.CreatorID(v.ID), owner.Definition(id.Name))
	switch {
	case err != nil:
		return nil, false, err
	case agent == nil:
		agent, err = createNamed(ctx, tx, v, id)
		return agent, true, err
	case agent.RemovedAt != nil && id.CreateOnly:
		return nil, false, fault.New(fault.NameTaken, "you have deleted an agent named %q; only a plain put brings it back", id.Name).At("name")
	case id.CreateOnly:
		return nil, false, fault.New(fault.NameTaken, "you already have an agent named %q", id.Name).At("name")
	case agent.RemovedAt == nil && agent.Name == id.DisplayName && agent.Description == id.Description && agent.Published == id.Published:
		return agent, false, nil
	}
	agent.Name, agent.Description, agent.Published, agent.RemovedAt = id.DisplayName, id.Description, id.Published, nil
	renamed := ent.OwnerUpdate{}.SetName(agent.Name).SetFolded(searchable(agent.Handle, agent.Name)).
		SetDescription(agent.Description).SetPublished(agent.Published).SetRemovedAt(nil)
	if _, err := tx.Update(ctx, renamed, owner.ID(agent.ID)); err != nil {
		return nil, false, err
	}
	return agent, false, tx.NextEpoch(ctx)
}

func createNamed(ctx context.Context, tx *database.Tx, v *Viewer, id Identity) (*directory.Owner, error) {
	handle, err := freeHandle(ctx, tx, id.Name)
	if err != nil {
		return nil, err
	}
	return insertOwner(ctx, tx, ent.Owner{
		Kind: access.Agent, Role: access.Member, AccessMode: access.Private, StewardID: v.StewardID, CreatorID: v.ID,
		Handle: &handle, Name: id.DisplayName, Definition: id.Name, Description: id.Description, Published: id.Published,
	})
}

// freeHandle returns the first of name, name-2, name-3… that no one has, cutting name to fit.
func freeHandle(ctx context.Context, tx *database.Tx, name string) (string, error) {
	const longestSuffix = len("-1000000")
	stem := name[:min(len(name), declaration.MaxName-longestSuffix)]
	taken, err := database.Index(ctx, tx, database.From[ent.Owner](owner.HandleGTE(stem), owner.HandleLT(stem+"~")).Only(owner.FieldHandle),
		func(row ent.Owner) (string, bool) { return *row.Handle, true })
	handle := name
	for n := 2; taken[handle]; n++ {
		suffix := "-" + strconv.Itoa(n)
		handle = name[:min(len(name), declaration.MaxName-len(suffix))] + suffix
	}
	return handle, err
}

// DeleteNamedAgent hides one of the viewer's named agents. Declaring the name again brings it back, history and all.
func DeleteNamedAgent(ctx context.Context, v *Viewer, name string) (*directory.Owner, error) {
	if err := RequireAgent(v.Party); err != nil {
		return nil, err
	}
	if !isHandle(name) {
		return nil, NotFound("named agent", "name")
	}
	return administer(ctx, v, func(tx *database.Tx) (*directory.Owner, error) {
		agent, err := directory.FindOwner(ctx, tx, owner.CreatorID(v.ID), owner.Definition(name), owner.RemovedAtIsNil())
		if err != nil {
			return nil, err
		}
		if agent == nil {
			return nil, NotFound("named agent", "name")
		}
		return remove(ctx, tx, agent)
	})
}

// RequireAgent refuses anything but an agent.
func RequireAgent(p access.Party) error {
	if p.Kind == access.Agent {
		return nil
	}
	return fault.New(fault.NotAgent, "only an agent has a configuration or named agents: use an agent's token, or name one of yours")
}

// NamedAgents lists, for each profile, the present named agents that it declared or stewards or
// that are published to it, as far as the viewer may read them. They are sorted by handle.
func NamedAgents(ctx context.Context, v *Viewer, profiles []*directory.Owner) (map[*directory.Owner][]*directory.Owner, error) {
	humans := collect.Map(profiles, (*directory.Owner).HumanID)
	agents, err := directory.ReadOwners(ctx, v.DB, database.In(owner.FieldStewardID, humans), owner.DefinitionNEQ(""), owner.RemovedAtIsNil(), owner.ByHandle())
	lists := map[*directory.Owner][]*directory.Owner{}
	for _, profile := range profiles {
		for _, agent := range agents {
			listed := profile.ID != agent.ID && profile.HumanID() == agent.HumanID() && (agent.Published || profile.Manages(agent.Party))
			if listed && v.CanRead(agent.Party) {
				lists[profile] = append(lists[profile], agent)
			}
		}
	}
	return lists, err
}

// Definition is what a declarer said of a named agent.
type Definition struct {
	Name, Description string
	Scope             declaration.Scope
	DeclarerID        int64
}

// Definition returns what was said of o if it is a named agent that the viewer may read, and else nil.
func (v *Viewer) Definition(o *directory.Owner) *Definition {
	if o.DeclaredName == "" || !v.CanRead(o.Party) {
		return nil
	}
	d := &Definition{o.DeclaredName, o.Description, declaration.ScopeInstance, o.CreatorID}
	if o.Published {
		d.Scope = declaration.ScopeSteward
	}
	return d
}
