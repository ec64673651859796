package turns

import (
	"cmp"
	"context"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/base/optional"
	"github.com/amber-graph/amber/internal/rules/lifecycle"
	"github.com/amber-graph/amber/internal/rules/media"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/admission"
	"github.com/amber-graph/amber/internal/service/conversation"
	"github.com/amber-graph/amber/internal/store/content"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// CallNotOpen refuses a report on a call that is not waiting for it: one that is late, or out of turn.
const CallNotOpen fault.Code = "tool_call_not_open"

// findCall returns the call that an input's field names, if the viewer may see it.
func findCall(ctx context.Context, v *account.Viewer, load database.Loader[int64, *transcript.ToolCall], id node.ID) (*transcript.ToolCall, error) {
	calls, err := conversation.VisibleCalls(ctx, v, load, []int64{id.Row(node.ToolCall)})
	if c := calls[id.Row(node.ToolCall)]; c != nil || err != nil {
		return c, err
	}
	return nil, account.NotFound("tool call", "tool_call")
}

// expect refuses a call that is not in the given state, or whose deadline has passed unswept.
func (r *run) expect(c *transcript.ToolCall, status lifecycle.CallStatus) error {
	now := c.Status
	if r.t.passed(c.Deadline) {
		now = lifecycle.CallTimedOut
	}
	if now == status {
		return nil
	}
	return fault.New(CallNotOpen, "this call's status is %s, not %s", now, status).At("tool_call")
}

// Outcome is what came of a call: a result, or a failure.
type Outcome struct {
	ToolCall node.ID
	Result   exact.JSON
	// Content is a result as MCP gives it, which may have files.
	Content []exact.JSON
	Failure *string

	files []media.Upload
}

// read checks the outcome, and turns its content into a result with files.
func (in *Outcome) read() error {
	var faults fault.List
	field := "result"
	if in.Content != nil {
		if field = "content"; in.Result != nil {
			return fault.Path{field}.Invalid("give a result or content, not both")
		}
		var text string
		text, in.files, faults = media.ReadContent(in.Content, fault.Path{field})
		in.Result = exact.Marshal(text)
	}
	faults.Add(admission.CheckText(new(string(in.Result)), field), admission.CheckText(in.Failure, "failure"))
	if in.Failure != nil && (in.Result != nil || *in.Failure == "") {
		faults.Add(fault.Path{"failure"}.Invalid("give a result, or a failure that says what went wrong"))
	}
	return faults.Err()
}

func (in *Outcome) rawFiles() string { return transcript.Encode(media.FilesOf(in.files)) }

// Finished is a call that has ended, with its execution as it then stands.
type Finished struct {
	Call      *transcript.ToolCall
	Execution *transcript.Execution
}

// Finish records a call's outcome. It is for whoever claimed the call, and for a question anyone in the conversation.
func Finish(ctx context.Context, v *account.Viewer, in Outcome) (none Finished, _ error) {
	seen, err := findCall(ctx, v, transcript.Claims, in.ToolCall)
	if err := cmp.Or(err, in.read()); err != nil {
		return none, err
	}
	expected := lifecycle.CallClaimed
	switch { // a call stays a question, and a claim is never taken away
	case seen.IsQuestion():
		conv, err := conversation.Load(ctx, v.DB, seen.ConversationID)
		if err != nil {
			return none, err
		}
		if err := conv.RequireParticipant(v); err != nil {
			return none, err
		}
		expected = lifecycle.CallQueued
	case seen.ClaimTokenID != v.Token.ID && (seen.ClaimantID == 0 || seen.ClaimantID != v.ExecutorID):
		return none, account.Forbidden("only whoever claimed a call finishes it")
	}
	return onCall(ctx, v.DB, seen, func(r *run, c *transcript.ToolCall) (Finished, error) {
		finished := c.Status == lifecycle.CallSucceeded || c.Status == lifecycle.CallFailed
		if finished && c.RawResult == string(in.Result) && c.RawFiles == in.rawFiles() && optional.Value(c.Failure) == optional.Value(in.Failure) {
			return Finished{c, r.Execution}, nil
		}
		if err := r.expect(c, expected); err != nil {
			return none, err
		}
		if err := r.finish(ctx, c, in); err != nil {
			return none, err
		}
		return Finished{c, r.Execution}, r.resume(ctx, c)
	})
}

func (r *run) finish(ctx context.Context, c *transcript.ToolCall, in Outcome) error {
	if c.IsQuestion() { // it is claimed by being answered
		if err := r.moveCall(ctx, c, lifecycle.CallClaimed); err != nil {
			return err
		}
	}
	if in.Failure != nil {
		return r.endCall(ctx, c, lifecycle.CallFailed, *in.Failure)
	}
	if err := content.PutFiles(ctx, r.t.tx, r.conversation.User(true), in.files); err != nil {
		return err
	}
	c.RawFiles = in.rawFiles()
	return r.succeed(ctx, c, in.Result)
}
