package tests

import (
	"fmt"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func overEachTransport(t *testing.T, scenario func(t *testing.T, app *ambertest.App, transport ambertest.Transport)) {
	t.Helper()
	t.Parallel() // much of the time goes in waiting for a poll
	for _, transport := range ambertest.Transports {
		t.Run(string(transport), func(t *testing.T) {
			t.Parallel()
			ambertest.Run(t, func(t *testing.T, app *ambertest.App) { scenario(t, app, transport) })
		})
	}
}

func changesAfter(owner string, sequence int) string {
	return fmt.Sprintf(`subscription { changed(owner: %q, afterSequence: %d) { sequence } }`, owner, sequence)
}

// hearChanges fails the test unless the next events are the changes from first to last.
func hearChanges(t *testing.T, stream *ambertest.Subscription, first, last int) {
	t.Helper()
	for want := first; want <= last; want++ {
		if got := stream.Next().Get("changed.sequence").Int(); got != int64(want) {
			t.Fatalf("heard change %d; want %d", got, want)
		}
	}
}

func TestChangedTellsOfEachChangeAsItThenStands(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		ada, wren := scribes(t, app)
		wren.write("before")
		stream := ada.Subscribe(transport, `subscription($owner: ID) { changed(owner: $owner) { sequence author { handle } written { content }
			owner { sequence promptDocuments { current { content } } } } }`, ambertest.Vars{"owner": wren.ID})
		ada.write("another owner's", ambertest.Vars{"slot": "PERSONA"})
		wren.declare(`{}`, ambertest.Vars{"dryRun": true})
		for i, text := range []string{"one", "two"} {
			wren.write(text)
			ada.shows(stream.Next(), "changed.[sequence,author.handle,written.0.content,owner.sequence,owner.promptDocuments.0.current.content]",
				fmt.Sprintf(`[%d,"wren",%q,%[1]d,%[2]q]`, i+2, text))
		}

		faulty := ada.Subscribe(transport, `subscription { event: changed { written { diff(contextLines: -1) { unified } } } }`)
		wren.write("three")
		ada.shows(faulty.Refused("bad_request"), "path", `["event","written",0,"diff"]`)
	})
}

func TestChangedWithoutAnOwnerFollowsAllThatIsReadable(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		ada, wren := scribes(t, app)
		wren.write("before")
		stream := ada.Subscribe(transport, `subscription { changed { written { content } } }`)
		scribe{app.Human("eve"), t}.write("unreadable", ambertest.Vars{"slot": "PERSONA"})
		wren.write("old agent")
		scribe{app.Agent(ada.Client, "finch"), t}.write("new agent")
		ada.write("workspace", ambertest.Vars{"slot": "CHARACTER", "owner": app.Workspace(ada.Client).ID})
		for _, want := range []string{`"old agent"`, `"new agent"`, `"workspace"`} {
			ada.shows(stream.Next(), "changed.written.0.content", want)
		}
	})
}

func TestChangedResumesWithNothingMissedOrRepeated(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		_, wren := scribes(t, app)
		replicas := []*ambertest.App{app, app.Replica()}
		const writers, each, perConnection = 4, 30, 15
		var writing sync.WaitGroup
		defer writing.Wait()
		for i := range writers {
			writer := scribe{wren.On(replicas[i%2]), t}
			writing.Go(func() {
				for range each {
					writer.write("text")
				}
			})
		}
		for heard := 0; heard < writers*each; heard += perConnection {
			stream := wren.On(replicas[heard/perConnection%2]).Subscribe(transport, changesAfter(wren.ID, heard))
			hearChanges(t, stream, heard+1, heard+perConnection)
			stream.Close()
		}

		// A long backlog, and then a write that only the other replica saw.
		stream := wren.On(replicas[1]).Subscribe(transport, changesAfter(wren.ID, 0))
		hearChanges(t, stream, 1, writers*each)
		wren.write("last")
		hearChanges(t, stream, writers*each+1, writers*each+1)
	})
}

func TestChangedRefusesWhatItCannotFollow(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		_, wren := scribes(t, app)
		wren.write("one")
		app.Human("eve").Subscribe(transport, changesAfter(wren.ID, 0)).Refused("not_found")
		wren.Subscribe(transport, changesAfter("nonsense", 0)).Refused("not_found")
		wren.Subscribe(transport, changesAfter(wren.ID, 2)).Refused("bad_request")
		wren.Subscribe(transport, changesAfter(wren.ID, -1)).Refused("bad_request")
		wren.Subscribe(transport, `subscription { changed(afterSequence: 0) { sequence } }`).Refused("bad_request")
		app.Client("amber_wrong").Subscribe(transport, changesAfter(wren.ID, 0)).Refused("unauthorized")
	})
}

func TestRevocationEndsChanged(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		ada, wren := scribes(t, app)
		wren.write("one")
		streams := []*ambertest.Subscription{
			wren.Subscribe(transport, changesAfter(wren.ID, 0)),
			wren.On(app.Replica()).Subscribe(transport, changesAfter(wren.ID, 0)),
		}
		for _, stream := range streams {
			hearChanges(t, stream, 1, 1)
		}
		ada.Must(`mutation($id: ID!) { revokeToken(input: {id: $id}) { userErrors { code } } }`,
			ambertest.Vars{"id": wren.Must(`{ viewer { tokens { id } } }`).Get("viewer.tokens.0.id").Str})
		ada.write("not for the revoked", ambertest.Vars{"owner": wren.ID})
		for _, stream := range streams {
			stream.Refused("unauthorized")
			for event := stream.Event(); event != nil; event = stream.Event() {
				event.Refused("unauthorized")
			}
		}
	})
}
