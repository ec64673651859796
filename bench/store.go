package main

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"

	_ "github.com/lib/pq"
	_ "modernc.org/sqlite"
)

// An engine is a kind of database that Amber runs on.
type engine string

const (
	postgres engine = "PostgreSQL"
	sqlite   engine = "SQLite"
)

var (
	engines = []engine{postgres, sqlite}
	drivers = map[engine]string{postgres: "postgres", sqlite: "sqlite"}
)

// A store is one of the benchmark's databases.
type store struct {
	engine engine
	name   string
}

func (r *rig) dsn(s store) string {
	if s.engine == sqlite {
		return filepath.Join(r.dir, s.name+".db")
	}
	return r.cluster.URL(r.databaseName(s))
}

func (r *rig) databaseName(s store) string { return "bench_" + r.key + "_" + s.name }

// create makes a store anew: as a copy of another that is not in use, or empty if that is nil.
func (r *rig) create(ctx context.Context, s store, from *store) error {
	if err := r.drop(ctx, s); err != nil {
		return err
	}
	if s.engine == sqlite {
		if from == nil {
			return nil
		}
		return copyFile(r.dsn(*from), r.dsn(s))
	}
	template := "template0"
	if from != nil {
		template = r.databaseName(*from)
	}
	_, err := r.admin.ExecContext(ctx, "CREATE DATABASE "+r.databaseName(s)+" TEMPLATE "+template+" STRATEGY FILE_COPY")
	return err
}

func (r *rig) drop(ctx context.Context, s store) (err error) {
	if s.engine == sqlite {
		return errors.Join(os.RemoveAll(r.dsn(s)), os.RemoveAll(r.dsn(s)+"-wal"), os.RemoveAll(r.dsn(s)+"-shm"))
	}
	_, err = r.admin.ExecContext(ctx, "DROP DATABASE IF EXISTS "+r.databaseName(s)+" WITH (FORCE)")
	return err
}

// readThrough brings a file into the system's cache. SQLite reads a page at a time, so a trial on a file that has
// lain unused would time the disk.
func readThrough(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, file)
	return errors.Join(err, file.Close())
}

// use lends work a pool of connections to a database.
func (e engine) use(dsn string, work func(*sql.DB) error) error {
	db, err := sql.Open(drivers[e], dsn)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// queryValue reads one value straight from the server's database.
func (s *server) queryValue(ctx context.Context, query string, value any) error {
	return s.engine.use(s.dsn, func(db *sql.DB) error { return db.QueryRowContext(ctx, query).Scan(value) })
}

// settle leaves a PostgreSQL database as autovacuum would in time, so that it does not set to work during a run.
func settle(ctx context.Context, dsn string) error {
	return postgres.use(dsn, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "VACUUM (FREEZE, ANALYZE)")
		if err == nil {
			_, err = db.ExecContext(ctx, "CHECKPOINT")
		}
		return err
	})
}

// copyFile syncs the copy, which the first commits in it would otherwise pay for.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}
