package history_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

func overEachTransport(t *testing.T, test func(t *testing.T, app *ambertest.App, transport ambertest.Transport)) {
	t.Helper()
	t.Parallel() // much of the time goes in waiting for a poll
	for _, transport := range ambertest.Transports {
		t.Run(string(transport), func(t *testing.T) {
			t.Parallel()
			ambertest.Run(t, func(t *testing.T, app *ambertest.App) { test(t, app, transport) })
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
		ada, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("before")
		stream := ada.Subscribe(transport, `subscription($owner: ID) { changed(owner: $owner) { sequence author { handle } written { content }
			owner { sequence promptDocuments { current { content } } } } }`, ambertest.Vars{"owner": wren.ID})
		ada.PutPrompt("another owner's", ambertest.Vars{"slot": "PERSONA"})
		wren.Declare(`{}`, ambertest.Vars{"dryRun": true})
		for i, text := range []string{"one", "two"} {
			wren.PutPrompt(text)
			ada.WantJSON(stream.Next(), "changed.[sequence,author.handle,written.0.content,owner.sequence,owner.promptDocuments.0.current.content]",
				fmt.Sprintf(`[%d,"wren",%q,%[1]d,%[2]q]`, i+2, text))
		}

		faulty := ada.Subscribe(transport, `subscription { event: changed { written { diff(contextLines: -1) { unified } } } }`)
		wren.PutPrompt("three")
		ada.WantJSON(faulty.Refused("bad_request"), "path", `["event","written",0,"diff"]`)
	})
}

func TestChangedWithoutAnOwnerFollowsAllThatIsReadable(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		ada, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("before")
		stream := ada.Subscribe(transport, `subscription { changed { written { content } } }`)
		scenario.NewAuthor(t, app.Human("eve")).PutPrompt("unreadable", ambertest.Vars{"slot": "PERSONA"})
		wren.PutPrompt("old agent")
		scenario.NewAuthor(t, app.Agent(ada.Client, "finch")).PutPrompt("new agent")
		ada.PutPrompt("workspace", ambertest.Vars{"slot": "CHARACTER", "owner": app.Workspace(ada.Client).ID})
		for _, want := range []string{`"old agent"`, `"new agent"`, `"workspace"`} {
			ada.WantJSON(stream.Next(), "changed.written.0.content", want)
		}
	})
}

func TestChangedResumesWithNothingMissedOrRepeated(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		_, wren := scenario.AdaAndWren(t, app)
		replicas := []*ambertest.App{app, app.Replica()}
		const writers, each, perConnection = 4, 30, 15
		var writing sync.WaitGroup
		defer writing.Wait()
		for i := range writers {
			writer := scenario.NewAuthor(t, wren.On(replicas[i%2]))
			writing.Go(func() {
				for range each {
					writer.PutPrompt("text")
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
		wren.PutPrompt("last")
		hearChanges(t, stream, writers*each+1, writers*each+1)
	})
}

func TestTheWholeFeedResumesOnOneSubscription(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		ada, wren := scenario.AdaAndWren(t, app)
		eve := scenario.NewAuthor(t, app.Human("eve"))
		replicas := []*ambertest.App{app, app.Replica()}
		wren.PutPrompt("before")
		cursor := ada.Must(`{ changes { pageInfo { startCursor } } }`).Get("changes.pageInfo.startCursor").Str
		resume := func(on *ambertest.App, after string) *ambertest.Subscription {
			return ada.On(on).Subscribe(transport, `subscription($after: String) { changed(after: $after) { id cursor } }`, ambertest.Vars{"after": after})
		}

		const agents, each, perConnection = 4, 30, 15
		var writing sync.WaitGroup
		for i := range agents + 1 {
			steward := []scenario.Author{ada, eve}[i/agents]
			writer := scenario.NewAuthor(t, app.Agent(steward.Client, fmt.Sprint("agent", i)).On(replicas[i%2]))
			writing.Go(func() {
				for range each {
					writer.PutPrompt("text")
				}
			})
		}
		var heard []string
		for after := cursor; len(heard) < agents*each; {
			stream := resume(replicas[len(heard)/perConnection%2], after)
			for range perConnection {
				change := stream.Next().Get("changed")
				heard, after = append(heard, change.Raw), change.Get("cursor").Str
			}
			stream.Close()
		}
		writing.Wait()

		backlog := resume(app, cursor) // longer than a follower holds at a time
		for _, want := range heard {
			ada.WantJSON(backlog.Next(), "changed", want)
			next := ada.Must(`query($cursor: String) { changes(last: 1, before: $cursor) { edges { cursor node { id cursor } } } }`, ambertest.Vars{"cursor": cursor})
			ada.WantJSON(next, "changes.edges.0.node", want)
			cursor = next.Get("changes.edges.0.cursor").Str
		}
	})
}

