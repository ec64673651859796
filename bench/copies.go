package main

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// copyRows multiplies rows in SQL, since the API would take minutes. Each selection is a table, and perhaps a WHERE.
// changed has the SQL for a copy's "column" or "table.column", in which n counts the copies from 1.
func (s *server) copyRows(ctx context.Context, copies int, changed map[string]string, selections ...string) error {
	dsn := s.dsn
	if s.engine == sqlite {
		dsn += "?_pragma=busy_timeout(10000)&_pragma=secure_delete(1)"
	}
	return s.engine.use(dsn, func(db *sql.DB) error {
		for _, selection := range selections {
			table, _, _ := strings.Cut(selection, " ")
			columns, err := columnsOf(ctx, db, table)
			if err != nil {
				return err
			}
			values := slices.Clone(columns)
			for i, column := range columns {
				values[i] = cmp.Or(changed[table+"."+column], changed[column], column)
			}
			statement := fmt.Sprintf(`INSERT INTO %s (%s) WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < %d)
				SELECT %s FROM copies, %s ORDER BY 1`, table, strings.Join(columns, ", "), copies, strings.Join(values, ", "), selection)
			if s.engine == postgres {
				statement += fmt.Sprintf(`; SELECT setval(pg_get_serial_sequence('%[1]s', 'id'), max(id)) FROM %[1]s`, table)
			} else {
				statement += "; PRAGMA wal_checkpoint(TRUNCATE)"
			}
			if _, err := db.ExecContext(ctx, statement); err != nil {
				return fmt.Errorf("copy %s: %w", table, err)
			}
		}
		return nil
	})
}

// numberedUUID returns the SQL for a UUID that differs with the value of an expression.
func (e engine) numberedUUID(number string) string {
	text := `'00000000-0000-7000-8000-' || (100000000000 + ` + number + `)`
	if e == postgres {
		return "CAST(" + text + " AS uuid)"
	}
	return text
}

func columnsOf(ctx context.Context, db *sql.DB, table string) ([]string, error) {
	rows, err := db.QueryContext(ctx, "SELECT * FROM "+table+" LIMIT 0")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	return columns, cmp.Or(err, rows.Err())
}
