package resilience

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestAFrozenReplicaHoldsUpOneConversationAndNotForLong(t *testing.T) {
	healthy := startOnPostgres(t)
	db := connect(t, healthy.DSN)
	alice, bob := newTeam(healthy, "alice"), newTeam(healthy, "bob")
	stuck, free, bobs := alice.openConversation(), alice.openConversation(), bob.openConversation()
	alice.takeTurn(stuck, "Before")
	bob.takeTurn(bobs, "Before")
	post := func(replica *ambertest.App, text string) *request {
		return send(t, replica, alice.human, mutation("submitInput", ""), vars{"conversation": stuck, "text": text, "idempotencyKey": text})
	}

	frozen, proxy := healthy.Replica(), startProxy(t, parseURL(t, healthy.DSN).Host)
	frozen.Restart(withDSN(via(t, healthy.DSN, proxy.Address())))
	release := db.holdNextInsert("executions")
	post(frozen, "Frozen")
	session := fmt.Sprintf("pid = %d AND %s", db.awaitLockWaiters(1)[0], idleInTransaction)
	stillOpen := func() bool { return len(db.sessions(session)) > 0 }
	proxy.Freeze()
	release()
	eventually(t, "the frozen transaction to go idle", stillOpen)

	var waiting []*request
	for i := range 40 {
		waiting = append(waiting, post(healthy, fmt.Sprint("Retry ", i)))
	}
	db.awaitLockWaiters(1)
	impatient, patient := waiting[:6], waiting[6:]
	for _, r := range impatient {
		r.hangUp()
	}

	finish(t, "the work of others on the healthy replica",
		func() { bob.agent.HTTP("GET", "/readyz", nil).Want(http.StatusOK) },
		func() { bob.agent.REST("GET", "/profile", nil).Want(http.StatusOK) },
		func() { bob.agent.Must(`{ executions { nodes { id } } }`) },
		func() { bob.agent.Must(`{ changes { nodes { id } } }`) },
		bob.declare,
		func() { bob.takeTurn(bobs, "Meanwhile") },
		func() { alice.takeTurn(free, "Meanwhile") },
	)
	if !stillOpen() {
		t.Fatal("the work of others ended only after the frozen transaction had")
	}
	// What came so far raced with PostgreSQL's timeout, and so did not share the processor with other tests.
	t.Parallel()

	eventually(t, "PostgreSQL to end the frozen transaction", func() bool { return !stillOpen() })
	for _, r := range patient {
		if answer := r.answer(t); answer.Code() != "input_queue_full" {
			r.want(t, http.StatusOK, "")
		}
	}
	if got := read(alice.human, "Conversation", stuck, "activeExecution { turn { prompt } }").Get("activeExecution.turn.prompt").Str; !strings.HasPrefix(got, "Retry") {
		t.Errorf("want a turn for one of the retries, got one for %q", got)
	}
}

func TestTheStatementOfAClientThatHungUpIsCanceled(t *testing.T) {
	t.Parallel()
	app := startOnPostgres(t)
	db, bob := connect(t, app.DSN), newTeam(app, "bob")
	release := db.holdNextInsert("versions") // which no lock timeout ends

	impatient := send(t, app, bob.agent, mutation("putPromptDocument", ""), systemPrompt("Impatient"))
	db.awaitLockWaiters(1)
	impatient.hangUp()
	eventually(t, "the statement to end", func() bool { return len(db.sessions(waitingForLock)) == 0 })

	release()
	if bob.writePrompt("Again"); bob.prompt().Get("version").Int() != 1 {
		t.Errorf("the abandoned write was made: the next is %s", bob.prompt())
	}
}

func TestALockThatIsNeverReleasedGives503(t *testing.T) {
	t.Parallel()
	app := startOnPostgres(t)
	alice := newTeam(app, "alice")
	release := connect(t, app.DSN).lockOwner(alice.agent.PublicID)
	send(t, app, alice.agent, mutation("putPromptDocument", ""), systemPrompt("Locked out")).want(t, http.StatusServiceUnavailable, "unavailable")

	release()
	if alice.writePrompt("Again"); alice.prompt().Get("version").Int() != 1 {
		t.Errorf("the refused write was made: the next is %s", alice.prompt())
	}
}

func TestAMigrationWaitsLongerThanARequestMay(t *testing.T) {
	t.Parallel()
	dump, err := os.ReadFile("../upgrade/testdata/format1/postgres.sql")
	must(t, err)
	dsn := ambertest.Database(t, ambertest.Postgres)
	db := connect(t, dsn)
	db.exec(string(dump))
	release := db.hold(`LOCK TABLE conversations IN ACCESS SHARE MODE`) // format 2 alters it

	opening := background(t, func() { err = tryToOpen(t, dsn) })
	eventually(t, "one statement to outlast a request's lock timeout", func() bool {
		return opening.ended() || len(db.sessions(waitingForLock+" AND now() - query_start > '9 seconds'")) > 0
	})
	release()
	eventually(t, "the migration", opening.ended)
	must(t, err)
	if format := db.number(`SELECT max(version_id) FROM formats`); format < 2 {
		t.Errorf("the database still has format %d", format)
	}
}

func TestWaitsForManyLocksLeaveOtherWritersTheirTurn(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.Postgres), withConnections(4))
	db, bob := connect(t, app.DSN), newTeam(app, "bob")
	var waiting []*request
	agents := []*ambertest.Client{app.Agent(app.Owner, "first"), app.Agent(app.Owner, "second"), app.Agent(app.Owner, "third")}
	release := db.hold(`SELECT FROM owners WHERE handle IN ('first', 'second', 'third') FOR NO KEY UPDATE`)
	for _, agent := range agents {
		waiting = append(waiting, send(t, app, agent, mutation("putPromptDocument", ""), systemPrompt("Locked out")))
	}
	db.awaitLockWaiters(1)

	bob.writePrompt("Meanwhile")
	release()
	for _, r := range waiting { // none has had to give up for Bob to get through
		r.want(t, http.StatusOK, "")
	}
}
