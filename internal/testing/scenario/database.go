package scenario

import (
	"bytes"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amber-graph/amber/internal/cli"
	"github.com/amber-graph/amber/internal/testing/ambertest"
)

// StoredRows reads every row of every table behind the server's back, a line each.
func StoredRows(t *testing.T, app *ambertest.App) (lines []string) {
	t.Helper()
	db, err := sql.Open(app.Engine, app.DSN)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	tables := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if app.Engine == ambertest.Postgres {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	for _, table := range queryLines(t, db, tables) {
		for _, row := range queryLines(t, db, "SELECT * FROM "+table) {
			lines = append(lines, table+": "+row)
		}
	}
	slices.Sort(lines)
	return lines
}

func queryLines(t *testing.T, db *sql.DB, query string) (lines []string) {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = rows.Close() }()
	columns, _ := rows.Columns()
	cells := make([]any, len(columns))
	for i := range cells {
		cells[i] = new(sql.NullString)
	}
	for rows.Next() && err == nil {
		err = rows.Scan(cells...)
		var line strings.Builder
		for _, cell := range cells {
			fmt.Fprint(&line, cell.(*sql.NullString).String, " ")
		}
		lines = append(lines, line.String())
	}
	if err != nil || rows.Err() != nil {
		t.Fatal(err, rows.Err())
	}
	return lines
}

// WantNothingStored fails the test if do adds, changes or removes any row.
func WantNothingStored(t *testing.T, app *ambertest.App, do func()) {
	t.Helper()
	before := StoredRows(t, app)
	do()
	if diff := cmp.Diff(before, StoredRows(t, app)); diff != "" {
		t.Errorf("the tables changed (-before +after):\n%s", diff)
	}
}

// WantNothingStored is that check on the chat's server.
func (c Chat) WantNothingStored(do func()) {
	c.T.Helper()
	WantNothingStored(c.T, c.App, do)
}

// WantVerified runs amber verify on the database.
func WantVerified(t *testing.T, app *ambertest.App) {
	t.Helper()
	var out bytes.Buffer
	if status := cli.Run(t.Context(), []string{"verify", "--database", app.DSN}, &out, &out); status != 0 {
		t.Errorf("amber verify ended with %d: %s", status, &out)
	}
}
