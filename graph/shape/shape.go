// Package shape has the GraphQL types that no use case has a type for.
package shape

import (
	"github.com/amber-graph/amber/internal/base/node"
	"github.com/amber-graph/amber/internal/rules/declaration"
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/service/declare"
	"github.com/amber-graph/amber/internal/service/turns"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// Node is anything that has an id.
type Node interface{ NodeID() node.ID }

// Owner is an *directory.Owner that is a profile, or an *directory.Workspace.
// gqlgen tells nodes apart by a type switch, so this and Document have a method that no other node has.
type Owner interface {
	Node
	KnownSequence() (int, bool)
}

// Document is a *history.Document that is a prompt's, or a *history.Memory.
type Document interface {
	Node
	CurrentKey() node.Key
}

// UserError is a fault as GraphQL shows it.
type UserError struct {
	Code         string
	Reason       *string
	Field        []string
	Line, Column *int
	Message      string
}

// ChangePayload is the outcome of a whole replacement. Its differences and warnings are worked out only if they are asked for.
type ChangePayload struct {
	Profile    *directory.Owner
	Change     *history.Change
	ChangeEdge *ChangeEdge
	UserErrors []*UserError

	// Declared is nil after a refusal.
	Declared *declare.Declared
}

// InputPayload is the outcome of a write to an input. Its warnings are worked out only if they are asked for.
type InputPayload struct {
	Input      *transcript.Input
	UserErrors []*UserError

	// Inline is the declaration that came with an input that was admitted, if any.
	Inline *declaration.Declaration
}

// ExecutionPayload is the same for a write to an execution.
type ExecutionPayload struct {
	Execution     *transcript.Execution
	ExecutionEdge *ExecutionEdge
	UserErrors    []*UserError

	// Inline is the declaration that came with a regeneration that was started, if any.
	Inline *declaration.Declaration
}

// StepPayload is the outcome of recording a step.
type StepPayload struct {
	turns.Stepped

	UserErrors []*UserError
}

// ResponsePayload is the outcome of recording a provider's response.
type ResponsePayload struct {
	turns.Stepped

	Action       *model.Action
	RetryAfterMs *int
	UserErrors   []*UserError
}

// ToolCallPayload is the outcome of a write to a call.
type ToolCallPayload struct {
	ToolCall   *transcript.ToolCall
	UserErrors []*UserError
	// Moved is its execution as the write left it; nil if that is not at hand.
	Moved *transcript.Execution
}
