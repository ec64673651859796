package resilience

import (
	"fmt"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// wantNoDeadlock asks PostgreSQL, since a server that retries hides a deadlock from its clients.
func wantNoDeadlock(t *testing.T, db outsider, replicas ...*ambertest.App) {
	t.Helper()
	for _, replica := range replicas {
		replica.Stop()
	}
	// A session may keep its statistics to itself until it ends.
	eventually(t, "the servers' sessions to end", func() bool { return len(db.sessions("true")) == 0 })
	if n := db.number(`SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()`); n > 0 {
		t.Errorf("PostgreSQL broke %d deadlocks", n)
	}
}

func writesTo(content string, roots ...string) (calls []call) {
	for _, root := range roots {
		calls = append(calls, memoryWrite(root+"/notes.md", content))
	}
	return calls
}

func TestStepsThatWriteMemoryInOppositeOrdersDoNotDeadlock(t *testing.T) {
	t.Parallel()
	for _, roots := range [][2]string{{"agent", "workspace"}, {"workspace", "agent"}, {"conversation", "agent"}, {"speaker", "agent"}} {
		t.Run(roots[0]+" then "+roots[1], func(t *testing.T) {
			t.Parallel()
			app := startOnPostgres(t)
			db, replica, alice := connect(t, app.DSN), app.Replica(), newTeam(app, "alice")
			first, second := alice.startTurn(alice.openConversation(), "One"), alice.startTurn(alice.openConversation(), "Two")

			release := db.holdNextInsert("versions")
			forward := background(t, func() { wantSucceeded(t, alice.recordStep(first, 1, writesTo("One", roots[0], roots[1])...)...) })
			db.awaitLockWaiters(1)
			backward := background(t, func() {
				wantSucceeded(t, alice.on(replica).recordStep(second, 1, writesTo("Two", roots[1], roots[0])...)...)
			})
			db.awaitEndOrLock(backward)
			release()
			eventually(t, "both steps", func() bool { return forward.ended() && backward.ended() })
			wantNoDeadlock(t, db, app, replica)
		})
	}
}

func TestStepsRedactionsAndMemberChangesDoNotDeadlock(t *testing.T) {
	t.Parallel()
	dsn := newDatabase(t, ownCluster(t))
	app := ambertest.Start(t, dsn)
	replicas, alice := []*ambertest.App{app, app.Replica()}, newTeam(app, "alice")

	var workers []func()
	repeat := func(work func(m team, round int)) {
		m := alice.on(replicas[len(workers)%2])
		workers = append(workers, func() {
			for round := 1; round <= 4; round++ {
				work(m, round)
			}
		})
	}
	redactedRoots := []string{alice.agent.ID, alice.workspace.ID}
	for _, order := range [][]string{
		{"conversation", "workspace", "agent"},
		{"agent", "workspace", "conversation"},
		{"workspace", "agent", "conversation"},
		{"conversation", "agent", "workspace"},
	} {
		conversation := alice.openConversation()
		execution := alice.startTurn(conversation, "Take notes")
		redactedRoots = append(redactedRoots, conversation)
		repeat(func(m team, round int) {
			wantSucceeded(t, m.recordStep(execution, round, writesTo(fmt.Sprint(order, round), order...)...)...)
		})
	}
	for _, root := range redactedRoots {
		repeat(func(m team, round int) {
			version := m.writeMemory(root, "key.md", fmt.Sprint("Secret ", round))
			m.writeMemory(root, "key.md", "Nothing to hide")
			m.redact(version)
		})
	}
	repeat(func(m team, round int) { m.putNamedAgent(fmt.Sprint("Definition ", round)) })
	repeat(func(m team, round int) {
		m.agent = app.Agent(m.human, fmt.Sprint("temporary-", round))
		m.declare()
		m.putNamedAgent("Goes with its declarer.")
		m.startTurn(m.openConversation(), "Left open")
		mutate(m.human, "removeProfile", "", vars{"id": m.agent.ID})
	})

	finish(t, "the writers", workers...)
	wantNoDeadlock(t, connect(t, dsn), replicas...)
}

func TestAConversationsMemoryDoesNotLockItsWorkspace(t *testing.T) {
	t.Parallel()
	app := startOnPostgres(t)
	db, alice := connect(t, app.DSN), newTeam(app, "alice")
	conversation := alice.openConversation()
	execution := alice.startTurn(conversation, "Take notes")

	for name, write := range map[string]func(){
		"putMemory": func() { alice.writeMemory(conversation, "plan.md", "By hand") },
		"memory_write": func() {
			wantSucceeded(t, alice.recordStep(execution, 1, writesTo("By the model", "conversation")...)...)
		},
	} {
		release := db.lockOwner(alice.workspace.PublicID)
		writing := background(t, write)
		eventually(t, name+" to end or to wait", func() bool { return writing.ended() || len(db.sessions(waitingForLock)) > 0 })
		if !writing.ended() {
			t.Errorf("%s waits for the workspace's lock", name)
		}
		release()
		eventually(t, name, writing.ended)
	}
}
