// Package declare holds the use cases that replace an agent's configuration and documents as a whole.
package declare

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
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

// Request asks to replace an agent's configuration and its two documents.
type Request struct {
	Terms
	declaration.Declaration
}

// Declared is the outcome of a whole replacement.
type Declared struct {
	Profile *directory.Owner
	// Change is nil after a dry run.
	Change *history.Change
	State  history.State

	before *history.Change
	// restored is the change whose state it brought back, if it is a restore.
	restored int
}

// Configuration replaces an agent's configuration and documents in one change, or reports every fault
// and changes nothing. Whoever manages the agent may.
func Configuration(ctx context.Context, v *account.Viewer, in Request) (*Declared, error) {
	agent, err := account.Writable(ctx, v, in.Profile, "profile")
	if err != nil {
		return nil, err
	}
	if err := account.RequireAgent(agent.Party); err != nil {
		return nil, err
	}
	checked, err := Check(ctx, v.DB, in.Declaration, nil)
	if err != nil {
		return nil, err
	}
	return apply(ctx, v, agent, history.StateOf(checked), in.Terms)
}

// RestoreRequest asks to bring back what stood after an earlier change.
type RestoreRequest struct {
	Terms

	Sequence int
}

// Restore writes again what stood after an earlier change, as a new change that is checked like any other.
func Restore(ctx context.Context, v *account.Viewer, in RestoreRequest) (*Declared, error) {
	owner, err := account.Writable(ctx, v, in.Profile, "profile")
	if err != nil {
		return nil, err
	}
	state, err := stateAfter(ctx, v.DB, owner, in.Sequence, fault.Path{"sequence"})
	if err != nil {
		return nil, err
	}
	declared, err := apply(ctx, v, owner, state, in.Terms)
	if err == nil {
		declared.restored = in.Sequence
	}
	return declared, err
}

// stateAfter returns what stood after a change, if it could be declared today.
func stateAfter(ctx context.Context, r database.Reader, owner *directory.Owner, sequence int, at fault.Path) (none history.State, err error) {
	then, err := database.Only(ctx, r, history.Changes, node.KeyOf(owner.ID, sequence))
	if err != nil {
		return none, err
	}
	if then == nil || owner.Kind == access.Workspace {
		return none, account.NotFound("change of this profile", at...)
	}
	state, err := database.Only(ctx, r, history.States, then)
	if err != nil {
		return none, err
	}
	if state.Incomplete() {
		return none, fault.New(history.Redacted, "a text that stood after change %d has been redacted", sequence).At(at...)
	}
	if owner.Kind != access.Agent {
		return state, nil
	}
	old := declaration.Declaration{Configuration: *cmp.Or(state.Configuration, &declaration.Configuration{}), PromptDocuments: state.Declaration().PromptDocuments}
	checked, err := Check(ctx, r, old, nil)
	return history.StateOf(checked), err
}

func apply(ctx context.Context, v *account.Viewer, owner *directory.Owner, state history.State, terms Terms) (*Declared, error) {
	if !terms.DryRun {
		return database.Writing(ctx, v.DB, []database.Lock{owner.ChangeLock()}, func(tx *database.Tx) (*Declared, error) {
			return replace(ctx, tx, v, owner, state, terms)
		})
	}
	owner, err := database.Only(ctx, v.DB, directory.CurrentOwners, owner.ID)
	if err != nil {
		return nil, err
	}
	latest, err := database.Only(ctx, v.DB, history.Latest, owner)
	if err != nil {
		return nil, err
	}
	var faults fault.List
	faults.Add(history.CheckMessage(terms.Message), terms.stale(latest))
	if faults != nil {
		return nil, faults
	}
	return &Declared{Profile: owner, State: state, before: latest}, nil
}

func replace(ctx context.Context, tx *database.Tx, v *account.Viewer, owner *directory.Owner, state history.State, terms Terms) (*Declared, error) {
	p, err := history.Begin(ctx, tx, owner, v.Author(terms.Message))
	if err != nil {
		return nil, err
	}
	if f := terms.stale(p.Before); f != nil {
		return nil, f
	}
	if state.Configuration != nil { // first, as in a snapshot: two writers of the same new content wait for each other
		if err := p.Configure(ctx, state.Configuration); err != nil {
			return nil, err
		}
	}
	for _, slot := range history.SlotsOf(owner.Kind) {
		if _, err := p.Put(ctx, slot, state.Drafts[slot]); err != nil {
			return nil, err
		}
	}
	change, err := p.Finish(ctx)
	return &Declared{Profile: owner.AtSequence(p.Sequence), Change: change, State: state, before: p.Before}, err
}

func (t Terms) stale(latest *history.Change) *fault.Fault {
	if t.ExpectedSequence == nil || *t.ExpectedSequence == latest.Sequence {
		return nil
	}
	return fault.New(fault.Stale, "the latest change is %d, not %d: read the profile again", latest.Sequence, *t.ExpectedSequence).At("expected_sequence")
}

// NamedAgent creates or replaces one of the viewer's named agents, identity and declaration in
// one transaction. It reports whether the agent is new.
func NamedAgent(ctx context.Context, v *account.Viewer, in declaration.NamedAgent) (declared *Declared, created bool, err error) {
	if err := account.RequireAgent(v.Party); err != nil {
		return nil, false, err
	}
	catalogue, err := directory.Catalogue(ctx, v.DB)
	if err != nil {
		return nil, false, err
	}
	recallTools(v.DB, &in.Configuration)
	checked, faults := in.Check(catalogue, nil)
	if faults != nil {
		return nil, false, faults
	}
	identity := account.Identity{
		Name: in.Name, DisplayName: in.ShownName(), Description: in.ShownDescription(),
		Published: in.Scope == declaration.ScopeSteward, CreateOnly: in.CreateOnly,
	}
	declared, err = database.Writing(ctx, v.DB, []database.Lock{database.AccountLock}, func(tx *database.Tx) (_ *Declared, err error) {
		var agent *directory.Owner
		if agent, created, err = account.Name(ctx, tx, v, identity); err != nil {
			return nil, err
		}
		return replace(ctx, tx, v, agent, history.StateOf(checked), Terms{})
	})
	return declared, created, err
}
