package resilience

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// reusedIDs is an account in which Alice's last writes are lost, and Bob's next get their ids.
type reusedIDs struct {
	app, other *ambertest.App
	alice, bob team
	// The epoch goes up so many times among the lost commits, and so many after the failover.
	lostEpochs, laterEpochs int
	lostConversation        string
}

func TestNoCacheOutlivesAFailover(t *testing.T) {
	t.Parallel()
	for name, way := range map[string]failover{
		"standby on the same port": standbyOnTheSamePort,
		"standby behind a proxy":   standbyBehindAProxy,
		"standby as second host":   standbyAsSecondHost,
		"crash recovery":           crashRecovery,
		"copy renamed":             copyRenamed,
		"rows restored in place":   rowsRestoredInPlace,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The accounts share one failover, since a cluster is slow to start.
			accounts := map[string]*reusedIDs{"epoch equal": {}, "epoch lower": {lostEpochs: 3}, "epoch higher": {laterEpochs: 3}}
			primary := ownCluster(t)
			var apps []*ambertest.App
			for _, a := range accounts {
				a.app = ambertest.Start(t, newDatabase(t, primary))
				a.alice, a.bob = newTeam(a.app, "alice"), newTeam(a.app, "bob")
				a.alice.putNamedAgent("Reads drafts.")
				apps = append(apps, a.app)
			}
			failOver := way.prepare(t, primary, apps...)
			for _, a := range accounts {
				a.writeWhatWillBeLost()
			}
			failOver()
			for name, a := range accounts {
				t.Run(name, a.wantNothingStale)
			}
		})
	}
}

// raiseEpoch redefines a named agent, which tells every replica to drop its cache.
func raiseEpoch(m team, times int) {
	for i := range times {
		m.putNamedAgent(fmt.Sprint("Definition ", i))
	}
}

const turnFields = "turns { nodes { prompt active { answer } } }"

func (a *reusedIDs) writeWhatWillBeLost() {
	a.other = a.app.Replica()
	raiseEpoch(a.alice, a.lostEpochs)
	a.alice.writePrompt("Alice's prompt")
	a.lostConversation = a.alice.openConversation()
	a.alice.takeTurn(a.lostConversation, "Alice's secret")

	// Reading fills the cache of one replica. The other will take Bob's writes.
	a.alice.prompt()
	read(a.alice.human, "Conversation", a.lostConversation, turnFields)
}

func (a *reusedIDs) wantNothingStale(t *testing.T) {
	alice, bob := a.alice.in(t), a.bob.in(t)
	writer := bob.on(a.other)
	awaitService(t, writer.human)
	raiseEpoch(alice.on(a.other), a.laterEpochs)
	version := writer.writePrompt("Bob's prompt")
	conversation := writer.openConversation()
	writer.takeTurn(conversation, "Bob's secret")
	if conversation != a.lostConversation {
		t.Fatalf("the failover reused no id: the conversations are %s and %s", a.lostConversation, conversation)
	}

	awaitService(t, alice.human)
	if got := read(alice.human, "Conversation", conversation, turnFields); got.Raw != "null" {
		t.Errorf("Alice reads Bob's conversation as %s", got)
	}
	const want = `[{"prompt":"Bob's secret","active":{"answer":"About Bob's secret"}}]`
	if got := read(bob.human, "Conversation", conversation, turnFields); got.Get("turns.nodes").Raw != want {
		t.Errorf("Bob reads his conversation as %s", got.Raw)
	}
	if got := bob.prompt(); got.Get("content").Str != "Bob's prompt" {
		t.Errorf("Bob's agent reads its prompt as %s", got.Raw)
	}
	if got := alice.prompt(); got.Exists() {
		t.Errorf("Alice's agent reads the prompt that it no longer has as %s", got)
	}

	read(writer.human, "DocumentVersion", version, "content")
	writer.writePrompt("Nothing to hide")
	writer.redact(version)
	for _, reader := range []team{bob, writer} {
		if got := read(reader.human, "DocumentVersion", version, "content"); got.Raw != `{"content":null}` {
			t.Errorf("the redacted version reads as %s", got.Raw)
		}
	}
}

