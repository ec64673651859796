package history

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
)

// Terms say to whom a whole replacement applies, and on what conditions.
type Terms struct {
	// Profile is the viewer unless named.
	Profile *node.ID
	Message *string
	// ExpectedSequence refuses the write unless it is the number of the latest change.
	ExpectedSequence *int
	// DryRun checks and compares, and writes nothing.
	DryRun bool
}

// Declare asks to replace an agent's configuration and its two documents.
type Declare struct {
	Terms
	declaration.Declaration
}

// Declared is the outcome of a whole replacement.
type Declared struct {
	Profile *account.Owner
	// Change is nil after a dry run.
	Change *Change
	State  State

	before *Change
}

// Declare replaces an agent's configuration and documents in one change, or reports every fault
// and changes nothing. The agent's side may.
func (s *Service) Declare(ctx context.Context, v *account.Viewer, in Declare) (*Declared, error) {
	agent, err := writable(ctx, s.r, v, in.Profile, "profile")
	if err != nil {
		return nil, err
	}
	if err := account.RequireAgent(agent.Party); err != nil {
		return nil, err
	}
	checked, err := Check(ctx, s.r, in.Declaration, nil)
	if err != nil {
		return nil, err
	}
	return s.replace(ctx, v, agent, stateOf(checked), in.Terms)
}

// Restore asks to bring back what stood after an earlier change.
type Restore struct {
	Terms

	Sequence int
}

// Restore writes again what stood after an earlier change, as a new change that is checked like any other.
func (s *Service) Restore(ctx context.Context, v *account.Viewer, in Restore) (*Declared, error) {
	owner, err := writable(ctx, s.r, v, in.Profile, "profile")
	if err != nil {
		return nil, err
	}
	then, err := database.Only(ctx, s.r, loadChanges, node.KeyOf(owner.ID, in.Sequence))
	if err != nil {
		return nil, err
	}
	if then == nil || owner.Kind == access.Workspace {
		return nil, account.NotFound("change of this profile", "sequence")
	}
	state, err := database.Only(ctx, s.r, States, then)
	if err != nil {
		return nil, err
	}
	if state.Incomplete {
		return nil, fault.New(Redacted, "a document that stood after change %d has been redacted", in.Sequence).At("sequence")
	}
	if owner.Kind == access.Agent {
		old := declaration.Declaration{Configuration: *cmp.Or(state.Configuration, &declaration.Configuration{}), PromptDocuments: state.documents()}
		checked, err := Check(ctx, s.r, old, nil)
		if err != nil {
			return nil, err
		}
		state = stateOf(checked)
	}
	return s.replace(ctx, v, owner, state, in.Terms)
}

func (s *Service) replace(ctx context.Context, v *account.Viewer, owner *account.Owner, state State, terms Terms) (*Declared, error) {
	if !terms.DryRun {
		return database.Writing(ctx, s.db, func(tx *database.Tx) (*Declared, error) { return replace(ctx, tx, v, owner, state, terms) })
	}
	owner, err := database.Only(ctx, s.r, account.CurrentOwners, owner.ID)
	if err != nil {
		return nil, err
	}
	latest, err := database.Only(ctx, s.r, Latest, owner)
	if err != nil {
		return nil, err
	}
	var faults fault.List
	faults.Add(checkMessage(terms.Message), terms.stale(latest))
	if faults != nil {
		return nil, faults
	}
	return &Declared{Profile: owner, State: state, before: latest}, nil
}

func replace(ctx context.Context, tx *database.Tx, v *account.Viewer, owner *account.Owner, state State, terms Terms) (*Declared, error) {
	p, err := begin(ctx, tx, v, owner, terms.Message)
	if err != nil {
		return nil, err
	}
	if f := terms.stale(p.before); f != nil {
		return nil, f
	}
	for _, slot := range slotsByKind[owner.Kind] {
		if _, err := p.put(ctx, slot, state.Drafts[slot]); err != nil {
			return nil, err
		}
	}
	if state.Configuration != nil {
		if err := p.configure(ctx, state.Configuration); err != nil {
			return nil, err
		}
	}
	return &Declared{Profile: owner.AtSequence(p.Sequence), Change: p.commit(), State: state, before: p.before}, nil
}

func (t Terms) stale(latest *Change) *fault.Fault {
	if t.ExpectedSequence == nil || *t.ExpectedSequence == latest.Sequence {
		return nil
	}
	return fault.New(fault.Stale, "the latest change is %d, not %d: read the profile again", latest.Sequence, *t.ExpectedSequence).At("expected_sequence")
}

// PutNamedAgent creates or replaces one of the viewer's named agents, identity and declaration in
// one transaction. It reports whether the agent is new.
func (s *Service) PutNamedAgent(ctx context.Context, v *account.Viewer, in declaration.NamedAgent) (declared *Declared, created bool, err error) {
	if err := account.RequireAgent(v.Party); err != nil {
		return nil, false, err
	}
	catalogue, err := account.Catalogue(ctx, s.r)
	if err != nil {
		return nil, false, err
	}
	recallTools(s.r, &in.Configuration)
	checked, faults := in.Check(catalogue, nil)
	if faults != nil {
		return nil, false, faults
	}
	identity := account.Identity{
		Name: in.Name, DisplayName: in.ShownName(), Description: in.Description,
		Published: in.Scope == declaration.ScopeSteward, CreateOnly: in.CreateOnly,
	}
	declared, err = database.Writing(ctx, s.db, func(tx *database.Tx) (_ *Declared, err error) {
		var agent *account.Owner
		if agent, created, err = account.Name(ctx, tx, v, identity); err != nil {
			return nil, err
		}
		return replace(ctx, tx, v, agent, stateOf(checked), Terms{})
	})
	return declared, created, err
}
