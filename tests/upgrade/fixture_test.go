package upgrade

import (
	"bytes"
	"database/sql"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/amber-graph/amber/internal/cli"
	"github.com/amber-graph/amber/internal/server"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// dumped is a moment before any deadline in the dumps, so that nothing in them is swept.
var dumped = time.Date(2027, time.January, 2, 0, 0, 0, 0, time.UTC)

// upgraded is a dump that today's server has opened.
type upgraded struct {
	t                   *testing.T
	folder, engine, dsn string
	// ada is the steward of every agent in a dump.
	ada *ambertest.Client
	// advance moves the clock on from dumped, and settles whatever is then due.
	advance func(to time.Time)
}

// eachFixture runs a test once for each file of testdata that matches pattern, on the dump of the
// engine that the file is named after.
func eachFixture(t *testing.T, pattern string, test func(*testing.T, upgraded)) {
	files, _ := filepath.Glob(filepath.Join("testdata", "*", pattern))
	if len(files) == 0 {
		t.Fatalf("no fixture has %s", pattern)
	}
	for _, file := range files {
		folder, engine := filepath.Dir(file), strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		t.Run(filepath.Base(folder)+"/"+engine, func(t *testing.T) {
			t.Parallel()
			db := upgraded{t: t, folder: folder, engine: engine, dsn: ambertest.Database(t, engine)}
			db.restore()
			url, advance := db.serve()
			db.ada, db.advance = ambertest.Dial(t, url, db.amber("token", "ada")), advance
			test(t, db)
		})
	}
}

func (db upgraded) file(name string) string {
	data, err := os.ReadFile(filepath.Join(db.folder, name))
	if err != nil {
		db.t.Fatal(err)
	}
	return string(data)
}

// restore runs the dump. An engine's name is also that of its driver.
func (db upgraded) restore() {
	pool, err := sql.Open(db.engine, db.dsn)
	if err != nil {
		db.t.Fatal(err)
	}
	defer pool.Close()
	if _, err := pool.ExecContext(db.t.Context(), db.file(db.engine+".sql")); err != nil {
		db.t.Fatal(err)
	}
}

func (db upgraded) serve() (url string, advance func(time.Time)) {
	var now atomic.Pointer[time.Time]
	now.Store(&dumped)
	s, err := server.Open(db.t.Context(), server.Config{DSN: db.dsn, Clock: func() time.Time { return *now.Load() }})
	if err != nil {
		db.t.Fatal(err)
	}
	listener := httptest.NewServer(s.Handler())
	db.t.Cleanup(func() {
		listener.Close()
		_ = s.Close()
	})
	return listener.URL, func(to time.Time) {
		now.Store(&to)
		if err := s.Sweep(db.t.Context()); err != nil {
			db.t.Fatal(err)
		}
	}
}

// amber runs a command that has to succeed on the database, and returns what it printed.
func (db upgraded) amber(args ...string) string {
	var stdout, stderr bytes.Buffer
	if status := cli.Run(db.t.Context(), append(args, "--database", db.dsn), &stdout, &stderr); status != 0 {
		db.t.Fatalf("amber %s: %s%s", args[0], &stdout, &stderr)
	}
	return strings.TrimSpace(stdout.String())
}
