package server_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/pgtest"
)

func TestDatabaseOutageIs503AndHealsWithoutARestart(t *testing.T) {
	t.Parallel()
	cluster, err := pgtest.Start(pgtest.Options{Durable: true})
	if errors.Is(err, pgtest.ErrNotInstalled) {
		t.Skip("PostgreSQL was skipped:", err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cluster.Stop() })
	dsn, drop, err := cluster.CreateDatabase()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(drop)
	app := ambertest.Start(t, dsn)
	writePersona(app.Owner, "Before.").Want(200)

	if err := cluster.Kill(); errors.Is(err, pgtest.ErrExternal) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	for range 3 {
		writePersona(app.Owner, "During.").Want(503).Refused("unavailable")
		app.Owner.GraphQL(`{ viewer { id } }`).Want(503).Refused("unavailable")
	}
	app.Owner.HTTP("GET", "/readyz", nil).Want(503)
	app.Owner.HTTP("GET", "/healthz", nil).Want(200)
	if !strings.Contains(app.Log(), `"level":"WARN","msg":"the database is unavailable"`) {
		t.Errorf("the log does not tell of the outage:\n%s", app.Log())
	}

	if err := cluster.Restart(); err != nil {
		t.Fatal(err)
	}
	app.Owner.HTTP("GET", "/readyz", nil).Want(200)
	if got := writePersona(app.Owner, "After.").Want(200); got.Get("prompt_document.version").Int() != 2 {
		t.Errorf("want version 2, got %s", got)
	}

	// A restart that no request saw leaves the pool full of dead connections.
	readTogether := func() {
		var readers sync.WaitGroup
		for range 32 {
			readers.Go(func() { app.Owner.REST("GET", "/profile", nil).Want(200) })
		}
		readers.Wait()
	}
	readTogether()
	if err := cluster.Restart(); err != nil {
		t.Fatal(err)
	}
	readTogether()
}

func TestInternalErrorsAreLoggedAndNotShown(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		app.ExpectFailures()
		app.SQL(`ALTER TABLE tokens RENAME TO mislaid`)
		for _, response := range []*ambertest.Response{app.Owner.REST("GET", "/profile", nil), app.Owner.GraphQL(`{ viewer { id } }`)} {
			if response.Want(500).Refused("internal"); strings.Contains(response.Body, "tokens") {
				t.Errorf("the answer gives the cause away: %s", response)
			}
			if want := `"level":"ERROR","msg":"internal error","request_id":"` + response.Header.Get("X-Request-Id"); !strings.Contains(app.Log(), want) {
				t.Errorf("the log lacks %s:\n%s", want, app.Log())
			}
		}
	})
}

func TestShutdownFinishesWritesAndEndsStreamsAndLongPolls(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		ada, runner := app.Human("ada"), app.Executor(app.Owner, "RUNNER")
		var streams []*ambertest.Subscription
		for _, transport := range ambertest.Transports {
			streams = append(streams, app.Owner.Subscribe(transport, `subscription { changed { sequence } }`))
		}
		polling, writing, mayWrite := make(chan struct{}), make(chan struct{}), make(chan struct{})
		polled := sync.OnceFunc(func() { close(polling) })
		hold := sync.OnceFunc(func() { close(writing); <-mayWrite })
		app.OnStatement(func(statement string) {
			if strings.Contains(statement, "tool_calls") {
				polled()
			} else if strings.HasPrefix(statement, "UPDATE owners") {
				hold()
			}
		})

		var underWay sync.WaitGroup
		underWay.Go(func() { runner.Must(`mutation { claimToolCalls(input: {waitSeconds: 30}) { userErrors { code } } }`) })
		<-polling
		underWay.Go(func() { writePersona(ada, "Just in time.").Want(200) })
		<-writing
		underWay.Go(app.Stop)
		for _, stream := range streams {
			if event := stream.Event(); event != nil {
				t.Errorf("want the stream to end, got %s", event)
			}
		}
		close(mayWrite)
		underWay.Wait()

		if strings.Contains(app.Log(), "cutting off") {
			t.Errorf("the shutdown was not graceful:\n%s", app.Log())
		}
		app.Restart()
		ada.REST("GET", "/profile/prompt_documents/persona", nil).Want(200)
	})
}

func TestAClientThatLeavesIsNoError(t *testing.T) {
	ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
		const body = `{"prompt_document": {"content": "Gone before the answer."}}`
		for range 20 {
			conn := sendHead(t, app, "PUT /agent_api/v1/profile/prompt_documents/persona", app.Owner.Token, len(body))
			sendText(t, conn, body)
			_ = conn.Close()
		}
		writePersona(app.Owner, "Still here.").Want(200)
		app.Stop()
		if log := app.Log(); strings.Contains(log, `"level":"WARN"`) || strings.Contains(log, `"level":"ERROR"`) {
			t.Errorf("the log is:\n%s", log)
		}
	})
}
