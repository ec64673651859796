package access

import "slices"

// Scope limits what a token may do, of all that its holder may.
type Scope string

// The scopes, each of which includes those after it.
const (
	FullScope Scope = "full"
	RunScope  Scope = "run"
	ReadScope Scope = "read"
)

// runMutations are those that RunScope allows. Any other, a new one too, needs FullScope.
var runMutations = []string{
	"createConversation", "submitInput", "retryInput", "withdrawInput", "regenerateTurn", "cancelExecution",
	"claimExecutions", "renewLease", "recordResponse", "recordStep", "reportModelFailure", "completeExecution", "finishToolCall",
	"recordTurn", "scoreExecution",
}

// IsFull reports whether the scope allows everything. The zero Scope does.
func (s Scope) IsFull() bool { return s == FullScope || s == "" }

// Allows reports whether a token of the scope may call the mutation with a name.
func (s Scope) Allows(mutation string) bool {
	return s.IsFull() || s == RunScope && slices.Contains(runMutations, mutation)
}
