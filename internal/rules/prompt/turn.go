package prompt

import (
	"slices"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/rules/media"
)

const (
	environmentHeading = "Your tools run in this environment:\n"
)

// Turn is an input and what came of it.
type Turn struct {
	// Environment is the selected runner's. It opens the lead.
	Environment exact.JSON
	Inline      []Inline
	Prompt      string
	Files       []media.File
	Rounds      []Round
	// Answer is nil if the turn failed, or is not over.
	Answer      *string
	AnswerState State
	// Fresh is set if all that precedes the turn is as it was when the turn ran.
	Fresh bool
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

func (l *entryList) addMessage(text string, files []media.File) {
	if len(files) == 0 {
		l.say(User, text)
		return
	}
	l.add(Part{Type: TextPart, Text: text, Files: files})
	l.close(User)
}

// addExchange adds all of a sealed turn that follows its lead and tail.
func (l *entryList) addExchange(turn *Turn) {
	l.addMessage(turn.Prompt, turn.Files)
	for i := range turn.Rounds {
		l.addRound(&turn.Rounds[i], !turn.Fresh)
	}
	if turn.Answer != nil {
		l.addReply(&Round{Text: *turn.Answer, State: turn.AnswerState}, !turn.Fresh)
	}
}

// Interrupted is the round that ends a turn which has no answer. how is "failed" or "canceled".
func Interrupted(how string) Round {
	return Round{Feedback: "[This turn was interrupted (" + how + ") before it was answered. What its calls did has not been undone.]"}
}

// HasState reports whether a provider's state came with any reply of the turn.
func (t *Turn) HasState() bool {
	return t.AnswerState.JSON != nil || slices.ContainsFunc(t.Rounds, func(r Round) bool { return r.State.JSON != nil })
}

// AllFiles returns the files of the input and of the results.
func (t *Turn) AllFiles() []media.File {
	files := slices.Clone(t.Files)
	for i := range t.Rounds {
		files = append(files, t.Rounds[i].files()...)
	}
	return files
}

// mostParts bounds the number of parts, and so of entries, that the turn comes to.
func (t *Turn) mostParts() int {
	most := 4 + len(t.Inline)
	for i := range t.Rounds {
		most += 3 + 2*len(t.Rounds[i].Calls)
	}
	return most
}

// Cost is what the turn costs in history.
func (t Turn) Cost(count func(string) int) (cost TurnCost) {
	var list entryList
	list.addLead(t.lead())
	if lead := list.take(); len(lead) > 0 {
		cost.LeadTokens, cost.LeadDigest = EntryTokens(lead, count), exact.Digest(exact.Marshal(lead))
	}
	list.addInline(t.Inline, Tail)
	list.addExchange(&t)
	cost.Size = SizeOf(cost.LeadTokens+EntryTokens(list.entries, count), t.AllFiles())
	return cost
}
