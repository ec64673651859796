package prompt

import (
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/media"
)

const defaultFeedback = "Continue."

// Round is one reply of the model that did not end its turn: a step with its calls' results, or a
// proposed answer with the stop hook's Feedback. A message that joined the turn is Feedback with no reply.
type Round struct {
	// Step is the number of the step, or of the last one before a proposed answer.
	Step     int
	Text     string
	State    State
	Calls    []Call
	Feedback string
	// Files come with the Feedback.
	Files []media.File
	// Paused marks a step without calls, after which the provider goes on with a tool of its own.
	Paused bool
}

// State is what a provider wants back of a reply.
type State struct {
	// Model is the provider/model reference that replied.
	Model string     `json:"model"`
	JSON  exact.JSON `json:"json,omitzero"`
	// Whole says that JSON may hold the reply's text and calls too, which are not to be paid for twice.
	Whole bool `json:"whole,omitzero"`
	// Stale is set once something earlier in the turn has been trimmed.
	Stale bool `json:"-"`
}

// Call is a tool call of a round. If it Failed, Result says why.
type Call struct {
	ID        string
	Name      string
	Arguments exact.JSON
	Result    string
	Files     []media.File
	Failed    bool
}

// RoundEntries renders the rounds of a running turn, to follow its capture's entries.
func RoundEntries(rounds []Round) []Entry {
	list := newEntryList((&Turn{Rounds: rounds}).mostParts())
	for i := range rounds {
		list.addRound(&rounds[i], false)
	}
	return list.entries
}

// Size is what the round costs.
func (r Round) Size(count func(string) int) Size {
	return SizeOf(EntryTokens(RoundEntries([]Round{r}), count), r.files())
}

func (r *Round) files() (files []media.File) {
	for _, call := range r.Calls {
		files = append(files, call.Files...)
	}
	return append(files, r.Files...)
}

func (l *entryList) addRound(round *Round, stale bool) {
	l.addReply(round, stale)
	for _, call := range round.Calls {
		l.add(Part{Type: ToolResultPart, CallID: call.ID, Text: call.Result, Files: call.Files, Failed: call.Failed})
	}
	l.close(Tool)
	if len(round.Calls) == 0 && !round.Paused && isBlank(round.Feedback) && round.Files == nil {
		l.say(User, defaultFeedback) // a prompt that ends on the model's own words asks for nothing
	} else {
		l.addMessage(round.Feedback, round.Files)
	}
}

func (l *entryList) addReply(round *Round, stale bool) {
	state := round.State
	if !holdsNothing(state.JSON) {
		l.add(Part{Type: ProviderStatePart, Model: state.Model, State: state.JSON, Stale: stale || state.Stale, Repeated: round.repeated()})
	}
	l.addText(round.Text)
	for _, call := range round.Calls {
		l.add(Part{Type: ToolCallPart, CallID: call.ID, Name: call.Name, Arguments: call.Arguments, Model: state.Model})
	}
	l.close(Assistant)
}

// repeated is about how many bytes of the round's state are its text and its calls.
func (r *Round) repeated() int {
	const keys = 48
	if !r.State.Whole {
		return 0
	}
	bytes := keys + len(r.Text)
	for _, call := range r.Calls {
		bytes += keys + len(call.ID) + len(call.Name) + len(call.Arguments)
	}
	return bytes
}
