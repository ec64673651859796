package turns

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// A task is what a delegation, a spawn or a schedule gives to a new child.
type task struct {
	input *transcript.Input
	// answerer is nil for the parent's.
	answerer *directory.Owner
	label    *string
	// role is the declaration that the child takes, if it takes one.
	role *declaration.Checked
	// limitedBy is set if the child's own rules are not those of the turn that opens it.
	limitedBy *capture.Frozen
	// call is the one that opens it, if any does.
	call *transcript.ToolCall
}

func checkDepth(parent conversation.WithAgent) error {
	if parent.Depth >= maxDepth {
		return fault.New(DelegationLimit, "children go at most %d deep, so this conversation can have none", maxDepth)
	}
	return nil
}

// childOf returns the conversation that a task is to run in, before that is stored. It has its parent's members and end user.
func (t *transition) childOf(ctx context.Context, parent conversation.WithAgent, job task) (conversation.WithAgent, error) {
	c := *parent.Conversation
	c.ParentID, c.RootID, c.Depth, c.Title, c.ScheduleID = parent.ID, parent.Top(), parent.Depth+1, job.label, job.input.Terms.Lineage.Schedule
	if job.answerer == nil {
		return conversation.WithAgent{Conversation: &c, Agent: parent.Agent}, nil
	}
	participants, err := directory.Owners(ctx, t.tx, c.Participants)
	c.AnswererID, c.Label = job.answerer.ID, "" // a release's label belongs to one agent
	c.SetReaders(job.answerer, collect.Map(c.Participants, func(id int64) *directory.Owner { return participants[id] }))
	return conversation.WithAgent{Conversation: &c, Agent: job.answerer}, err
}

// openChild opens a conversation below another, and posts a task there.
func (t *transition) openChild(ctx context.Context, parent conversation.WithAgent, job task) (child conversation.WithAgent, err error) {
	if child, err = t.childOf(ctx, parent, job); err != nil {
		return child, err
	}
	if err := cmp.Or(checkDepth(parent), admission.CheckPoster(ctx, t.tx, child, job.input)); err != nil {
		return child, err
	}
	if child.Conversation, err = child.Insert(ctx, t.tx); err != nil {
		return child, err
	}
	terms := &job.input.Terms
	if job.role != nil {
		err = t.carry(ctx, child, terms, job.role, lifecycle.Role)
	}
	if job.limitedBy != nil && err == nil {
		err = job.limitedBy.Limit(ctx, t.tx, child.Conversation, &terms.Lineage)
	}
	if job.call != nil && err == nil {
		job.call.ChildID = child.ID
		err = t.answerTo(ctx, job.call, terms)
	}
	if err != nil {
		return child, err
	}
	return child, t.post(ctx, child, job.input)
}

// answerTo has an input's answer go back to a call, which may be too new to have an id.
func (t *transition) answerTo(ctx context.Context, c *transcript.ToolCall, terms *transcript.Terms) error {
	err := c.Save(ctx, t.tx)
	terms.Lineage.Call = c.ID
	return err
}

// stopChild cancels the task of a child whose call no longer waits for it.
func (t *transition) stopChild(ctx context.Context, childID int64) error {
	r, err := t.openRun(ctx, childID)
	if r == nil || r.Position != 1 || r.OriginID != 0 {
		return err
	}
	return r.settle(ctx, lifecycle.Canceled)
}
