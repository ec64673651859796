package providers_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/standin"
)

// event is something that a run must go through, or it has not shown what it claims.
type event string

var allEvents []event

func newEvent(name string) event {
	allEvents = append(allEvents, event(name))
	return event(name)
}

var (
	parallelCalls   = newEvent("parallel calls")
	deniedCall      = newEvent("a denied call")
	approvedCall    = newEvent("an approved call")
	failedCall      = newEvent("a call that its executor failed")
	inventedName    = newEvent("an invented name")
	brokenArguments = newEvent("broken arguments")
	repeatedID      = newEvent("a repeated id")
	foreignID       = newEvent("an id that other providers refuse")
	respelledName   = newEvent("a call that ran under its declared name, though offered under another")
	twinNames       = newEvent("names on offer that differ only in a refused character")
	oddSchema       = newEvent("a schema with an odd top on offer")
	noTools         = newEvent("an input with no tools after calls")
	editedPrompt    = newEvent("an edit of the prompt")
	editedTools     = newEvent("an edit of the tools")
	cancelledCalls  = newEvent("a cancel with open calls")
	failedTurn      = newEvent("a failed turn")
	regenerated     = newEvent("a regeneration")
	sentBack        = newEvent("an answer that a stop hook sent back")
	reasoningSet    = newEvent("an input with reasoning settings")
	streamed        = newEvent("an event stream")
	cutReply        = newEvent("a reply cut by the output limit")
	attachedFile    = newEvent("an attachment")
	returnedFile    = newEvent("a file in a result")
	sentImage       = newEvent("a body with an image")
	sentPDF         = newEvent("a body with a PDF")
	hugeResult      = newEvent("a result larger than the window")
	hugeArguments   = newEvent("huge arguments")
	trimmed         = newEvent("a trimmed request")
	compacted       = newEvent("a compaction")
	switchInTurn    = newEvent("a switch of provider in mid-turn")
	switchOfTurn    = newEvent("a switch of provider between turns")
	searched        = newEvent("a hosted search")
	paused          = newEvent("a pause")
	returnedWhole   = newEvent("a reply that went back whole")
	reread          = newEvent("a step's request read again")

	steeredInModelCall  = newEvent("a steer while the model call is out")
	steeredInOutage     = newEvent("a steer before a retry, a switch or a failure")
	steeredInCalls      = newEvent("a steer while tool calls are out")
	steeredInHook       = newEvent("a steer while the stop hook is out")
	steeredInPause      = newEvent("a steer after a pause")
	steeredInCompaction = newEvent("a steer during a compaction")
	steeredWithImage    = newEvent("a steer with an image")
	steerJoined         = newEvent("a steer in a request of the turn that it joined")
	steerAsTurn         = newEvent("a steer in a request of its own turn")
	steerInHistory      = newEvent("a steer in a later turn's history")
	steerRegenerated    = newEvent("a steer in a regeneration")
	steerTrimmed        = newEvent("a steer in a turn whose rounds gave way")
)

func acceptedBy(m standin.Model) event { return event("a body accepted by " + reference(m)) }

type tally map[event]int

func (counts tally) wantEveryEvent(t *testing.T) {
	t.Helper()
	want := append([]event{}, allEvents...)
	for _, m := range models {
		want = append(want, acceptedBy(m))
	}
	for _, e := range want {
		if counts[e] == 0 {
			t.Errorf("the run never had %s", e)
		} else if testing.Verbose() {
			t.Logf("%5d × %s", counts[e], e)
		}
	}
}
