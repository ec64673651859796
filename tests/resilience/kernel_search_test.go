package resilience

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func grep(pattern string) call { return call{"memory_grep", vars{"pattern": pattern}} }

func sessionSearch(query string) call { return call{"session_search", vars{"query": query}} }

func (m team) hasClaimedCalls() bool {
	return m.agent.Must(`{ toolCalls(status: CLAIMED) { totalCount } }`).Get("toolCalls.totalCount").Int() > 0
}

func TestSlowGrepsLetOthersWriteAndTimeOut(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	alice, bob := newTeam(app, "alice"), newTeam(app, "bob")
	execution := alice.startTurn(alice.openConversation(), "Search")
	alice.writeMemory(alice.workspace.ID, "plan.md", "Ship on Friday.")
	for i := range 16 {
		alice.writeMemory(alice.agent.ID, fmt.Sprint("log-", i), strings.Repeat("no digit here ", 4500))
	}

	// Each of the slow ones follows 120 partial matches through a megabyte: minutes in all.
	quick := call{"memory_grep", vars{"pattern": "Friday", "path": "workspace"}}
	calls := slices.Concat([]call{quick}, slices.Repeat([]call{grep(`.{1,120}\d`)}, 126), []call{sessionSearch("search")})
	var results []gjson.Result
	step := background(t, func() { results = alice.recordStep(execution, 1, calls...) })
	eventually(t, "the step to commit with its searches CLAIMED", alice.hasClaimedCalls)
	finish(t, "another agent's write", func() { bob.writePrompt("Meanwhile") })
	if !alice.hasClaimedCalls() {
		t.Error("the other agent's write ended only after the searches had")
	}

	eventually(t, "the searches to run out of time", step.ended)
	if len(results) != len(calls) {
		t.Fatalf("want %d calls, got %d", len(calls), len(results))
	}
	wantSucceeded(t, results[0])
	for _, late := range results[len(results)-2:] {
		if !strings.HasPrefix(late.Get("failure").Str, "timed_out") {
			t.Errorf("want a call that timed out, got %s", late)
		}
	}
	if got := read(alice.agent, "Execution", execution, "status").Get("status").Str; got != "RUNNING" {
		t.Errorf("want the turn to go on, got %s", got)
	}
}

func TestASlowSessionSearchLetsOthersWrite(t *testing.T) {
	t.Parallel()
	app := ambertest.Start(t, ambertest.Database(t, ambertest.SQLite))
	alice, bob := newTeam(app, "alice"), newTeam(app, "bob")
	alice.takeTurn(alice.openConversation(), "the key")
	execution := alice.startTurn(alice.openConversation(), "Search")

	// The first statement after the step has committed is the search's, and is held.
	file, err := sql.Open(ambertest.SQLite, app.DSN+"?_pragma=busy_timeout(10000)")
	must(t, err)
	defer file.Close()
	var held atomic.Bool
	resume := make(chan struct{})
	app.OnStatement(func(string) {
		var committed bool
		if err := file.QueryRowContext(t.Context(), `SELECT count(*) > 0 FROM tool_calls`).Scan(&committed); err == nil && committed && !held.Swap(true) {
			select {
			case <-resume:
			case <-t.Context().Done():
			}
		}
	})
	var results []gjson.Result
	step := background(t, func() { results = alice.recordStep(execution, 1, sessionSearch("key")) })
	eventually(t, "the step to commit", func() bool { return held.Load() || step.ended() })
	if step.ended() || !alice.hasClaimedCalls() {
		close(resume)
		<-step
		t.Fatal("the search ran within the step's transaction")
	}

	finish(t, "another agent's write", func() { bob.writePrompt("Meanwhile") })
	close(resume)
	eventually(t, "the step", step.ended)
	if len(results) != 1 || results[0].Get("result.results.#.prompt").Raw != `["the key"]` {
		t.Errorf("want the earlier turn to be found, got %s", results)
	}
}

func TestAGrepSeesTheWritesBeforeItInItsStepAndNoneAfter(t *testing.T) {
	t.Parallel()
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		alice := newTeam(app, "alice")
		calls := alice.recordStep(alice.startTurn(alice.openConversation(), "Take notes"), 1,
			memoryWrite("agent/a.md", "note 1"), grep("note"),
			memoryWrite("agent/a.md", "note 2"), memoryWrite("agent/b.md", "note 3"), grep("note"))
		wantSucceeded(t, calls...)
		for i, want := range map[int]string{1: `["note 1"]`, 4: `["note 2","note 3"]`} {
			if got := calls[i].Get("result.matches.#.text").Raw; got != want {
				t.Errorf("call %d found %s, want %s", i, got, want)
			}
		}
	})
}
