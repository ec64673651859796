package resilience

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// slowDownSearches stands in for a large history: it takes seconds to read the column that searches look in.
func slowDownSearches(app *ambertest.App) {
	delay := `SELECT 1 FROM pg_sleep(8)`
	if app.Engine == ambertest.SQLite {
		delay = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000000) SELECT max(i) FROM n`
	}
	app.SQL(`ALTER TABLE contents RENAME TO stored_contents;
		CREATE VIEW contents AS SELECT id, owner_id, conversation_id, prose, digest, body,
			CASE WHEN (` + delay + `) > 0 THEN folded END AS folded FROM stored_contents`)
}

// searchCounter counts the statements that search, and how they end.
type searchCounter struct{ running, ranTheirCourse atomic.Int32 }

func (c *searchCounter) Statement(_ context.Context, text string) func(error) {
	if !strings.Contains(text, "contents") || !strings.Contains(text, "folded") || strings.Contains(text, "INSERT") {
		return func(error) {}
	}
	c.running.Add(1)
	return func(err error) {
		if err == nil || errors.Is(err, context.DeadlineExceeded) {
			c.ranTheirCourse.Add(1)
		}
		c.running.Add(-1)
	}
}

func (*searchCounter) Request(r *http.Request) (context.Context, func(server.Outcome)) {
	return r.Context(), func(server.Outcome) {}
}

func (*searchCounter) Watch(context.Context) func() { return func() {} }

// eachEngineSearching runs a scenario while more slow searches are under way than a server has connections.
func eachEngineSearching(t *testing.T, scenario func(t *testing.T, other team, searches []*request, counter *searchCounter)) {
	t.Parallel()
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		app := ambertest.Start(t, dsn)
		alice, bob := newTeam(app, "alice"), newTeam(app, "bob")
		alice.writePrompt("A haystack")
		slowDownSearches(app)
		counter := new(searchCounter)
		app.Restart(ambertest.Configure(func(c *server.Config) { c.Observers = append(c.Observers, counter) }))

		var searches []*request
		for range 24 {
			searches = append(searches, send(t, app, alice.agent, `{ searchDocuments(text: "needle") { nodes { id } } }`, nil))
		}
		eventually(t, "a search to start", func() bool { return counter.running.Load() > 0 })
		scenario(t, bob, searches, counter)
	})
}

func TestSlowSearchesLeaveConnectionsForOtherReads(t *testing.T) {
	eachEngineSearching(t, func(t *testing.T, other team, _ []*request, counter *searchCounter) {
		// The first rounds may overtake searches that are still being authenticated.
		for range 10 {
			finish(t, "a point read and a list read",
				func() { read(other.human, "Workspace", other.workspace.ID, "name") },
				func() { other.human.Must(`{ workspaces { nodes { name } } }`) },
			)
			if counter.ranTheirCourse.Load() > 0 {
				t.Fatal("the reads ended only after a search had")
			}
		}
	})
}

func TestASearchStopsWhenItsClientHangsUp(t *testing.T) {
	eachEngineSearching(t, func(t *testing.T, _ team, searches []*request, counter *searchCounter) {
		for _, search := range searches {
			search.hangUp()
		}
		eventually(t, "the searches to end", func() bool { return counter.running.Load() == 0 || counter.ranTheirCourse.Load() > 0 })
		if counter.ranTheirCourse.Load() > 0 {
			t.Error("a search ran on after its client had hung up")
		}
	})
}
