// Package lifecycle names the states of inputs, schedules, executions and tool calls, and holds the tables
// of the moves between them.
package lifecycle

import (
	"slices"
	"time"
)

// How long a state may last. Every open state has a deadline, or waits on one that has.
const (
	// SilenceLimit is how long a running execution may go unheard from.
	SilenceLimit = time.Hour
	// BlockedLimit is how long a blocked input holds its queue.
	BlockedLimit = 24 * time.Hour
	// HumanLimit is how long an approval or a question waits for a person.
	HumanLimit = 24 * time.Hour
)

// InputState is where an input stands in its conversation's queue.
type InputState string

// The states of an input.
const (
	InputTimed        InputState = "timed"
	InputQueued       InputState = "queued"
	InputBlocked      InputState = "blocked"
	InputMaterialized InputState = "materialized"
	InputSteered      InputState = "steered"
	InputWithdrawn    InputState = "withdrawn"
)

// Open reports whether the input still waits, in the queue or for its time.
func (s InputState) Open() bool { return s == InputTimed || s == InputQueued || s == InputBlocked }

// ScheduleStatus says whether a schedule still fires.
type ScheduleStatus string

// The states of a schedule. The last two are for good.
const (
	ScheduleActive    ScheduleStatus = "active"
	SchedulePaused    ScheduleStatus = "paused"
	ScheduleCanceled  ScheduleStatus = "canceled"
	ScheduleCompleted ScheduleStatus = "completed"
)

// Open reports whether the schedule may fire again.
func (s ScheduleStatus) Open() bool { return s == ScheduleActive || s == SchedulePaused }

// TurnKind tells a reply to an input from a summary of earlier turns.
type TurnKind string

// The kinds of turn.
const (
	Reply      TurnKind = "reply"
	Compaction TurnKind = "compaction"
)

// Source says where a capture's declaration came from.
type Source string

// The sources of a declaration.
const (
	Standing  Source = "standing"
	Label     Source = "label"
	Inline    Source = "inline"
	Preset    Source = "preset"
	Inherited Source = "inherited"
	Role      Source = "role"
	// Unknown is that of a reported turn which named no change.
	Unknown Source = "unknown"
)

// ExecutionStatus is where a candidate answer stands.
type ExecutionStatus string

// The states of an execution.
const (
	Waiting   ExecutionStatus = "waiting"
	Running   ExecutionStatus = "running"
	Completed ExecutionStatus = "completed"
	Failed    ExecutionStatus = "failed"
	Canceled  ExecutionStatus = "canceled"
)

var executionMoves = map[ExecutionStatus][]ExecutionStatus{
	Waiting: {Waiting, Running, Completed, Failed, Canceled},
	Running: {Waiting, Running, Completed, Failed, Canceled},
}

// Open reports whether the execution has yet to settle.
func (s ExecutionStatus) Open() bool { return len(executionMoves[s]) > 0 }

// CanBecome reports whether an execution may move from s to next.
func (s ExecutionStatus) CanBecome(next ExecutionStatus) bool {
	return slices.Contains(executionMoves[s], next)
}

// CallStatus is where a tool call stands.
type CallStatus string

// The states of a tool call.
const (
	CallNeedsApproval CallStatus = "needs_approval"
	CallQueued        CallStatus = "queued"
	CallClaimed       CallStatus = "claimed"
	CallSucceeded     CallStatus = "succeeded"
	CallFailed        CallStatus = "failed"
	CallDenied        CallStatus = "denied"
	CallTimedOut      CallStatus = "timed_out"
	CallCanceled      CallStatus = "canceled"
	// CallReported is a call of a reported turn. It has no other state.
	CallReported CallStatus = "reported"
)

// A call starts with no status, until it has been judged.
var callMoves = map[CallStatus][]CallStatus{
	"":                {CallNeedsApproval, CallQueued, CallFailed, CallDenied},
	CallNeedsApproval: {CallQueued, CallFailed, CallDenied, CallTimedOut, CallCanceled},
	CallQueued:        {CallClaimed, CallFailed, CallTimedOut, CallCanceled},
	CallClaimed:       {CallSucceeded, CallFailed, CallTimedOut, CallCanceled},
}

// Open reports whether the call has yet to settle.
func (s CallStatus) Open() bool { return len(callMoves[s]) > 0 }

// CanBecome reports whether a call may move from s to next.
func (s CallStatus) CanBecome(next CallStatus) bool { return slices.Contains(callMoves[s], next) }

// Authority says who runs a tool call.
type Authority string

// The authorities, one of which serves each name.
const (
	ByKernel      Authority = "kernel"
	ByRunner      Authority = "runner"
	ByApplication Authority = "application"
	ByProvider    Authority = "tool_provider"
)
