package turns

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/amber-graph/amber/ent"
	entconversation "github.com/amber-graph/amber/ent/conversation"
	"github.com/amber-graph/amber/ent/owner"
	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

const maxLabel = 128

// DelegateTask opens a child that runs under all of this execution's limits.
func (m messenger) DelegateTask(ctx context.Context) (any, error) {
	job, err := m.task(ctx)
	if err != nil {
		return nil, err
	}
	if m.args.Has("tools") {
		job.input.Terms.ToolNames = m.args.List("tools")
		if _, faults := m.frozen.Tools.Narrow(job.input.Terms.ToolNames, fault.Path{"tools"}); faults != nil {
			return nil, faults
		}
	}
	return m.open(ctx, job)
}

// SpawnSession opens a child that can be addressed by a label, and that another declaration may answer.
func (m messenger) SpawnSession(ctx context.Context) (any, error) {
	job, err := m.task(ctx)
	if err != nil {
		return nil, err
	}
	if job.label, err = m.label(ctx); err != nil {
		return nil, err
	}
	c := m.frozen.Configuration
	switch role := c.Role(m.args.Text("declaration")); {
	case role != nil && m.args.Text("agent") == "":
		err = m.giveToRole(&job, role)
	case c.DelegationCatalog != nil:
		err = badArguments("name a role, and no agent. %s", c.RolesNote())
	case m.args.Text("declaration") != "":
		err = badArguments("there are no roles, so name none")
	case m.args.Text("agent") != "":
		err = m.giveToAgent(ctx, &job, m.args.Text("agent"))
	}
	if err != nil {
		return nil, err
	}
	return m.open(ctx, job)
}

// task returns the call's prompt as a task for a copy of this execution.
func (m messenger) task(ctx context.Context) (task, error) {
	text, err := m.text("prompt")
	if err != nil {
		return task{}, err
	}
	in, err := m.offspring(ctx, text)
	if err == nil && in.Terms.RunnerPublicID != "" { // the runner may have announced more since
		in.Terms.ToolNames = append([]string{}, m.frozen.Tools.Names()...)
	}
	return task{input: in, call: m.made}, err
}

// label returns the call's label, if it has one that can be told from every other address.
func (m messenger) label(ctx context.Context) (*string, error) {
	label := m.args.Text("label")
	if label == "" {
		return nil, nil
	}
	if label == toSelf || label == toParent || uuid.Validate(label) == nil || fault.Text(nil, label, maxLabel) != nil {
		return nil, badArguments("a label has at most %d characters, and is neither an id nor %q nor %q", maxLabel, toSelf, toParent)
	}
	taken, err := database.From[ent.Conversation](transcript.ChildrenOf(m.ConversationID), entconversation.Title(label)).Exists(ctx, m.t.tx)
	if taken {
		return nil, fault.New(fault.NameTaken, "a child has the label %s already: send to it, or choose another", fault.Quote(label))
	}
	return &label, err
}

func (m messenger) giveToRole(job *task, role *declaration.Role) error {
	declared, err := role.Declared(m.frozen.Configuration.DelegationCatalog)
	if err != nil {
		return err
	}
	from := job.input.Terms.Lineage
	m.handOver(job, declared.Configuration, role.ModelMode)
	to := &job.input.Terms.Lineage
	job.role, to.Role, to.Sequence, to.Label = &declared, role.Name, from.Sequence, from.Label
	return nil
}

func (m messenger) giveToAgent(ctx context.Context, job *task, name string) (err error) {
	named, err := directory.ReadOwners(ctx, m.t.tx, owner.CreatorID(m.AgentID), owner.DefinitionNEQ(""), owner.RemovedAtIsNil(), owner.ByHandle())
	if err != nil {
		return err
	}
	i := slices.IndexFunc(named, func(o *directory.Owner) bool { return o.DeclaredName == name })
	if i < 0 {
		names := collect.Map(named, func(o *directory.Owner) string { return o.DeclaredName })
		return fault.New(fault.NotFound, "you have no named agent %s; you have %s", fault.Quote(name), cmp.Or(fault.QuoteSome(names), "none"))
	}
	job.answerer = named[i]
	child, err := m.t.childOf(ctx, m.conversation, *job)
	if err != nil {
		return err
	}
	c, err := capture.ConfigurationFor(ctx, m.t.tx, child.Conversation, child.Agent, transcript.Terms{})
	if err == nil {
		m.handOver(job, c, declaration.ModelOfRole)
	}
	return err
}

// handOver makes a task one for another configuration. The task keeps this execution's limits. It keeps the runner
// if the configuration lists it, and the model if the mode says so or the configuration has none.
func (m messenger) handOver(job *task, c *declaration.Configuration, mode declaration.ModelMode) {
	own := job.input.Terms
	terms := transcript.Terms{Lineage: transcript.Lineage{Ancestor: own.Lineage.Ancestor, Sender: own.Lineage.Sender}}
	if mode == declaration.ModelOfCaller || c.DefaultModel == nil {
		if terms.Choice = own.Choice; len(c.FallbackModels) > 0 {
			terms.Choice.FallbackModels = nil
		}
	}
	if capture.ListsRunner(c.RunnerExecutorPublicIDs, own.RunnerPublicID) {
		terms.RunnerPublicID = own.RunnerPublicID
	}
	job.input.Terms, job.limitedBy = terms, m.frozen
}

// open opens the child of a task, on the call's model if that names one. The fallbacks keep their constraint.
func (m messenger) open(ctx context.Context, job task) (any, error) {
	if choice, ref := &job.input.Terms.Choice, m.args.Text("model"); ref != "" && ref != optional.Value(choice.Model) {
		*choice = model.Choice{Model: &ref, ModelSelection: choice.ModelSelection, FallbackModels: choice.FallbackModels}
		if _, err := admission.Plan(ctx, m.t.tx, *choice, nil); err != nil {
			return nil, err
		}
	}
	executions := 2 // the child's, and that of its answer
	if m.args.Bool("wait") {
		executions = 1
	}
	var result any
	err := m.t.charged(ctx, job.input, executions, func() error {
		child, err := m.t.openChild(ctx, m.conversation, job)
		if err == nil && !m.args.Bool("wait") {
			result = object{"session_id": child.PublicID, "status": "started"}
		}
		return err
	})
	return result, err
}
