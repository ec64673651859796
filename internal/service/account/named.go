package account

import (
	"context"
	"slices"
	"strconv"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/store/database"
)

// Identity is what a declarer says of a named agent beside its configuration.
type Identity struct {
	Name, DisplayName, Description string
	Published                      bool
	// CreateOnly refuses to replace a present agent of that name.
	CreateOnly bool
}

// Name creates, updates or brings back the viewer's named agent. It reports whether the agent is new.
func Name(ctx context.Context, tx *database.Tx, v *Viewer, id Identity) (agent *Owner, created bool, err error) {
	if err := lockMembers(ctx, tx, v); err != nil {
		return nil, false, err
	}
	agent, err = findOwner(ctx, &tx.Reader, owner.CreatorID(v.ID), owner.Definition(id.Name))
	switch {
	case err != nil:
		return nil, false, err
	case agent == nil:
		agent, err = createNamed(ctx, tx, v, id)
		return agent, true, err
	case agent.RemovedAt == nil && id.CreateOnly:
		return nil, false, fault.New(fault.NameTaken, "you already have an agent named %q", id.Name).At("name")
	case agent.RemovedAt == nil && agent.Name == id.DisplayName && agent.Description == id.Description && agent.Published == id.Published:
		return agent, false, nil
	}
	agent.Name, agent.Description, agent.Published, agent.RemovedAt = id.DisplayName, id.Description, id.Published, nil
	err = tx.Owner.Update().Where(owner.ID(agent.ID)).SetName(agent.Name).SetFolded(searchable(agent.Handle, agent.Name)).
		SetDescription(agent.Description).SetPublished(agent.Published).ClearRemovedAt().Exec(ctx)
	if err != nil {
		return nil, false, err
	}
	return agent, false, tx.NextEpoch(ctx)
}

func createNamed(ctx context.Context, tx *database.Tx, v *Viewer, id Identity) (*Owner, error) {
	handle, err := freeHandle(ctx, tx, id.Name)
	if err != nil {
		return nil, err
	}
	party := access.Party{
		Kind: access.Agent, Role: access.Member, Mode: access.Private,
		StewardID: v.StewardID, CreatorID: v.ID, Published: id.Published,
	}
	row, err := newOwner(tx, party, handle, id.DisplayName).SetDefinition(id.Name).SetDescription(id.Description).Save(ctx)
	if err != nil {
		return nil, err
	}
	return current(row), nil
}

// freeHandle returns the first of name, name-2, name-3… that no one has, cutting name to fit.
func freeHandle(ctx context.Context, tx *database.Tx, name string) (string, error) {
	const longestSuffix = len("-1000000")
	stem := name[:min(len(name), maxHandle-longestSuffix)]
	taken, err := tx.Owner.Query().Where(owner.HandleGTE(stem), owner.HandleLT(stem+"~")).
		Order(ent.Asc(owner.FieldHandle)).Select(owner.FieldHandle).Strings(ctx)
	handle := name
	for n := 2; err == nil; n++ {
		if _, found := slices.BinarySearch(taken, handle); !found {
			break
		}
		suffix := "-" + strconv.Itoa(n)
		handle = name[:min(len(name), maxHandle-len(suffix))] + suffix
	}
	return handle, err
}

// DeleteNamedAgent hides one of the viewer's named agents. Declaring the name again brings it back, history and all.
func (s *Service) DeleteNamedAgent(ctx context.Context, v *Viewer, name string) (*Owner, error) {
	if err := RequireAgent(v.Party); err != nil {
		return nil, err
	}
	if !isHandle(name) {
		return nil, NotFound("named agent", "name")
	}
	return administer(ctx, s.db, v, func(tx *database.Tx) (*Owner, error) {
		agent, err := findOwner(ctx, &tx.Reader, owner.CreatorID(v.ID), owner.Definition(name), owner.RemovedAtIsNil())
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
// that are published to its circle, as far as the viewer may read them. They are sorted by handle.
func (s *Service) NamedAgents(ctx context.Context, v *Viewer, profiles []*Owner) (map[*Owner][]*Owner, error) {
	circles := collect.Map(profiles, (*Owner).HumanID)
	rows, err := s.db.Owner.Query().Where(database.In(owner.FieldStewardID, circles), owner.DefinitionNEQ(""), owner.RemovedAtIsNil()).
		Order(ent.Asc(owner.FieldHandle)).All(ctx)
	agents := collect.Map(rows, current)
	lists := map[*Owner][]*Owner{}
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
func (v *Viewer) Definition(o *Owner) *Definition {
	if o.DeclaredName == "" || !v.CanRead(o.Party) {
		return nil
	}
	d := &Definition{o.DeclaredName, o.Description, declaration.ScopeInstance, o.CreatorID}
	if o.Published {
		d.Scope = declaration.ScopeSteward
	}
	return d
}
