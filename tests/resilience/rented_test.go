package resilience

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// tryToOpen starts a server and stops it again.
func tryToOpen(t *testing.T, dsn string) error {
	s, err := server.Open(t.Context(), server.Config{DSN: dsn, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	return s.Close()
}

// wantRefusalToStart checks that the error has each of the phrases, and not the password.
func wantRefusalToStart(t *testing.T, dsn string, phrases ...string) {
	t.Helper()
	err := tryToOpen(t, dsn)
	if err == nil {
		t.Errorf("the server started; want an error with %q", phrases)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error lacks %q: %v", phrase, err)
		}
	}
	if password, _ := parseURL(t, dsn).User.Password(); password != "" && strings.Contains(err.Error(), password) {
		t.Error("the error gives the password away")
	}
}

// pooledDatabase returns the URL of a new database behind PgBouncer.
func pooledDatabase(t *testing.T, mode string) string {
	t.Helper()
	cluster := ownCluster(t)
	pooler, err := cluster.StartPooler(mode)
	mustOrSkip(t, err)
	t.Cleanup(func() { must(t, pooler.Stop()) })
	return via(t, newDatabase(t, cluster), pooler.Address())
}

func withParameters(t *testing.T, dsn, parameters string) string {
	t.Helper()
	u := parseURL(t, dsn)
	u.RawQuery = strings.TrimPrefix(u.RawQuery+"&"+parameters, "&")
	return u.String()
}

func TestAPoolerInTransactionModeIsRefused(t *testing.T) {
	t.Parallel()
	wantRefusalToStart(t, pooledDatabase(t, "transaction"), "pooler", "transaction mode")
}

func TestTwoReplicasShareAPoolerInSessionMode(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, pooledDatabase(t, "session"))
	replicas := []*ambertest.App{app, app.Replica()}
	const writes = 5
	var writers []func()
	for i := range 40 {
		m := team{agent: app.Agent(app.Owner, fmt.Sprint("agent-", i)).On(replicas[i%2])}
		writers = append(writers, func() {
			for n := range writes {
				m.writePrompt(fmt.Sprint("Version ", n))
			}
			if got := m.prompt(); got.Get("version").Int() != writes {
				t.Errorf("after %d writes the prompt is %s", writes, got)
			}
		})
	}
	finish(t, "more writers than the pooler has connections", writers...)
}

func TestTheParametersOfAHostedURLAreAccepted(t *testing.T) {
	t.Parallel()
	dsn := ambertest.Database(t, ambertest.Postgres)
	for _, parameters := range []string{
		"channel_binding=prefer", "channel_binding=disable", "gssencmode=prefer", "gssencmode=disable", "keepalives=0",
		"keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=3",
	} {
		if err := tryToOpen(t, withParameters(t, dsn, parameters)); err != nil {
			t.Errorf("%s: %v", parameters, err)
		}
	}
}

func TestAURLThatDemandsWhatTheDriverLacksIsRefusedWithAdvice(t *testing.T) {
	t.Parallel()
	dsn := ambertest.Database(t, ambertest.Postgres)
	for _, parameter := range []string{"channel_binding", "gssencmode"} {
		wantRefusalToStart(t, withParameters(t, dsn, parameter+"=require"), parameter, "sslmode=verify-full")
	}
}

func TestAStricterDefaultIsolationFailsNoWrite(t *testing.T) {
	t.Parallel()
	for _, isolation := range []string{"repeatable read", "serializable"} {
		t.Run(isolation, func(t *testing.T) {
			t.Parallel()
			dsn := ambertest.Database(t, ambertest.Postgres)
			setDefault(t, dsn, "default_transaction_isolation = '"+isolation+"'")
			app := ambertest.Start(t, dsn)
			alice := newTeam(app, "alice")
			conversation := alice.openConversation()

			const each = 8
			var writers []func()
			for _, m := range []team{alice, alice.on(app.Replica())} {
				writers = append(writers, slices.Repeat([]func(){
					func() { m.writePrompt("Contended") },
					func() { m.startTurn(conversation, "Contended") },
				}, each)...)
			}
			finish(t, "the writers", writers...)
			versions := alice.prompt().Get("version").Int()
			inputs := 1 + read(alice.human, "Conversation", conversation, "queue { id }").Get("queue.#").Int()
			if versions != 2*each || inputs != 2*each {
				t.Errorf("want %d of each, got %d versions and %d inputs", 2*each, versions, inputs)
			}
		})
	}
}

func TestADatabaseThatIsNotUTF8IsRefusedUntouched(t *testing.T) {
	t.Parallel()
	cluster := ownCluster(t)
	for _, encoding := range []string{"LATIN1", "SQL_ASCII"} {
		t.Run(encoding, func(t *testing.T) {
			dsn, _, err := cluster.CreateEncodedDatabase(encoding)
			must(t, err)
			wantRefusalToStart(t, dsn, "UTF8")
			if n := connect(t, dsn).number(`SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`); n > 0 {
				t.Errorf("the server made %d tables", n)
			}
		})
	}
}

func TestAReplicaKeepsToItsConnectionsAndGivesIdleOnesBack(t *testing.T) {
	t.Parallel()
	const most = 6
	app := ambertest.Start(t, ambertest.Database(t, ambertest.Postgres), withConnections(most))
	db, alice := connect(t, app.DSN), newTeam(app, "alice")
	release := db.hold(`LOCK TABLE conversations`)
	var readers []*request
	for range 3 * most {
		readers = append(readers, send(t, app, alice.human, `{ node(id: "Y29udmVyc2F0aW9uOjE6MA") { id } }`, nil))
	}
	db.awaitLockWaiters(most - 2) // one listens, and one is kept for tokens
	alice.human.HTTP("GET", "/readyz", nil).Want(200)
	ambers := func() int { return len(db.sessions("state <> 'idle in transaction'")) }
	if n := ambers(); n != most {
		t.Errorf("the replica has %d connections, want %d", n, most)
	}

	release()
	for _, r := range readers {
		r.want(t, 200, "")
	}
	eventually(t, "all to close but the listener's, the sweeper's and the test's own", func() bool { return ambers() <= 3 })
}
