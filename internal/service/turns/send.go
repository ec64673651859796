package turns

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/schedule"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// SendToSession posts a message for this turn's poster, within this turn's limits.
func (m messenger) SendToSession(ctx context.Context) (any, error) {
	to, err := m.addressee(ctx)
	if err != nil {
		return nil, err
	}
	in, err := m.message(ctx, to)
	if err != nil {
		return nil, err
	}
	executions := 1
	if to.below { // its answer comes back
		executions = 2
	}
	err = m.t.charged(ctx, in, executions, func() error {
		if to.below {
			if err := m.t.answerTo(ctx, m.made, &in.Terms); err != nil {
				return err
			}
		}
		return m.t.post(ctx, to.WithAgent, in)
	})
	if in.State == lifecycle.InputTimed {
		return object{"session_id": to.PublicID, "status": "timed", "deliver_at": in.DeliverAt}, err
	}
	return object{"session_id": to.PublicID, "status": "sent"}, err
}

// message returns the input that the call sends.
func (m messenger) message(ctx context.Context, to addressee) (*transcript.Input, error) {
	text, textErr := m.text("message")
	due, err := m.dueTime()
	if err := cmp.Or(textErr, err); err != nil {
		return nil, err
	}
	heading := "A message from session " + nameOf(m.conversation.Conversation)
	if to.ID == m.ConversationID {
		heading = "A message that you sent to yourself"
	}
	in, err := m.offspring(ctx, heading+":\n\n"+text)
	if err != nil {
		return nil, err
	}
	ancestor := in.Terms.Lineage.Ancestor
	if in.Terms, err = m.termsFor(ctx, to.WithAgent, *in.Text); err != nil {
		return nil, err
	}
	in.DeliverAt, in.Terms.Steer, in.Terms.Lineage.Ancestor, in.Terms.Lineage.Sender = due, m.args.Bool("steer"), ancestor, m.ID
	if err := admission.CheckPoster(ctx, m.t.tx, to.WithAgent, in); err != nil {
		return nil, err
	}
	return in, m.frozen.Limit(ctx, m.t.tx, to.Conversation, &in.Terms.Lineage)
}

// dueTime returns when the call's message is to be delivered; nil for now.
func (m messenger) dueTime() (*time.Time, error) {
	var due time.Time
	switch delayed, dated := m.args.Has("deliver_in"), m.args.Text("deliver_at") != ""; {
	case delayed && dated:
		return nil, badArguments("give a delay or a time, not both")
	case delayed:
		due = m.t.now.Add(time.Duration(m.args.Int("deliver_in")) * time.Second)
	case !dated:
		return nil, nil
	case due.UnmarshalText([]byte(m.args.Text("deliver_at"))) != nil:
		return nil, badArguments("write the time with its offset, as it is now %s", m.t.now.Format(time.RFC3339))
	}
	if refusal := schedule.CheckInstant(due, m.t.now, nil); refusal != nil {
		return nil, refusal
	}
	return schedule.Stored(due), nil
}

// termsFor returns how a message is to run in a conversation, before this execution's limits are added.
func (r *run) termsFor(ctx context.Context, to conversation.WithAgent, text string) (terms transcript.Terms, err error) {
	var task *transcript.Post
	if to.ParentID != 0 {
		if task, err = to.Task(ctx, r.t.tx); err != nil {
			return terms, err
		}
	}
	first := optional.Value(task).Terms
	if first.Lineage.Role == "" {
		if terms, err = r.termsOfSender(ctx, to, text); err != nil {
			return terms, err
		}
	}
	if err := admission.Inherit(ctx, r.t.tx, to, &terms, terms.Snapshot != nil); err != nil || task == nil {
		return terms, err
	}
	terms.Choice, terms.ToolNames = first.Choice, bothAllow(terms.ToolNames, first.ToolNames) // a child keeps its model and its tools
	if terms.Snapshot == nil && terms.RunnerPublicID == "" && first.Lineage.Agents != nil {
		terms.RunnerPublicID = first.RunnerPublicID
	}
	return terms, nil
}

// bothAllow returns the tool names that two lists have. Nil allows all.
func bothAllow(a, b []string) []string {
	if a == nil {
		return b
	}
	return slices.DeleteFunc(slices.Clone(a), func(name string) bool { return b != nil && !slices.Contains(b, name) })
}

// termsOfSender returns the settings of the nearest turn, from this one back through those that led to it, which the
// conversation's answerer ran as itself. So a message never runs on a declaration that its poster did not choose.
func (r *run) termsOfSender(ctx context.Context, to conversation.WithAgent, text string) (none transcript.Terms, err error) {
	for r.AgentID != to.AnswererID || r.frozen.Post.Terms.Lineage.Role != "" {
		sender := r.frozen.Post.Terms.Lineage.Sender
		if sender == 0 {
			return none, nil
		}
		if r, err = r.t.run(ctx, sender); err != nil {
			return none, err
		}
	}
	in, err := r.offspring(ctx, text)
	if err != nil {
		return none, err
	}
	terms := in.Terms
	terms.Choice, terms.ApprovalMode, terms.Lineage = r.frozen.Post.Terms.Choice, "", transcript.Lineage{}
	if r.frozen.Sequence != 0 && !terms.Draft { // it is read anew, so that a message that waits long sees what has been tightened since
		return terms, r.t.carry(ctx, to, &terms, nil, "")
	}
	if r.frozen.Redacted() {
		return none, fault.New(capture.Redacted, "a text of the declaration that the message would run with has been redacted")
	}
	// The conversation gets a copy, which stays if the one that brought the declaration is erased.
	state, err := database.Only(ctx, r.t.tx, history.SnapshotStates, terms.Snapshot)
	if err == nil {
		err = r.t.carry(ctx, to, &terms, new(state.Declaration()), lifecycle.Inherited)
	}
	return terms, err
}
