package prompt

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
)

const (
	environmentHeading = "Your tools run in this environment:\n"
	defaultFeedback    = "Continue."
)

// Turn is an input and what came of it.
type Turn struct {
	// Environment is the selected runner's. It opens the lead.
	Environment exact.JSON
	Inline      []Inline
	Prompt      string
	Rounds      []Round
	// Answer is nil if the turn failed, or is not over.
	Answer *string
}

// Round is one reply of the model that did not end its turn: a step with its calls' results, or a
// proposed answer with the stop hook's Feedback.
type Round struct {
	Text string
	// Model is the provider/model reference that replied.
	Model         string
	ProviderState exact.JSON
	Calls         []Call
	Feedback      string
}

// Call is a tool call of a round. If it Failed, Result says why.
type Call struct {
	ID        string
	Name      string
	Arguments exact.JSON
	Result    string
	Failed    bool
}

// lead is the part of a turn that is shown only when it changes.
type lead struct {
	environment exact.JSON
	inline      []Inline // those of other positions too
}

func (t *Turn) lead() lead {
	if holdsNothing(t.Environment) {
		return lead{inline: t.Inline}
	}
	return lead{environment: t.Environment, inline: t.Inline}
}

func holdsNothing(value exact.JSON) bool {
	return len(value) == 0 || string(value) == "null" || string(value) == "{}"
}

func (a lead) empty() bool { return a.equal(lead{}) }

func (a lead) equal(b lead) bool {
	if string(a.environment) != string(b.environment) {
		return false
	}
	x, y := a.inline, b.inline
	for {
		i, j := slices.IndexFunc(x, Inline.leads), slices.IndexFunc(y, Inline.leads)
		if i < 0 || j < 0 {
			return i == j
		}
		if x[i].Role != y[j].Role || x[i].Text != y[j].Text {
			return false
		}
		x, y = x[i+1:], y[j+1:]
	}
}

func (i Inline) leads() bool { return i.position() == Lead && !isBlank(i.Text) }

func (l *entryList) addLead(lead lead) {
	if lead.environment != nil {
		l.say(User, environmentHeading+string(lead.environment))
	}
	l.addInline(lead.inline, Lead)
}

func (l *entryList) addInline(inline []Inline, position Position) {
	for _, entry := range inline {
		if entry.position() == position {
			l.say(entry.Role, entry.Text)
		}
	}
}

// addExchange adds all of a sealed turn that follows its lead and tail. Its provider state is
// stale: documents, memory and the start of history may all have changed since.
func (l *entryList) addExchange(turn *Turn) {
	l.say(User, turn.Prompt)
	for i := range turn.Rounds {
		l.addRound(&turn.Rounds[i], true)
	}
	if turn.Answer != nil {
		l.say(Assistant, *turn.Answer)
	}
}

func (l *entryList) addRound(round *Round, stale bool) {
	if !holdsNothing(round.ProviderState) {
		l.add(Part{Type: ProviderStatePart, Model: round.Model, State: round.ProviderState, Stale: stale})
	}
	l.addText(round.Text)
	for _, call := range round.Calls {
		l.add(Part{Type: ToolCallPart, CallID: call.ID, Name: call.Name, Arguments: call.Arguments, Model: round.Model})
	}
	l.close(Assistant)
	for _, call := range round.Calls {
		l.add(Part{Type: ToolResultPart, CallID: call.ID, Text: call.Result, Failed: call.Failed})
	}
	l.close(Tool)
	if len(round.Calls) == 0 && isBlank(round.Feedback) {
		l.say(User, defaultFeedback) // a prompt that ends on the model's own words asks for nothing
	} else {
		l.say(User, round.Feedback)
	}
}

// mostParts bounds the number of parts, and so of entries, that the turn comes to.
func (t *Turn) mostParts() int {
	most := 3 + len(t.Inline)
	for i := range t.Rounds {
		most += 3 + 2*len(t.Rounds[i].Calls)
	}
	return most
}

// Tokens is what the turn costs in history, its lead included.
func (t Turn) Tokens(count func(string) int) int {
	var list entryList
	list.addLead(t.lead())
	list.addInline(t.Inline, Tail)
	list.addExchange(&t)
	return EntryTokens(list.entries, count)
}

// LeadCost returns how many of the turn's Tokens are its lead's, and a digest that equal leads
// share; 0 and "" if it has no lead.
func (t Turn) LeadCost(count func(string) int) (tokens int, digest string) {
	var list entryList
	if list.addLead(t.lead()); len(list.entries) == 0 {
		return 0, ""
	}
	return EntryTokens(list.entries, count), exact.Digest(exact.Marshal(list.entries))
}
