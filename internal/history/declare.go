package history

import (
	"cmp"
	"context"
	"fmt"

	"github.com/amber-graph/amber/internal/access"
	"github.com/amber-graph/amber/internal/account"
	"github.com/amber-graph/amber/internal/database"
	"github.com/amber-graph/amber/internal/declaration"
	"github.com/amber-graph/amber/internal/fault"
	"github.com/amber-graph/amber/internal/node"
	"github.com/amber-graph/amber/internal/prompt"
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

// Check judges a declaration that stands at a path against the account's models.
func Check(ctx context.Context, r *database.Reader, d declaration.Declaration, at fault.Path) (declaration.Checked, error) {
	catalogue, err := account.Catalogue(ctx, r)
	if err != nil {
		return declaration.Checked{}, err
	}
	recallTools(r, &d.Configuration)
	checked, faults := d.Check(catalogue, at)
	return checked, faults.Err()
}

var checkedTools = database.NewCache[uint64](func(t *declaration.CheckedTools) int { return 3 * t.Size() })

// recallTools checks a list of tools only the first time that it is seen. Faulty ones are left for Check to report.
func recallTools(r *database.Reader, c *declaration.Configuration) {
	tools, err := checkedTools.One(r.Outside(), c.ToolsHash(), func() (*declaration.CheckedTools, error) {
		tools, faults := c.CheckTools(nil)
		return tools, faults.Err()
	})
	if err == nil {
		c.UseTools(tools)
	}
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

// DifferencesOf compares what was declared with what stood before.
func (s *Service) DifferencesOf(ctx context.Context, d *Declared) ([]declaration.Difference, error) {
	before, err := database.Only(ctx, s.r, States, d.before)
	return Compare(before, d.State), err
}

// Warnings lists what was lawful in a declaration but probably not meant, such as undoing another author's edit.
func (s *Service) Warnings(ctx context.Context, v *account.Viewer, d *Declared) ([]string, error) {
	differences, err := s.DifferencesOf(ctx, d)
	if err != nil {
		return nil, err
	}
	standing, err := database.Only(ctx, s.r, Revisions, d.before.Standing())
	if err != nil {
		return nil, err
	}
	var warnings []string
	if d.State.Configuration != nil {
		warnings = declaration.Warnings(d.State.Configuration)
	}
	warned := map[string]bool{}
	for _, difference := range differences {
		part, edit := difference.Path[1], node.KeyOf(d.Profile.ID, d.before.head(prompt.Slot(difference.Path[1])).Sequence)
		if difference.Path[0] == "configuration" && standing != nil {
			part, edit = "configuration", standing.ChangeKey()
		}
		if warned[part] || edit == (node.Key{}) {
			continue
		}
		warned[part] = true
		author, err := s.authorOf(ctx, edit)
		if err != nil {
			return nil, err
		}
		if author.ID != v.ID {
			warnings = append(warnings, fmt.Sprintf("this overwrites %s's edit of the %s in change %d", author.Handle, part, edit.Number))
		}
	}
	return warnings, nil
}

func (s *Service) authorOf(ctx context.Context, change node.Key) (*account.Owner, error) {
	c, err := database.Only(ctx, s.r, loadChanges, change)
	if err != nil {
		return nil, err
	}
	return database.Only(ctx, s.r, account.Owners, c.AuthorID)
}

// Standing returns what stands for each owner that the viewer may read.
func (s *Service) Standing(ctx context.Context, v *account.Viewer, owners []*account.Owner) (map[*account.Owner]State, error) {
	latest, err := Latest(ctx, s.r, readableOwners(v, owners))
	if err != nil {
		return nil, err
	}
	return database.Follow(ctx, s.r, database.Keys(latest), func(o *account.Owner) *Change { return latest[o] }, States)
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