func TestTheFeedFollowsAGrantAndItsEnd(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		ada, wren := scenario.AdaAndWren(t, app)
		eve := scenario.NewAuthor(t, app.Human("eve"))
		stream := eve.Subscribe(transport, `subscription { changed { written { content } } }`)
		wren.PutPrompt("before")
		eve.PutPrompt("own", ambertest.Vars{"slot": "PERSONA"})
		eve.WantJSON(stream.Next(), "changed.written.#.content", `["own"]`)

		ada.Do("setAccess", "", ambertest.Vars{"agent": wren.ID, "member": eve.ID, "permissions": []string{"READ"}})
		wren.PutPrompt("granted")
		eve.WantJSON(stream.Next(), "changed.written", `[]`)
		eve.WantJSON(stream.Next(), "changed.written.#.content", `["granted"]`)

		ada.Do("setAccess", "", ambertest.Vars{"agent": wren.ID, "member": eve.ID, "permissions": []string{}})
		wren.PutPrompt("after")
		eve.PutPrompt("last", ambertest.Vars{"slot": "PERSONA"})
		eve.WantJSON(stream.Next(), "changed.written.#.content", `["last"]`)
	})
}

func TestChangedRefusesWhatItCannotFollow(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		_, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("one")
		app.Human("eve").Subscribe(transport, changesAfter(wren.ID, 0)).Refused("not_found")
		wren.Subscribe(transport, changesAfter("nonsense", 0)).Refused("not_found")
		wren.Subscribe(transport, changesAfter(wren.ID, 2)).Refused("bad_request")
		wren.Subscribe(transport, changesAfter(wren.ID, -1)).Refused("bad_request")
		wren.Subscribe(transport, `subscription { changed(afterSequence: 0) { sequence } }`).Refused("bad_request")
		cursor := wren.Must(`{ changes { pageInfo { endCursor } } }`).Get("changes.pageInfo.endCursor").Str
		wren.Subscribe(transport, fmt.Sprintf(`subscription { changed(owner: %q, after: %q) { sequence } }`, wren.ID, cursor)).Refused("bad_request")
		wren.Subscribe(transport, `subscription { changed(after: "nonsense") { sequence } }`).Refused("bad_request")
		app.Client("amber_wrong").Subscribe(transport, changesAfter(wren.ID, 0)).Refused("unauthorized")
	})
}

func TestRevocationEndsChanged(t *testing.T) {
	overEachTransport(t, func(t *testing.T, app *ambertest.App, transport ambertest.Transport) {
		ada, wren := scenario.AdaAndWren(t, app)
		wren.PutPrompt("one")
		streams := []*ambertest.Subscription{
			wren.Subscribe(transport, changesAfter(wren.ID, 0)),
			wren.On(app.Replica()).Subscribe(transport, changesAfter(wren.ID, 0)),
		}
		for _, stream := range streams {
			hearChanges(t, stream, 1, 1)
		}
		ada.Must(`mutation($id: ID!) { revokeToken(input: {id: $id}) { userErrors { code } } }`,
			ambertest.Vars{"id": wren.Must(`{ viewer { tokens { id } } }`).Get("viewer.tokens.0.id").Str})
		ada.PutPrompt("not for the revoked", ambertest.Vars{"owner": wren.ID})
		for _, stream := range streams {
			stream.Refused("unauthorized")
			for event := stream.Event(); event != nil; event = stream.Event() {
				event.Refused("unauthorized")
			}
		}
	})
}
