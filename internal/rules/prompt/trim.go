package prompt

import "slices"

// The placeholders for an emptied round's texts that are not loaded at all. Of a text that is loaded, such
// a round keeps ShortText bytes.
const (
	ResultLeftOut    = "[This result was left out to fit the context window.]"
	ArgumentsLeftOut = `{"note":"These arguments were left out to fit the context window."}`
	TextLeftOut      = "[This text was left out to fit the context window.]"
	ShortText        = 256
)

const roundsLeftOut = "[The first rounds of this turn were left out to fit the context window.]"

// Trim says how the rounds of a turn have been shortened to fit a window. It is worked out when a round ends, and
// stored, so that writing a request counts nothing and reads only what it shows.
//
// Its numbers are those of Round.Step.
type Trim struct {
	// Rounds before Kept are left out.
	Kept int `json:"kept,omitzero"`
	// Those from there up to Whole are emptied: they keep their calls, and little of their texts.
	Whole int `json:"whole,omitzero"`
	// Cut is set if the rounds of step Whole were too large by themselves.
	Cut Cut `json:"cut,omitzero"`
	// The replies before Fresh were made to a prompt that has changed since.
	Fresh int `json:"fresh,omitzero"`
}

// Shortens reports whether the trim leaves anything out.
func (t Trim) Shortens() bool { return t.Whole > 0 || t.Cut != Cut{} }

// A trim leaves 1/freeShare of the room free, so that the prefix, and the provider's cache with it, holds
// for many rounds. Emptied rounds may take 1/emptiedShare of the room.
const freeShare, emptiedShare = 4, 8

// StepCost is the tokens of the rounds that have one Step.
type StepCost struct{ Whole, Emptied int }

// GiveWay returns the trim under which rounds that have outgrown room leave a part of it free again. steps are
// those from Kept on. The newest is never emptied: if it is too large even alone, cutTo is what it must be cut to.
func (t Trim) GiveWay(steps []StepCost, room int) (next Trim, cutTo int) {
	at := func(step int) StepCost { return steps[step-t.Kept] }
	newest, goal := t.Kept+len(steps)-1, room-room/freeShare
	emptied, whole := 0, 0
	for step := t.Kept; step <= newest; step++ {
		if step < t.Whole {
			emptied += at(step).Emptied
		} else {
			whole += at(step).Whole
		}
	}
	next = Trim{Kept: t.Kept, Whole: t.Whole, Fresh: t.Fresh}
	for {
		var gone StepCost
		switch {
		case emptied > room/emptiedShare:
			gone = at(next.Kept)
			emptied, next.Kept = emptied-gone.Emptied, next.Kept+1
		case next.Whole < newest && emptied+whole > goal:
			gone = at(next.Whole)
			emptied, whole, next.Whole = emptied+gone.Emptied, whole-gone.Whole, next.Whole+1
		case emptied+whole > room:
			return next, max(goal-emptied, 1)
		default:
			return next, 0
		}
		if gone.Whole > 0 {
			next.Fresh = newest + 1
		}
	}
}

// Show returns rounds as a prompt has them. They are those from Kept on, and may be changed. Those
// before Whole may have been read without their long texts.
func (t Trim) Show(rounds []Round) []Round {
	for i := range rounds {
		switch round := &rounds[i]; {
		case round.Step < t.Whole:
			*round = round.Emptied()
		case round.Step == t.Whole && t.Cut != Cut{}:
			*round = t.Cut.apply(*round)
		}
		rounds[i].State.Stale = rounds[i].Step < t.Fresh
	}
	if t.Kept > 0 {
		return slices.Insert(rounds, 0, Round{Feedback: roundsLeftOut})
	}
	return rounds
}

// NoteTokens is what it costs to say that rounds have been left out.
func (t Trim) NoteTokens(count func(string) int) int {
	return EntryTokens(RoundEntries(t.Show(nil)), count)
}

// Emptied returns the round without its state, its files and the middle of any long text.
func (r Round) Emptied() Round {
	r.State.JSON = nil
	return Cut{Bytes: ShortText}.apply(r)
}
