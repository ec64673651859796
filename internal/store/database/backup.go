package database

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies the SQLite database at dsn, as of one instant, to a new file that only its owner
// may read. Writers carry on meanwhile, and the database is not migrated, whatever its format.
func Backup(ctx context.Context, dsn, path string) error {
	if isPostgres(dsn) {
		return errors.New("backup copies SQLite files: for PostgreSQL, use pg_dump --format=custom")
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and a backup never overwrites", path)
	}
	source, err := openSQLite(ctx, Options{DSN: dsn, MustExist: true})
	if err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	defer func() { _ = source.close() }()
	if _, err := source.format(ctx); err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	if err := source.copyTo(ctx, path); err != nil {
		return fmt.Errorf("write the backup: %w", err)
	}
	return nil
}

// copyTo gives the copy its name only once it is whole and on disk.
func (e engine) copyTo(ctx context.Context, path string) error {
	path, err := filepath.Abs(path) // or SQLite would take a name that starts with "file:" for a URL
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	_, err = e.writes.pool.ExecContext(ctx, `VACUUM INTO $1`, partial.Name()) // fills the empty file, and keeps its mode
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(claim.Close(), os.Rename(partial.Name(), path))
}
