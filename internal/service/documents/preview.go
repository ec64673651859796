package documents

import (
	"cmp"
	"context"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/base/textdiff"
	"github.com/amber-graph/amber/internal/rules/access"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// Trial is a text to try in a slot.
type Trial struct {
	prompt.Draft

	// Owner is the viewer unless named.
	Owner *node.ID
	Slot  prompt.Slot
}

// Preview is what a text would come to in its slot.
type Preview struct {
	Rendered string
	Tokens   int
	Diff     *textdiff.Diff
	Warnings []string
}

// PreviewPrompt checks a text as PutPrompt would, and writes nothing. It is for whoever may read the owner.
func PreviewPrompt(ctx context.Context, v *account.Viewer, in Trial) (*Preview, error) {
	owner, err := account.Find(ctx, v, *cmp.Or(in.Owner, new(v.Profile.NodeID())), "owner")
	if err != nil {
		return nil, err
	}
	if !v.CanRead(owner.Party) {
		return nil, account.Forbidden("you may not read %s", fault.Quote(owner.Name)).At("owner")
	}
	latest, err := database.Only(ctx, v.DB, history.Latest, owner)
	if err := cmp.Or(err, CheckSlot(owner, in.Slot)); err != nil {
		return nil, err
	}
	template, err := templateAfter(ctx, v.DB, latest, in.Slot)
	if err := cmp.Or(err, in.Check(in.Slot, template.VariableNames(), nil).Err()); err != nil {
		return nil, err
	}
	state, stateErr := database.Only(ctx, v.DB, history.States, latest)
	values, err := valuesFor(ctx, v, owner)
	if err := cmp.Or(stateErr, err); err != nil {
		return nil, err
	}
	const contextLines = 3
	rendered := template.Preview(in.Slot, in.Content, values)
	return &Preview{
		Rendered: rendered, Tokens: capture.NewCounter(v.DB).Count(rendered),
		Diff:     textdiff.Compare(optional.Value(state.Drafts[in.Slot]).Content, in.Content, contextLines),
		Warnings: append(prompt.Warnings(in.Slot, &in.Draft), latest.Labels.DraftWarnings()...),
	}, nil
}

// valuesFor returns the macros' values as far as the viewer and a document's owner tell them.
func valuesFor(ctx context.Context, v *account.Viewer, owner *directory.Owner) (prompt.Values, error) {
	human, err := database.Only(ctx, v.DB, directory.Owners, v.HumanID())
	values := prompt.Values{User: optional.Value(human).Name, Date: v.DB.Now().Format(time.DateOnly), ConversationKind: "conversation"}
	switch owner.Kind {
	case access.Agent:
		values.Agent = owner.Name
	case access.Workspace:
		values.Workspace = owner.Name
	case access.Human:
	}
	return values, err
}
