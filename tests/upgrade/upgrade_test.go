// Package upgrade opens databases that earlier formats wrote. Each folder of testdata has a dump for
// each engine, a query, and what the query gave when the dump was made. Never edit one.
package upgrade

import (
	"bytes"
	"database/sql"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/cli"
	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

func TestMain(m *testing.M) { ambertest.Main(m) }

// dumped is a moment before any deadline in the dumps, so that nothing in them is swept.
var dumped = time.Date(2027, time.January, 2, 0, 0, 0, 0, time.UTC)

func TestFormat1OpensWhole(t *testing.T) {
	ambertest.EachDatabase(t, func(t *testing.T, dsn string) {
		engine := ambertest.SQLite
		if strings.HasPrefix(dsn, "postgres") {
			engine = ambertest.Postgres
		}
		restore(t, engine, dsn, fixture(t, engine+".sql"))
		s, err := server.Open(t.Context(), server.Config{DSN: dsn, Clock: func() time.Time { return dumped }})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		door := httptest.NewServer(s.Handler())
		defer door.Close()

		ada := ambertest.Dial(t, door.URL, amber(t, "token", "ada", "--database", dsn))
		if diff := cmp.Diff(fixture(t, engine+".json"), ada.Must(fixture(t, "query.graphql")).Get("@pretty").Raw); diff != "" {
			t.Errorf("it no longer reads as it did (-then +now):\n%s", diff)
		}
		if report := amber(t, "verify", "--database", dsn); !strings.Contains(report, "captures: 3") {
			t.Errorf("verify says %q", report)
		}
		ada.REST("PUT", "/profile/prompt_documents/persona", `{"prompt_document": {"content": "Still Ada."}}`).Want(200)
	})
}

func fixture(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", "format1", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// restore runs a dump. An engine's name is also that of its driver.
func restore(t *testing.T, engine, dsn, dump string) {
	db, err := sql.Open(engine, dsn)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.ExecContext(t.Context(), dump); err != nil {
		t.Fatal(err)
	}
}

func amber(t *testing.T, args ...string) string {
	var stdout, stderr bytes.Buffer
	if status := cli.Run(t.Context(), args, &stdout, &stderr); status != 0 {
		t.Fatalf("amber %s: %s%s", args[0], &stdout, &stderr)
	}
	return strings.TrimSpace(stdout.String())
}
