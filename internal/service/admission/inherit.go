package admission

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Inherit holds an input for a child to the limits that the child was opened with. If a role answers
// the child, it answers the input too, unless that carries or names another declaration.
func Inherit(ctx context.Context, r database.Reader, conv conversation.WithAgent, terms *transcript.Terms, carries bool) error {
	if conv.ParentID == 0 {
		return nil
	}
	task, err := conv.Task(ctx, r)
	if task == nil {
		return cmp.Or[error](err, fault.Path{"conversation"}.Invalid("this conversation's task never started, so it takes no input"))
	}
	first, from := task.Terms, task.Terms.Lineage
	terms.Lineage = transcript.Lineage{MemoryCap: from.MemoryCap, Subtree: from.Subtree, Rules: from.Rules, Agents: from.Agents}
	terms.ApprovalMode = terms.ApprovalMode.Tighten(first.ApprovalMode)
	if carries || terms.Label != "" || terms.Draft {
		return nil
	}
	if from.Role != "" {
		terms.Snapshot, terms.Source, terms.RunnerPublicID = first.Snapshot, first.Source, cmp.Or(terms.RunnerPublicID, first.RunnerPublicID)
		terms.Lineage.Role, terms.Lineage.Sequence, terms.Lineage.Label = from.Role, from.Sequence, from.Label
	}
	if (from.Role != "" || from.Agents != nil) && terms.Choice.IsZero() { // a role or a named agent may have no model of its own
		terms.Choice = first.Choice
	}
	return nil
}
