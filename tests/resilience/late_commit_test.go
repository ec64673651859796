package resilience

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// page selects the rows of a list that are newer than $cursor.
const page = `(last: 100, before: $cursor) { nodes { id } pageInfo { startCursor } }`

// A poller follows a list as a client would, by asking for what is newer than the newest that it has seen.
type poller struct {
	client      *ambertest.Client
	query, path string
	cursor      any
	seen        []string
}

func (p *poller) poll() {
	list := p.client.Must(`query($cursor: String) { `+p.query+` }`, vars{"cursor": p.cursor}).Get(p.path)
	for _, id := range slices.Backward(list.Get("nodes.#.id").Array()) {
		p.seen, p.cursor = append(p.seen, id.Str), list.Get("pageInfo.startCursor").Str
	}
}

func TestPollingAListMissesNoRowThatCommitsLate(t *testing.T) {
	t.Parallel()
	// A writer prepares to add one row, and returns what adds it. No two of them share a conversation.
	type writer func(m team) (write func())
	startTurn := func(m team) func() {
		conversation := m.openConversation()
		return func() { m.startTurn(conversation, "Hello") }
	}
	for name, list := range map[string]struct {
		table, query, path string
		prepare            writer
	}{
		"executions": {"executions", "executions" + page, "executions", startTurn},
		"toolCalls": {"tool_calls", "toolCalls" + page, "toolCalls", func(m team) func() {
			execution := m.startTurn(m.openConversation(), "Hello")
			return func() { m.recordStep(execution, 1, call{"undeclared", vars{}}) }
		}},
		"conversations": {"conversations", "conversations" + page, "conversations", func(m team) func() {
			return func() { m.openConversation() }
		}},
		"workspaces": {"owners", "workspaces" + page, "workspaces", func(m team) func() {
			return func() { mutate(m.human, "createWorkspace", "", vars{"name": "Annex"}) }
		}},
		"searchDocuments": {"versions", `searchDocuments(text: "needle", ` + page[1:], "searchDocuments", func(m team) func() {
			root := mutate(m.human, "createWorkspace", "workspace { id }", vars{"name": "Annex"}).Get("workspace.id").Str
			return func() { m.writeMemory(root, "notes.md", "A needle") }
		}},
		"a revision's captures": {"captures", "viewer { configuration { captures" + page + " } }", "viewer.configuration.captures", startTurn},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := startOnPostgres(t)
			db, alice := connect(t, app.DSN), newTeam(app, "alice")
			list.prepare(alice)()
			writeLate, writeEarly := list.prepare(alice.on(app.Replica())), list.prepare(alice)
			follower := poller{client: alice.agent, query: list.query, path: list.path}
			latecomer := follower
			follower.poll()
			before := len(follower.seen)

			release := db.holdNextInsert(list.table)
			late := background(t, writeLate)
			db.awaitLockWaiters(1)
			early := background(t, writeEarly)
			db.awaitEndOrLock(early)
			var looks atomic.Int32
			app.OnStatement(func(statement string) {
				if strings.Contains(statement, "pg_locks") {
					looks.Add(1)
				}
			})
			polling := background(t, follower.poll)
			eventually(t, "the poll to end, or to wait for the open transaction", func() bool { return polling.ended() || looks.Load() > 2 })
			release()
			eventually(t, "both writes and the poll", func() bool { return late.ended() && early.ended() && polling.ended() })

			eventually(t, "the list to show both rows", func() bool {
				latecomer.poll()
				return len(latecomer.seen) == before+2
			})
			if follower.poll(); !slices.Equal(follower.seen, latecomer.seen) {
				t.Errorf("polling saw %q of %q", follower.seen, latecomer.seen)
			}
		})
	}
}

func TestExecutionChangedReportsOneThatCommitsLateAndSettlesAtOnce(t *testing.T) {
	t.Parallel()
	app := startOnPostgres(t)
	db, alice := connect(t, app.DSN), newTeam(app, "alice")
	slow, quick := alice.openConversation(), alice.openConversation()
	alice.takeTurn(quick, "Before") // stores the contents that later turns share, so neither waits for the other
	stream := alice.agent.Subscribe(ambertest.SSE, `subscription { executionChanged { id } }`)
	awaitReport := func(what, execution string) {
		t.Helper()
		finish(t, "a report of "+what, func() {
			for reported := ""; reported != execution; {
				reported = stream.Next().Get("executionChanged.id").Str
			}
		})
	}

	// Nobody serves the hook, so the execution fails in the transaction that starts it.
	doomed := configuration()
	doomed["lifecycleHooks"] = vars{"turnStart": vars{"tool": "unserved", "timeoutMs": 1000}}
	var late gjson.Result
	release := db.holdNextInsert("executions")
	posting := background(t, func() {
		input := vars{"conversation": slow, "text": "Late", "executionDeclaration": vars{"configuration": doomed}}
		late = mutate(alice.human, "submitInput", "input { execution { id status } }", input).Get("input.execution")
	})
	db.awaitLockWaiters(1)
	var early string
	finish(t, "a turn in another conversation", func() { early = alice.startTurn(quick, "Early") })
	awaitReport("the execution that committed first", early)

	release()
	if eventually(t, "the late commit", posting.ended); late.Get("status").Str != "FAILED" {
		t.Fatalf("want an execution that has settled, got %s", late)
	}
	awaitReport("the execution that committed late", late.Get("id").Str)
}