// awaitService repeats a request for as long as it gets 503, as a client would after a failover.
func awaitService(t *testing.T, c *ambertest.Client) {
	t.Helper()
	eventually(t, "the server to reach its database", func() bool {
		return c.GraphQL(`{ viewer { id } }`).Status != http.StatusServiceUnavailable
	})
}

// eachQuickFailover runs a scenario for ways of failing over in which no connection is ever refused.
func eachQuickFailover(t *testing.T, scenario func(t *testing.T, app *ambertest.App, alice team, failOver func())) {
	t.Parallel()
	for name, way := range map[string]failover{"standby behind a proxy": standbyBehindAProxy, "copy renamed": copyRenamed} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			primary := ownCluster(t)
			app := ambertest.Start(t, newDatabase(t, primary))
			alice := newTeam(app, "alice")
			alice.openConversation()
			scenario(t, app, alice, way.prepare(t, primary, app))
		})
	}
}

func TestARequestThatSpansAFailoverIsUnavailable(t *testing.T) {
	eachQuickFailover(t, func(t *testing.T, app *ambertest.App, alice team, failOver func()) {
		var held atomic.Int32
		resume := make(chan struct{})
		app.OnStatement(func(statement string) {
			if !strings.Contains(statement, "tokens") {
				held.Add(1)
				select {
				case <-resume:
				case <-t.Context().Done():
				}
			}
		})
		reading := send(t, app, alice.human, `{ conversations { nodes { id } } }`, nil)
		eventually(t, "the read to be authenticated", func() bool { return held.Load() > 0 })
		before := held.Load()
		writing := send(t, app, alice.human, mutation("createConversation", ""), vars{"workspace": alice.workspace.ID, "answerer": alice.agent.ID})
		eventually(t, "the write to be authenticated", func() bool { return held.Load() > before })

		failOver()
		close(resume)
		reading.want(t, http.StatusServiceUnavailable, "unavailable")
		writing.want(t, http.StatusServiceUnavailable, "unavailable")
		awaitService(t, alice.human)
		if got := alice.human.Must(`{ conversations { totalCount } }`).Get("conversations.totalCount").Int(); got != 1 {
			t.Errorf("want only the conversation from before the failover, got %d", got)
		}
	})
}

func TestASubscriptionEndsWithAnErrorAtAFailover(t *testing.T) {
	eachQuickFailover(t, func(t *testing.T, _ *ambertest.App, alice team, failOver func()) {
		streams := map[string]*ambertest.Subscription{}
		for _, transport := range ambertest.Transports {
			for _, field := range []string{"changed", "executionChanged"} {
				streams[field+" over "+string(transport)] = alice.human.Subscribe(transport, "subscription { "+field+" { id } }")
			}
		}
		failOver()
		awaitService(t, alice.human)
		alice.writePrompt("After the failover")
		alice.startTurn(alice.openConversation(), "After the failover")

		for name, stream := range streams {
			if event := stream.Event(); event == nil || len(event.Errors()) == 0 {
				t.Errorf("%s: want an error, got %v", name, event)
			} else if event := stream.Event(); event != nil {
				t.Errorf("%s: want the end after the error, got %s", name, event)
			}
		}
	})
}

func TestWritesGoToThePrimaryWhenTheURLListsAStandbyFirst(t *testing.T) {
	t.Parallel()
	primary := ownCluster(t)
	app := ambertest.Start(t, newDatabase(t, primary))
	alice := newTeam(app, "alice")
	standby := startStandby(t, primary)

	app.Restart(withDSN(via(t, app.DSN, standby.Address()+","+primary.Address())))
	alice.writePrompt("For the primary")
	app.Restart(withDSN(app.DSN))
	if got := alice.prompt(); got.Get("content").Str != "For the primary" {
		t.Errorf("the primary has the prompt %s", got.Raw)
	}
}
