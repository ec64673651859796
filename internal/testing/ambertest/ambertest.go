// Package ambertest runs scenarios against the production wiring, over loopback HTTP, on a fresh
// database of each engine:
//
//	func TestOnlyAgentsDeclare(t *testing.T) {
//		ambertest.Run(t, func(t *testing.T, app *ambertest.App) {
//			ada := app.Human("ada")
//			wren := app.Agent(ada, "wren")
//			wren.REST("PUT", "/profile/configuration", `{"configuration": {}}`).Want(200)
//			ada.Refused("not_agent", `mutation { declareConfiguration(input: {configuration: {}}) { userErrors { code } } }`)
//		})
//	}
//
// A 500, an "internal" error or a log line at the error level fails the test by itself. The rate
// limits are off unless an option sets them.
package ambertest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/pgtest"
)

// The values of App.Engine.
const (
	SQLite   = "sqlite"
	Postgres = "postgres"
)

// postgres is the cluster that a package's tests share. The first that needs it starts it.
var postgres struct {
	once    sync.Once
	cluster *pgtest.Cluster
	err     error
}

// Main runs a package's tests, and then stops the PostgreSQL that they used. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if errors.Is(postgres.err, pgtest.ErrNotInstalled) {
		fmt.Fprintln(os.Stderr, "PostgreSQL was skipped:", postgres.err)
	}
	if postgres.cluster != nil {
		if err := postgres.cluster.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, "stop PostgreSQL:", err)
		}
	}
}

// Option changes how an App starts.
type Option func(*deployment)

// Configure edits the settings of the server and of its replicas.
func Configure(edit func(*server.Config)) Option { return func(d *deployment) { edit(&d.config) } }

// Demo fills the database as amber serve --demo does, and sets App.Lark.
func Demo() Option { return func(d *deployment) { d.demo = true } }

// Run runs a scenario on each engine, as parallel subtests.
func Run(t *testing.T, scenario func(t *testing.T, app *App), options ...Option) {
	t.Helper()
	EachDatabase(t, func(t *testing.T, dsn string) { scenario(t, Start(t, dsn, options...)) })
}

// EachDatabase gives a test an empty database of each engine, as parallel subtests.
func EachDatabase(t *testing.T, test func(t *testing.T, dsn string)) {
	t.Helper()
	for _, engine := range []string{SQLite, Postgres} {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			test(t, Database(t, engine))
		})
	}
}

// Database returns the DSN of an empty database. It skips the test if the engine is not installed.
func Database(t testing.TB, engine string) string {
	t.Helper()
	if engine == SQLite {
		return filepath.Join(t.TempDir(), "amber.db")
	}
	postgres.once.Do(func() { postgres.cluster, postgres.err = pgtest.Start(pgtest.Options{}) })
	if errors.Is(postgres.err, pgtest.ErrNotInstalled) {
		t.Skip("PostgreSQL was skipped:", postgres.err)
	}
	check(t, postgres.err)
	dsn, drop, err := postgres.cluster.CreateDatabase()
	check(t, err)
	t.Cleanup(drop)
	return dsn
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
