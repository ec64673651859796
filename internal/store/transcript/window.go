package transcript

import (
	"github.com/amber-graph/amber/internal/rules/model"
	"github.com/amber-graph/amber/internal/rules/prompt"
)

// Window is how an execution's rounds stand in its model's window. It is kept up as they are
// recorded, so that no round need look at those before it.
type Window struct {
	Trim prompt.Trim `json:"trim,omitzero"`
	// Rounds is their size under Trim.
	Rounds prompt.Size `json:"rounds,omitzero"`
	// Growing is set from a step until its last call has ended. There is no request meanwhile.
	Growing bool `json:"growing,omitzero"`
	// SentBack is set once a stop hook has sent an answer back.
	SentBack bool `json:"sent_back,omitzero"`
	// Steering is set while an input waits to join the turn, and Steered once one has.
	Steering bool `json:"steering,omitzero"`
	Steered  bool `json:"steered,omitzero"`
	// Paused is set while the last reply is one that its provider has yet to finish.
	Paused bool `json:"paused,omitzero"`
	// Reading is the conversation's latest.
	Reading model.Reading `json:"reading,omitzero"`
}

// Window returns how the execution's rounds stand in its model's window.
func (e *Execution) Window() Window { return decode[Window](e.RawWindow) }

// Trimmed reports whether any of its rounds has given way.
func (e *Execution) Trimmed() bool { return e.Window().Trim.Shortens() }

// Answered returns the provider's state of its answer.
func (e *Execution) Answered() prompt.State { return decode[prompt.State](e.AnswerState) }
